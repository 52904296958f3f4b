"""What has been done for a goal so far. Code keeps this account, because small models can't."""

from collections import Counter, defaultdict

from desktop_agent.planner.goal import Goal
from desktop_agent.planner.options import Options
from desktop_agent.screen import view
from desktop_agent.screen.element import Snapshot
from desktop_agent.steps import printer
from desktop_agent.steps import syntax as s

_FRUITLESS = 3  # plans in a row that failed or changed nothing
_RETURNS = 4  # visits to one and the same screen


def _state(snapshot: Snapshot | None) -> int:
    return view.fingerprint(snapshot) if snapshot else 0


class Progress:
    def __init__(self, goal: Goal) -> None:
        self.goal = goal
        self.steps: list[s.Step] = []
        self._tried: dict[int, set[str]] = defaultdict(set)  # by the screen that they were tried on
        self._visits: Counter[int] = Counter()
        self._fruitless = 0
        self._present: set[str] = set()

    @property
    def lines(self) -> list[str]:
        return [printer.line(step) for step in self.steps]

    @property
    def unused(self) -> list[str]:
        """The goal's values that no step has entered or acted on, and that only name nothing."""
        done = "\n".join(self.lines).casefold()
        waiting = (v for v in self.goal.values if printer.quote(v)[1:-1].casefold() not in done)
        return [value for value in waiting if value not in self._present]

    def saw(self, snapshot: Snapshot | None) -> None:
        """A value that names a field, a window or an open file says where, and not what to enter."""
        for element in snapshot.elements if snapshot else ():
            if element.role in (
                "textbox",
                "combobox",
                "slider",
                "window",
                "dialog",
                "group",
                "table",
            ):
                place = (
                    f"{element.name} {element.url}" if element.role in ("window", "group") else ""
                )
                self._present |= {
                    v
                    for v in self.goal.values
                    if v == element.name or (not self.steps and v in place)
                }
        self._visits[_state(snapshot)] += 1

    def tried(self, step: s.Step, snapshot: Snapshot | None) -> None:
        self._tried[_state(snapshot)].add(printer.line(step))

    def round_ended(self, *, fruitful: bool) -> None:
        self._fruitless = 0 if fruitful else self._fruitless + 1

    @property
    def stuck(self) -> bool:
        return self._fruitless >= _FRUITLESS or max(self._visits.values(), default=0) > _RETURNS

    def prune(self, options: Options, snapshot: Snapshot | None) -> None:
        """Takes away what was already tried on this very screen, and the fields just filled."""
        tried = self._tried[_state(snapshot)]
        for steps in (options.settings, options.clicks, options.last):
            steps[:] = [step for step in steps if step not in tried]
        for step in reversed(self.steps):
            if isinstance(step, s.Fill):
                options.fields = [f for f in options.fields if f != printer.target(step.target)]
            elif not isinstance(step, s.Check | s.Select):
                break

    def endings(self) -> list[str]:
        """The model may not declare an end before it has tried, or with values left over."""
        if self.goal.is_question:
            return ["answer", "fail"] if self._fruitless else ["answer"]
        may_finish = (self.steps and not self.unused) or self._fruitless
        return ["done"] * bool(may_finish) + ["fail"] * bool(self._fruitless)
