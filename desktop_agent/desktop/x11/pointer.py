"""The mouse on a given display."""

import contextlib
from collections.abc import Iterator, Mapping
from typing import Any

from desktop_agent.cancel import Cancel
from desktop_agent.desktop.mouse import Mouse, load_pyautogui
from desktop_agent.desktop.x11.connection import pointed_at


class Pointer(Mouse):
    def __init__(self, display: Any, environ: Mapping[str, str], cancel: Cancel) -> None:
        super().__init__(cancel)
        self._display, self._environ = display, environ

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
