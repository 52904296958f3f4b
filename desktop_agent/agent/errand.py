"""One goal from start to end: recall, plan, run, check, learn."""

import contextlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import cast

from desktop_agent.agent import applications, doubted_skill, suiting
from desktop_agent.agent.loop import Achieved, Background, Loop
from desktop_agent.agent.planned_steps import OutOfSteps
from desktop_agent.agent.playing import Play
from desktop_agent.agent.session import Session
from desktop_agent.agent.teach.learner import Learner, never_failing
from desktop_agent.errors import AgentError, NotReady, TaskFailed
from desktop_agent.events import Notice, Reached, Recalled
from desktop_agent.learning import lessons
from desktop_agent.learning.asking import Asker
from desktop_agent.learning.experience import Experience
from desktop_agent.learning.goal import Goal
from desktop_agent.learning.recall import Leg, Pick, Recall
from desktop_agent.memory.notes import Notes
from desktop_agent.models import abilities
from desktop_agent.runner.runner import Runner
from desktop_agent.runner.trace import Trace
from desktop_agent.safety.gate import Declined
from desktop_agent.screen.element import Window
from desktop_agent.skills import offers, program, standing
from desktop_agent.skills.cards import Card
from desktop_agent.skills.search import Index
from desktop_agent.steps import syntax as s
from desktop_agent.steps.text import Text

_NOTE_TOKENS = 100


