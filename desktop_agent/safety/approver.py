"""The seam between the confirmation layer and whoever answers its questions."""

from dataclasses import dataclass
from typing import Literal, Protocol

Choice = Literal["yes", "always", "no", "stop", "edit"]


@dataclass(frozen=True)
class ShownStep:
    line: str
    risks: tuple[str, ...] = ()  # in words
    irreversible: bool = False


@dataclass(frozen=True)
class Approval:
    """Built from the resolved elements, never from a model's description of them."""

    title: str
    steps: tuple[ShownStep, ...]
    editable: bool = False  # its lines are all there is to the plan, so `edit` is an answer
    is_a_plan: bool = True  # else it is a question, to which `always` is no answer

    @property
    def may_be_lasting(self) -> bool:
        """Whether `always` is to be offered."""
        return self.is_a_plan and not self.irreversible

    @property
    def irreversible(self) -> bool:
        return any(step.irreversible for step in self.steps)


@dataclass(frozen=True)
class Answer:
    """`always` also allows these kinds of step in this application from now on, unless they are
    irreversible. The `words` of a `no` go back to the model. Those of an `edit` are the steps to
    run in place of the ones shown."""

    choice: Choice
    words: str = ""

    @property
    def agrees(self) -> bool:
        return self.choice in ("yes", "always")


class Approver(Protocol):
    def approve(self, approval: Approval) -> Answer: ...

    def ask(self, question: str, secret: bool) -> str: ...

    def resume(self, reason: str) -> bool:
        """The user took the mouse or the keyboard. True to go on."""
