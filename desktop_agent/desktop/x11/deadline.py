"""Bounds the waits for an X server. The X libraries would wait for a frozen one for ever."""

import contextlib
import queue
import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import Any, TypeVar

from desktop_agent.cancel import Cancel
from desktop_agent.errors import RESTART, NotReady

T = TypeVar("T")

SILENCE = 10.0  # seconds without an answer after which the server or its manager counts as frozen
_AFTER_STOP = 1.0  # the same once the run is stopped: keys still have to be let go
_SLICE = 0.05


class Deadline:
    """Silence adds up until the server answers, so tidying up after a failure costs no second
    wait. It is counted in slices, so time that this process spends suspended is not part of it."""

    def __init__(self, display: str, cancel: Cancel) -> None:
        self._display, self._cancel, self._silence = display, cancel, 0.0

    def wait(self, answered: Callable[[float], object]) -> None:
        """`answered(seconds)` waits that long at most."""
        while not answered(_SLICE):
            self._silence += _SLICE
            if self._silence >= _AFTER_STOP:
                self._cancel.check()
            if self._silence >= SILENCE:
                raise NotReady(
                    f"The X server of display {self._display} does not answer.", hint=RESTART
                )
        self._silence = 0.0

    def call(self, work: Callable[[], T]) -> T:
        with contextlib.closing(Caller(self)) as caller:
            return caller.call(work)


class Caller:
    """Makes calls that can't be interrupted, one after another, on a thread of its own.

    That is a daemon, unlike an executor's: a call that never returns must not keep us alive.
    """

    def __init__(self, deadline: Deadline) -> None:
        self._deadline = deadline
        self._jobs: queue.SimpleQueue[tuple[Callable[[], Any], Future[Any]] | None]
        self._jobs = queue.SimpleQueue()
        threading.Thread(target=self._serve, name="x11", daemon=True).start()

    def _serve(self) -> None:
        for work, future in iter(self._jobs.get, None):
            try:
                future.set_result(work())
            except BaseException as error:  # noqa: BLE001 (raised again in the thread that waits)
                future.set_exception(error)

    def call(self, work: Callable[[], T]) -> T:
        future: Future[T] = Future()
        self._jobs.put((work, future))
        self._deadline.wait(lambda seconds: wait([future], seconds).done)
        return future.result()

    def close(self) -> None:
        self._jobs.put(None)
