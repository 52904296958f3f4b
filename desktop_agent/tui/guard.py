"""Keeps keys and clicks that were meant for something else from answering a question."""

import math

from textual import events
from textual.message import Message

CALM = 0.4  # seconds without a key, after the question has appeared, before one counts
_WAYS_OUT = ("ctrl+c", "ctrl+q")


class Guard:
    """A screen that has one as its `guard` gets none of the input that it `drops`."""

    def __init__(self) -> None:
        self._until = -math.inf

    def shut(self) -> None:
        """A question is coming, or is out of sight."""
        self._until = math.inf

    def shown(self) -> None:
        if self._until == math.inf:
            self._until = _now() + CALM

    def lift(self) -> None:
        self._until = -math.inf

    @property
    def listening(self) -> bool:
        return _now() >= self._until

    def drops(self, event: events.Event) -> bool:
        """Each dropped key starts the wait again, so the rest of a sentence goes with it."""
        if not isinstance(event, events.Key | events.Paste | events.MouseDown | events.MouseUp):
            return False
        if event.time >= self._until or getattr(event, "key", None) in _WAYS_OUT:
            return False
        self._until = max(self._until, event.time + CALM)
        return True


def _now() -> float:
    """By the clock that stamps keys as they are read."""
    return Message().time
