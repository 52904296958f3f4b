"""Pursues a goal: look, plan, run, check, and round again."""

import dataclasses
import itertools
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from desktop_agent.agent import escalation
from desktop_agent.agent.evidence import Evidence
from desktop_agent.agent.frame import Frame
from desktop_agent.agent.observer import Observer
from desktop_agent.agent.patience import Patience
from desktop_agent.agent.planned_steps import Halt, PlanWatch
from desktop_agent.agent.script import Script
from desktop_agent.agent.session import Session
from desktop_agent.errors import AgentError, BadInput, Refused, TaskFailed
from desktop_agent.learning.asking import Asker
from desktop_agent.models import abilities
from desktop_agent.models.base import Model
from desktop_agent.planner import choice, options, sight
from desktop_agent.planner.brief import Background, Brief, Plans
from desktop_agent.planner.goal import Goal
from desktop_agent.planner.leads.guide import Guide
from desktop_agent.planner.options import Situation
from desktop_agent.planner.progress import Progress
from desktop_agent.runner import camera
from desktop_agent.runner.runner import Runner
from desktop_agent.safety.gate import Declined
from desktop_agent.safety.rules import Denied
from desktop_agent.safety.scope import Scope
from desktop_agent.screen import view
from desktop_agent.screen.element import Snapshot
from desktop_agent.steps import syntax as s

_SLOW_EFFECT = 1.5  # seconds
_PAUSE_IN_TYPING = 0.8  # that a page may wait for before it filters or searches


class Stuck(TaskFailed):
    """The model is getting nowhere, or has given up. Another may do better."""


@dataclass(frozen=True)
class Achieved:
    answer: str | None
    verified: bool
    screen: Snapshot | None  # as the run left it
    made: list[Path]  # files and folders that it wrote under a name from the goal
    worked_out: bool  # a step rests on the screen in a way that a replay would not repeat


def pursue(
    session: Session, runner: Runner, goal: Goal, background: Background, max_steps: int | None
) -> Achieved:
    loop = Loop(runner, goal, background, max_steps or session.config.max_steps)
    try:
        return loop.run(session.model())
    except Stuck as stuck:
        return loop.run(escalation.offer(session, runner, stuck), after=stuck)


def has_lead(session: Session, runner: Runner, goal: Goal) -> bool:
    """Whether the small planner would know how to begin in the working window."""
    model = session.model()
    able = abilities.of(model)
    if able.capable or not able.led or not runner.workspace.window():
        return False
    scope = Scope(goal.text, _apps_of(runner, goal))
    now, progress = Observer(runner, scope).situation(), Progress(goal)
    progress.saw(now.snapshot)
    lead = Guide(Brief(model, goal, progress, runner.emit, runner.secrets.redact)).lead(now)
    return bool(lead and lead.acts_here)


def _apps_of(runner: Runner, goal: Goal) -> set[str]:
    apps, window = runner.desktop.applications(), runner.workspace.window()
    about = options.named_apps(goal, apps) or options.suited_apps(goal, apps)
    names = {name for app in about for name in (app.name, app.window_class)}
    return names | ({window.app} if window else set())


