"""The mouse on a given display.

A window manager holds each press of a button back until it has given the window the focus. Keys
don't pass through it, and would arrive first: so an action ends only once it has been passed on.
"""

import contextlib
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from desktop_agent.cancel import Cancel
from desktop_agent.desktop.mouse import Mouse, load_pyautogui
from desktop_agent.desktop.x11.connection import pointed_at


class Pointer(Mouse):
    def __init__(
        self,
        display: Any,
        environ: Mapping[str, str],
        cancel: Cancel,
        await_manager: Callable[[], None],
    ) -> None:
        super().__init__(cancel)
        self._display, self._environ, self._await_manager = display, environ, await_manager

    def _await_presses(self, count: int) -> None:
        for _ in range(count):  # a press reaches the manager only after the one before has left it
            self._await_manager()

    @contextlib.contextmanager
    def _library(self) -> Iterator[Any]:
        """pyautogui binds to one display on import, so each use points it at this one."""
        with pointed_at(self._environ):
            gui = load_pyautogui()
        before, gui.platformModule._display = gui.platformModule._display, self._display
        try:
            yield gui
        finally:
            gui.platformModule._display = before
