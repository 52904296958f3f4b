"""Finds a page's patches of plain colour. Browsers leave an empty box out of the tree, so the
choices of a colour picker are only in the picture."""

from collections.abc import Callable, Iterator

from PIL.Image import Image

from desktop_agent.screen.element import (
    CONTAINERS,
    OUT_OF_SIGHT,
    Box,
    Element,
    Snapshot,
    inner_dialogs,
)

_SMALLEST, _LARGEST = 11, 48  # pixels across; the dot before a label is smaller
_FILLED = 0.7  # of its box, a little less than a disc fills


def add(snapshot: Snapshot, capture: Callable[[Box], Image], hidden: list[Box]) -> None:
    """Each becomes an image that is named by its colour. `hidden` is what other windows cover."""
    for page in (e for e in snapshot.reachable if "page" in e.states and e.box.area):
        if page.parent and page.parent.within("page"):
            continue  # a frame is searched with the page around it
        shown = [e for e in page.walk() if not e.states & OUT_OF_SIGHT]
        parts = [e for e in shown if e.role not in CONTAINERS or "opaque" in e.states]
        taken = [e.box for e in parts if not e.in_pieces] + hidden
        taken += [e.box for e in (*inner_dialogs(page), *snapshot.popups)]
        area = page.box
        if any("covered" in e.states for e in page.walk()):
            area = Box.around(e.box for e in parts)  # that of the dialog
        for box, colour in _patches(capture, area) if area.area else ():
            if any(other.clip(box).area * 4 > box.area for other in taken):
                continue
            swatch = Element("image", colour, box, states={"swatch"})
            _insert(swatch, parts, page)
            parts.append(swatch)


def _patches(capture: Callable[[Box], Image], area: Box) -> Iterator[tuple[Box, str]]:
    import cv2
    import numpy

    pixels = numpy.asarray(capture(area).convert("RGB"))
    spread = cv2.morphologyEx(pixels, cv2.MORPH_GRADIENT, numpy.ones((2, 2), numpy.uint8))
    plain = cv2.inRange(spread, numpy.zeros(3), numpy.zeros(3))
    _, _, found, _ = cv2.connectedComponentsWithStats(plain, connectivity=4)
    for x, y, width, height, size in found.tolist():
        is_square = min(width, height) >= _SMALLEST and max(width, height) <= _LARGEST
        if is_square and abs(width - height) <= 4 and size >= width * height * _FILLED:
            colour = pixels[y + height // 2, x + width // 2].tobytes().hex()
            yield Box(area.x + x, area.y + y, width, height), f"#{colour}"


def _insert(swatch: Element, parts: list[Element], page: Element) -> None:
    """Right after the nearest element on its left or above it."""
    x, y = swatch.box.centre
    earlier = (e for e in parts if e.box.bottom <= y or (e.box.y <= y and e.box.right <= x))

    def distance(other: Element) -> int:
        box = other.box
        return max(box.x - x, x - box.right, 0) + 20 * max(y - box.bottom, 0)

    before = min(earlier, key=distance, default=None)
    swatch.parent = (before and before.parent) or page
    siblings = swatch.parent.children
    siblings.insert(siblings.index(before) + 1 if before else 0, swatch)