class Loop:
    def __init__(self, runner: Runner, goal: Goal, background: Background, max_steps: int) -> None:
        self._runner, self._goal, self._last_step = runner, goal, runner.steps + max_steps
        self._background, self._progress = background, Progress(goal)
        self._evidence = Evidence(self._progress, runner.desktop.home)
        self._frame = Frame.empty()
        self._refusal: Refused | None = None
        self._able = abilities.Abilities()
        self._news: list[str] = []  # of this round, for a capable model
        self._objections: set[str] = set()
        self._observer = Observer(runner, runner.gate.pursue(goal.text, _apps_of(runner, goal)))

    def run(self, model: Model, after: Stuck | None = None) -> Achieved:
        """A model that takes over goes on from the steps that have run."""
        feedback = [f"A weaker model got stuck here: {after.message}"] if after else []
        now, patience = self._observe(), Patience()
        self._asker = Asker(lambda: model, self._runner.emit, self._runner.secrets.redact)
        planner = self._planner_for(model, taking_over=bool(after))
        while not (patience.lost if self._roams(now) else self._progress.stuck):
            before, self._news = self._state(now.snapshot), []
            plan: tuple[s.Step, ...] = ()
            try:
                plan = planner.plan(now, feedback)
                now = self._now  # the model may have looked again
                if not isinstance(plan[0], s.Done | s.Fail):
                    feedback, trouble = self._carry_out(plan, now.snapshot), False
                elif not (objection := self._objection(plan[0])):
                    break
                else:
                    feedback, trouble = [f"Not finished: {objection}"], True
            except (TaskFailed, Refused, BadInput) as error:
                if isinstance(error, BadInput) and not plan:  # not the fault of the model's step
                    raise
                feedback, trouble = [self._told(error)], True
            now = self._observe()
            learned = any(map(_works_unseen, s.walk(plan)))
            if not (trouble or feedback or learned) and before == self._state(now.snapshot):
                feedback, trouble = ["Nothing changed."], True
            feedback = [*(self._news if self._able.capable else ()), *feedback]
            self._progress.round_ended(fruitful=not trouble)
            patience.round_ended(before, plan, fruitful=not trouble)
        else:
            last = feedback[-1] if feedback else ""
            raise self._refusal or Stuck(f"The run is going nowhere. {last}".strip(), hint=_ADVICE)
        if isinstance(plan[0], s.Fail):
            raise self._refusal or Stuck(f"The planner gave up: {plan[0].reason}", hint=_ADVICE)
        return self._conclude(plan[0], now.snapshot)

    def _planner_for(self, model: Model, *, taking_over: bool) -> Plans:
        runner, able = self._runner, abilities.of(model)
        self._able = dataclasses.replace(able, capable=able.capable or taking_over)
        brief = Brief(
            model,
            self._goal,
            self._progress,
            runner.emit,
            runner.secrets.redact,
            self._background.notes,
            self._background.earlier,
            self._background.wishes,
        )
        return choice.for_brief(brief, self._able, partial(camera.capture, runner), self._observe)

    def _roams(self, now: Situation) -> bool:
        """Whether coming back to a screen with the same text can be progress."""
        return self._able.capable or bool(self._able.sees and sight.holes(now.snapshot))

    def _state(self, snapshot: Snapshot | None) -> object:
        return self._observer.state(snapshot, pixels=self._able.sees)

    def _observe(self) -> Situation:
        self._now = now = self._observer.situation()
        self._progress.saw(now.snapshot)
        self._evidence.saw(now.snapshot)
        return now

    def _carry_out(self, plan: tuple[s.Step, ...], screen: Snapshot | None) -> list[str]:
        """Runs steps for as long as the screen is the one that they were planned on."""
        runner, small = self._runner, not self._able.capable
        steps = list(itertools.takewhile(lambda step: not isinstance(step, s.Done | s.Fail), plan))
        steps = _without_repeats(steps) if small else steps
        self._progress.tried(steps[0], screen)
        steps = list(runner.review("", steps, by_model=True))
        watch = PlanWatch(runner, self._progress, self._able, screen, self._last_step, self._news)
        try:
            Script(runner, asker=self._asker, supervisor=watch, by_model=True).run(
                steps, self._frame
            )
        except Halt as halt:
            return halt.feedback
        if isinstance(steps[-1], s.Click | s.Press | s.Menu):
            self._await_effect(runner.acted_on)
        elif small and _offers_suggestions(steps, screen, bool(self._progress.unused)):
            self._await_effect(runner.workspace.look())
        elif not small and isinstance(steps[-1], s.Fill | s.Type) and _shows_a_page(screen):
            self._await_effect(runner.workspace.look(), _PAUSE_IN_TYPING)
        return []

    def _await_effect(self, before: Snapshot | None, seconds: float = _SLOW_EFFECT) -> None:
        """An application at work can look still for a moment, and nothing seems to have changed."""
        workspace = self._runner.workspace
        for turn, _ in enumerate(workspace.cancel.attempts(seconds, every=0.1)):
            if not _same(before, workspace.look()):
                if turn:
                    workspace.desktop.settle(workspace.window())
                return

    def _told(self, error: AgentError) -> str:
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
        helpful = self._able.capable and not isinstance(error, Refused)
        hint = error.hint if helpful else ""
        return f"Failed: {step}{error.message}\n{hint}".strip()

    def _objection(self, ending: s.Step) -> str | None:
        """Code's objections rest on the goal's wording, so a capable model may overrule one."""
        if not isinstance(ending, s.Done) or (ending.answer and self._goal.is_question):
            return None
        objection = self._evidence.objection()
        if not objection or not self._able.capable:
            return objection
        if objection in self._objections:
            return None
        self._objections.add(objection)
        return f"{objection} If the goal is reached all the same, say done again."

    def _conclude(self, ending: s.Step, screen: Snapshot | None) -> Achieved:
        assert isinstance(ending, s.Done)
        if self._refusal and not self._progress.steps:
            raise self._refusal
        answer = str(ending.answer.bind(self._frame.variables.known)) if ending.answer else None
        evidence, worked_out = self._evidence, self._progress.worked_out
        return Achieved(answer, evidence.verified(), screen, evidence.made(), worked_out)


_ADVICE = "Name the application and put exact values in quotes, or try a stronger model."


def _works_unseen(step: s.Step) -> bool:
    """It can do its work and leave the screen as it was."""
    return bool(s.assigned(step)) or isinstance(step, s.ReadTable | s.FileAction | s.Highlight)


def _same(before: Snapshot | None, after: Snapshot | None) -> bool:
    return (
        view.fingerprint(before) == view.fingerprint(after) if before and after else before is after
    )


def _shows_a_page(screen: Snapshot | None) -> bool:
    return bool(screen and any(element.url for element in screen.elements))


def _offers_suggestions(steps: list[s.Step], screen: Snapshot | None, more: bool) -> bool:
    """A page may answer a lone field with a list, after a pause in the typing."""
    fill = steps[0] if len(steps) == 1 and isinstance(steps[0], s.Fill) else None
    return bool(_shows_a_page(screen) and fill and (more or fill.role == "combobox"))


def _without_repeats(plan: list[s.Step]) -> list[s.Step]:
    """A small model that has run out of things to say fills the same field again."""
    filled: set[s.Target | s.Point] = set()
    steps = []
    for step in plan:
        if isinstance(step, s.Fill | s.Check | s.Select):
            if step.target in filled:
                continue
            filled.add(step.target)
        steps.append(step)
    return steps
