"""What a run tells its faces and its log. All text in an event has had secrets taken out."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field, fields
from typing import ClassVar, Literal

Status = Literal["done", "failed", "refused", "stopped"]
RowStatus = Literal["done", "failed", "uncertain", "pending"]
Output = str | list[str]
_MOST_CHANGES = 10  # that a person is shown


@dataclass(frozen=True)
class Event:
    kind: ClassVar[str]
    live: ClassVar[bool] = False  # only for a face that redraws: neither printed nor logged

    def as_json(self) -> dict[str, object]:
        shown = {f.name: getattr(self, f.name) for f in fields(self) if f.repr}
        return {"event": self.kind, **shown}


@dataclass(frozen=True)
class Started(Event):
    kind = "started"
    run: str
    command: str  # run, do, skill, record or edit
    title: str


@dataclass(frozen=True)
class Notice(Event):
    kind = "notice"
    text: str


@dataclass(frozen=True)
class Thinking(Event):
    """The model has been asked for a plan, or about a skill."""

    kind = "thinking"
    model: str
    doing: str = "planning"  # or other words for people, such as "writing a skill"


@dataclass(frozen=True)
class Writing(Event):
    """The next piece of the plan that the model is writing."""

    kind, live = "writing", True
    text: str


@dataclass(frozen=True)
class Planned(Event):
    kind = "planned"
    steps: list[str]
    tokens_read: int
    tokens_written: int
    seconds: float
    by_model: bool = True  # always; kept for programs that read it


@dataclass(frozen=True)
class Outlined(Event):
    """A capable model's sub-goals, whenever they change or one is ticked off."""

    kind = "outlined"
    done: list[str]
    left: list[str]


@dataclass(frozen=True)
class StepStarted(Event):
    kind = "step_started"
    step: str


@dataclass(frozen=True)
class Aimed(Event):
    """A step is about to act. `boxes` are its targets in the picture: x, y, width and height."""

    kind, live = "aimed", True
    window: str
    picture: bytes | None = field(repr=False)  # JPEG
    boxes: list[list[int]]


@dataclass(frozen=True)
class StepEnded(Event):
    kind = "step"
    step: str
    status: Status
    seconds: float
    approved_by: str | None = None
    window: str | None = None
    error: str | None = None
    before: bytes | None = field(default=None, repr=False)  # JPEG
    after: bytes | None = field(default=None, repr=False)


@dataclass(frozen=True)
class Recalled(Event):
    """A skill will serve the goal, or a part of it."""

    kind = "recalled"
    skill: str
    inputs: dict[str, str]
    by: Literal["wording", "model"]


@dataclass(frozen=True)
class Reached(Event):
    """The goal is done. A skill is written next, and then comes the `Result`."""

    kind = "reached"
    answer: str | None
    verified: bool


@dataclass(frozen=True)
class Learned(Event):
    """A skill was saved. It is `improved` if it was there before."""

    kind = "learned"
    skill: str
    path: str
    improved: bool = False
    constants: list[str] = field(default_factory=list)  # the same in every run
    untried: list[str] = field(default_factory=list)  # steps of it that the run never took
    diff: str = ""  # against the version before, if its steps were written anew

    @property
    def remarks(self) -> list[str]:
        """What a person should know of it."""
        lines = [f"Always the same: {', '.join(self.constants)}"] if self.constants else []
        return [*lines, *(f"Never tried: {step}" for step in self.untried)]


@dataclass(frozen=True)
class Repaired(Event):
    """A step of a skill was replaced. `version` is None for a file outside the library."""

    kind = "repaired"
    skill: str
    diff: str
    version: int | None


@dataclass(frozen=True)
class Paused(Event):
    """The debugger waits for a command: before this step or, with an `error`, after it failed."""

    kind = "paused"
    file: str
    line: int
    step: str
    error: str | None = None


@dataclass(frozen=True)
class Practised(Event):
    """One try at a task that the agent set itself, with the critic's verdict."""

    kind = "practised"
    task: str
    attempt: int
    verdict: str


@dataclass(frozen=True)
class Explored(Event):
    """A screen was added to a map, which now has so many controls. `left` counts the commands that
    are still to be opened."""

    kind = "explored"
    trail: list[str]
    controls: int
    left: int


@dataclass(frozen=True)
class DryRun(Event):
    """The steps that a skill would run, with their values; in a batch, for one row."""

    kind = "dry_run"
    steps: list[str]
    row: int | None = None


@dataclass(frozen=True)
class RowEnded(Event):
    kind = "row"
    row: int  # its line in the file
    status: RowStatus
    finished: int
    total: int
    outputs: dict[str, Output]
    error: str | None = None
    seconds_left: float | None = None  # for the batch, at the pace of this run
    file: str | None = None  # where each file is a row


@dataclass(frozen=True)
class Result(Event):
    """`verified` is true only when code saw the goal's outcome become true during the run."""

    kind = "result"
    status: Status
    verified: bool = False
    answer: str | None = None
    outputs: dict[str, Output] = field(default_factory=dict)
    skill: str | None = None
    steps: int = 0
    model_calls: int = 0
    seconds: float = 0
    run: str | None = None
    error: str | None = None
    rows: dict[str, int] | None = None  # of a batch: how many have each status
    tokens: dict[str, int] | None = None  # read, cached and written, over all model calls
    exit_status: int = field(default=0, repr=False)
    batch: int | None = None  # its number in the record
    evidence: list[str] = field(default_factory=list)  # the checks that make it `verified`
    # Of a goal that was not reached: the steps that have acted, and what is still to do.
    changed: list[str] = field(default_factory=list)
    left: list[str] = field(default_factory=list)

    @property
    def ok(self) -> bool:
        return self.status == "done"

    @property
    def loose_ends(self) -> dict[str, list[str]]:
        """Of a goal that was not reached, as a person is told: lines under their headings."""
        if not self.left:
            return {}
        earlier = len(self.changed) - _MOST_CHANGES
        changed = [f"({earlier} earlier steps)"] if earlier > 0 else []
        changed += self.changed[-_MOST_CHANGES:]
        heading = (
            "These steps have run, and were not undone:" if changed else "Nothing was changed."
        )
        return {heading: changed, "Still to do:": self.left}


Listener = Callable[[Event], None]
