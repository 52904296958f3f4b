"""Reads a calendar from the elements that have appeared: its month, its days and its arrows."""

import re
from collections.abc import Callable
from typing import NamedTuple

from desktop_agent.screen.element import FIELDS, Box, Element
from desktop_agent.steps import dates

_SHORTEST_MONTH = 28
_HEAD = 130  # pixels above the days in which the month's name and the arrows lie
_MARGIN = 40  # and beside them
_LARGEST_ARROW = 60
_BACK = re.compile(r"prev|last|back|vorig|vorh|zurück|précéd|anterior|[‹«<←◀]", re.I)
_ON = re.compile(r"next|forward|nächst|weiter|suiv|sigu|[›»>→▶]", re.I)
YEAR = re.compile(r"year|jahr|année|año|[«»]|<<|>>", re.I)


class MonthView(NamedTuple):
    days: list[Element]  # of the month itself, from its first
    head: list[Element]

    def month(self, drawn_on: Callable[[Element], str]) -> int | None:
        """Counted from the year 0. A button may be named otherwise than what is `drawn_on` it."""
        around_first = [self.days[0], *self.days[0].ancestors()][:3]
        buttons = (drawn_on(e) for e in self.head if e.role == "button")
        said = " ".join(e.words for e in self.head if e.role != "button")
        months = (dates.month_in(text) for text in (said, *(e.name for e in around_first)))
        found = next(filter(None, months), None) or dates.month_in(" ".join([said, *buttons]))
        return found and found[0] * 12 + found[1] - 1

    def arrows(self) -> dict[int, Element]:
        """By the months that each moves. Those with no telling name are known by their order."""
        small = [e for e in self.head if max(e.box.width, e.box.height) <= _LARGEST_ARROW]
        named = {_stride(e): e for e in small if _stride(e)}
        if named:
            return named
        fields = [e.box for e in self.head if e.role in FIELDS]
        icons = [e for e in small if e.role in ("button", "image") and not e.children]
        icons = [e for e in icons if not any(field.holds(*e.spot) for field in fields)]
        strides: tuple[int, ...] = {2: (-1, 1), 4: (-12, -1, 1, 12)}.get(len(icons), ())
        if len(icons) == 1:  # the other is hidden at the first or the last month on offer
            middle = Box.around(day.box for day in self.days).centre[0]
            strides = (1,) if icons[0].box.x > middle else (-1,)
        return dict(zip(strides, sorted(icons, key=lambda e: e.box.x), strict=False))


def _stride(arrow: Element) -> int:
    name = f"{arrow.name} {arrow.alias}"
    direction = bool(_ON.search(name)) - bool(_BACK.search(name))
    return direction * (12 if YEAR.search(name) else 1)


def read(elements: list[Element]) -> MonthView | None:
    """None unless they hold the days of a month in order. Of two months, the first is taken."""
    numbered = [e for e in elements if _number(e) and not any(map(_number, e.children))]
    days = next(filter(None, (_run_from(numbered, n) for n in range(len(numbered)))), None)
    if not days:
        return None
    grid = Box.around(e.box for e in days)
    head = Box(grid.x - _MARGIN, grid.y - _HEAD, grid.width + 2 * _MARGIN, _HEAD)
    return MonthView(days, [e for e in elements if head.holds(*e.box.centre) and not _number(e)])


def _number(element: Element) -> int:
    """A day's button may be named by its whole date."""
    if re.fullmatch(r"\d\d?", element.words):
        return int(element.words)
    is_a_day = element.role in ("button", "cell", "item") and dates.month_in(element.words)
    found = is_a_day and re.search(r"(?<![\d-])(\d\d?)(?![\d-])|-(\d\d)$", element.words)
    return int(found[1] or found[2]) if found else 0


def _run_from(numbered: list[Element], start: int) -> list[Element]:
    """Week numbers may stand between the days."""
    days: list[Element] = []
    skipped = 0
    for element in numbered[start:]:
        if _number(element) == len(days) + 1:
            days.append(element)
            skipped = 0
        elif not days or (skipped := skipped + 1) > 1:
            break
    return days if len(days) >= _SHORTEST_MONTH else []
