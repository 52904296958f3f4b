"""Runs one plan of a model, and notes what came of it."""

import copy
import dataclasses
import itertools
from collections.abc import Sequence
from dataclasses import dataclass

from desktop_agent.agent.frame import Frame, expand
from desktop_agent.agent.script import Script
from desktop_agent.agent.supervisor import Next, Position, Supervisor
from desktop_agent.errors import AgentError, TaskFailed
from desktop_agent.learning.asking import Asker
from desktop_agent.planner.outcomes import Answered, Interrupted, Outcome, Ran, Value
from desktop_agent.planner.progress import Progress
from desktop_agent.runner.runner import Runner
from desktop_agent.screen import view
from desktop_agent.screen.element import Snapshot
from desktop_agent.steps import printer
from desktop_agent.steps import syntax as s

Ending = s.Done | s.Fail
_LONGEST_READ = 8000  # characters of a value that a model is shown
_SLOW_EFFECT = 1.5  # seconds
# What follows such a step rests on values or choices that the record of the run does not hold.
_WORKED_OUT = s.Block | s.Set | s.Find | s.Infer | s.ReadFile | s.ReadCells | s.ReadAddress


class OutOfSteps(AgentError):
    """Ends the run, where other failures go back to the model."""


class Halt(Exception):
    """The rest of the plan is dropped."""


class _Ended(Exception):
    def __init__(self, ending: Ending) -> None:
        self.ending = ending


@dataclass(frozen=True)
class Pursuit:
    """What all the plans for one goal share."""

    runner: Runner
    progress: Progress
    frame: Frame
    last_step: int  # the count of steps at which the run ends


class PlanRunner(Supervisor):
    """A subclass says how far a plan may go, and what shows that the goal is reached."""

    def __init__(self, pursuit: Pursuit, asker: Asker, context: int) -> None:
        self._runner, self._progress, self._frame = pursuit.runner, pursuit.progress, pursuit.frame
        self._last_step, self._asker = pursuit.last_step, asker
        self._longest_read = min(_LONGEST_READ, context // 4)
        self._outcomes: list[Outcome] = []
        self._screen: Snapshot | None = None  # as it was last seen
        self.used: Frame | None = None  # of the last skill that a plan used

    def run(
        self, plan: Sequence[s.Step], screen: Snapshot | None, outcomes: list[Outcome]
    ) -> Ending | None:
        """Adds to `outcomes`, also if a step then fails. Returns the ending, if it gets to one."""
        self._screen, self._outcomes = screen, outcomes
        steps = list(itertools.takewhile(lambda step: not isinstance(step, Ending), plan))
        ending = plan[len(steps) :][:1]
        if steps:
            self._progress.tried(steps[0], screen)
        frame = self._frame
        foreseen = dataclasses.replace(frame, variables=copy.deepcopy(frame.variables))
        shown = expand(steps, foreseen, self._runner.desktop.home)
        approved = self._runner.review("", shown, by_model=True) if steps else shown
        steps = [*steps, *ending] if approved is shown else list(approved)
        try:
            Script(self._runner, asker=self._asker, supervisor=self, by_model=True).run(
                steps, frame
            )
            self._after_plan(steps)
        except _Ended as ended:
            return ended.ending
        except Halt:
            pass
        return None

    def objection(self, ending: s.Done) -> str | None:
        """Why the run can't end yet."""
        return None

    def proof(self) -> tuple[bool, list[str]]:
        """Whether the goal is verified, and by which checks."""
        raise NotImplementedError

    def before(self, at: Position) -> Next:
        runner, step = self._runner, at.step
        if at.index and not at.outer and not self._may_go_on(at):
            self._outcomes.append(Interrupted(printer.line(at.block[at.index - 1])))
            raise Halt
        if isinstance(step, Ending) and at.frame is self._frame:
            raise _Ended(s.bind(step, at.frame.variables.known))
        if runner.steps >= self._last_step and not isinstance(step, s.Expect):
            raise OutOfSteps(
                "The goal was not reached in the steps allowed.", hint="Raise --max-steps."
            )
        self._progress.tried(step, self._screen)
        self._progress.worked_out |= isinstance(step, _WORKED_OUT) and at.frame is self._frame
        if isinstance(step, s.Ask) and (step.secret or not runner.gate.attended):
            raise TaskFailed("You may not ask that. Go on without it, or fail.")
        return Next.RUN

    def after(self, at: Position, step: s.Step) -> None:
        if at.frame is not self._frame:  # a skill's own steps are told as one `use`
            return
        values, redact = at.frame.variables.values, self._runner.secrets.redact
        if isinstance(step, s.Ask):
            self._progress.reconsider()
            self._outcomes.append(Answered(str(values[step.name])))
            raise Halt
        for name in _set_by(step, at.frame):
            text = redact(str(values[name]))
            self._progress.copied.append(text)
            most = self._longest_read
            self._outcomes.append(Value(name, text[:most], max(0, len(text) - most)))
        self._record(step)
        self._outcomes.append(Ran(redact(printer.line(at.step))))

    def _may_go_on(self, at: Position) -> bool:
        """Asked before each step of the plan but its first, outside blocks."""
        raise NotImplementedError

    def _record(self, step: s.Step) -> None:
        raise NotImplementedError

    def _after_plan(self, steps: Sequence[s.Step]) -> None:
        if isinstance(steps[-1], s.Click | s.Press | s.Menu):
            self._await_effect(self._runner.acted_on)

    def _await_effect(self, before: Snapshot | None, seconds: float = _SLOW_EFFECT) -> None:
        """An application at work can look still for a moment, and nothing seems to have changed."""
        workspace = self._runner.workspace
        for turn, _ in enumerate(workspace.cancel.attempts(seconds, every=0.1)):
            if not _same(before, workspace.look()):
                if turn:
                    workspace.desktop.settle(workspace.window())
                return


def shows_a_page(screen: Snapshot | None) -> bool:
    return bool(screen and any(element.url for element in screen.elements))


def _set_by(step: s.Step, frame: Frame) -> list[str]:
    known = frame.variables.values
    if isinstance(step, s.Use):
        return [name for name in known if step.name and name.startswith(f"{step.name}.")]
    return [] if isinstance(step, s.Block) else [n for n in s.assigned(step) if n in known]


def _same(before: Snapshot | None, after: Snapshot | None) -> bool:
    if before and after:
        return view.fingerprint(before) == view.fingerprint(after)
    return before is after
