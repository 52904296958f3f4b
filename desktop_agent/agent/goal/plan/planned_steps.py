"""Runs one plan of a model, and notes what came of it."""

import contextlib
import copy
import dataclasses
import itertools
from collections.abc import Sequence
from dataclasses import dataclass, field

from desktop_agent.agent.goal.plan import still_fits
from desktop_agent.agent.goal.plan.stated_checks import StatedChecks
from desktop_agent.agent.replay.frame import Frame, expand
from desktop_agent.agent.replay.interpreter import Interpreter
from desktop_agent.agent.replay.supervisor import Next, Position, Supervisor
from desktop_agent.agent.replay.world import Live
from desktop_agent.errors import AgentError, TaskFailed
from desktop_agent.planner.outcomes import Answered, Interrupted, Outcome, Ran, Value
from desktop_agent.planner.short_question import Asker
from desktop_agent.runner.past_screen import PastScreen
from desktop_agent.runner.runner import Runner
from desktop_agent.safety.rules import Denied
from desktop_agent.screen import view
from desktop_agent.screen.element import Snapshot
from desktop_agent.steps import printer
from desktop_agent.steps import syntax as s

Ending = s.Done | s.Fail
_LONGEST_READ = 8000  # characters of a value that a model is shown
_SLOW_EFFECT = 1.5  # seconds
_PAUSE_IN_TYPING = 0.8  # seconds that a page may wait for before it filters or searches
_GOES_ELSEWHERE = s.Launch | s.Focus | s.GoTo | s.Use


class OutOfSteps(AgentError):
    """Ends the run, where other failures go back to the model."""


class _Halt(Exception):
    """The rest of the plan is dropped."""


class _Ended(Exception):
    def __init__(self, ending: Ending) -> None:
        self.ending = ending


@dataclass
class PlanState:
    """What all the plans for one goal share."""

    goal: str
    runner: Runner
    frame: Frame
    last_step: int  # the count of steps at which the run ends
    steps: list[s.Step] = field(default_factory=list)  # that have run, with their values put in


class PlanRunner(Supervisor):
    """A plan goes on through the changes of the screen that it foresaw."""

    def __init__(self, shared: PlanState, asker: Asker, context: int) -> None:
        self._shared, self._runner, self._frame = shared, shared.runner, shared.frame
        self._asker = asker
        self.checks = StatedChecks(shared.runner.desktop.home)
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
        frame = self._frame
        foreseen = dataclasses.replace(frame, variables=copy.deepcopy(frame.variables))
        shown = expand(steps, foreseen, self._runner.desktop.home)
        approved = self._runner.review("", shown, by_model=True) if steps else shown
        steps = [*steps, *ending] if approved is shown else list(approved)
        try:
            Interpreter(Live(self._runner, self._asker), supervisor=self, by_model=True).run(
                steps, frame
            )
            self._after_plan(steps)
        except _Ended as ended:
            return ended.ending
        except _Halt:
            pass
        return None

    def before(self, at: Position) -> Next:
        runner, step, is_own = self._runner, at.step, at.frame is self._frame
        if at.index and not at.outer and not self._may_go_on(at):
            self._outcomes.append(Interrupted(printer.line(at.block[at.index - 1])))
            raise _Halt
        if isinstance(step, Ending) and is_own:
            raise _Ended(s.bind(step, at.frame.variables.known))
        if runner.steps >= self._shared.last_step and not isinstance(step, s.Expect):
            raise OutOfSteps(
                "The goal was not reached in the steps allowed.", hint="Raise --max-steps."
            )
        if isinstance(step, s.Ask) and (step.secret or not runner.gate.attended):
            raise TaskFailed("You may not ask that. Go on without it, or fail.")
        if isinstance(step, s.Action):
            is_just_read = at.index and not at.outer and s.needs_screen(step)
            self.checks.before_action(self._past(self._screen if is_just_read else self._look()))
        if at.outer and at.outer.frame is self._frame and not is_own:
            self.used = at.frame
        return Next.RUN

    def after(self, at: Position, step: s.Step) -> None:
        tests_the_screen = isinstance(step, s.Expect | s.Block) and s.needs_screen(step)
        now = self._look() if tests_the_screen or isinstance(step, _GOES_ELSEWHERE) else None
        if isinstance(step, s.Expect):
            self.checks.held(step.condition, self._past(now))
        elif isinstance(step, s.Action):
            self.checks.acted(step)
        was_surprised = still_fits.has_new_dialog(now, self._screen) and not tests_the_screen
        if now and not at.outer and (isinstance(step, s.Focus) or not was_surprised):
            self._screen = now  # what follows was written for this screen
        if at.frame is self._frame:  # a skill's own steps are told as one `use`
            self._tell(at, step)

    def failed(self, at: Position, failure: TaskFailed) -> None:
        self.checks.failed()

    def _tell(self, at: Position, step: s.Step) -> None:
        values, redact = at.frame.variables.values, self._runner.secrets.redact
        if isinstance(step, s.Ask):
            self._outcomes.append(Answered(str(values[step.name])))
            raise _Halt
        for name in _set_by(step, at.frame):
            text, most = redact(str(values[name])), self._longest_read
            self._outcomes.append(Value(name, text[:most], max(0, len(text) - most)))
        self._shared.steps.append(step)
        self._outcomes.append(Ran(redact(printer.line(at.step))))

    def _may_go_on(self, at: Position) -> bool:
        """A step that was written for the old screen must not land on a new one."""
        step = at.step
        if not isinstance(step, s.ScreenAction | s.ScreenReading | s.Use | s.Done):
            return True
        if isinstance(step, s.Done):
            if not isinstance(at.block[at.index - 1], s.ScreenAction | s.Use):
                return True
            self._after_plan(at.block[: at.index])
        old, self._screen = self._screen, self._look()
        return still_fits.still_fits(step, old, self._screen)

    def _after_plan(self, steps: Sequence[s.Step]) -> None:
        if isinstance(steps[-1], s.Click | s.Press | s.Menu):
            self._await_effect(self._runner.acted_on)
        elif isinstance(steps[-1], s.Fill | s.Type) and self._screen and self._screen.address:
            self._await_effect(self._runner.workspace.look(), _PAUSE_IN_TYPING)

    def _look(self) -> Snapshot | None:
        with contextlib.suppress(Denied):
            return self._runner.survey()
        return None

    def _past(self, screen: Snapshot | None) -> PastScreen:
        titles, _ = self._runner.finder.windows(s.Target("window"))
        return PastScreen(screen, titles)

    def _await_effect(self, before: Snapshot | None, seconds: float = _SLOW_EFFECT) -> None:
        """An application at work can look still for a moment, and nothing seems to have changed."""
        workspace = self._runner.workspace
        for turn, _ in enumerate(workspace.cancel.attempts(seconds, every=0.1)):
            if not _same(before, workspace.look()):
                if turn:
                    workspace.desktop.settle(workspace.window())
                return


def _set_by(step: s.Step, frame: Frame) -> list[str]:
    known = frame.variables.values
    if isinstance(step, s.Use):
        return [name for name in known if step.name and name.startswith(f"{step.name}.")]
    return [] if isinstance(step, s.Block) else [n for n in s.assigned(step) if n in known]


def _same(before: Snapshot | None, after: Snapshot | None) -> bool:
    if before and after:
        return view.fingerprint(before) == view.fingerprint(after)
    return before is after
