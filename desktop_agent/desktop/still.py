"""Decides when a screen has stopped changing."""

import math
import time
from collections.abc import Callable

from PIL import Image, ImageChops

from desktop_agent.cancel import Cancel
from desktop_agent.screen.element import Box

QUIET = 0.08  # seconds without a change that make a screen still
LONGEST = 1.5  # a screen that never rests is used as it is after this
_EVERY = 0.012  # seconds between two pictures
_AFTER_AN_ECHO = 0.035  # seconds
_LAST_OF_THE_QUIET = 0.03  # seconds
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
    capture: Callable[[], Image.Image],
    last_event: Callable[[], float],
    cancel: Cancel,
    *,
    worked_in: Box,
    meanwhile: Callable[[], None],
) -> None:
    """A small place that changes over and over counts only the first time.

    A change within `worked_in` is the input's own echo: the quiet counts from the input, and only
    a frame or two more are waited for. `meanwhile` is called as the quiet nears its end.
    """
    start = moved = time.monotonic()
    before = capture()
    restless: list[Box] = []
    used = -math.inf  # the quiet that `meanwhile` has had its turn in
    while True:
        since = max(moved, last_event())
        if (left := min(since + QUIET, start + LONGEST) - time.monotonic()) <= 0:
            return
        if left < _LAST_OF_THE_QUIET and used != since:
            used = since
            meanwhile()
        else:
            cancel.sleep(min(_EVERY, left))
        after = capture()
        if box := changed(before, after):
            if box.area > _SMALL or not any(box.clip(place).area for place in restless):
                is_an_echo = box.clip(worked_in) == box
                quiet = _AFTER_AN_ECHO if is_an_echo else QUIET
                moved = max(moved, time.monotonic() + quiet - QUIET)
            restless += [box] if box.area <= _SMALL else []
        before = after
