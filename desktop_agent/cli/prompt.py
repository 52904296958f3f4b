"""The `Approver` that asks on a terminal."""

import contextlib
import sys
from collections.abc import Callable, Iterator

from desktop_agent.cli import console, output
from desktop_agent.safety.approver import Answer, Approval, Choice
from desktop_agent.steps.printer import visible

_CHOICES: dict[Choice, tuple[str, str]] = {
    "yes": ("Yes", "y"),
    "always": ("Yes, and allow these kinds of step in this application from now on", "a"),
    "no": ("No, and say what to do instead", "n"),
    "stop": ("Stop the task", "esc"),
}


def show_steps(approval: Approval) -> None:
    output.say(f"\n{approval.title}", output.BOLD)
    for step in approval.steps:
        why = "; ".join([*step.risks, *(["can't be undone"] if step.irreversible else [])])
        if why:
            output.say(f"  ! {step.line}    {why}", output.YELLOW)
        else:
            output.say(f"    {step.line}")
    output.say("")


class TerminalApprover:
    def __init__(self) -> None:
        self.check: Callable[[], None] = lambda: None  # raises if the run is stopped from elsewhere
        self.pause_output: Callable[[], contextlib.AbstractContextManager[object]] = (
            contextlib.nullcontext
        )

    def approve(self, approval: Approval) -> Answer:
        choices = [name for name in _CHOICES if name != "always" or approval.may_be_lasting]
        with self.pause_output():
            with self._keys():
                show_steps(approval)
                keys: dict[str, Choice] = {}
                for number, name in enumerate(choices, 1):
                    words, key = _CHOICES[name]
                    output.say(f"  {number}. {words} [{key}]")
                    keys |= {str(number): name, "\x1b" if key == "esc" else key: name}
                choice = keys[self._key(set(keys))]
            if choice == "no":
                return Answer(
                    "no", self._line("What instead? (Enter to end the run) ", secret=False)
                )
        return Answer(choice)

    def ask(self, question: str, secret: bool) -> str:
        with self.pause_output():
            return self._line(f"{question} ", secret=secret)

    def resume(self, reason: str) -> bool:
        return self.confirm(f"\nPaused. {reason} Go on?")

    def confirm(self, question: str) -> bool:
        with self.pause_output(), self._keys():
            output.say(f"{question} [y/n]", output.BOLD)
            return self._key({"y", "n", "\x1b"}) == "y"

    @contextlib.contextmanager
    def _keys(self) -> Iterator[None]:
        """Single keys, unechoed. What was typed before the question appeared is dropped."""
        with console.single_keys():
            print("\a", end="", file=sys.stderr)
            yield

    def _key(self, allowed: set[str]) -> str:
        """A paste, or an arrow key's sequence, comes as several characters and answers nothing."""
        while (key := console.read(self.check).rstrip("\n").lower()) not in allowed:
            continue
        return key

    def _line(self, question: str, *, secret: bool) -> str:
        prompt = output.coloured(visible(question), output.BOLD)
        return console.line(prompt, self.check, secret=secret)
