"""The mouse, through pyautogui."""

import contextlib
import sys
import threading
from collections.abc import Iterator
from typing import Any

from desktop_agent.cancel import Cancel
from desktop_agent.desktop.base import Position
from desktop_agent.desktop.common import drag_path

_in_use = threading.Lock()


def load_pyautogui() -> Any:
    # mouseinfo ends the process when tkinter is missing; the other two are only slow to import.
    unwanted = [name for name in ("mouseinfo", "pymsgbox", "pyscreeze") if name not in sys.modules]
    sys.modules.update(dict.fromkeys(unwanted))  # type: ignore[arg-type]
    try:
        import pyautogui
    finally:
        for name in unwanted:
            del sys.modules[name]
    return pyautogui


class Mouse:
    def __init__(self, cancel: Cancel) -> None:
        self._cancel = cancel

    def _library(self) -> contextlib.AbstractContextManager[Any]:
        return contextlib.nullcontext(load_pyautogui())

    @contextlib.contextmanager
    def _mouse(self) -> Iterator[Any]:
        """pyautogui's pause is replaced by waiting for the screen, and its corner fail-safe, which
        also blocks releasing a button, by our own watch."""
        with _in_use, self._library() as gui:
            before = gui.PAUSE, gui.FAILSAFE
            gui.PAUSE, gui.FAILSAFE = 0, False
            try:
                yield gui
            finally:
                gui.PAUSE, gui.FAILSAFE = before

    def _physical(self, button: str) -> str:
        return button

    def _await_press(self) -> None:
        """Returns once a press has gone on to its window, where something holds it back."""

    def move(self, to: Position) -> None:
        with self._mouse() as mouse:
            mouse.moveTo(*to)

    def click(self, at: Position, button: str, count: int) -> None:
        with self._mouse() as mouse:
            mouse.click(*at, clicks=count, button=self._physical(button))

    def scroll(self, at: Position, direction: str, notches: int) -> None:
        with self._mouse() as mouse:
            wheel = mouse.vscroll if direction in ("up", "down") else mouse.hscroll
            wheel(notches if direction in ("up", "right") else -notches, *at)

    def drag(self, start: Position, end: Position) -> None:
        with self._mouse() as mouse:
            button = self._physical("left")
            mouse.mouseDown(*start, button=button)
            try:
                self._await_press()
                for along in drag_path(start, end, self._cancel):
                    mouse.dragTo(*along, button=button, mouseDownUp=False)
            finally:
                mouse.mouseUp(button=button)
