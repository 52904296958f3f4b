"""The short tasks of `model check`. Each is in a text editor, and is judged on the disk."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from desktop_agent.agent.api import Agent
from desktop_agent.errors import NotReady, Stopped
from desktop_agent.events import Event, Thinking
from desktop_agent.models.checks import Way

_PLANTS = "fern\nbasil\ncactus\nthyme\n"
_FILE = "plants.txt"
_MOST_STEPS = 16


@dataclass(frozen=True)
class Trial:
    name: str
    goal: str
    file: str = _FILE
    holds: str = _PLANTS  # afterwards
    answer: str = ""

    def is_solved(self, home: Path, answer: str | None) -> bool:
        file = home / self.file
        lines = file.read_text("utf-8", "replace").split() if file.is_file() else None
        words = [word.strip(".,\"'") for word in (answer or "").casefold().split()]
        named = {plant for plant in _PLANTS.split() if plant in words}
        return lines == self.holds.split() and (not self.answer or named == {self.answer})


TRIALS = (
    Trial("read", "Which plant is on the third line?", answer="cactus"),
    Trial("edit", "The basil has died. Take it off and save.", holds="fern cactus thyme"),
    Trial("save as", 'Add "mint" at the end, and save as pots.txt', "pots.txt", f"{_PLANTS}mint"),
    Trial("menu", "Use the editor to put it all in capitals, then save", holds=_PLANTS.upper()),
)


@dataclass(frozen=True)
class TrialOutcome:
    trial: str
    model: str
    solved: bool
    seconds: float
    model_calls: int
    error: str | None


def attempt(trial: Trial, home: Path, seconds: float) -> TrialOutcome:
    """With the configured model, on a fresh private desktop whose home folder is `home`."""
    models: list[str] = []
    late = threading.Event()

    def note(event: Event) -> None:
        if isinstance(event, Thinking):
            models.append(event.model)

    def give_up() -> None:
        late.set()
        agent.stop()

    (home / _FILE).write_text(_PLANTS)
    with Agent(yes=True, sandbox_home=home, on_event=note) as agent:
        if not (opened := agent.do(f'launch "mousepad" with "~/{_FILE}"')).ok:
            kind = Stopped if opened.status == "stopped" else NotReady
            raise kind(f"The editor did not open: {opened.error}")
        alarm = threading.Timer(seconds, give_up)
        alarm.start()
        try:
            result = agent.run(trial.goal, max_steps=_MOST_STEPS, learn=False, skills=False)
        finally:
            alarm.cancel()
    if result.status == "stopped" and not late.is_set():
        raise Stopped("Stopped.")
    solved = result.ok and trial.is_solved(home, result.answer)
    error = "The time was up." if result.status == "stopped" else result.error
    model = models[0] if models else ""
    return TrialOutcome(trial.name, model, solved, result.seconds, result.model_calls, error)


def better(outcomes: dict[Way, Sequence[TrialOutcome]]) -> Way | None:
    """The way that solved more, or else the quicker. None if neither solved any."""

    def merit(way: Way) -> tuple[int, float]:
        own = outcomes[way]
        return sum(each.solved for each in own), -sum(each.seconds for each in own)

    best = max(outcomes, key=merit)
    return best if merit(best)[0] else None
