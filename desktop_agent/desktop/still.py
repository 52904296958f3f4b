"""Decides when a screen has stopped changing."""

import time
from collections.abc import Callable

from PIL import Image, ImageChops

from desktop_agent.cancel import Cancel
from desktop_agent.screen.element import Box

QUIET = 0.08  # seconds without a change that make a screen still
LONGEST = 1.5  # a screen that never rests is used as it is after this
_CARET = 3  # pixels wide
_SMALL = 200 * 100  # a clock, a spinner or a fading button


def changed(before: Image.Image, after: Image.Image) -> Box | None:
    """Where two pictures of one size differ. A blinking caret is no difference."""
    edges = ImageChops.difference(before, after).getbbox()
    if not edges:
        return None
    box = Box(edges[0], edges[1], edges[2] - edges[0], edges[3] - edges[1])
    return None if box.width < _CARET and box.height > 3 * _CARET else box


def wait(
    capture: Callable[[], Image.Image], last_event: Callable[[], float], cancel: Cancel
) -> None:
    """A small place that changes over and over counts only the first time."""
    start = moved = time.monotonic()
    before = capture()
    restless: list[Box] = []
    while (left := min(max(moved, last_event()) + QUIET, start + LONGEST) - time.monotonic()) > 0:
        cancel.sleep(min(QUIET / 4, left))
        after = capture()
        if box := changed(before, after):
            if box.area > _SMALL or not any(box.clip(place).area for place in restless):
                moved = time.monotonic()
            restless += [box] if box.area <= _SMALL else []
        before = after
