"""Keeps track of the working window, and of the windows that the agent must leave alone."""

import contextlib
import math
from functools import cached_property

import psutil

from desktop_agent.cancel import Cancel
from desktop_agent.desktop import sandbox
from desktop_agent.desktop.base import VISIBLE, Desktop, Reach
from desktop_agent.errors import TaskFailed
from desktop_agent.safety import terminal
from desktop_agent.screen.element import Snapshot, Window, family
from desktop_agent.steps.keys import Chord


class Workspace:
    """A step leaves its window in front, so the next command finds it there: nothing is stored."""

    def __init__(self, desktop: Desktop, cancel: Cancel, *, sandboxed: bool) -> None:
        self.desktop, self.cancel, self._sandboxed = desktop, cancel, sandboxed
        self._working: Window | None = None
        self._known: set[int] = set()
        self._with_pages: set[int] = set()
        self._openers: dict[int, list[int]] = {}  # by pop-up, the nearest last
        self.closed_popup: Window | None = None  # the last one that steps came back from
        self._shortcuts: dict[int, dict[Chord, list[tuple[str, ...]]]] = {}  # by window
        self.last_click = self.last_input = -math.inf  # on the monotonic clock

    @cached_property
    def _own(self) -> set[int]:
        return set() if self._sandboxed else terminal.own_windows(self.desktop.windows, self.cancel)

    def windows(self) -> list[Window]:
        own, everything = self._own, self.desktop.windows()
        return [w for w in everything if w.id not in own and family(w, everything)[0].id not in own]

    def window(self) -> Window | None:
        """It follows its application into a new window. Once it has closed, it goes back only to a
        web page that opened it, and never to the window that happens to be behind."""
        windows = self.windows()
        shown = [window for window in windows if not window.hidden]
        if not self._working:
            front = next(
                (w for w in shown if w.id == self.desktop.active()), next(iter(shown), None)
            )
            return front and self.adopt(front)
        current = next((w for w in windows if w.id == self._working.id), None)
        for window in shown:
            same_app = window.pid == self._working.pid and window.app == self._working.app
            if window.id not in self._known and same_app and (not window.dialog or not current):
                if current and current.id in self._with_pages:
                    self._openers[window.id] = [*self._openers.get(current.id, []), current.id]
                return self.turn_to(window)
        return current or self._back_to_opener(self._working, windows)

    def _back_to_opener(self, closed: Window, windows: list[Window]) -> Window | None:
        by_id = {window.id: window for window in windows if window.pid == closed.pid}
        for opener in reversed(self._openers.get(closed.id, [])):
            if opener in by_id:
                self.closed_popup = closed
                return self.turn_to(by_id[opener])
        return None

    def adopt(self, window: Window) -> Window:
        """One that no page has opened."""
        self._openers.pop(window.id, None)
        return self.turn_to(window)

    def turn_to(self, window: Window) -> Window:
        windows = self.windows()
        self._working, self._known = family(window, windows)[0], {w.id for w in windows}
        return self._working

    def ended_application(self) -> str | None:
        """That of the working window, if its process has gone."""
        if not (self._working and self._working.pid):
            return None
        with contextlib.suppress(psutil.NoSuchProcess):
            if sandbox.is_running(psutil.Process(self._working.pid)):
                return None
        return self._working.app

    def absence(self) -> TaskFailed:
        hint = 'Choose one with `focus window "TITLE"`, or start one with `launch "APP"`.'
        if self._working:
            return TaskFailed(f'The working window "{self._working.title}" has closed.', hint=hint)
        return TaskFailed("No window is open.", hint=hint)

    def family(self) -> list[Window]:
        window = self.window()
        return family(window, self.windows()) if window else []

    def look(self, reach: Reach = VISIBLE) -> Snapshot | None:
        if not (window := self.window()):
            return None
        snapshot = self.desktop.read(window, reach)
        if any(element.url for element in snapshot.elements):
            self._with_pages.add(window.id)
        return snapshot

    def shortcuts(self, snapshot: Snapshot) -> dict[Chord, list[tuple[str, ...]]]:
        """The menu items that each key chooses. Behind a dialog there are none."""
        if "blocked" in snapshot.roots[0].states:
            return {}
        if not self._shortcuts.get(snapshot.window.id):
            found = self._shortcuts[snapshot.window.id] = {}
            for chord, path in self.desktop.shortcuts(snapshot):
                found.setdefault(chord, []).append(path)
        return self._shortcuts[snapshot.window.id]

    def bring_forward(self, *, always: bool = False) -> bool:
        """Gives the working window, or its front dialog, the focus. True if that took anything."""
        members = self.family()
        if not members:
            raise self.absence()
        if not always and self.desktop.active() in {member.id for member in members}:
            return False
        self.activate(members[-1])
        return True

    def show_terminal(self) -> None:
        """Only if it is known which window is the agent's own."""
        own = [window for window in self.desktop.windows() if window.id in self._own]
        if len(own) == 1:
            self.desktop.activate(own[0])

    def activate(self, window: Window) -> None:
        for _ in self.cancel.attempts(2, every=0.03):
            self.desktop.activate(window)
            if self.desktop.active() in {member.id for member in self.family()}:
                self.desktop.settle(window)
                return
        raise TaskFailed(f'The window "{window.title}" could not be given the focus.')
