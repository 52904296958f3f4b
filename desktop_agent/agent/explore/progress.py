"""How far an exploration has come. All of it is told to the command, which stores it."""

import dataclasses
from collections.abc import Callable
from dataclasses import dataclass, field

from desktop_agent.maps.screens import MappedScreen, Way


@dataclass
class Progress:
    deadline: float  # on the monotonic clock
    tell: Callable[..., None]
    done: set[Way]
    _first_ways: dict[str, Way] = field(default_factory=dict)

    def is_first(self, way: Way, screen: str) -> bool:
        """Whether no other way has led to the screen that this text stands for."""
        return self._first_ways.setdefault(screen, way) == way

    def found(self, screen: MappedScreen) -> None:
        self.tell(screen=dataclasses.astuple(screen))

    def finish(self, way: Way) -> None:
        if way not in self.done:
            self.done.add(way)
            self.tell(tried=way)

    def left(self, openers: int) -> None:
        self.tell(left=openers)
