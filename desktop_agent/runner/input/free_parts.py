"""The parts of an element on which a click may still reach it, when its middle is covered."""

import contextlib
from collections.abc import Callable, Iterator

from desktop_agent.desktop.base import Position
from desktop_agent.screen.element import FIELDS, Box, Element

_THINNEST = 4  # pixels of a part that is worth a click
_CORNER = 24, 12  # the most pixels of a part at an edge, across and down
_CONTROLS = (*FIELDS, "button", "link", "checkbox", "radio", "tab", "menu")


def beside(box: Box, cover: Box) -> list[Box]:
    """What a cover leaves of a box, the largest part first. Without one, the parts at its edges."""
    if not cover.area:
        return _edges(box)
    if not (hidden := box.clip(cover)).area:
        return [box]
    parts = [
        box._replace(height=hidden.y - box.y),
        box._replace(y=hidden.bottom, height=box.bottom - hidden.bottom),
        box._replace(width=hidden.x - box.x),
        box._replace(x=hidden.right, width=box.right - hidden.right),
    ]
    usable = (part for part in parts if min(part.width, part.height) >= _THINNEST)
    return sorted(usable, key=lambda part: -part.area)


def _edges(box: Box) -> list[Box]:
    """A link that runs over a line's end is drawn only in two corners of its box."""
    width, height = min(box.width // 3, _CORNER[0]), min(box.height // 3, _CORNER[1])
    left, middle, right = box.x, box.centre[0] - width // 2, box.right - width
    top, half_way, bottom = box.y, box.centre[1] - height // 2, box.bottom - height
    places = [(middle, top), (middle, bottom), (left, half_way), (right, half_way)]
    places += [(right, top), (left, bottom), (left, top), (right, bottom)]
    return [Box(x, y, width, height) for x, y in places if width and height]


@contextlib.contextmanager
def narrowed(element: Element, part: Box) -> Iterator[Callable[[], None]]:
    """Within this, every spot on an element lies in a part of it. What it gives makes that last."""
    cells = element.children if element.role == "row" else []
    before = {each: each.box for each in (element, *cells)}
    for each, box in before.items():
        each.box = box.clip(part) if box.clip(part).area else part
    try:
        yield before.clear
    finally:
        for each, box in before.items():
            each.box = box


def has_a_control_at(element: Element, at: Position) -> bool:
    """A click there would go to that control, and not to the element around it."""
    inner = (each for child in element.children for each in child.walk())
    return any((e.role in _CONTROLS or "clickable" in e.states) and e.box.holds(*at) for e in inner)
