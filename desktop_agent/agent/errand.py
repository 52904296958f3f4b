"""One goal from start to end: recall, plan, run, check, learn."""

import contextlib
from dataclasses import dataclass, field
from functools import partial
from typing import cast

from desktop_agent.agent import applications, suiting
from desktop_agent.agent.loop import Achieved, Background, Loop
from desktop_agent.agent.planned_steps import OutOfSteps
from desktop_agent.agent.playing import Play
from desktop_agent.agent.session import Session
from desktop_agent.errors import AgentError, BadInput, NotReady, TaskFailed
from desktop_agent.events import Notice, Recalled
from desktop_agent.learning import critic, lessons
from desktop_agent.learning.asking import Asker
from desktop_agent.learning.distil import Experience, distil
from desktop_agent.learning.goal import Goal
from desktop_agent.learning.keeping import Keeper
from desktop_agent.learning.recall import Leg, Pick, Recall
from desktop_agent.memory.notes import Notes
from desktop_agent.models import abilities
from desktop_agent.runner.runner import Performed, Runner
from desktop_agent.safety.gate import Declined
from desktop_agent.skills import offers, program
from desktop_agent.skills.cards import Card
from desktop_agent.skills.search import Index
from desktop_agent.steps import printer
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
    _trace: list[Performed] = field(default_factory=list)
    _planned: Achieved | None = None  # the last leg that the model planned
    _loop: Loop | None = None  # of the leg in hand
    _doubt: str | None = None
    _news: bool = False  # a model had a part in it, so there is something to learn

    def __call__(self, runner: Runner, result: dict[str, object]) -> None:
        self._runner, self._result = runner, result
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
                self.earlier = [*self.earlier, f"{leg.goal.text} (done)"]
        except AgentError as error:
            left = self._loop.left if self._loop else [leg.goal.text]
            result["left"] = [*left, leg.rest.text] if leg.rest else left
            result["changed"] = runner.changes
            if isinstance(error, TaskFailed | OutOfSteps):
                self._note(lessons.of_failure(self.goal, runner), importance=0.4)
            raise
        finally:
            for words in runner.gate.corrections:
                self._note(lessons.of_correction(self.goal, runner, words), importance=0.7)
        result |= {"verified": verified, "evidence": evidence if verified else []}
        if self.learn and self._news:
            self._keep(first.title if first else None)

    def _serve(self, leg: Leg) -> None:
        try:
            if leg.pick and self._replay(leg.pick):
                return
        except Declined as declined:
            if not declined.words:
                raise
            self._result |= {"skill": None, "outputs": {}}
            try:
                self.session.model()
            except NotReady:  # with no model, nothing can act on the user's words
                raise declined from None
            self._plan(leg.goal, declined)
        else:
            self._plan(leg.goal)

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

    def _replay(self, pick: Pick) -> bool:
        """False if it failed before it had changed anything: the model may then start afresh."""
        runner, linked = self._runner, program.load(str(pick.card.path))
        runner.emit(Recalled(pick.card.name, pick.inputs, pick.by))
        given = {name: Text.of(value) for name, value in pick.inputs.items()}
        skip = suiting.needless(linked, runner)
        play = Play(self.session, linked, given, None, True, pick.by == "wording", skip)
        done = runner.traced()
        try:
            play.run(runner, play.plan(), self._result)
        except TaskFailed as failure:
            acted = any(
                not isinstance(p.step, s.Launch | s.Focus | s.Scroll | s.Read) for p in done
            )
            if acted or not runner.missed:
                raise
            self._result |= {"skill": None, "outputs": {}}
            runner.emit(Notice(f"{pick.card.name} does not fit: {failure.message}"))
            return False
        self._trace.append(Performed(s.Use(pick.card.name, tuple(given.items()))))
        self._news |= pick.by == "model"
        if pick.by == "model" and not self._result["verified"]:
            self._doubt = ""  # a wrong pick must not become a wording; that is not worth a notice
        return True

    def _plan(self, goal: Goal, declined: Declined | None = None) -> None:
        runner, notes = self._runner, Notes(self.session.store)
        remembered = notes.bearing_on(goal.text, self._apps(), _NOTE_TOKENS)
        done = runner.traced()
        search = partial(offers.for_goal, goal.text, self.index, self.session.store)
        texts = [note.text for note in remembered]
        background = Background(texts, self.earlier, search if self.skills else dict)
        self._loop = Loop(self.session, runner, goal, background, self.max_steps)
        self._planned = achieved = self._loop.pursue(declined)
        self._result |= {"answer": achieved.answer, "verified": achieved.verified}
        self._result["evidence"] = achieved.evidence
        if used := achieved.used:
            self._result |= {"skill": used.program.skill.name, "outputs": used.outputs}
        self._trace += done
        self._news = True
        if achieved.worked_out:
            self._doubt = "a step was worked out from the screen, and may differ next time"
        elif not achieved.verified and achieved.used:
            self._doubt = self._doubt or ""  # as for a skill that recall's model picked
        elif not achieved.verified and not (achieved.answer and goal.is_question):
            self._doubt = self._doubt or critic.objection(done, achieved.screen) or self._doubt
        if taken := critic.taken_from_the_screen(goal.text, done):
            self._doubt = f"{printer.brief(taken, 80)} was taken from the screen, and may change"

    def _keep(self, title: str | None) -> None:
        runner, planned = self._runner, self._planned
        if runner.gate.corrections:
            self._doubt = "you corrected the run, so it may not be what the goal says"
        if self._doubt is None:
            launched = (str(p.step.app) for p in self._trace if isinstance(p.step, s.Launch))
            window = next((p.before.window for p in self._trace if p.before), None)
            app = next(launched, "") or suiting.app_of(window or runner.workspace.window(), runner)
            ending = (planned.screen, planned.made, planned.answer) if planned else ()
            run = Experience(self.goal, self._trace, app, title, runner.desktop.home, *ending)
            keeper = Keeper(self.session.store, self.index.cards.current(), runner.secrets.redact)
            try:
                if learned := keeper.keep(distil(run)):
                    runner.emit(learned)
            except (BadInput, OSError) as error:
                self._doubt = getattr(error, "message", str(error))
        if self._doubt:
            runner.emit(Notice(f"No skill was saved: {self._doubt}."))

    def _note(self, lesson: str | None, importance: float) -> None:
        if self.learn and lesson:
            with contextlib.suppress(NotReady):  # a lost display must not hide why the run ended
                Notes(self.session.store).add("lesson", lesson, min(self._apps()), importance)
