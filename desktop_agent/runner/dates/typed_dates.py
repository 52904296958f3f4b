"""A date for a page's text field, which may have a mask or a calendar."""

import contextlib
import datetime
import re
from collections.abc import Callable

from desktop_agent.errors import TaskFailed
from desktop_agent.runner.dates import calendars
from desktop_agent.runner.finder import Resolved
from desktop_agent.runner.input import side_steps, text_keys, values
from desktop_agent.runner.input.entering import await_field, read_back
from desktop_agent.runner.input.hands import Hands
from desktop_agent.runner.lists.panels import Panel
from desktop_agent.screen.element import Element
from desktop_agent.steps import printer
from desktop_agent.steps import syntax as s

_MASK_PARTS = {
    "YYYY": "%Y",
    "JJJJ": "%Y",
    "AAAA": "%Y",
    "MM": "%m",
    "DD": "%d",
    "TT": "%d",
    "JJ": "%d",
}
_FILLED_MASK = re.compile(r"\W*\w\w\W+\w\w\W+\w{4}\W*")


def day_of(text: str) -> datetime.date | None:
    with contextlib.suppress(ValueError):
        if re.fullmatch(r"\d{4}-\d\d-\d\d", text):
            return datetime.date.fromisoformat(text)
    return None


def fill(
    hands: Hands,
    target: s.Target,
    found: Resolved,
    day: datetime.date,
    type_plainly: Callable[[], None],
) -> None:
    """The field has the focus."""
    field = found.element
    if _type_into_mask(hands, printer.target(target), await_field(hands, field, bool), day):
        return
    try:
        type_plainly()
    except TaskFailed:  # a mask may show only a moment after the field has the focus
        if _type_into_mask(hands, printer.target(target), await_field(hands, field, bool), day):
            return
        raise
    calendar = Panel(hands, found)
    if not calendars.is_open(calendar.look()):
        return
    side_steps.press(hands, "tab")  # such a field takes its text, or drops it, as it is left
    await_field(hands, field, lambda now: "focused" not in now.states)
    hands.settle()
    calendar.close(calendars.is_open, field.spot)
    now = await_field(hands, field, bool)
    if not values.same_day(now.shown, str(day)) and not calendars.pick(hands, target, day):
        raise values.mismatch(printer.target(target), now.shown, str(day))


def _type_into_mask(hands: Hands, name: str, field: Element, day: datetime.date) -> bool:
    """An empty masked field shows its order, such as MM/DD/YYYY, as its text."""
    if "focused" not in field.states:
        return False
    if _FILLED_MASK.fullmatch(field.value or "") and not _written_for(field.shown, day):
        hands.press("mod+a")
        hands.press("backspace")
        field = await_field(hands, field, lambda now: not _digits(now.value or ""))
    if not (written := _written_for(field.value or "", day)):
        return False
    hands.press("mod+a")
    text_keys.send(hands, _digits(written))
    hands.settle()
    now = read_back(hands, field, lambda now: _digits(now.shown) == _digits(written))
    if _digits(now.shown) != _digits(written):
        raise values.mismatch(name, now.shown, written)
    return True


def _written_for(mask: str, day: datetime.date) -> str:
    parts = [_MASK_PARTS.get(part, "") for part in re.findall(r"\w+", mask.upper())]
    if sorted(parts) != ["%Y", "%d", "%m"]:
        return ""
    return re.sub(r"\w+", lambda part: day.strftime(_MASK_PARTS[part[0].upper()]), mask)


def _digits(text: str) -> str:
    return re.sub(r"\D", "", text)
