"""The few skills that a goal could mean, each in the wording that is nearest to it."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from desktop_agent.skills.cards import Card, Wording
from desktop_agent.skills.goal_text import Goal
from desktop_agent.skills.search import SkillIndex

Usable = Callable[[Card, dict[str, str] | None], bool]  # here and now, with these inputs
_SEARCHED, SHOWN = 40, 5
_LEAST, _BEHIND = 0.25, 0.18  # a score, and how far it may be behind the best


@dataclass(frozen=True)
class Candidate:
    card: Card
    form: Wording
    score: float

    @property
    def inputs(self) -> tuple[str, ...]:
        return self.form[1::2]

    def written(self, value_of: Callable[[str], str]) -> str:
        return "".join(value_of(piece) if n % 2 else piece for n, piece in enumerate(self.form))


def shortlist(goal: Goal, whole: Goal, index: SkillIndex, usable: Usable) -> list[Candidate]:
    """`goal` may be a part of a `whole` one that names the application."""
    named = named_apps(whole, {card.app for card in index.cards.current()})
    found: list[Candidate] = []
    for card, score in index.ranked(goal.wording, _SEARCHED, apps=named):
        if score < _LEAST or len(found) >= SHOWN or (found and score < found[0].score - _BEHIND):
            break
        forms = [form for form in _forms(card, goal, index) if _has_room(goal, form)]
        if forms and usable(card, None):
            found += [Candidate(card, form, score) for form in forms[:2]]
    return found[:SHOWN]


def named_apps(goal: Goal, apps: set[str]) -> set[str]:
    """Of "LibreOffice Calc" and "LibreOffice Writer", the one with more words in the goal."""
    said = set(re.findall(r"[^\W_]+", goal.wording.casefold()))
    counts = {app: len(said & set(re.split(r"[-_. ]+", app))) for app in apps if app}
    found = {app for app, n in counts.items() if n and re.search(_name(app), goal.wording, re.I)}
    return {app for app in found if counts[app] == max(counts[each] for each in found)}


def _name(app: str) -> str:
    """A pattern for its whole name, or for its first or last word with a capital."""
    words = [re.escape(word) for word in re.split(r"[-_. ]+", app) if word]
    alone = [w for w in (words[0], words[-1]) if len(w) > 2 and w not in ("gnome", "org")]
    names = "|".join(["[- ]?".join(words), *(f"(?-i:(?<=.)(?=[A-Z])){word}" for word in alone)])
    return rf"(?<![\w.@#/-])(?:{names})(?![\w@/-]|\.\w)"


def _has_room(goal: Goal, form: Wording) -> bool:
    """Each exact value of the goal has an input to go into."""
    fixed = " ".join(form[::2])
    return sum(value not in fixed for value in goal.quoted) <= len(form[1::2])


def _forms(card: Card, goal: Goal, index: SkillIndex) -> list[Wording]:
    """The nearest wording for each set of inputs, or else the description."""
    if not card.wordings:
        needed = [name for name, slot in card.inputs.items() if slot.required] or list(card.inputs)
        described = [card.description.rstrip(".") or card.name.replace("-", " ")]
        for name in needed:
            described[-1] += f", {name.replace('_', ' ')}: "
            described += [name, ""]
        return [tuple(described)]
    if len(card.wordings) == 1:
        return card.wordings
    likeness = index.likeness(goal.wording, [" ".join(form[::2]) for form in card.wordings])
    nearest: dict[frozenset[str], Wording] = {}
    for _, form in sorted(zip(likeness, card.wordings, strict=True), reverse=True):
        nearest.setdefault(frozenset(form[1::2]), form)
    return list(nearest.values())
