"""One thing that the user did with the mouse or the keyboard, while `record` watches."""

from dataclasses import dataclass
from typing import Literal

from desktop_agent.steps.keys import Chord

UNKNOWN = "\ufffd"  # a key that types something, though it can't be told what


@dataclass(frozen=True)
class Touch:
    time: float  # monotonic
    kind: Literal["down", "up", "wheel", "key"]
    at: tuple[int, int]
    chord: Chord  # for the mouse, its key is the button or the wheel's direction

    @property
    def text(self) -> str:
        """What a key types. Shift has had its effect on it already."""
        types = self.kind == "key" and len(self.chord.key) == 1
        return self.chord.key if types and not set(self.chord.modifiers) - {"shift"} else ""
