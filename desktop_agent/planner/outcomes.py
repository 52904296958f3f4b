"""What came of a plan. The loop tells these to a planner, which words them for its model."""

from collections.abc import Iterable
from dataclasses import dataclass

from desktop_agent.steps import printer

_LONGEST_STEP = 300  # characters


@dataclass(frozen=True)
class Ran:
    step: str

    def __str__(self) -> str:
        return f"Ran: {printer.cut(self.step, _LONGEST_STEP)}"


@dataclass(frozen=True)
class Value:
    """A step has set a variable. `cut` counts the characters that are not shown."""

    name: str
    text: str
    cut: int = 0

    def __str__(self) -> str:
        rest = f", and {self.cut} characters more" if self.cut else ""
        return f"${{{self.name}}} is {printer.quote(self.text)}{rest}"


@dataclass(frozen=True)
class Failed:
    """Of a step, or of a reply that held none."""

    step: str
    message: str
    hint: str = ""

    def __str__(self) -> str:
        step = f"{self.step}: " if self.step else ""
        return f"Failed: {step}{self.message}\n{self.hint}".strip()


@dataclass(frozen=True)
class Interrupted:
    """Another window, dialog or page came up, so the rest of the plan was dropped."""

    last_step: str

    def __str__(self) -> str:
        return f"Only the steps up to {self.last_step} were run."


@dataclass(frozen=True)
class NothingChanged:
    def __str__(self) -> str:
        return "Nothing changed."


@dataclass(frozen=True)
class Answered:
    words: str

    def __str__(self) -> str:
        return f"The user answered: {self.words}"


@dataclass(frozen=True)
class Corrected:
    words: str

    def __str__(self) -> str:
        return f"The user said no, and: {self.words}"


@dataclass(frozen=True)
class Remark:
    text: str

    def __str__(self) -> str:
        return self.text


Outcome = Ran | Value | Failed | Interrupted | NothingChanged | Answered | Corrected | Remark


def setbacks(outcomes: Iterable[Outcome]) -> list[str]:
    """All that a small model is told. It would copy the steps in a hint."""
    return [
        str(Failed(outcome.step, outcome.message) if isinstance(outcome, Failed) else outcome)
        for outcome in outcomes
        if not isinstance(outcome, Ran | Value)
    ]
