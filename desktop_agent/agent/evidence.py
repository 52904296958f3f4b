"""Checks a goal against the screen and the disk. A model's word is no evidence."""

import contextlib
import re
import time
from pathlib import Path

from desktop_agent import paths
from desktop_agent.planner.progress import Progress
from desktop_agent.safety.intent import Intent
from desktop_agent.screen import news, view
from desktop_agent.screen.element import Snapshot
from desktop_agent.steps import syntax as s

_LARGEST_FILE = 5_000_000


class Evidence:
    def __init__(self, progress: Progress, home: Path) -> None:
        self._progress, self._home = progress, home
        self._since = time.time() - 0.005
        self._folders = {home, Path.cwd()}
        self._earlier: set[str] = set()  # every text that was on screen before the last plan ran
        self._latest: set[str] = set()
        self._documents: list[str] = []

    def saw(self, snapshot: Snapshot | None) -> None:
        self._earlier |= self._latest
        elements = snapshot.elements if snapshot else []
        self._latest = news.texts(snapshot)
        self._documents = [e.value for e in elements if e.value and "multiline" in e.states]
        for element in elements:
            if element.role in ("textbox", "window") and (
                found := re.match(r"\*?(/.*?)( - [^-]+)?$", element.shown)
            ):
                self._folders |= {Path(found[1]), Path(found[1]).parent}

    def objection(self) -> str | None:
        """Why the goal can't be finished yet, if code can tell."""
        if unused := self._progress.unused:
            return f'"{unused[0]}" has not been entered or chosen.'
        if self._progress.all_failed:
            return "No step has worked."
        if self._progress.dialog_left_open:
            return "A dialog is still open."
        return None

    def verified(self) -> bool:
        """Each part of the goal has a step, and what the steps made is there and is new."""
        said = " ".join(self._latest - self._earlier)
        incomplete = self.objection() or self._progress.unused_names or not self._parts_covered()
        if incomplete or news.TROUBLE.search(said):
            return False
        if made := self.made():
            typed = [text for text in self._entered() if any(text in d for d in self._documents)]
            return all(any(_holds(path, text) for path in made) for text in typed)
        return bool(self._entered() and news.SUCCESS.search(said))

    def made(self) -> list[Path]:
        """Files and folders written during the run, under a name that the goal gave."""
        found = []
        names = [
            t
            for t in (*self._entered(), *self._progress.goal.values)
            if t in self._progress.goal.text
        ]
        for name in dict.fromkeys(names):
            for folder in self._folders:
                with contextlib.suppress(OSError, ValueError):
                    path = paths.expand(name, self._home) if name[:1] in "~/" else folder / name
                    browsed = path.is_dir() and any(path.iterdir())
                    if path.stat().st_mtime >= self._since and not browsed:
                        found.append(path)
        return list(dict.fromkeys(found))

    def _entered(self) -> list[str]:
        steps = self._progress.steps
        texts = (Intent(step).text for step in steps if isinstance(step, s.Fill | s.Type))
        return [text for each in texts if (text := str(each).strip())]

    def _parts_covered(self) -> bool:
        done = " ".join(self._progress.lines)
        return all(view.overlap(part, done) for part in self._progress.goal.parts)


def _holds(path: Path, text: str) -> bool:
    return (
        path.is_file()
        and path.stat().st_size < _LARGEST_FILE
        and text.encode() in path.read_bytes()
    )
