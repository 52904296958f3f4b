"""The mouse on a given display.

A window manager holds each press of a button back until it has given the window the focus. Keys
don't pass through it, and would arrive first: so an action ends only once it has been passed on.
"""

import contextlib
import sys
import time
from collections.abc import Iterator, Mapping
from typing import Any

from Xlib import X
from Xlib.ext import xtest

from desktop_agent.cancel import Cancel
from desktop_agent.desktop.base import Position
from desktop_agent.desktop.mouse import Mouse, load_pyautogui
from desktop_agent.desktop.x11.connection import pointed_at
from desktop_agent.desktop.x11.deadline import Deadline
from desktop_agent.desktop.x11.manager import Manager

_BUTTONS = {"left": 1, "right": 3}
_WHEEL = {"up": 4, "down": 5, "left": 6, "right": 7}
_BETWEEN_CLICKS = 0.005  # seconds: Chromium takes two presses with the same time for one


class Pointer(Mouse):
    def __init__(
        self,
        display: Any,
        environ: Mapping[str, str],
        cancel: Cancel,
        manager: Manager,
        deadline: Deadline,
    ) -> None:
        super().__init__(cancel)
        self._display, self._environ = display, environ
        self._manager, self._deadline = manager, deadline

    def click(self, at: Position, button: str, count: int) -> None:
        self._tap(at, _BUTTONS[button], count)

    def scroll(self, at: Position, direction: str, notches: int) -> None:
        self._tap(at, _WHEEL[direction], notches)

    def _tap(self, at: Position, button: int, count: int) -> None:
        """In one go, unlike pyautogui: if the manager passes a press on while the next one is down,
        the server drops the release between them, and a double click becomes a single one."""
        self._manager.catch_up()  # a frozen one would pass the click on whenever it wakes
        self.move(at)
        self._display.grab_server()
        try:
            for number in range(count):
                if number and button in _BUTTONS.values():
                    self._display.sync()
                    time.sleep(_BETWEEN_CLICKS)
                for kind in (X.ButtonPress, X.ButtonRelease):
                    xtest.fake_input(self._display, kind, button)
        finally:
            self._display.ungrab_server()
            self._display.sync()
        for _ in range(count):  # a press reaches the manager only after the one before has left it
            self._await_press()

    def _await_press(self) -> None:
        self._manager.catch_up()

    @contextlib.contextmanager
    def _library(self) -> Iterator[Any]:
        """pyautogui binds to one display on import, so each use points it at this one."""
        if not (gui := sys.modules.get("pyautogui")):
            with pointed_at(self._environ):
                gui = self._deadline.call(load_pyautogui)
        before, gui.platformModule._display = gui.platformModule._display, self._display
        try:
            yield gui
        finally:
            gui.platformModule._display = before
