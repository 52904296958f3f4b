"""Pursues a goal: look, plan, run, check, and round again."""

import dataclasses
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from desktop_agent.agent import escalation
from desktop_agent.agent.goal import applications
from desktop_agent.agent.goal.plan import explore_offer
from desktop_agent.agent.goal.plan.map_guide import MapGuide
from desktop_agent.agent.goal.plan.observer import Observer
from desktop_agent.agent.goal.plan.planned_steps import PlanRunner, PlanState
from desktop_agent.agent.goal.plan.stuck import Stuck, StuckCheck
from desktop_agent.agent.replay.frame import Frame
from desktop_agent.agent.session import Session
from desktop_agent.errors import AgentError, BadInput, Refused, TaskFailed
from desktop_agent.models import abilities
from desktop_agent.models.base import Model
from desktop_agent.planner import choice
from desktop_agent.planner.base import Assignment, Planner, SkillOffer
from desktop_agent.planner.outcomes import (
    Corrected,
    Failed,
    NothingChanged,
    Outcome,
    Ran,
    Remark,
    setbacks,
)
from desktop_agent.planner.short_question import Asker
from desktop_agent.planner.situation import Situation
from desktop_agent.runner import model_picture
from desktop_agent.runner.runner import Runner
from desktop_agent.safety.gate import Declined
from desktop_agent.safety.rules import Denied
from desktop_agent.screen.element import Snapshot
from desktop_agent.skills import offers
from desktop_agent.skills.goal_text import Goal
from desktop_agent.skills.program import Program
from desktop_agent.steps import syntax as s

_ADVICE = "Name the application and put exact values in quotes, or try a stronger model."


@dataclass(frozen=True)
class Background:
    notes: Sequence[str] = ()  # remembered lessons, facts and standing instructions
    earlier: Sequence[str] = ()  # the conversation's earlier goals, each with how it ended
    skills: Callable[[], dict[str, Program]] = dict  # searches for those that may fit


@dataclass(frozen=True)
class Achieved:
    answer: str | None
    evidence: list[str]  # the stated checks that verify it
    made: list[Path]  # files and folders that it wrote under a name from the goal
    writer: Model | None  # the model that got there, if it can write a skill
    offered: Mapping[str, Program]  # the skills that it was told of
    used: Frame | None  # the last skill that a plan used, as it ended

    @property
    def verified(self) -> bool:
        return bool(self.evidence)


def pursue(
    session: Session, runner: Runner, goal: Goal, background: Background, max_steps: int | None
) -> Achieved:
    return PlanningLoop(session, runner, goal, background, max_steps).pursue()


def delegated(session: Session, runner: Runner, goal: str) -> Achieved:
    """The goal of a skill's `agent` step."""
    return pursue(session, runner, Goal(goal), Background(), None)


def _apps_of(runner: Runner, goal: Goal) -> set[str]:
    apps, window = runner.desktop.applications(), runner.workspace.window()
    about = applications.named_apps(goal, apps) or applications.suited_apps(goal, apps)
    names = {name for app in about for name in (app.name, app.window_class)}
    return names | ({window.app} if window else set())


