"""Notices new files in a folder, or a change in a file of rows.

It looks again and again, since a shared folder sends no word of what other machines write to it.
What has been run is for the ledger to say: this only spares it from being asked all the time.
"""

import time
from pathlib import Path

from desktop_agent.agent.batches import Each, file_marks, source
from desktop_agent.errors import BadInput

RETRY = 300  # seconds until rows that a run has left undone are tried again
_SHARE = 0.02  # of the time, at most, goes into looking at a large folder


class Arrivals:
    def __init__(self, each: Each) -> None:
        self.each = each
        self._known: dict[str, str | None] = {}  # the stamps that runs have been shown
        self._offered: dict[str, str | None] = {}
        self._next_look = 0.0  # on the monotonic clock, as is the next
        self._retry: float | None = None

    def are_there(self) -> bool:
        """Also if the folder can't be read: the run then says so."""
        if (start := time.monotonic()) < self._next_look:
            return False
        is_time_to_retry = self._retry is not None and start >= self._retry
        try:
            stamps = {path: file_marks.stamp(path) for path in self._files()}
        except BadInput:
            return self._retry is None or is_time_to_retry
        self._known = {path: stamp for path, stamp in self._known.items() if path in stamps}
        new = [p for p in stamps if is_time_to_retry or stamps[p] != self._known.get(p)]
        self._offered = {path: stamps[path] for path in file_marks.settled(new, self.each.settle)}
        self._next_look = start + min((time.monotonic() - start) / _SHARE, 60)
        return bool(self._offered)

    def _files(self) -> set[str]:
        if source.is_pattern(self.each):
            return source.fitting(Path(self.each.rows))[1]
        return {str(self.each.rows)}

    def were_run(self, *, wholly: bool) -> None:
        """A file that was written to meanwhile may have been left out, so it is offered again."""
        same = file_marks.settled(self._offered, self.each.settle)
        self._known |= {path: self._offered[path] for path in same}
        self._retry = None if wholly else time.monotonic() + RETRY
