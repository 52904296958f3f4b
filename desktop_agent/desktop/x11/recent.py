"""Spares reading a browser's window again when nothing has happened to it."""

import dataclasses
import time
from collections.abc import Callable
from typing import NamedTuple

from desktop_agent.desktop.atspi.bus import Bus, Ref
from desktop_agent.screen.element import Element, Snapshot, Window

_OLDEST = 0.15  # seconds from the end of a reading to its last use
_QUICK = 0.05  # seconds: a reading that takes no longer fits into a wait for a still screen


class _Reading(NamedTuple):
    snapshot: Snapshot
    looks: object  # of the desktop, just before
    started: float
    ended: float


class RecentReading:
    """It holds for a moment, and only while nothing has been sent, drawn or announced."""

    def __init__(
        self, bus: Bus, read: Callable[[Window], Snapshot], looks: Callable[[Window], object]
    ) -> None:
        self._bus, self._read, self._looks = bus, read, looks
        self._reading: _Reading | None = None
        self._watched: int | None = None  # the window last read, if it announces its changes
        self._took = 0.0  # seconds

    def drop(self) -> None:
        self._reading = None

    def read(self, window: Window) -> Snapshot:
        started = time.monotonic()
        looks = self._looks(window) if window.id == self._watched else None
        if self._reading and self._holds(self._reading, looks):
            return _copy(self._reading.snapshot)
        snapshot, ended = self._read(window), time.monotonic()
        page = next((e.identity for e in snapshot.elements if e.url), None)
        is_watched = isinstance(page, Ref) and page.app in self._bus.watched
        self._watched, self._took = window.id if is_watched else None, ended - started
        self._reading = None
        if looks and is_watched and not snapshot.partial:
            self._reading = _Reading(_copy(snapshot), looks, started, ended)
        return snapshot

    def read_ahead(self, window: Window) -> None:
        """For the next step, while this one has to wait anyway."""
        if window.id == self._watched and self._took < _QUICK:
            self.read(window)

    def _holds(self, reading: _Reading, looks: object) -> bool:
        if time.monotonic() > reading.ended + _OLDEST or looks != reading.looks:
            return False
        return not self._bus.has_changed(since=reading.started)


def _copy(snapshot: Snapshot) -> Snapshot:
    """Whoever gets a snapshot may change its elements."""

    def copy(element: Element) -> Element:
        children = list(map(copy, element.children))
        return dataclasses.replace(element, states=set(element.states), children=children)

    return dataclasses.replace(snapshot, roots=list(map(copy, snapshot.roots)))
