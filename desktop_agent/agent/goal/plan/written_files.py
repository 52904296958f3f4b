"""Notices the files that applications write during a run: a save may leave the screen as it was."""

import contextlib
import re
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from urllib.parse import unquote, urlparse

from desktop_agent import paths
from desktop_agent.screen.element import Snapshot
from desktop_agent.steps import syntax as s

_CLOCK_TICK = 0.005  # seconds: file times come from a coarser clock


class WrittenFiles:
    """It looks only for names that were typed or stood in a title, in folders that were shown."""

    def __init__(self, home: Path, steps: Sequence[s.Step]) -> None:
        self._home, self._steps = home, steps
        self._since = time.time() - _CLOCK_TICK
        self._folders = {home, Path.cwd()}
        self._titled: set[str] = set()
        self._times: dict[Path, float] = {}

    @property
    def written(self) -> list[Path]:
        return list(self._times)

    def look(self, snapshot: Snapshot | None) -> list[Path]:
        """The files and empty folders that were written since the last look."""
        if snapshot:
            self._note(snapshot)
        names = {*self._titled, *filter(None, (s.entered(step).strip() for step in self._steps))}
        times = {path: changed for name in sorted(names) for path, changed in self._found(name)}
        fresh = [path for path, changed in times.items() if self._times.get(path) != changed]
        self._times |= times
        return fresh

    def _note(self, snapshot: Snapshot) -> None:
        if name := re.match(r"\*?(.+?\.\w{1,5})(?: [-–—] |$)", snapshot.window.title):
            self._titled.add(name[1])
        for element in snapshot.elements:
            shown = element.shown
            if "sheet" in element.states and shown.startswith("file://"):
                shown = unquote(urlparse(shown).path)
            elif element.role not in ("textbox", "window") or element.within("page"):
                continue
            if found := re.match(r"\*?(/.*?)( - [^-]+)?$", shown):
                self._folders |= {Path(found[1]), Path(found[1]).parent}

    def _found(self, name: str) -> Iterator[tuple[Path, float]]:
        for folder in self._folders:
            with contextlib.suppress(OSError, ValueError):
                path = paths.expand(name, self._home) if name[:1] in "~/" else folder / name
                changed = path.stat().st_mtime
                if changed >= self._since and not (path.is_dir() and any(path.iterdir())):
                    yield path, changed
