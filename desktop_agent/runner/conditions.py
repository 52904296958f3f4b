"""Tests conditions against the live screen and the disk."""

import time
from collections.abc import Callable
from pathlib import Path

from desktop_agent import paths
from desktop_agent.errors import TaskFailed
from desktop_agent.runner.comparing import Comparisons
from desktop_agent.runner.finder import Finder, names_a_window
from desktop_agent.screen.element import Element, Snapshot
from desktop_agent.steps import syntax as s
from desktop_agent.steps.text import Text

_GROWTH_PAUSE = 0.15  # seconds without a write after which a file has stopped growing
_CLOCK_TICK = 0.005  # file times come from a coarser clock


class Conditions(Comparisons):
    def __init__(self, finder: Finder, home: Path, check_file: Callable[[Text], None]) -> None:
        super().__init__()
        self._finder, self._home, self._check_file = finder, home, check_file
        self.restart()

    def restart(self) -> None:
        """From now on, a file counts only if it is written anew."""
        self.since = time.time() - _CLOCK_TICK

    def _is_so(self, condition: s.Condition) -> bool:
        match condition:
            case s.Gone(target):
                return self._holds(s.Not(s.Present(target)))
            case s.Present(target):
                return bool(self._matches(target))
            case s.Checked(target):
                return any(map(is_checked, self._single(target)))
        assert isinstance(condition, s.File)
        return self._file(condition)

    def _shown(self, target: s.Target) -> list[Text]:
        return [Text.of(element.shown) for element in self._single(target)]

    def _matches(self, target: s.Target) -> list[Element]:
        everywhere = names_a_window(target) and target.role == "window"
        search = self._finder.windows if everywhere else self._finder.matches
        snapshot: Snapshot | None
        snapshot, found = search(target)
        if snapshot and snapshot.partial:
            raise TaskFailed(snapshot.note)
        if len(found) != 1:
            failure = self._finder.failure(target, snapshot, found)
            self.seen = f"{failure.message}\n{failure.hint}".strip()
        return found

    def _single(self, target: s.Target) -> list[Element]:
        """A state or a value is that of one element."""
        if len(found := self._matches(target)) > 1:
            return [self._finder.one(target, 0.5).element]
        return found

    def _file(self, condition: s.File) -> bool:
        path = paths.expand(str(condition.path), self._home)
        self._check_file(Text.of(str(path)))
        try:
            stat = path.stat()
            if not condition.exists:
                if max(stat.st_mtime, stat.st_ctime) < self.since:
                    self.seen = (
                        f"{path} was not written during this run. If that is fine, add `exists`."
                    )
                    return False
                time.sleep(min(_GROWTH_PAUSE, max(0, stat.st_mtime + _GROWTH_PAUSE - time.time())))
                if (path.stat().st_size, path.stat().st_mtime_ns) != (
                    stat.st_size,
                    stat.st_mtime_ns,
                ):
                    self.seen = f"{path} is still growing."
                    return False
            self.seen = f"{path} does not contain that."
            wanted = condition.contains
            return not wanted or str(wanted) in path.read_text("utf-8", errors="replace")
        except (OSError, ValueError) as error:
            self.seen = f"{path}: {getattr(error, 'strerror', error)}"
            return False


def is_checked(element: Element) -> bool:
    is_chosen = "selected" in element.states and element.role in ("tab", "item", "row")
    return is_chosen or "checked" in element.states
