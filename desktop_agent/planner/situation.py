"""Everything that a planner may know about the desktop at one moment."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from desktop_agent.desktop.base import Application
from desktop_agent.screen.element import Snapshot, Window


@dataclass
class Situation:
    snapshot: Snapshot | None
    menus: list[tuple[str, ...]]
    windows: list[Window]  # the other ones
    apps: list[Application]
    home: Path
    secrets: list[str]
    written: Sequence[Path] = ()  # by applications, during the run
    just_written: Sequence[Path] = ()  # since the last look
