"""The places at which the interpreter lets another part look at a run, and steer it."""

import enum
from collections.abc import Sequence
from dataclasses import dataclass

from desktop_agent.agent.replay.frame import Frame
from desktop_agent.errors import TaskFailed
from desktop_agent.steps import syntax as s


@dataclass(frozen=True)
class Position:
    block: Sequence[s.Step]
    index: int
    frame: Frame
    outer: "Position | None" = None  # the block's own head, or the `use` that led here

    @property
    def step(self) -> s.Step:
        """As it is written."""
        return self.block[self.index]

    @property
    def following(self) -> Sequence[s.Step]:
        return self.block[self.index + 1 :]


class Jump(Exception):
    """A supervisor raises it to go on from another step of a block that is running."""

    def __init__(self, to: Position) -> None:
        self.to = to


class Next(enum.Enum):
    RUN = enum.auto()
    SKIP = enum.auto()


class Supervisor:
    """This one lets everything take its course. Any method may raise, which ends the steps."""

    def before(self, at: Position) -> Next:
        """Called for every step, also for the head of a block and for a `use`."""
        return Next.RUN

    def instead_of(self, step: s.Step) -> s.Step:
        return step

    def after(self, at: Position, step: s.Step) -> None:
        """`step` is the one that worked, with its values put in."""

    def failed(self, at: Position, failure: TaskFailed) -> Next | None:
        """Called before `on_failure`, and only for the step itself, not for the blocks around it.
        RUN tries it again, and None lets the failure stand."""
        return None
