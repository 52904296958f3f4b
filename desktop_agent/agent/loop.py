"""Pursues a goal: look, plan, run, check, and round again."""

from dataclasses import dataclass
from pathlib import Path

from desktop_agent.agent.evidence import Evidence
from desktop_agent.agent.session import Session
from desktop_agent.desktop.base import Reach
from desktop_agent.errors import AgentError, Refused, TaskFailed
from desktop_agent.models.base import Model
from desktop_agent.planner import choice, options
from desktop_agent.planner.brief import Background, Brief
from desktop_agent.planner.goal import Goal
from desktop_agent.planner.options import Situation
from desktop_agent.planner.progress import Progress
from desktop_agent.runner.runner import Runner
from desktop_agent.safety.gate import Declined
from desktop_agent.safety.intent import Intent
from desktop_agent.safety.rules import Denied
from desktop_agent.safety.scope import Scope
from desktop_agent.screen import view
from desktop_agent.screen.element import Snapshot
from desktop_agent.skills.variables import Variables
from desktop_agent.steps import printer
from desktop_agent.steps import syntax as s

_SLOW_EFFECT = 1.5  # seconds


class OutOfSteps(AgentError):
    """Ends the run, where other failures go back to the model."""


@dataclass(frozen=True)
class Achieved:
    answer: str | None
    verified: bool
    screen: Snapshot | None  # as the run left it
    made: list[Path]  # files and folders that it wrote under a name from the goal


def pursue(
    session: Session, runner: Runner, goal: Goal, background: Background, max_steps: int | None
) -> Achieved:
    steps = max_steps or session.config.max_steps
    return Loop(runner, session.model(), goal, background, steps).run()


