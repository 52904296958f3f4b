"""How long a step waits for a page that is still loading."""

import math
import time
from collections.abc import Callable, Hashable
from typing import TypeVar

from desktop_agent.cancel import Cancel
from desktop_agent.screen.element import Element, Snapshot

Seen = TypeVar("Seen", bound=Snapshot | None)
LOAD_SECONDS = 30
_SHORTEST_PAUSE, _LONGEST_PAUSE = 0.02, 0.8  # seconds between two looks
_FINISHES = 5  # seconds for a page that already shows the target: it may never finish


class Loading:
    """The time counts from when a load was first seen, so one that hangs delays only one step."""

    def __init__(self, cancel: Cancel, last_event: Callable[[], float]) -> None:
        self._cancel, self._last_event = cancel, last_event
        self.last_wait = -math.inf  # when a step last waited
        self._load: Hashable = None
        self._since = 0.0
        self._deadline = math.inf

    def start_step(self, within: float | None) -> None:
        self._deadline = math.inf if within is None else time.monotonic() + within

    @property
    def is_bounded(self) -> bool:
        """The step says itself how long it waits."""
        return self._deadline < math.inf

    def wait_for(
        self, look: Callable[[], tuple[Seen, list[Element]]]
    ) -> tuple[Seen, list[Element]]:
        """What `look` gives once it is not too early. Its list is what the step is after."""
        looked = time.monotonic()
        while self._holds_up(*(seen := look())):
            self._pause(looked)
            looked = self.last_wait = time.monotonic()
        return seen

    def _pause(self, looked: float) -> None:
        """A look costs the browser much work, so the pauses grow while it announces nothing."""
        waited = time.monotonic() - self._since
        longest = min(3 * waited, _LONGEST_PAUSE, self._deadline - time.monotonic())
        self._cancel.sleep(_SHORTEST_PAUSE)
        for _ in self._cancel.attempts(longest, every=_SHORTEST_PAUSE):
            if not 0 < self._last_event() < looked:
                return

    def _holds_up(self, snapshot: Snapshot | None, found: list[Element]) -> bool:
        if not snapshot or not snapshot.loading:
            self._load = None
            return False
        page = next((e for e in snapshot.elements if e.url), None)
        has_come = bool(page and "loading" in page.states)
        if (load := (page and page.identity, has_come)) != self._load:
            self._load, self._since = load, time.monotonic()
        asks = any(e.role == "dialog" and not e.within("page") for e in snapshot.elements)
        if asks or (found and not any(e.within("page") for e in found)):
            return False
        seconds = _FINISHES if has_come and found else LOAD_SECONDS
        return time.monotonic() < min(self._since + seconds, self._deadline)
