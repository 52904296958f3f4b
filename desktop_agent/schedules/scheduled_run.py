"""One turn of a schedule: its run, the note of how that went, and the report."""

import contextlib
import time
from collections.abc import Callable, Iterator

from desktop_agent import config, paths
from desktop_agent.agent.api import Agent
from desktop_agent.cancel import Cancel
from desktop_agent.errors import AgentError, explained
from desktop_agent.events import Event, Result, RowEnded, Started
from desktop_agent.memory.batches import Batches
from desktop_agent.runner.runner import status_of
from desktop_agent.schedules import idleness, wording
from desktop_agent.schedules.job import Job
from desktop_agent.schedules.reports import Reports
from desktop_agent.schedules.stored import RunOutcome, Schedule, Schedules
from desktop_agent.skills import program
from desktop_agent.store import Store

_MOST_FAILURES = 3
_PATIENCE = 3600  # seconds for another run to leave the desktop


class ScheduledRuns:
    def __init__(self, store: Store, cancel: Cancel, log: Callable[[str], None]) -> None:
        self._store, self._cancel, self._log = store, cancel, log
        self._schedules, self._reports = Schedules(store), Reports(store)
        self._agent: Agent | None = None

    def stop(self) -> None:
        self._cancel.stop()
        if agent := self._agent:
            agent.stop()

    @contextlib.contextmanager
    def _alone(self) -> Iterator[None]:
        """`schedule run` may be at work beside `serve`."""
        import filelock

        lock = filelock.FileLock(paths.data() / "schedules.lock")
        while not lock.is_locked:
            self._cancel.check()
            with contextlib.suppress(filelock.Timeout):
                lock.acquire(timeout=0.2)
        try:
            yield
        finally:
            lock.release()

    def report_those_cut_off(self) -> None:
        """Such a run is not repeated, since it may have had its effect."""
        with self._alone():
            for schedule in self._schedules.all():
                if (last := schedule.last) and last.status == "running":
                    batch = Batches(self._store).of_run(last.run or "")
                    lines = [f"The run of {wording.when(last.time)} did not get to its end."]
                    lines += [f"Rows: {batch.tally}."] if batch else []
                    lines += wording.way_on(schedule.job, last.run, batch)
                    self._tell(schedule, RunOutcome(last.time, "cut off", lines, last.run))

    def skip(self, schedule: Schedule, due: float) -> None:
        self._schedules.handle(schedule.name)
        lines = [f"It was due on {wording.when(due)}, and it is too late for that run."]
        self._tell(schedule, RunOutcome(time.time(), "missed", lines))

    def wait(self, schedule: Schedule) -> None:
        """For its skill to be approved again. That is said once."""
        if not (schedule.last and schedule.last.status == "waiting"):
            self._tell(schedule, RunOutcome(time.time(), "waiting", schedule.advice))

    def take(self, schedule: Schedule, *, by_hand: bool = False) -> Result | None:
        """None if it does not begin: the user is at work, or has changed the schedule meanwhile."""
        name, failures = schedule.name, list[RowEnded]()

        def hear(event: Event) -> None:
            if isinstance(event, Started):
                self._schedules.note(name, RunOutcome(began, "running", run=event.run))
            elif isinstance(event, RowEnded) and event.status != "done":
                failures.append(event)
            if self._agent and self._cancel.stopped:
                self._agent.stop()

        with self._alone():
            try:
                if not by_hand and not self._has_the_desktop(schedule.job):
                    return None
                if not (now := self._schedules.get(name)) or now.job != schedule.job:
                    return None
                if now.paused and not by_hand:
                    return None
                schedule, began = now, time.time()
                self._schedules.note(name, RunOutcome(began, "running"))
                if not by_hand:
                    self._schedules.handle(name)
                result = self._run(schedule, hear)
            except (AgentError, OSError) as caught:
                self._cancel.check()
                error, began = explained(caught), time.time()
                result = Result(status_of(error), error=str(error), exit_status=error.exit_status)
            if not by_hand:
                self._schedules.handle(name)  # the times that have passed meanwhile are skipped
            self._account(schedule, began, result, next(iter(failures), None), by_hand=by_hand)
        return result

    def _has_the_desktop(self, job: Job) -> bool:
        if job.sandbox or not program.load(job.skill).needs_screen:
            return True
        return idleness.is_left_alone(job.idle, self._cancel)

    def _run(self, schedule: Schedule, hear: Callable[[Event], None]) -> Result:
        """The approval covers the skill's own steps. A model's run only if they are harmless."""
        job = schedule.job
        with (
            contextlib.chdir(job.folder),
            Agent(
                model=job.model,
                base_url=job.base_url,
                mode="read-only" if config.load().mode == "read-only" else "auto",
                sandbox=job.sandbox,
                sandbox_home=job.sandbox_home,
                wait=_PATIENCE if job.sandbox else 0,  # by then the user might be back
                on_event=hear,
            ) as agent,
        ):
            self._agent = agent
            return agent.run_skill(job.skill, job.inputs, each=job.each, approved=schedule.digest)

    def _account(
        self,
        schedule: Schedule,
        began: float,
        result: Result,
        first_failure: RowEnded | None,
        *,
        by_hand: bool,
    ) -> None:
        name, job = schedule.name, schedule.job
        batch = Batches(self._store).find(result.batch) if result.batch else None
        if result.ok and job.each and not batch:
            nothing = RunOutcome(began, "done", ["Nothing was new."], result.run)
            if job.at or by_hand:
                self._tell(schedule, nothing, failures=0)
            else:
                self._schedules.note(name, schedule.last or nothing)
            return
        lines, failures = wording.of_run(job, result, first_failure, batch), schedule.failures
        # A file that has failed is tried again whenever the folder is looked at afresh.
        is_old_news = first_failure and schedule.last and lines[:2] == schedule.last.lines[:2]
        if is_old_news and batch and not batch.counts["done"] and not (job.at or by_hand):
            self._schedules.note(name, RunOutcome(began, result.status, lines, result.run))
            return
        if result.ok or (batch and batch.counts["done"]):
            failures = 0
        elif result.status != "stopped" and not by_hand:
            failures += 1
        if failures >= _MOST_FAILURES and not by_hand:
            self._schedules.pause(name, reason := f"It is paused: it has failed {failures} times.")
            lines += [reason, f"To go on: desktop-agent schedule resume {name}"]
        self._tell(schedule, RunOutcome(began, result.status, lines, result.run), failures)

    def _tell(self, schedule: Schedule, outcome: RunOutcome, failures: int | None = None) -> None:
        self._schedules.note(schedule.name, outcome, failures)
        title, failed = f"{schedule.name}: {outcome.status}", outcome.status != "done"
        self._log("\n  ".join([title, *"\n".join(outcome.lines).split("\n")]))
        if failed or not schedule.job.quiet:
            for problem in self._reports.send(schedule.job, title, outcome.lines, failed=failed):
                self._log(problem)
