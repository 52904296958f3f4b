"""The token by which any thread stops a run, and the waits that respect it."""

import threading
import time
from collections.abc import Iterator

from desktop_agent.errors import Stopped


class Cancel:
    def __init__(self) -> None:
        self._event = threading.Event()
        self._reason = ""

    def stop(self, reason: str = "Stopped.") -> None:
        if not self._event.is_set():
            self._reason = reason
            self._event.set()

    def reset(self) -> None:
        self._event.clear()

    def check(self) -> None:
        self.sleep(0)

    def sleep(self, seconds: float) -> None:
        if self._event.wait(max(0.0, seconds)):
            raise Stopped(self._reason)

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
