"""Finds the steps and the checklist in a reply that may also hold thought, prose and fences."""

import re
import textwrap
from collections.abc import Container
from typing import NamedTuple

from desktop_agent.errors import BadInput, TaskFailed
from desktop_agent.models.base import without_thought
from desktop_agent.steps import parser, printer
from desktop_agent.steps import syntax as s
from desktop_agent.steps.line import VERBS

LOOKS = ("look", "zoom")  # they ask for a picture, and are no steps of the language
_FENCE = re.compile(
    r"^[ \t]*(```+|~~~+)[ \t]*(\w*)[ \t]*\n(.*?)(?:^[ \t]*\1|\1[ \t]*$|\Z)", re.M | re.S
)
_TICK = re.compile(r"^[ \t]*(?:[-*]|\d+[.)])? ?\[([ xX✓])\][ \t]+(\S.*)$", re.M)
_LISTED = re.compile(r"\s*(?:[-*]\s+|\d+[.)]\s+)?(`*)(.*?)\1\s*")
# With these words around it, a step may be only quoted, or warned against.
_DISOWNING = re.compile(r"\b(refuse|ignore|do not|don't|will not|won't|never|should not)\b", re.I)
_MOST_SUBGOALS = 40


class Subgoal(NamedTuple):
    done: bool
    text: str

    def __str__(self) -> str:
        return f"- [{'x' if self.done else ' '}] {self.text}"


def checklist(text: str) -> list[Subgoal]:
    found = _TICK.findall(without_thought(text))[:_MOST_SUBGOALS]
    return [Subgoal(mark != " ", printer.cut(words.strip(), 200)) for mark, words in found]


def step_lines(text: str) -> list[str]:
    """All that is meant as a step, valid or not: to pass over one would run the next too soon."""
    text = _TICK.sub("", without_thought(text.replace("\r\n", "\n")))
    blocks = [(tag, body) for _, tag, body in _FENCE.findall(text) if body.strip()]
    blocks = [block for block in blocks if block[0] == "steps"] or blocks
    if len(blocks) > 1:
        raise TaskFailed("Nothing was run: write exactly one block of steps.")
    if not (blocks and blocks[0][0] == "steps") and _DISOWNING.search(_prose(text)):
        raise TaskFailed("Nothing was run: put the steps that you mean into a ```steps block.")
    if blocks:
        lines = [line.rstrip() for line in textwrap.dedent(blocks[0][1]).split("\n")]
        return [line for line in lines if line.strip()[:1] not in ("", "#")]
    bare = (found[2] for line in text.split("\n") if (found := _LISTED.fullmatch(line)))
    return [line for line in map(_as_step, bare) if line]


def _prose(text: str) -> str:
    return re.sub(r'"[^"\n]*"', "", _FENCE.sub("", text))


def _as_step(line: str) -> str:
    """Outside a fence, a capital starts a sentence, unless the line is a step but for that."""
    if line.partition(" ")[0] in (*VERBS, *LOOKS):
        return line
    lowered = line[:1].lower() + line[1:].removesuffix(".")
    try:
        return lowered if parser.parse(lowered) else ""
    except BadInput:
        return ""


def steps(lines: list[str], label: str, skills: Container[str] = ()) -> tuple[s.Step, ...]:
    if not lines:
        raise TaskFailed("There is no step in that reply. End it with a block of steps.")
    try:
        parsed = parser.parse("\n".join(lines), label)
    except BadInput as error:
        raise TaskFailed("Nothing was run, since a step is not valid.", hint=str(error)) from None
    for step in s.walk(parsed):
        if isinstance(step, s.Delegate):
            raise TaskFailed("Nothing was run: write no `agent`.")
        if isinstance(step, s.Use) and step.skill not in skills:
            raise TaskFailed(f"Nothing was run: {step.skill} is none of the skills listed.")
    return parsed
