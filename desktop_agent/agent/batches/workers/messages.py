"""What a worker and its command say to each other. A worker waits for the reply to each `Wants…`,
and an error in place of the reply is raised there."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from desktop_agent.config import Config
from desktop_agent.errors import AgentError, BadInput, NotReady, Refused, Stopped, TaskFailed
from desktop_agent.events import Event, Output
from desktop_agent.models.base import ModelFailed, Request
from desktop_agent.safety.gate import Approved
from desktop_agent.safety.secrets import Binding
from desktop_agent.skills.program import Program
from desktop_agent.skills.variables import Variables

Shared = Literal["files", "user"]


@dataclass(frozen=True)
class Orders:
    """The first message to a worker."""

    program: Program
    variables: Variables  # for `setup`
    config: Config
    yes: bool
    trusted: bool
    attended: bool
    approved: Approved
    secrets: list[Binding]
    profile: bytes
    witness: Path  # a file in the sandbox's home: a worker that sees it sees the user's files
    needs_files: bool
    folder: Path  # that relative paths start from


@dataclass(frozen=True)
class Emitted:
    event: Event


@dataclass(frozen=True)
class Hid:
    """A value has turned out to be secret."""

    value: str


@dataclass(frozen=True)
class WantsRow:
    """The reply is the row's variables."""


@dataclass(frozen=True)
class WantsToAct:
    """The reply comes once the ledger says that the row has acted."""


@dataclass(frozen=True)
class EndedRow:
    outputs: dict[str, Output]
    error: AgentError | None
    evidence: list[str]
    controls: set[int]


@dataclass(frozen=True)
class Retired:
    """Its last message, if a fresh worker may do better."""


@dataclass(frozen=True)
class GaveUp:
    """Its last message."""

    error: AgentError


@dataclass(frozen=True)
class WantsSecret:
    name: str


@dataclass(frozen=True)
class WantsModel:
    """With no request, the reply is the model's name, destination and abilities."""

    request: Request | None


@dataclass(frozen=True)
class WantsUser:
    method: Literal["approve", "ask", "resume"]
    arguments: tuple[object, ...]


@dataclass(frozen=True)
class WantsApprovals:
    """Adds the worker's to the batch's, which are the reply."""

    approved: Approved


@dataclass(frozen=True)
class WantsTurn:
    at: Shared


@dataclass(frozen=True)
class EndedTurn:
    at: Shared


def portable(error: AgentError) -> AgentError:
    """Of a class that can be made again on the other side."""
    kinds = (ModelFailed, TaskFailed, BadInput, Refused, NotReady, Stopped, AgentError)
    kind = next(kind for kind in kinds if isinstance(error, kind))
    return kind(error.message, hint=error.hint, place=error.place)
