"""What a user wants, and the parts of their goal, as a small model puts them."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from desktop_agent.planner import grammar
from desktop_agent.planner.questions.question import ParsedAnswer
from desktop_agent.screen import view

A_CHANGE, AN_ANSWER, A_CLICK = "a change", "an answer", "a click"
_RULE = rf'"Wants: " ( {grammar.any_of([A_CHANGE, AN_ANSWER, A_CLICK])} ) ( "\n- " words ){{1,6}}'
_NO_PART = ("Do not ", "Don't ")  # how the model begins what must be left alone
_LEAD_IN = re.compile(r"(?m)^(- Find .*?)\.?\n- ")  # it can't tell when such a part is finished


@dataclass(frozen=True)
class Outline:
    wants: str
    parts: list[str]
    forbids: bool = False  # something, which may be to send a form


def outline(goal: str, ask: Callable[[str, str], ParsedAnswer]) -> Outline:
    """`ask` takes a grammar's rule and the pattern of a reply."""
    wants, listed = ask(_RULE, r"(?s)(?:Wants: (.*?)\n)?(- .+)").match.groups()
    found = re.findall(r"(?m)^- (.+)", _LEAD_IN.sub(r"\1. ", listed))
    parts = list(dict.fromkeys(part.rstrip(". ") for part in found))
    wanted = [part for part in parts if not part.startswith(_NO_PART)]
    if len(parts) == 1 and _is_nearly(parts[0], goal):
        return Outline(wants or A_CHANGE, [goal.rstrip(". ")])
    return Outline(wants or A_CHANGE, wanted or parts, wanted != parts)


def _is_nearly(part: str, goal: str) -> bool:
    """Then the user's own words are the safer ones: the model turns "close" into "fix"."""
    return "\n" not in goal and len(view.stems(part) ^ view.stems(goal)) <= 2 < len(
        view.stems(goal)
    )
