"""Spares reading a browser's window again when nothing has happened to it."""

import dataclasses
import time
from collections.abc import Callable
from typing import NamedTuple

from desktop_agent.desktop.atspi.bus import Bus, Ref
from desktop_agent.desktop.base import VISIBLE, Reach
from desktop_agent.screen.element import Box, Element, Snapshot, Window

_OLDEST = 0.15  # seconds from the end of the last reading to the last use of any
_WHOLE = Reach(everything=True)
_NO_PAGE = None, Box()
_QUICK = 0.1  # seconds: a slower reading would hold a step up, and may not be needed


class _Reading(NamedTuple):
    snapshot: Snapshot
    looks: object  # of the desktop, just before
    started: float


class RecentReadings:
    """They hold for a moment, and only while nothing has been sent, drawn or announced."""

    def __init__(
        self,
        bus: Bus,
        read: Callable[[Window, Reach], Snapshot],
        looks: Callable[[Window], object],
    ) -> None:
        self._bus, self._read, self._looks = bus, read, looks
        self._readings: dict[Reach, _Reading] = {}
        self._watched: int | None = None  # the window last read, if it announces its changes
        self._ended = self._took = 0.0  # of the last reading
        self._page = Box()  # in it

    def drop(self) -> None:
        self._readings = {}

    def read(self, window: Window, reach: Reach) -> Snapshot:
        started, key = time.monotonic(), dataclasses.replace(reach, wanted=None)
        looks = self._looks(window) if window.id == self._watched else None
        if started > self._ended + _OLDEST:
            self.drop()
        kept = self._readings.pop(key, None)
        if kept and looks == kept.looks and not self._bus.has_changed(since=kept.started):
            self._readings[key] = kept
            return _copy(kept.snapshot)
        if kept or key != _WHOLE:  # a search reads what is in view, and then the whole
            self.drop()
        snapshot, self._ended = self._read(window, reach), time.monotonic()
        page, self._page = next(((e.identity, e.box) for e in snapshot.elements if e.url), _NO_PAGE)
        is_watched = isinstance(page, Ref) and page.app in self._bus.watched
        self._watched, self._took = window.id if is_watched else None, self._ended - started
        if looks and is_watched and not snapshot.partial and key in (VISIBLE, _WHOLE):
            self._readings[key] = _Reading(_copy(snapshot), looks, started)
        return snapshot

    def read_ahead(self, window: Window, changed: Box) -> None:
        """For the next step, while this one has to wait anyway. While only the tabs and toolbars
        change, the next page is on its way."""
        if window.id == self._watched and self._took < _QUICK and changed.clip(self._page).area:
            self.read(window, VISIBLE)


def _copy(snapshot: Snapshot) -> Snapshot:
    """Whoever gets a snapshot may change its elements."""

    def copy(element: Element) -> Element:
        children = list(map(copy, element.children))
        return dataclasses.replace(element, states=set(element.states), children=children)

    return dataclasses.replace(snapshot, roots=list(map(copy, snapshot.roots)))
