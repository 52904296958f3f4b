"""Opens everything that an application's menus lead to, and starts afresh whenever it is lost."""

import contextlib
import time
from collections import Counter, deque
from collections.abc import Callable

from desktop_agent.agent.explore import openers, pages
from desktop_agent.agent.explore.openers import Opener
from desktop_agent.agent.explore.progress import Progress
from desktop_agent.agent.explore.visit import ESCAPE, Lost, NotThere, OutOfTime, Visit
from desktop_agent.errors import TaskFailed
from desktop_agent.maps import screens
from desktop_agent.planner import menu_list
from desktop_agent.runner.runner import Runner
from desktop_agent.safety import labels
from desktop_agent.screen.element import Snapshot
from desktop_agent.screen.menu_path import MenuPath, menu_step

OnAFreshDesktop = Callable[[Callable[[Runner], None]], None]
_MOST_FAILURES = 4  # of the ways on from one screen


class Explorer:
    def __init__(self, on_a_fresh_desktop: OnAFreshDesktop, progress: Progress) -> None:
        self._on_a_fresh_desktop, self._progress = on_a_fresh_desktop, progress
        self._openers: deque[Opener] | None = None
        self._failures = Counter[screens.Way]()

    def explore(self) -> bool:
        """False if the time ran out."""
        while self._openers is None or self._openers:
            if time.monotonic() > self._progress.deadline:
                return False
            self._on_a_fresh_desktop(self._go_on)
        return True

    def _go_on(self, runner: Runner) -> None:
        runner.pictures = False
        pages.mark_file_dialogs(runner.desktop.home)
        visit = Visit(runner, self._progress.deadline)
        with contextlib.suppress(OutOfTime):
            visit.close_greeting()
            if self._openers is None:
                self._openers = deque(self._survey(visit))
            self._open_each(self._openers, pages.Tour(visit, self._progress))

    def _open_each(self, waiting: deque[Opener], tour: pages.Tour) -> None:
        """Until the desktop is spoilt. What an earlier step did may be why one fails, so each way
        is tried once more, later."""
        progress = self._progress
        while waiting and not tour.has_changed_the_window:
            if (opener := waiting[0]).way in progress.done:
                waiting.popleft()
                continue
            progress.left(len(waiting))
            try:
                items = tour.through(opener)
            except Lost as lost:
                self._count(lost.way)
                if not isinstance(lost, NotThere):
                    return
                waiting.rotate(-1)
                continue
            waiting.popleft()
            waiting.extendleft(reversed(items))
            if not items:  # a menu is opened again when an exploration goes on
                progress.finish(opener.way)

    def _count(self, lost: screens.Way) -> None:
        """A way is given up at its second failure, and a screen once many have failed there."""
        self._failures[lost] += 1
        if self._failures[lost] > 1:
            self._progress.finish(lost)
        behind = sum(count for way, count in self._failures.items() if way[:-1] == lost[:-1])
        if len(lost) > 1 and behind > _MOST_FAILURES:
            self._progress.finish(lost[:-1])

    def _survey(self, visit: Visit) -> list[Opener]:
        """Keeps the main window with its menus. The commands that promise a dialog come first.
        With no menu bar, its buttons are the openers."""
        now = visit.look()
        paths = _menus(visit, now)
        own = screens.described(now.reachable, now, visit.runner.desktop.tool_tip)
        structure = screens.structure(now.roots[0])
        self._progress.found(
            screens.MappedScreen((), (), structure, [*screens.commands(paths), *own])
        )
        if not paths:
            outside_pages = (element for element in now.reachable if not element.within("page"))
            return list(openers.clicks(openers.buttons(outside_pages), now, Opener()).values())
        promising = [path for path in paths if openers.promises_a_dialog(path[-1])]
        others = [path for path in paths if path not in promising and _may_open_something(path)]
        return [Opener().then(menu_step(p), *p) for p in (*sorted(promising, key=len), *others)]


def _menus(visit: Visit, now: Snapshot) -> list[tuple[str, ...]]:
    """Some tell their items only while they are open."""
    found = visit.runner.desktop.menus(now)
    for path in [path for path in found if len(path) == 1]:
        with contextlib.suppress(TaskFailed):
            visit.do(menu_step(path))
            found += menu_list.open_items(visit.look())
            visit.do(ESCAPE)
    return list(dict.fromkeys(found))


def _may_open_something(path: tuple[str, ...]) -> bool:
    """Not every "Preferences" ends in dots."""
    takes_a_tick = isinstance(path, MenuPath) and path.checked is not None
    return len(path) == 2 and not takes_a_tick and not labels.listed(path[-1])