@dataclass
class Errand:
    session: Session
    index: Index
    goal: Goal
    earlier: list[str]
    max_steps: int | None
    learn: bool
    skills: bool
    _planned: Achieved | None = None  # the last leg that the model planned
    _loop: Loop | None = None  # of the leg in hand
    _is_news: bool = False  # a model had a part in it, so there is something to learn
    _rests_on_a_guess: bool = False  # a model picked a skill, and nothing verified that

    def __call__(self, runner: Runner, result: dict[str, object]) -> None:
        self._runner, self._result = runner, result
        runner.trace = self._trace = Trace()
        first, verified = runner.workspace.window(), True
        evidence: list[str] = []
        rest: Goal | None = self.goal
        leg = Leg(self.goal, None)
        try:
            while rest:
                self._loop, leg = None, Leg(rest, None)
                leg = self._recall(rest) if self.skills else leg
                self._serve(leg)
                verified &= bool(result["verified"])
                evidence += cast(list[str], result["evidence"])
                rest = leg.rest
                self.earlier = [*self.earlier, f"{self.goal.text} (done so far: {leg.goal.text})"]
        except AgentError as error:
            left = self._loop.left if self._loop else [leg.goal.text]
            result["left"] = [*left, leg.rest.text] if leg.rest else left
            result["changed"] = runner.changes
            if isinstance(error, TaskFailed | OutOfSteps):
                self._note(lessons.of_failure(self.goal, runner), importance=0.4)
            raise
        finally:
            if self.learn:
                with contextlib.suppress(
                    NotReady
                ):  # a lost display must not hide why the run ended
                    self.session.places.grow(self._trace.moments)
            for words in runner.gate.corrections:
                self._note(lessons.of_correction(self.goal, runner, words), importance=0.7)
        result |= {"verified": verified, "evidence": evidence if verified else []}
        if self.learn and self._is_news and not self._rests_on_a_guess:
            runner.emit(Reached(cast(str | None, result.get("answer")), verified))
            with never_failing(runner):
                self._learn(first, verified=verified)

    def _serve(self, leg: Leg) -> None:
        pick, before = leg.pick, len(self._trace.actions)
        try:
            if pick := pick or self._confirmed(leg.doubted):
                self._replay(pick, is_confirmed=pick is leg.doubted)
                return
            pursue: Callable[[Loop], Achieved] = Loop.pursue
        except Declined as declined:
            if not declined.words or not self._has_a_model():
                raise
            pursue = partial(Loop.pursue, declined=declined)
        except TaskFailed as failure:
            assert pick
            done = self._trace.steps[before:]
            has_acted = not all(isinstance(step, s.Launch | s.Focus | s.Scroll) for step in done)
            is_harmless = self._runner.missed and not has_acted
            if not is_harmless and not (self._is_learned(pick) and self._has_a_stronger_model()):
                raise
            how = "does not fit" if is_harmless else "failed halfway"
            self._runner.emit(Notice(f"{pick.card.name} {how}: {failure.message}"))
            pursue = Loop.pursue if is_harmless else partial(Loop.finish, failure=failure)
        if pick:
            self._result |= {"skill": None, "outputs": {}}
        self._plan(leg.goal, pursue)

    def _confirmed(self, doubted: Pick | None) -> Pick | None:
        may_ask = self._runner.gate.attended and not self.session.yes
        if doubted and doubted_skill.is_meant(doubted, self._runner, may_ask=may_ask):
            return doubted
        return None

    def _has_a_model(self) -> bool:
        try:
            self.session.model()
        except NotReady:
            return False
        return True

    def _has_a_stronger_model(self) -> bool:
        """One that can go on from halfway."""
        if not self._has_a_model():
            return False
        return (
            bool(self.session.config.escalation.name) or abilities.of(self.session.model()).capable
        )

    def _is_learned(self, pick: Pick) -> bool:
        """Where a person's own skill fails, that may be just what they meant it to do."""
        return standing.is_learned(self.session.store, program.load(str(pick.card.path)))

    def _apps(self) -> set[str]:
        runner = self._runner
        named = applications.named_apps(self.goal, runner.desktop.applications())
        return {app.name for app in named} or {suiting.app_of(runner.workspace.window(), runner)}

    def _recall(self, goal: Goal) -> Leg:
        session, runner = self.session, self._runner
        named = applications.named_apps(goal, runner.desktop.applications())
        suits = suiting.Suits(session.store, runner, list(named), goes_on=bool(self.earlier))
        asker = Asker(session.model, runner.emit, runner.secrets.redact)
        at_work = bool(runner.workspace.window())
        recall = Recall(self.index, asker, suits, self._apps(), at_work, self._is_left_to_planner)
        return recall.next_leg(goal)

    def _is_left_to_planner(self, card: Card) -> bool:
        """A capable model chooses among the skills as it plans."""
        is_capable = abilities.of(self.session.model()).capable
        return is_capable and offers.suits_a_plan(program.load(str(card.path)))

    def _replay(self, pick: Pick, *, is_confirmed: bool) -> None:
        """`is_confirmed`: the user has said that this skill is what they mean."""
        runner, linked = self._runner, program.load(str(pick.card.path))
        runner.emit(Recalled(pick.card.name, pick.inputs, pick.by))
        given = {name: Text.of(value) for name, value in pick.inputs.items()}
        skip = suiting.needless(linked, runner)
        play = Play(self.session, linked, given, None, True, pick.by == "wording", skip)
        with self._trace.calling(s.Use(pick.card.name, tuple(given.items()))):
            play.run(runner, play.plan(), self._result)
        if pick.by == "model":
            self._is_news = True
            self._rests_on_a_guess |= not (is_confirmed or self._result["verified"])

    def _plan(self, goal: Goal, pursue: Callable[[Loop], Achieved]) -> None:
        notes = Notes(self.session.store).bearing_on(goal.text, self._apps(), _NOTE_TOKENS)
        search = partial(offers.for_goal, goal.text, self.index, self.session.store)
        texts = [note.text for note in notes]
        background = Background(texts, self.earlier, search if self.skills else dict)
        self._loop = Loop(self.session, self._runner, goal, background, self.max_steps)
        self._planned = achieved = pursue(self._loop)
        self._result |= {"answer": achieved.answer, "verified": achieved.verified}
        self._result["evidence"] = achieved.evidence
        if used := achieved.used:
            self._result |= {"skill": used.program.skill.name, "outputs": used.outputs}
            self._rests_on_a_guess |= not (achieved.verified or achieved.writer)
        self._is_news = True

    def _learn(self, first: Window | None, *, verified: bool) -> None:
        runner, planned, trace = self._runner, self._planned, self._trace
        launched = (str(step.app) for step in trace.steps if isinstance(step, s.Launch))
        window = next((each.screen.window for each in trace.moments if each.screen), None)
        on_screen = not trace.steps or any(map(s.needs_screen, trace.steps))
        app = next(launched, "") or (suiting.app_of(window, runner) if on_screen else "")
        run = Experience(
            self.goal.text,
            trace,
            runner.desktop.home,
            app,
            first.title if first else None,
            planned.made if planned else (),
            planned.answer if planned else None,
            runner.gate.corrections,
        )
        calls = [trace.failed_call[0]] if trace.failed_call else []
        calls += [each.call for each in trace.actions if each.call]
        known = {call.skill: program.load(call.skill) for call in calls}
        known |= planned.offered if planned else {}
        writer = planned.writer if planned else None
        learner = Learner(self.session, runner, self.index.cards.current(), known, writer)
        learner.learn(run, verified=verified)

    def _note(self, lesson: str | None, importance: float) -> None:
        if self.learn and lesson:
            with contextlib.suppress(NotReady):  # a lost display must not hide why the run ended
                Notes(self.session.store).add("lesson", lesson, min(self._apps()), importance)
