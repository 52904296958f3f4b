"""The token by which any thread stops a run, and the waits that respect it."""

import contextlib
import time
from collections.abc import Iterator

from desktop_agent.errors import Stopped

_SLICE = 0.01  # seconds of sleep between checks


class Cancel:
    """It has no lock, because a signal handler may call `stop` in the middle of any other call."""

    def __init__(self) -> None:
        self._reason: str | None = None
        self.ever_stopped = False  # which `reset` leaves as it is
        self._is_winding_up = False

    def stop(self, reason: str = "Stopped.") -> None:
        if not self._is_winding_up:
            self._reason = self._reason or reason
        self.ever_stopped = True

    @property
    def stopped(self) -> bool:
        return self._reason is not None

    def reset(self) -> None:
        self._reason = None

    @contextlib.contextmanager
    def winding_up(self) -> Iterator[None]:
        """For the short work that must follow a stop. A further stop does not break it off."""
        self._is_winding_up = True
        self.reset()
        try:
            yield
        finally:
            self._is_winding_up = False

    def check(self) -> None:
        if self._reason:
            raise Stopped(self._reason)

    def sleep(self, seconds: float) -> None:
        deadline = time.monotonic() + seconds
        while (left := deadline - time.monotonic()) > 0:
            self.check()
            time.sleep(min(left, _SLICE))
        self.check()

    def attempts(self, seconds: float, every: float = 0.04) -> Iterator[None]:
        """Yields at once, then again and again; the last turn starts after `seconds` are up."""
        deadline = time.monotonic() + seconds
        while True:
            self.check()
            last = time.monotonic() >= deadline
            yield
            if last:
                return
            self.sleep(every)