class Loop:
    def __init__(
        self, runner: Runner, model: Model, goal: Goal, background: Background, max_steps: int
    ) -> None:
        self._runner, self._goal, self._last_step = runner, goal, runner.steps + max_steps
        self._progress = Progress(goal)
        self._planner = choice.for_brief(
            Brief(
                model,
                goal,
                self._progress,
                runner.emit,
                runner.secrets.redact,
                background.notes,
                background.earlier,
            )
        )
        self._evidence = Evidence(self._progress, runner.desktop.home)
        self._variables = Variables()
        self._refusal: Refused | None = None
        apps, window = runner.desktop.applications(), runner.workspace.window()
        about = options.named_apps(goal, apps) or options.suited_apps(goal, apps)
        names = {name for app in about for name in (app.name, app.window_class)}
        runner.gate.scope = self._scope = Scope(
            goal.text, names | ({window.app} if window else set())
        )

    def run(self) -> Achieved:
        feedback: list[str] = []
        now = self._observe()
        while not self._progress.stuck:
            before = now.snapshot
            try:
                plan = self._planner.plan(now, feedback)
                if not isinstance(plan[0], s.Done | s.Fail):
                    feedback, trouble = self._carry_out(plan, before), False
                elif not (objection := self._objection(plan[0])):
                    break
                else:
                    feedback, trouble = [f"Not finished: {objection}"], True
            except (TaskFailed, Refused) as error:
                feedback, trouble = [self._told(error)], True
            now = self._observe()
            if not trouble and not feedback and _same(before, now.snapshot):
                feedback, trouble = [*feedback, "Nothing changed."], True
            self._progress.round_ended(fruitful=not trouble)
        else:
            raise self._refusal or TaskFailed(
                f"The run is going nowhere. {' '.join(feedback)}".strip(), hint=_ADVICE
            )
        if isinstance(plan[0], s.Fail):
            raise self._refusal or TaskFailed(f"The model gave up: {plan[0].reason}", hint=_ADVICE)
        return self._conclude(plan[0], now.snapshot)

    def _observe(self) -> Situation:
        runner = self._runner
        try:
            snapshot = runner.finder.look(Reach(pixels=True))
        except Denied:
            snapshot = None  # the model may still open or focus another window
        if snapshot:
            self._scope.saw(snapshot)
        self._progress.saw(snapshot)
        self._evidence.saw(snapshot)
        family = runner.workspace.family()
        others = [w for w in runner.workspace.windows() if w not in family and not w.dialog]
        pages = tuple(e for e in snapshot.elements if e.url) if snapshot else ()
        here = Intent(s.Done(), True, snapshot.window if snapshot else None, snapshot, pages)
        return Situation(
            snapshot,
            runner.desktop.menus(snapshot) if snapshot else [],
            others,
            runner.desktop.applications(),
            runner.desktop.home,
            runner.secrets.offered(here, self._scope),
        )

    def _carry_out(self, plan: tuple[s.Step, ...], screen: Snapshot | None) -> list[str]:
        """Runs steps for as long as the screen is the one that they were planned on."""
        runner = self._runner
        steps = [step for step in _without_repeats(plan) if not isinstance(step, s.Done | s.Fail)]
        self._progress.tried(steps[0], screen)
        steps = list(runner.review("", steps, by_model=True))
        current = screen
        for count, written in enumerate(steps):
            if count and _surprising(screen, current := runner.workspace.look()):
                return [f"Only the steps up to {printer.line(steps[count - 1])} were run."]
            if count and self._progress.premature(written, current):
                return []
            if runner.steps >= self._last_step:
                raise OutOfSteps(
                    "The goal was not reached in the steps allowed.", hint="Raise --max-steps."
                )
            self._progress.tried(written, current)
            step = s.bind(written, self._variables.required)
            if isinstance(step, s.Read):
                self._variables.set(step.name, runner.read(step))
            elif isinstance(step, s.Ask):
                return [self._ask(step)]
            elif isinstance(step, s.Expect):
                runner.expect(step)
            else:
                runner.perform(step, written, by_model=True)
            self._progress.ran(step)
        if isinstance(steps[-1], s.Click | s.Press | s.Menu):
            self._await_effect(runner.acted_on)
        return []

    def _ask(self, step: s.Ask) -> str:
        runner = self._runner
        if not runner.gate.attended or step.secret:
            raise TaskFailed("You may not ask that. Go on without it, or fail.")
        with runner.recorded(step):
            reply = runner.gate.prompt(lambda user: user.ask(str(step.question), False))
        self._variables.set(step.name, reply)
        self._progress.reconsider()
        return f"The user answered: {reply}"

    def _await_effect(self, before: Snapshot | None) -> None:
        """An application at work can look still for a moment, and nothing seems to have changed."""
        workspace = self._runner.workspace
        for turn, _ in enumerate(workspace.cancel.attempts(_SLOW_EFFECT, every=0.1)):
            if not _same(before, workspace.look()):
                if turn:
                    workspace.desktop.settle(workspace.window())
                return

    def _told(self, error: TaskFailed | Refused) -> str:
        """What the model hears of an error. A refusal with no way round it ends the run."""
        if isinstance(error, Declined) and error.words:
            self._refusal = error
            self._progress.reconsider()
            return f"The user said no, and: {error.words}"
        if isinstance(error, Refused):
            if not isinstance(error, Denied) or self._refusal:
                raise error
            self._refusal = error
        step = f"{error.place.text.strip()}: " if error.place else ""
        return f"Failed: {step}{error.message}"

    def _objection(self, ending: s.Step) -> str | None:
        if isinstance(ending, s.Done) and not (ending.answer and self._goal.is_question):
            return self._evidence.objection()
        return None

    def _conclude(self, ending: s.Step, screen: Snapshot | None) -> Achieved:
        assert isinstance(ending, s.Done)
        if self._refusal and not self._progress.steps:
            raise self._refusal
        answer = str(ending.answer.bind(self._variables.known)) if ending.answer else None
        return Achieved(answer, self._evidence.verified(), screen, self._evidence.made())


_ADVICE = "Name the application and put exact values in quotes, or try a stronger model."


def _same(before: Snapshot | None, after: Snapshot | None) -> bool:
    return (
        view.fingerprint(before) == view.fingerprint(after) if before and after else before is after
    )


def _surprising(planned_on: Snapshot | None, now: Snapshot | None) -> bool:
    def place(snapshot: Snapshot | None) -> object:
        if not snapshot:
            return None
        landmarks = [(e.role, e.url) for e in snapshot.elements if e.role == "dialog" or e.url]
        return snapshot.window.id, landmarks

    return place(planned_on) != place(now)


def _without_repeats(plan: tuple[s.Step, ...]) -> list[s.Step]:
    """A small model that has run out of things to say fills the same field again."""
    filled: set[s.Target] = set()
    steps = []
    for step in plan:
        if isinstance(step, s.Fill | s.Check | s.Select):
            if step.target in filled:
                continue
            filled.add(step.target)
        steps.append(step)
    return steps
