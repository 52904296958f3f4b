"""When a run is stuck. It may come back to one screen many times, as a long task does."""

from collections import Counter

from desktop_agent.errors import TaskFailed
from desktop_agent.steps import printer
from desktop_agent.steps import syntax as s

_FRUITLESS = 4  # plans in a row that were invalid, failed or changed nothing
_REPEATS = 4  # of one plan on one screen


class Stuck(TaskFailed):
    """The model is getting nowhere, or has given up. Another may do better."""


class StuckCheck:
    def __init__(self) -> None:
        self._fruitless = 0
        self._plans: Counter[object] = Counter()

    def round_ended(self, screen: object, plan: tuple[s.Step, ...], *, fruitful: bool) -> None:
        self._fruitless = 0 if fruitful else self._fruitless + 1
        self._plans[screen, tuple(map(printer.line, plan))] += bool(plan)

    @property
    def is_stuck(self) -> bool:
        return self._fruitless >= _FRUITLESS or max(self._plans.values(), default=0) >= _REPEATS
