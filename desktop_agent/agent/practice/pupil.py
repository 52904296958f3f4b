"""Proposes a task, tries it, has it judged, and keeps only what replays with other values."""

import contextlib
import random
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import TypeVar

from desktop_agent.agent.loop import Background, pursue
from desktop_agent.agent.playing import Play
from desktop_agent.agent.practice.examiner import Examiner, Verdict
from desktop_agent.agent.session import Session
from desktop_agent.errors import BadInput, TaskFailed
from desktop_agent.events import Practised
from desktop_agent.learning import curriculum
from desktop_agent.learning.asking import Asker
from desktop_agent.learning.curriculum import Command, Curriculum, Task
from desktop_agent.learning.distil import distil
from desktop_agent.learning.draft import Draft
from desktop_agent.learning.experience import Experience
from desktop_agent.learning.goal import Goal
from desktop_agent.models.base import Model
from desktop_agent.runner.runner import Runner
from desktop_agent.runner.trace import Trace
from desktop_agent.screen.element import Element
from desktop_agent.skills import file, program
from desktop_agent.steps import syntax as s
from desktop_agent.steps.text import Text

T = TypeVar("T")
TRIES = 4
_STEPS = 8
_MOST_FIELDS = 2


class Pupil:
    def __init__(self, app: str, model: Model, *, confined: bool) -> None:
        """Outside a jail, a risky step is refused."""
        self._app, self._model, self._confined = app, model, confined
        self._chance = random.Random()

    def lessons(
        self, seconds: float, known: Sequence[str]
    ) -> Iterator[tuple[Practised, Draft | None]]:
        """`known` are the steps of the skills that there are already."""
        deadline = time.monotonic() + seconds
        title, found = self._on_fresh_desktop(self._survey)
        plan = Curriculum([c for c in found if c.line not in known])
        plan.mastered = [command for command in found if command.line in known]
        asker = Asker(lambda: self._model, lambda _: None, str)
        while time.monotonic() < deadline and (command := plan.next(asker)):
            fields = self._fields(command) if command.asks else []
            if command.asks and not fields:
                continue
            task, draft = Task(title, command, fields), None
            verdicts: list[str] = []
            values = task.values(self._chance)
            for attempt in range(1, TRIES + 1):
                verdict, draft = self._try(task, values, verdicts)
                yield Practised(task.goal(values), attempt, verdict.text), draft
                verdicts.append(verdict.text)
                if verdict.final or time.monotonic() > deadline:
                    break
            (plan.mastered if draft else plan.failed).append(command)

    def _on_fresh_desktop(self, work: Callable[[Session, Runner], T]) -> T:
        """With the application open, and something in its document."""
        given: list[T] = []
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
            session = Session(
                self._model, None, "auto", self._confined, True, Path(home), None, None, 0
            )

            def prepared(runner: Runner, _: object) -> None:
                _do(runner, s.Launch(Text.of(self._app)))
                page = runner.workspace.look()
                fields = [e for e in page.reachable if e.role == "textbox"] if page else []
                if len(fields) == 1 and "multiline" in fields[0].states and not fields[0].value:
                    _do(runner, s.Fill(s.Target("textbox"), Text.of(curriculum.SAMPLE)))
                    _do(runner, s.Press(Text.of("mod+a")))
                given.append(work(session, runner))

            with contextlib.closing(session.opened):
                result = session.run("practice", self._app, prepared)
        if not given:
            raise TaskFailed((result.error or "").partition("\n")[0].split(": ", 1)[-1])
        return given[0]

    def _survey(self, _: Session, runner: Runner) -> tuple[str, list[Command]]:
        screen = runner.workspace.look()
        if not screen or not (found := curriculum.commands(screen, runner.desktop.menus(screen))):
            raise BadInput(f"{self._app} shows no menu item and no button to practise.")
        return runner.desktop.application(self._app).title, found

    def _fields(self, command: Command) -> list[Element]:
        def opened(_: Session, runner: Runner) -> list[Element]:
            before = runner.workspace.look()
            _do(runner, command.step)
            old = {e.box for e in before.elements if e.role == "textbox"} if before else set()
            after = runner.workspace.look()
            new = [e for e in (after.reachable if after else ()) if e.role == "textbox"]
            fields = [e for e in new if e.box not in old and not e.states & _UNFIT]
            # A search box among other fields only narrows a list to choose from.
            return [] if fields[1:] and any(e.name == "Search" for e in fields) else fields

        with contextlib.suppress(TaskFailed):
            return self._on_fresh_desktop(opened)[:_MOST_FIELDS]
        return []

    def _try(self, task: Task, values: list[str], told: list[str]) -> tuple[Verdict, Draft | None]:
        goal = Goal(task.goal(values))

        def attempt(session: Session, runner: Runner) -> tuple[Verdict, Draft | None]:
            examiner = Examiner(runner, task, values)
            runner.trace = trace = Trace()
            achieved = pursue(session, runner, goal, Background(told[-2:]), _STEPS)
            if objection := examiner.objection(trace.steps):
                return objection, None
            home, title = runner.desktop.home, examiner.title
            run = Experience(goal.text, trace, home, self._app, title, achieved.made)
            return Verdict("It worked.", final=True), distil(run, lambda _: False)

        try:
            verdict, draft = self._on_fresh_desktop(attempt)
            if draft and (objection := self._replay(task, draft, values)):
                return Verdict(f"It did not replay. {objection.text}", objection.final), None
        except TaskFailed as failure:
            return Verdict(f"{failure.message} Begin with: {task.command.line}"), None
        return verdict, draft

    def _replay(self, task: Task, draft: Draft, used: list[str]) -> Verdict | None:
        values = task.values(self._chance, unlike=used)
        others = dict(zip(used, values, strict=True))
        if {spec.example for spec in draft.inputs.values()} != set(used):
            return Verdict("A value was not entered as it was given.")

        def replay(session: Session, runner: Runner) -> Verdict | None:
            examiner = Examiner(runner, task, values)
            linked = program.link(file.parse(draft.source, Path(f"{draft.name}.yaml")))
            given = {name: Text.of(others[spec.example]) for name, spec in draft.inputs.items()}
            play = Play(session, linked, given)
            plan = play.plan()
            play.run(runner, plan, {})
            return examiner.objection(plan)

        return self._on_fresh_desktop(replay)


_UNFIT = {"disabled", "readonly", "multiline", "password"}


def _do(runner: Runner, step: s.Step) -> None:
    runner.perform(step, step, by_model=False)