class PlanningLoop:
    def __init__(
        self,
        session: Session,
        runner: Runner,
        goal: Goal,
        background: Background,
        max_steps: int | None,
    ) -> None:
        self._session, self._runner, self._goal = session, runner, goal
        self._background = background
        last_step = runner.steps + (max_steps or session.config.max_steps)
        self._shared = PlanState(goal.text, runner, Frame.empty(), last_step)
        scope = runner.gate.pursue(goal.text, _apps_of(runner, goal))
        self._observer = Observer(runner, scope, self._shared.steps)
        self._denial: Denied | None = None  # by a rule; a second one ends the run
        self._correction: Declined | None = None  # the user's last
        self._declined: list[object] = []  # plans, each with the screen that it was for
        self._able, self._guide = abilities.Abilities(), MapGuide(session.places)
        self._planner: Planner | None = None

    @property
    def left(self) -> list[str]:
        """What is still to do, as far as the planner has kept track."""
        return (self._planner and self._planner.left()) or [self._goal.text]

    def pursue(self, declined: Declined | None = None) -> Achieved:
        """`declined` is the user's answer to a skill that was offered for this goal."""
        told: list[Outcome] = []
        if declined:
            told = [*map(Ran, self._runner.changes), self._corrected(declined)]
        try:
            try:
                return self._with_the_usual_model(told)
            except Stuck as stuck:
                model = escalation.offer(self._session, self._runner, stuck)
                told = [Remark(f"A weaker model got stuck here: {stuck.message}")]
                told += map(Corrected, self._runner.gate.corrections)
                return self._run(model, told, taking_over=True)
        except Stuck as stuck:
            raise self._correction or stuck from None

    def _with_the_usual_model(self, told: list[Outcome]) -> Achieved:
        model, runner = self._session.model(), self._runner
        try:
            return self._run(model, told, taking_over=False)
        except Stuck as stuck:
            is_small = not self._able.capable and not self._correction
            if not (
                is_small
                and explore_offer.has_mapped(self._session, runner, self._now.snapshot, stuck)
            ):
                raise
        return self._run(model, list(map(Ran, runner.changes)), taking_over=False)

    def finish(self, failure: TaskFailed) -> Achieved:
        """Goes on where a skill has failed halfway. That takes a capable model."""
        model = self._session.model()
        if not abilities.of(model).capable:
            model = escalation.offer(self._session, self._runner, failure, "The skill has failed.")
        told: list[Outcome] = [
            Remark("A skill began this goal, and failed. To use it again would repeat its steps.")
        ]
        told += [*map(Ran, self._runner.changes), self._outcome_of(failure)]
        return self._run(model, told, taking_over=True)

    def _run(self, model: Model, told: list[Outcome], *, taking_over: bool) -> Achieved:
        """A model that takes over goes on from the steps that have run."""
        now, rounds = self._observe(), StuckCheck()
        planner, plans = self._prepare(model, taking_over=taking_over)
        while not rounds.is_stuck:
            before = self._state(now.snapshot)
            plan: tuple[s.Step, ...] = ()
            outcomes: list[Outcome] = []
            ending, trouble = None, False
            try:
                plan = planner.plan(now, told)
                if (before, plan) in self._declined:
                    raise TaskFailed("The user has said no to these very steps.")
                ending = plans.run(plan, self._now.snapshot, outcomes)  # it may have looked again
            except (TaskFailed, Refused, BadInput) as error:
                if isinstance(error, BadInput) and not plan:  # not the fault of the model's step
                    raise
                if isinstance(error, Declined):
                    self._declined.append((before, plan))
                elif isinstance(error, TaskFailed) and plan and self._runner.missed:
                    assert self._runner.last_failure
                    self._guide.failed(self._runner.last_failure.step)
                outcomes.append(self._outcome_of(error))
                trouble = True
            if isinstance(ending, s.Fail):
                raise self._denial or Stuck(f"The planner gave up: {ending.reason}", hint=_ADVICE)
            if ending:
                return self._conclude(ending, model, plans, has_acted=bool(outcomes))
            now = self._observe()
            worked_unseen = now.just_written or any(map(_works_unseen, s.walk(plan)))
            is_explained = worked_unseen or setbacks(outcomes)
            if not (trouble or is_explained) and before == self._state(now.snapshot):
                outcomes.append(NothingChanged())
                trouble = True
            told = outcomes
            rounds.round_ended(before, plan, fruitful=not trouble)
        last = " ".join(setbacks(told)[-1:])
        raise self._denial or Stuck(f"The run is going nowhere. {last}".strip(), hint=_ADVICE)

    def _prepare(self, model: Model, *, taking_over: bool) -> tuple[Planner, PlanRunner]:
        runner, able, background = self._runner, abilities.of(model), self._background
        self._able = able = dataclasses.replace(able, capable=able.capable or taking_over)
        asker = Asker(lambda: model, runner.emit, runner.secrets.redact)
        plans, skills = PlanRunner(self._shared, asker, able.context), background.skills()
        self._shared.frame.program.used.update(skills)
        assignment = Assignment(
            model,
            self._goal.text,
            self._shared.steps,
            runner.emit,
            runner.secrets.redact,
            background.notes,
            background.earlier,
            {name: _offer(program) for name, program in skills.items()},
            list(applications.named_apps(self._goal, runner.desktop.applications())),
            self._guide.offers,
        )
        look = partial(model_picture.capture, runner)
        self._planner = choice.for_assignment(assignment, able, look, self._observe)
        return self._planner, plans

    def _state(self, snapshot: Snapshot | None) -> object:
        return self._observer.state(snapshot, pixels=self._able.sees)

    def _observe(self) -> Situation:
        self._now = self._observer.situation()
        return self._now

    def _outcome_of(self, error: AgentError) -> Outcome:
        """A refusal with no way round it ends the run."""
        if isinstance(error, Declined) and error.words:
            return self._corrected(error)
        if isinstance(error, Refused):
            if not isinstance(error, Denied) or self._denial:
                raise error
            self._denial = error
        step = error.place.text.strip() if error.place else ""
        return Failed(step, error.message, "" if isinstance(error, Refused) else error.hint)

    def _corrected(self, answer: Declined) -> Corrected:
        """The user's words grant nothing: they may name a file or a secret only to forbid it."""
        self._correction = answer
        return Corrected(answer.words)

    def _conclude(
        self, ending: s.Done, model: Model, plans: PlanRunner, *, has_acted: bool
    ) -> Achieved:
        did_nothing = all(isinstance(step, s.Expect) for step in self._shared.steps)
        if (refusal := self._denial or self._correction) and did_nothing:
            raise refusal
        if has_acted:
            self._observe()
        answer = None if ending.answer is None else str(ending.answer)
        made = [path for path in self._now.written if path.name in self._goal.text]
        writer, offered = model if self._able.capable else None, self._shared.frame.program.used
        return Achieved(answer or None, plans.checks.evidence(), made, writer, offered, plans.used)


def _offer(program: Program) -> SkillOffer:
    skill = program.skill
    needed = [name for name, spec in skill.inputs.items() if spec.default is None]
    paths = [name for name in needed if skill.inputs[name].type == "path"]
    return SkillOffer(offers.described(program), skill.description, skill.app, needed, paths)


def _works_unseen(step: s.Step) -> bool:
    """It can do its work and leave the screen as it was."""
    unseen = s.ReadTable | s.FileAction | s.Highlight | s.ClickCells | s.Use
    return bool(s.assigned(step)) or isinstance(step, unseen)
