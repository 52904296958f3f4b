"""The token by which any thread stops a run, and the waits that respect it."""

import time
from collections.abc import Iterator

from desktop_agent.errors import Stopped

_SLICE = 0.01  # seconds of sleep between checks


class Cancel:
    """It has no lock, because a signal handler may call `stop` in the middle of any other call."""

    def __init__(self) -> None:
        self._reason: str | None = None

    def stop(self, reason: str = "Stopped.") -> None:
        self._reason = self._reason or reason

    @property
    def stopped(self) -> bool:
        return self._reason is not None

    def reset(self) -> None:
        self._reason = None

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
