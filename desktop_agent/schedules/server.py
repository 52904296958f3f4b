"""`serve`: runs each schedule when it is due, one at a time."""

import contextlib
import time
from collections.abc import Callable
from typing import TYPE_CHECKING

from desktop_agent import paths
from desktop_agent.cancel import Cancel
from desktop_agent.errors import NotReady, Stopped
from desktop_agent.schedules.arrivals import RETRY, Arrivals
from desktop_agent.schedules.reports import Reports
from desktop_agent.schedules.scheduled_run import ScheduledRuns
from desktop_agent.schedules.stored import Schedule, Schedules
from desktop_agent.store import Store

if TYPE_CHECKING:
    import filelock

_TICK = 1  # seconds. The clock is read anew each time, since the machine may have slept.


def _lock(seconds: float) -> "filelock.BaseFileLock":
    import filelock

    return filelock.FileLock(paths.private(paths.data()) / "serve.lock", timeout=seconds)


def is_running() -> bool:
    with contextlib.suppress(TimeoutError), _lock(0.05):
        return False
    return True


class Server:
    def __init__(self, store: Store, log: Callable[[str], None]) -> None:
        self._cancel, self._log = Cancel(), log
        self._schedules, self._reports = Schedules(store), Reports(store)
        self._turns = ScheduledRuns(store, self._cancel, log)
        self._watched: dict[str, Arrivals] = {}
        self._next_delivery = 0.0

    def stop(self) -> None:
        """From any thread, or a signal's handler. It also stops the run in progress."""
        self._turns.stop()

    def run(self) -> None:
        with contextlib.ExitStack() as held, contextlib.suppress(Stopped):
            try:
                held.enter_context(_lock(1))
            except TimeoutError:
                raise NotReady("`desktop-agent serve` is running already.") from None
            self._log(f"Serving the schedules of {paths.data()}")
            self._turns.report_those_cut_off()
            while True:
                self.tick()
                self._cancel.sleep(_TICK)

    def tick(self) -> None:
        """Each schedule is read when its turn comes, since the runs before it may take long."""
        names = [schedule.name for schedule in self._schedules.all() if not schedule.paused]
        self._watched = {name: self._watched[name] for name in names if name in self._watched}
        for name in names:
            self._cancel.check()
            if (schedule := self._schedules.get(name)) and not schedule.paused:
                (self._by_the_clock if schedule.job.at else self._on_arrival)(schedule)
        if time.monotonic() >= self._next_delivery:
            self._next_delivery = time.monotonic() + RETRY
            for problem in self._reports.deliver():
                self._log(problem)

    def _by_the_clock(self, schedule: Schedule) -> None:
        due, late = schedule.due_at, schedule.job.late
        if schedule.handled > time.time():
            self._schedules.handle(schedule.name)
        if due is None or due > time.time():
            return
        if schedule.hindrance:
            self._turns.wait(schedule)
        elif late is not None and not schedule.is_due_within(60 * late):
            self._turns.skip(schedule, due)
        else:
            self._turns.take(schedule)

    def _on_arrival(self, schedule: Schedule) -> None:
        each = schedule.job.each
        assert each
        if schedule.name not in self._watched or self._watched[schedule.name].each != each:
            self._watched[schedule.name] = Arrivals(each)
        if not (arrivals := self._watched[schedule.name]).are_there():
            return
        if schedule.hindrance:
            self._turns.wait(schedule)
        elif result := self._turns.take(schedule):
            has_tried_all = result.batch and result.rows and not result.rows["pending"]
            arrivals.were_run(wholly=result.ok or bool(has_tried_all))
