"""Hands out the rows that a run is to do, and tells of each one that ends."""

import time
from collections import deque

from desktop_agent.agent.batches.ledger import Ledger, LedgerEntry
from desktop_agent.errors import AgentError, BadInput, Refused, TaskFailed
from desktop_agent.events import Output, RowEnded
from desktop_agent.runner.runner import Runner


class DueRows:
    """Other processes may be at work on the same batch. Their rows are waited for, since they may
    die, and since their results belong in `--out`."""

    def __init__(
        self, ledger: Ledger, due: list[LedgerEntry], runner: Runner, *, of_files: bool
    ) -> None:
        self._ledger, self._runner, self._of_files = ledger, runner, of_files
        self._waiting, self._elsewhere = deque(due), list[LedgerEntry]()
        self._count, self._passed = len(due), 0
        self._start: float | None = None

    def __len__(self) -> int:
        """Of those that are still to be taken."""
        return len(self._waiting) + len(self._elsewhere)

    def are_over(self) -> bool:
        """To be asked while this run holds no row."""
        if len(self):
            return False
        self._ledger.refresh()
        return not any(entry.busy for entry in self._ledger.entries)

    def take(self) -> LedgerEntry | None:
        """None if there is none to be had just now."""
        self._start = self._start or time.monotonic()
        if not self._waiting:
            self._waiting, self._elsewhere = deque(self._elsewhere), []
        while self._waiting:
            self._runner.cancel.check()
            if self._ledger.claim(entry := self._waiting.popleft()):
                return entry
            if entry.busy:
                self._elsewhere.append(entry)
            else:
                self._passed += 1
        return None

    def before_input(self, entry: LedgerEntry) -> None:
        self._ledger.before_input(entry)

    def put_back(self, entry: LedgerEntry) -> None:
        """For a row that was cut off before its first input."""
        self._ledger.end(entry)
        self._waiting.appendleft(entry)

    def end(self, entry: LedgerEntry, outputs: dict[str, Output], error: AgentError | None) -> None:
        """An error that is not the row's own leaves it pending, or uncertain if it has acted."""
        if error is None:
            entry.status = "done"
        elif isinstance(error, TaskFailed | Refused | BadInput):
            entry.status = "failed"
        message = error.message if error else None
        entry.outputs, entry.error = self._runner.secrets.scrubbed((outputs, message))
        self._ledger.end(entry)
        self._passed += 1
        total, left = len(self._ledger.entries), self._count - self._passed
        pace = (time.monotonic() - (self._start or 0)) / self._passed
        self._runner.emit(
            RowEnded(
                entry.row.line,
                entry.status,
                max(total - left, 1),
                total,
                entry.outputs,
                entry.error,
                round(pace * left, 1),
                entry.row.cells[0] if self._of_files else None,
            )
        )
