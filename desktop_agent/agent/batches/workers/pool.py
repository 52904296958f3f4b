"""The command's side: it starts the workers, hands out the rows, and replaces those that die."""

import contextlib
import dataclasses
import itertools
import pickle
import queue
import threading
import time
from collections.abc import Callable

from desktop_agent.agent.batches.batch import Batch
from desktop_agent.agent.batches.due_rows import DueRows
from desktop_agent.agent.batches.ledger import LedgerEntry
from desktop_agent.agent.batches.workers import cluster, orders
from desktop_agent.agent.batches.workers import messages as m
from desktop_agent.agent.batches.workers.process import Line, WorkerProcess
from desktop_agent.agent.batches.workers.services import Services, answer
from desktop_agent.agent.session import Session
from desktop_agent.errors import AgentError, NotReady, Stopped, TaskFailed
from desktop_agent.events import Event, Notice, StepStarted
from desktop_agent.runner.runner import Runner

_STARTING = 120  # seconds for a cluster to find room for a worker
_ENDING = 20  # seconds for the workers to close their sandboxes
_SPARE_DEATHS = 2  # with no row done in between, beyond one for each worker


@dataclasses.dataclass(eq=False)
class _Member:
    number: int
    line: Line
    started: float = dataclasses.field(default_factory=time.monotonic)
    has_spoken: bool = False
    has_set_up: bool = False
    is_idle: bool = False
    entry: LedgerEntry | None = None
    events: list[Event] = dataclasses.field(default_factory=list)  # told when its row ends


class WorkerPool:
    def __init__(self, batch: Batch, session: Session, runner: Runner) -> None:
        self._batch, self._session, self._runner = batch, session, runner
        self._size = batch.each.workers or 1
        self._members: list[_Member] = []
        self._numbers = itertools.count(1)
        self._inbox: queue.SimpleQueue[tuple[_Member, bytes | str]] = queue.SimpleQueue()
        self._listeners: list[threading.Thread] = []
        self._services = Services(session, runner)
        self._failure: AgentError | None = None  # after which no row is begun
        self._has_set_up = False
        self._deaths = 0  # since the last row that was done
        self.evidence: list[str] = []  # of the last row that was done
        self.controls: set[int] = set()

    def run(self, rows: DueRows) -> None:
        self._rows = rows
        with contextlib.ExitStack() as opened:
            self._start: Callable[[], Line] = WorkerProcess
            if len(rows):
                if address := self._batch.each.ray:
                    self._start = opened.enter_context(cluster.joined(address))
                written = orders.written(self._batch, self._session, self._runner.gate)
                self._orders = pickle.dumps(opened.enter_context(written))
            opened.callback(self._services.close)
            opened.callback(self._dismiss)
            while self._at_work or not (self._failure or rows.are_over()):
                self._runner.cancel.check()
                if not self._failure:
                    self._hire()
                    self._hand_out()
                with contextlib.suppress(queue.Empty):
                    self._hear(*self._inbox.get(timeout=0.05))
        if self._failure:
            raise self._failure

    @property
    def _at_work(self) -> int:
        return sum(member.entry is not None for member in self._members)

    def _hire(self) -> None:
        while len(self._members) < min(self._size, len(self._rows) + self._at_work):
            self._members.append(member := _Member(next(self._numbers), self._start()))
            self._listeners.append(
                threading.Thread(target=self._listen, args=[member], daemon=True)
            )
            self._listeners[-1].start()
        silent = [member for member in self._members if not member.has_spoken]
        if silent and silent == self._members and time.monotonic() - silent[-1].started > _STARTING:
            hint = "On Ray, each needs a free CPU. See: ray status" if self._batch.each.ray else ""
            raise NotReady(f"No worker has started within {_STARTING} s.", hint=hint)

    def _listen(self, member: _Member) -> None:
        member.line.send(self._orders)
        while isinstance(received := member.line.receive(), bytes):
            self._inbox.put((member, received))
        self._inbox.put((member, received))

    def _hand_out(self) -> None:
        for member in self._members:
            if member.is_idle and (entry := self._rows.take()):
                member.entry, member.is_idle = entry, False
                member.line.send(pickle.dumps(self._batch.frame(entry).variables))

    def _hear(self, member: _Member, received: bytes | str) -> None:
        if member not in self._members:
            return
        if isinstance(received, str):
            self._lose(member, NotReady(received), gave_up=False)
            return
        member.has_spoken = True
        match message := pickle.loads(received):
            case m.Emitted(Notice() as notice):
                self._runner.emit(notice)
            case m.Emitted(event):
                member.events.append(event)
            case m.WantsRow():
                self._tell_events(member)
                member.is_idle = member.has_set_up = self._has_set_up = True
            case m.WantsToAct() if entry := member.entry:
                answer(member.line, lambda: self._rows.before_input(entry))
            case m.EndedRow():
                self._end_row(member, message)
            case m.GaveUp(error):
                self._lose(member, error, gave_up=True)
            case m.Retired():
                self._let_go(member)
            case _:
                self._services.serve(member.line, message)

    def _tell_events(self, member: _Member) -> None:
        """All of a row's at once, so that the record reads as if the rows had taken turns."""
        events, member.events = member.events, []
        for event in events:
            self._runner.steps += isinstance(event, StepStarted)
            self._runner.emit(event)

    def _end_row(self, member: _Member, ended: m.EndedRow) -> None:
        assert member.entry
        entry, member.entry = member.entry, None
        self._tell_events(member)
        self._rows.end(entry, ended.outputs, ended.error)
        if not ended.error:
            self._deaths, self.evidence = 0, ended.evidence
            self.controls |= ended.controls
        elif not self._batch.goes_on_after(ended.error):
            self._failure = self._failure or ended.error

    def _let_go(self, member: _Member) -> None:
        self._members.remove(member)
        member.line.close()
        self._services.forget(member.line)
        self._tell_events(member)

    def _lose(self, member: _Member, error: AgentError, *, gave_up: bool) -> None:
        """A `setup` that has failed is not tried again, since that could lock an account."""
        self._let_go(member)
        self._deaths += 1
        lost = NotReady(f"Worker {member.number} was lost. {error.message}", hint=error.hint)
        if member.entry and member.entry.acted:
            self._rows.end(member.entry, {}, error if isinstance(error, Stopped) else lost)
        elif member.entry:
            self._rows.put_back(member.entry)
        if isinstance(error, Stopped):
            raise error
        if self._deaths > self._size + _SPARE_DEATHS:
            message = f"Workers keep dying, and no row gets done. {lost.message}"
            self._failure = self._failure or TaskFailed(message, hint=error.hint)
        elif gave_up and not self._has_set_up:
            self._failure = self._failure or error
        elif not member.has_set_up and not isinstance(error, NotReady):
            self._size -= 1
            self._runner.emit(Notice(f"{lost.message} The batch goes on with {self._size}."))
            self._failure = self._failure or (None if self._size else error)
        else:
            self._runner.emit(Notice(lost.message))

    def _dismiss(self) -> None:
        for member in self._members:
            member.line.close()
        for member in self._members:
            if member.entry:
                self._tell_events(member)
                self._rows.end(member.entry, {}, Stopped("Stopped."))
        deadline = time.monotonic() + _ENDING
        for listener in self._listeners:
            listener.join(max(0, deadline - time.monotonic()))
