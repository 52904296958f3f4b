"""The seam between the planner and a model."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from desktop_agent.errors import AgentError

PICTURE_TOKENS = 1400  # about the most that one of our pictures costs


class Message(NamedTuple):
    role: str  # system, user or assistant
    content: str
    picture: bytes | None = None  # a PNG, which the model reads before the words


@dataclass(frozen=True)
class Request:
    messages: Sequence[Message]
    fixed: int  # how many of the first messages are the same in every run
    grammar: str  # GBNF, or nothing for free text. Not every server holds a model to it.
    max_tokens: int
    on_text: Callable[[str], None] = lambda _: None  # gets each piece as it is written
    # The ways in which the reply can begin, if `Reply.odds` are wanted. A server needs them to
    # find the place of the choice, which a local model finds in the grammar.
    openings: Sequence[str] = ()


@dataclass(frozen=True)
class Reply:
    text: str
    cut_off: bool = False
    tokens_read: int = 0  # not counting those that were cached
    tokens_written: int = 0
    tokens_cached: int = 0
    # How likely the model found each token where the grammar first left it a choice. The tokens
    # are given without their spaces. A local model tells them, as do llama-server and Ollama.
    odds: Mapping[str, float] = field(default_factory=dict)


class ContextFull(Exception):
    """The conversation no longer fits. The planner starts a shorter one."""


class ModelFailed(AgentError):
    """No reply is to be had. It ends the run, where other failures go back to the model."""


class Model(Protocol):
    """One that can do more than a small model also has `abilities`."""

    name: str
    destination: str | None  # the host that prompts go to; None if nothing leaves the machine

    def complete(self, request: Request) -> Reply: ...

    def close(self) -> None: ...


def estimate(messages: Sequence[Message]) -> int:
    """Tokens, for a budget. Bytes are counted, since other scripts take more of both."""
    return sum(
        len(m.content.encode(errors="replace")) // 3 + 4 + PICTURE_TOKENS * bool(m.picture)
        for m in messages
    )


def without_thought(text: str) -> str:
    """Takes off a leading <think> block. Some templates open it themselves, in the prompt."""
    block = r"\A\s*<think>.*?(</think>|\Z)|\A.*?^</think>"
    return re.sub(block, "", text, count=1, flags=re.DOTALL | re.MULTILINE)
