"""The few skills that a goal could mean, with all that code can rule out left off."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from desktop_agent.embedding import SEARCH
from desktop_agent.learning import lexicon, wording
from desktop_agent.learning.goal import Goal
from desktop_agent.skills.cards import Card, Wording
from desktop_agent.skills.search import Index

Usable = Callable[[Card, dict[str, str] | None], bool]  # here and now, with these inputs
_SEARCHED, _SHOWN = 30, 5
_LEAST, _BEHIND = 0.35, 0.12  # a score, and how far it may be behind the best
_NO_REQUEST = re.compile(
    r"\b(not|non|never|without|except|unless|if|once|whenever|why|where|should i"
    r"|how (do|can|to|would)|what (does|do|happens|would|will))\b|n['’]t\b",
    re.I,
)
_NUMBER = re.compile(r"(?<![\w-])\d+(?:[.,:]\d+)*(?![\w-])")


@dataclass(frozen=True)
class Candidate:
    card: Card
    form: Wording  # without the application's name
    request: Goal  # likewise
    score: float

    @property
    def said(self) -> str:
        return " ".join(self.form[::2])


def _app_pattern(app: str) -> str:
    """Its whole name, or a capitalised word of it, with the preposition that leads to it."""
    words = [re.escape(word) for word in re.split(r"[-_. ]+", app) if word]
    alone = [
        word for word in (words[0], words[-1]) if len(word) > 2 and word not in ("gnome", "org")
    ]
    name = "|".join(["[- ]?".join(words), *(f"(?-i:(?=[A-Z])){word}" for word in alone)])
    lead = r"(?:\b(?:in|into|to|with|using|on|from|via|open|launch|start) )?"
    return rf"{lead}(?<![\w.@#/-])(?:{name})(?![\w@/-]|\.\w)(?:['’]s)?[,:]?"


def _without_app(text: str, app: str) -> str:
    if not app:
        return text
    kept = r'("[^"]*")|'  # a quoted value may hold the name
    bare = re.sub(
        kept + _app_pattern(app) + r"|(?<=\w)['’]s\b",
        lambda found: found[1] or "",
        text,
        flags=re.I,
    )
    return re.sub(r" +", " ", bare)


def _named(goal: Goal, apps: set[str]) -> set[str]:
    """Of "LibreOffice Calc" and "LibreOffice Writer", the one with more words in the goal."""
    said = set(re.findall(r"[^\W_]+", goal.wording.casefold()))
    counts = {app: len(said & set(re.split(r"[-_. ]+", app))) for app in apps if app}
    found = {
        app for app, n in counts.items() if n and re.search(_app_pattern(app), goal.wording, re.I)
    }
    return {app for app in found if counts[app] == max(counts[each] for each in found)}


def _has_room(goal: Goal, card: Card, form: Wording) -> bool:
    """Each exact value of the goal has an input to go into, and each input has a value."""
    fixed, slots = " ".join(form[::2]), [(name, card.inputs.get(name)) for name in form[1::2]]
    exact = [value for value in goal.values if value not in fixed]
    words = [*exact, *(word.strip(",.;:!?") for word in goal.wording.split())]
    takes = [
        [value for value in words if slot and wording.suits(name, slot, value, goal)]
        for name, slot in slots
    ]
    numbers = [n for n in _NUMBER.findall(goal.wording) if n not in fixed]
    placed = all(any(v in word for each in takes for word in each) for v in (*exact, *numbers))
    return placed and all(takes) and len(exact) + bool(numbers) <= len(slots)


def _leaves_a_part_undone(goal: Goal, said: str) -> bool:
    parts = [part for part in goal.parts if lexicon.starts_with_one(part)]
    verbs = [word for part in parts for word in lexicon.telling(part)[:1] if lexicon.is_verb(word)]
    return len(parts) > 1 and bool(lexicon.unmatched(verbs, said))


def _forms(card: Card) -> list[Wording]:
    """A skill with no wording is offered by its description."""
    needed = [name for name, slot in card.inputs.items() if slot.required] or list(card.inputs)
    described = [card.description.rstrip(".") or card.name.replace("-", " ")]
    for name in needed:
        described[-1] += f", {name.replace('_', ' ')}: "
        described += [name, ""]
    return card.wordings or [tuple(described)]


def shortlist(goal: Goal, whole: Goal, index: Index, usable: Usable) -> list[Candidate]:
    """`goal` may be a part of a `whole` one that names the application."""
    named = _named(whole, {card.app for card in index.cards.current()})
    embed, found = SEARCH.load(), []
    for card, rank in index.ranked(goal.wording, _SEARCHED):
        text = _without_app(goal.text, card.app).strip(" ,")
        if not text or (named and card.app and card.app not in named):
            continue
        request, options = Goal(text), []
        for full in _forms(card):
            bare = _without_app("\0".join(full), card.app).strip(" ,")
            form = tuple(full[n] if n % 2 else piece for n, piece in enumerate(bare.split("\0")))
            said = " ".join(form[::2])
            refuses = _NO_REQUEST.search(request.wording) and not _NO_REQUEST.search(said)
            if (
                refuses
                or lexicon.opposed(request.wording, said)
                or not _has_room(request, card, form)
            ):
                continue
            if _leaves_a_part_undone(request, said):
                continue
            own = lexicon.telling(said)
            covered = 1 - len(lexicon.unmatched(own, request.wording)) / len(own) if own else 0.5
            meaning = rank
            if embed:
                labelled = " ".join(" ".join(form).replace("_", " ").split())
                ours, theirs = embed([request.with_quoted(lambda _: "text"), labelled])
                meaning = float(ours @ theirs)
            score = 0.35 * meaning + 0.35 * covered + 0.3 * rank
            options.append(
                Candidate(card, form, request, score - 0.1 * lexicon.differ(request.wording, said))
            )
        found += sorted(options, key=lambda each: -each.score)[:1]
    found.sort(key=lambda each: -each.score)
    good = [each for each in found if each.score >= _LEAST][: 2 * _SHOWN]
    good = [each for each in good if usable(each.card, None)]
    return [each for each in good if each.score >= good[0].score - _BEHIND][:_SHOWN]
