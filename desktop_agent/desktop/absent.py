"""Stands in for the desktop in a run that works on files and values alone."""

import contextlib
from pathlib import Path
from typing import NoReturn, cast

from desktop_agent.desktop.base import Desktop
from desktop_agent.errors import TaskFailed
from desktop_agent.screen.element import Window


class _Absent:
    def __init__(self, home: Path) -> None:
        self.home = home

    def windows(self) -> list[Window]:
        return []

    def active(self) -> None:
        return None

    def watching(self, *_: object) -> contextlib.AbstractContextManager[None]:
        return contextlib.nullcontext()

    def __getattr__(self, name: str) -> NoReturn:
        raise TaskFailed("This run has no desktop, since none of its own steps needs one.")


def absent(home: Path) -> Desktop:
    return cast(Desktop, _Absent(home))
