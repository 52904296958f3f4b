"""A web page's date or time field, which takes its value part by part."""

import datetime
import re

from desktop_agent.desktop.base import Position
from desktop_agent.errors import TaskFailed
from desktop_agent.runner.input import aiming, text_keys, values
from desktop_agent.runner.input.entering import await_field, read_back
from desktop_agent.runner.input.hands import Hands
from desktop_agent.screen.element import Element
from desktop_agent.steps import printer
from desktop_agent.steps import syntax as s

_YEAR, _MONTH, _DAY = r"year|jahr|année|año|年", r"month|monat|mois|mes|月", r"day|tag|jour|día|日"
_HALVES = {"AM": "1", "PM": "2"}  # as the part's number tells them
_HINT = "Write a date as 2026-03-04, and a time as 14:30."


def aim(hands: Hands, target: s.Target, text: str) -> Element:
    """At the part that is typed first. Suggestions for the field above may cover that one alone."""

    def first_part(field: Element) -> Position:
        return next(iter(_by_part(printer.target(target), field, text))).box.centre

    return aiming.aim(hands, target, first_part).element


def fill(hands: Hands, name: str, field: Element, text: str) -> None:
    """Takes 2026-03-04 whatever order the field has, or the parts in the field's own order."""
    wanted = _by_part(name, field, text)
    for part, value in wanted.items():
        _focus_part(hands, name, field, part)
        text_keys.send(hands, value)
    for part, value in wanted.items():
        right = (value, _HALVES.get(value) or str(int(value)))
        if read_back(hands, part, lambda now: now.shown in right).shown not in right:  # noqa: B023
            raise values.mismatch(name, await_field(hands, field, bool).shown, text)


def _by_part(name: str, field: Element, text: str) -> dict[Element, str]:
    parts, given = field.children, re.findall(r"\d{1,6}|[AP]M", text.upper())
    year, month, day = (
        next((part for part in parts if re.match(words, part.name, re.I)), None)
        for words in (_YEAR, _MONTH, _DAY)
    )
    if re.match(r"\d{4}-\d\d", text):
        first = [part for part in (year, month, day) if part]
        parts = first + [part for part in parts if part not in first]
    clock = re.search(r"(\d\d?)(:\d\d){1,2}$", text)
    if clock and len(given) == len(parts) - 1 and re.search(r"AM|PM", parts[-1].name):
        hour = int(clock[1])
        given[-1 - clock[0].count(":")] = f"{hour % 12 or 12:02}" if hour < 24 else clock[1]
        given.append("AM" if hour < 12 else "PM")
    if len(given) != len(parts):
        raise TaskFailed(f"{name} has {len(parts)} parts", hint=_HINT)
    wanted = dict(zip(parts, given, strict=True))
    if year and month and day and not _exists(wanted[year], wanted[month], wanted[day]):
        raise TaskFailed(f"{printer.brief(text)} is no date for {name}", hint=_HINT)
    return wanted


def _exists(year: str, month: str, day: str) -> bool:
    """The field would take each part of 02/31/2026 and send nothing, and 26 for the year 0026."""
    try:
        datetime.date(int(year), int(month), int(day))
    except ValueError:
        return False
    return len(year) == 4


def _focus_part(hands: Hands, name: str, field: Element, part: Element) -> None:
    """Inside its label, a date field gives every click to the part that last had the focus."""
    hands.click(part.box.centre)
    hands.settle()
    if _takes_focus(hands, part, 0.2):
        return
    for key in ["left"] * (len(field.children) - 1) + ["right"] * field.children.index(part):
        hands.press(key)
    if not _takes_focus(hands, part, hands.seconds):
        raise TaskFailed(f"{name} did not take the focus")


def _takes_focus(hands: Hands, part: Element, seconds: float) -> bool:
    now = await_field(hands, part, lambda now: "focused" in now.states, seconds)
    return "focused" in now.states
