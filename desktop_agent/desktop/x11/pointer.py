"""The mouse, through pyautogui."""

import contextlib
import threading
from collections.abc import Iterator, Mapping
from typing import Any

from desktop_agent.cancel import Cancel
from desktop_agent.desktop.base import Position
from desktop_agent.desktop.common import drag_path
from desktop_agent.desktop.x11.connection import load_pyautogui

_in_use = threading.Lock()


class Pointer:
    def __init__(self, display: Any, environ: Mapping[str, str], cancel: Cancel) -> None:
        self._display, self._environ, self._cancel = display, environ, cancel

    @contextlib.contextmanager
    def _mouse(self) -> Iterator[Any]:
        """pyautogui binds to one display on import, so each use points it at this one.

        Its pause is replaced by waiting for the screen, and its corner fail-safe, which also blocks
        releasing a button, by our own watch.
        """
        with _in_use:
            gui = load_pyautogui(self._environ)
            before = gui.platformModule._display, gui.PAUSE, gui.FAILSAFE
            gui.platformModule._display, gui.PAUSE, gui.FAILSAFE = self._display, 0, False
            try:
                yield gui
            finally:
                gui.platformModule._display, gui.PAUSE, gui.FAILSAFE = before

    def move(self, to: Position) -> None:
        with self._mouse() as mouse:
            mouse.moveTo(*to)

    def click(self, at: Position, button: str, count: int) -> None:
        with self._mouse() as mouse:
            mouse.click(*at, clicks=count, button=button)

    def scroll(self, at: Position, direction: str, notches: int) -> None:
        with self._mouse() as mouse:
            wheel = mouse.vscroll if direction in ("up", "down") else mouse.hscroll
            wheel(notches if direction in ("up", "right") else -notches, *at)

    def drag(self, start: Position, end: Position) -> None:
        with self._mouse() as mouse:
            mouse.mouseDown(*start, button="left")
            try:
                for along in drag_path(start, end, self._cancel):
                    mouse.moveTo(*along)
            finally:
                mouse.mouseUp(button="left")
