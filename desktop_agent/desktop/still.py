"""Decides when a screen has stopped changing."""

import time
from collections.abc import Callable
from typing import NamedTuple

from PIL import Image, ImageChops

from desktop_agent.cancel import Cancel
from desktop_agent.screen.element import Box

QUIET = 0.08  # seconds without a change that make a screen still
AFTER_A_LOAD = 0.05  # the same, once a page has told that it is complete
LONGEST = 1.5  # a screen that never rests is used as it is after this
_EVERY = 0.008  # seconds between two pictures
_AFTER_AN_ECHO = 0.035  # seconds
_LAST_OF_THE_QUIET = 0.045  # seconds
_CARET = 3  # pixels wide
_SMALL = 200 * 100  # a clock, a spinner or a fading button


class Echo(NamedTuple):
    """Where an input is expected to show, and how long a page may take to undo it."""

    place: Box
    quiet: float


def changed(before: Image.Image, after: Image.Image) -> Box | None:
    """Where two pictures of one size differ. A blinking caret is no difference."""
    edges = before is not after and ImageChops.difference(before, after).getbbox()
    if not edges:
        return None
    box = Box(edges[0], edges[1], edges[2] - edges[0], edges[3] - edges[1])
    return None if box.width < _CARET and box.height > 3 * _CARET else box


def wait(
    capture: Callable[[], Image.Image],
    last_event: Callable[[], float],
    cancel: Cancel,
    *,
    quiet: Callable[[], float],
    echo: Box,
    meanwhile: Callable[[Box], None],
) -> None:
    """A small place that changes over and over counts only the first time.

    A change within `echo` is the input's own: the quiet counts from the input, and only
    a frame or two more are waited for. `meanwhile` is called as the quiet nears its end,
    with what has changed since its last call.
    """
    start = moved = time.monotonic()
    before, echoed = capture(), 0.0
    restless: list[Box] = []
    news = Box()
    while True:
        end = max(max(moved, last_event()) + quiet(), echoed + _AFTER_AN_ECHO)
        if (left := min(end, start + LONGEST) - time.monotonic()) <= 0:
            return
        if left < _LAST_OF_THE_QUIET and news.area:
            meanwhile(news)
            news = Box()
        else:
            cancel.sleep(min(_EVERY, left))
        after = capture()
        if box := changed(before, after):
            if box.area > _SMALL or not any(box.clip(place).area for place in restless):
                news = Box.around([news, box])
                if box.clip(echo) == box:
                    echoed = time.monotonic()
                else:
                    moved = time.monotonic()
            restless += [box] if box.area <= _SMALL else []
        before = after
