"""Stands in for the desktop in a run that works on files and values alone."""

import contextlib
import os
from pathlib import Path
from typing import NoReturn, cast

from desktop_agent.desktop.base import Application, Desktop
from desktop_agent.desktop.entries import Entries
from desktop_agent.errors import TaskFailed
from desktop_agent.screen.element import Window


class _Absent:
    def __init__(self, home: Path) -> None:
        self.home = home

    def windows(self) -> list[Window]:
        return []

    def application(self, name: str) -> Application:
        """For an approval of steps that are to run in a sandbox."""
        return Entries(os.environ).find(name)

    def active(self) -> None:
        return None

    def watching(self, *_: object) -> contextlib.AbstractContextManager[None]:
        return contextlib.nullcontext()

    def __getattr__(self, name: str) -> NoReturn:
        raise TaskFailed("This run has no desktop, since none of its own steps needs one.")


def absent(home: Path) -> Desktop:
    return cast(Desktop, _Absent(home))
