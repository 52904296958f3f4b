"""Has the model pick a skill for a goal that fits no wording.

It says the request again in a skill's words, which a small model does better than it fills in
named inputs. Code checks the values, and the model is then asked whether the two mean the same.
That is where it can say "none of these": offered that at first, it says so of skills that fit.
"""

import contextlib
import re
from collections.abc import Sequence
from typing import NamedTuple

from desktop_agent.agent.goal.recall.same_task import IN_DOUBT, SURE, Sameness
from desktop_agent.agent.goal.recall.shortlist import Candidate, Usable, named_apps
from desktop_agent.errors import TaskFailed
from desktop_agent.planner import grammar
from desktop_agent.planner.short_question import Asker
from desktop_agent.skills import wording
from desktop_agent.skills.cards import Card, Slot
from desktop_agent.skills.goal_text import Goal
from desktop_agent.steps import values as typed_values
from desktop_agent.steps.text import Text

_TRIES = 2
_LONGEST_GOAL = 600  # characters outside quotes: a longer one is no skill's
_FIGURES = re.compile(r"(?<![\w-])\d+(?:[.,:]\d+)*(?![\w-])")


class Chosen(NamedTuple):
    card: Card
    values: dict[str, str]
    is_sure: bool  # else the model is in doubt whether it does what was asked


def pick(listed: Sequence[Candidate], goal: Goal, asker: Asker, usable: Usable) -> Chosen | None:
    """A pick that fails the checks is struck off, and the model picks once more."""
    offered = list(listed) if len(goal.wording) <= _LONGEST_GOAL else []
    for _ in range(_TRIES):
        if not offered or not (found := _ask(offered, goal, asker)):
            break
        chosen, said = found
        if _uses_the_goal(chosen, said, goal) and usable(chosen.card, _inputs(chosen, said)):
            sameness = Sameness(chosen, goal, asker)
            odds = sameness.odds(said := sameness.in_order(said))
            if odds < IN_DOUBT or not usable(chosen.card, inputs := _inputs(chosen, said)):
                return None
            return Chosen(chosen.card, inputs, odds >= SURE)
        offered.remove(chosen)
    return None


def _inputs(chosen: Candidate, said: dict[str, str]) -> dict[str, str]:
    return {name: _converted(text, chosen.card.inputs[name]) for name, text in said.items()}


def _ask(
    offered: Sequence[Candidate], goal: Goal, asker: Asker
) -> tuple[Candidate, dict[str, str]] | None:
    question = "\n".join(
        [*(f"- {each.written(_blank)}" for each in offered), f"Request: {goal.text}"]
    )
    rules = list(map(_rule, offered))
    names = {name.replace("_", " ") for each in offered for name in each.inputs}

    source = f"root ::= {' | '.join(rules)}\n{_stretches(goal, names)}"
    reply = asker.line("recall.txt", question, source, 80 + len(goal.text))
    spelt = {value.replace("\n", "\\n"): value for value in goal.values}
    for each in offered:
        pieces = (r"\[(.+?)\]" if n % 2 else re.escape(p) for n, p in enumerate(each.form))
        if found := re.fullmatch("".join(pieces), reply):
            said = [spelt.get(value, value.strip()) for value in found.groups()]
            return each, dict(zip(each.inputs, said, strict=True))
    return None


def _blank(name: str) -> str:
    return f"<{name.replace('_', ' ')}>"


def _rule(candidate: Candidate) -> str:
    def value(slot: Slot) -> str:
        options = ("yes", "no") if slot.type == "boolean" else slot.options
        return f'"[" ( {grammar.any_of(options) or "stretch"} ) "]"'

    slots = candidate.card.inputs
    pieces = enumerate(candidate.form)
    return " ".join(value(slots[p]) if n % 2 else grammar.literal(p) for n, p in pieces if p)


def _stretches(goal: Goal, names: set[str]) -> str:
    """The rule `stretch`: some words of the goal in a row. An exact value is never cut. None begins
    with the name of an input, which the model would copy from the list."""
    pieces, at = list[str](), 0
    for start, end, value in (*goal.spans, (len(goal.text), 0, "")):
        pieces += [*re.findall(r"\w+(?:[.,:]\d+)*|\W", goal.text[at:start]), value]
        at = end
    pieces = [piece.replace("\n", "\\n") for piece in pieces if piece]
    barred = (names - set(goal.values)) | set(" \"“”'„«»‘’`,;:")
    starts = [f"p{n}" for n, piece in enumerate(pieces) if piece not in barred] or ["p0"]
    rules = [f"stretch ::= {' | '.join(starts)}"]
    for n, piece in enumerate(pieces):
        onward = f" p{n + 1}?" if n + 1 < len(pieces) else ""
        rules.append(f"p{n} ::= {grammar.literal(piece)}{onward}")
    return "\n".join(rules)


def _converted(text: str, slot: Slot) -> str:
    """A date is given as the goal spells it, and an input takes it as ISO."""
    if slot.type == "date":
        with contextlib.suppress(TaskFailed):
            return typed_values.date(Text.of(text)).isoformat()
    return text


def _uses_the_goal(chosen: Candidate, values: dict[str, str], goal: Goal) -> bool:
    """Each value is a part of the goal, of its input's kind, and no other value's part. And none of
    the goal's exact values or figures is left over."""
    slots, rest = chosen.card.inputs, goal.text
    unquoted = (Goal(f"in {v}") for v in values.values() if v not in goal.values)
    if any(named_apps(value, {chosen.card.app}) for value in unquoted):  # that is no value
        return False
    if any(slot.required and name not in values for name, slot in slots.items()):
        return False
    for name, value in sorted(values.items(), key=lambda pair: -len(pair[1])):
        if slots[name].type in ("choice", "boolean"):
            rest = rest.replace(value, " ")
        elif value and value in rest and wording.is_of_its_kind(name, slots[name], value, goal):
            rest = re.sub(rf"(?<!\w){re.escape(value)}(?!\w)", " ", rest, count=1)
        else:
            return False
    used = " ".join([*chosen.form[::2], *values.values()])
    return all(each in used for each in (*goal.values, *_FIGURES.findall(rest)))
