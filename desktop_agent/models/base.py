"""The seam between the planner and a model."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol


class Message(NamedTuple):
    role: str  # system, user or assistant
    content: str


@dataclass(frozen=True)
class Request:
    messages: Sequence[Message]
    fixed: int  # how many of the first messages are the same in every run
    grammar: str  # GBNF
    max_tokens: int
    on_text: Callable[[str], None] = lambda _: None  # gets each piece as it is written


@dataclass(frozen=True)
class Reply:
    text: str
    cut_off: bool = False
    tokens_read: int = 0  # not counting those that were cached
    tokens_written: int = 0


class ContextFull(Exception):
    """The conversation no longer fits. The planner starts a shorter one."""


class Model(Protocol):
    name: str
    destination: str | None  # the host that prompts go to; None if nothing leaves the machine

    def complete(self, request: Request) -> Reply: ...

    def close(self) -> None: ...
