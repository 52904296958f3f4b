"""Sets itself tasks, has each try judged, and keeps only what replays with other values."""

import contextlib
import itertools
import random
import time
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from desktop_agent import paths
from desktop_agent.agent.confined.sample_desktop import do
from desktop_agent.agent.goal.plan.loop import Background, pursue
from desktop_agent.agent.learn.distil import distil
from desktop_agent.agent.learn.draft import Draft
from desktop_agent.agent.learn.run_record import RunRecord
from desktop_agent.agent.learn.saving import free_name
from desktop_agent.agent.session import Session
from desktop_agent.agent.teach.practice import curriculum
from desktop_agent.agent.teach.practice.curriculum import Curriculum, MenuCommand, Task
from desktop_agent.agent.teach.practice.examiner import Examiner, Verdict
from desktop_agent.agent.teach.practice.fresh_desktop import FreshDesktop, play
from desktop_agent.agent.teach.practice.longer_tasks import (
    WORKED,
    Combiner,
    Teacher,
    can_be_combined,
)
from desktop_agent.errors import BadInput, TaskFailed
from desktop_agent.events import Practised
from desktop_agent.models import abilities
from desktop_agent.planner.short_question import Asker
from desktop_agent.runner.runner import Runner
from desktop_agent.runner.trace import Trace
from desktop_agent.screen.element import Element
from desktop_agent.skills import file, library, program
from desktop_agent.skills.goal_text import Goal
from desktop_agent.skills.program import Program
from desktop_agent.steps import printer

TRIES = 2
_STEPS = 6
_MOST_FIELDS = 2
_BEFORE_COMBINING, _COMMANDS_BETWEEN = 4, 2  # skills; commands between two combinations
_MOST_COMBINATIONS = 6  # a small model's are seldom jobs that anybody has
_UNFIT = {"disabled", "readonly", "multiline", "password"}


class Lesson(NamedTuple):
    event: Practised
    skill: Program | None = None  # it is in the practice's own library
    controls: Collection[int] = ()


class Practiser:
    def __init__(self, desktop: FreshDesktop) -> None:
        self._desktop = desktop
        self._asker = Asker(lambda: desktop.model, lambda _: None, str)
        self._chance = random.Random()

    def lessons(self, seconds: float) -> Iterator[Lesson]:
        self._deadline = time.monotonic() + seconds
        if not abilities.of(self._desktop.model).capable:
            yield from self._by_itself()
            return
        teacher = Teacher(self._desktop)
        while self._has_time:
            task, verdict, skill = teacher.lesson(self._skills())
            yield Lesson(Practised(task, 1, verdict.text), skill)
            if not task:
                return

    @property
    def _has_time(self) -> bool:
        return time.monotonic() < self._deadline

    def _skills(self) -> list[Program]:
        """Those of this application that it may build on."""
        own = (skill for skill in library.everything() if skill.app == self._desktop.app)
        found = []
        for skill in own:
            with contextlib.suppress(BadInput):
                found.append(program.link(skill))
        return found

    def _by_itself(self) -> Iterator[Lesson]:
        title, found = self._desktop(self._survey)
        known = {printer.line(step) for each in self._skills() for step in each.skill.steps}
        plan = Curriculum([c for c in found if c.line not in known])
        plan.mastered = [command for command in found if command.line in known]
        combiner = Combiner(self._desktop, self._asker, self._chance)
        combined = 0
        for count in itertools.count(1):
            if not self._has_time or not (command := plan.next(self._asker)):
                return
            yield from self._command(title, command, plan)
            parts = [each for each in self._skills() if can_be_combined(each)]
            is_due = len(parts) >= _BEFORE_COMBINING and not count % _COMMANDS_BETWEEN
            if is_due and self._has_time and combined < _MOST_COMBINATIONS:
                task, verdict, draft = combiner.lesson(parts)
                combined += bool(draft)
                yield self._kept(Practised(task, 1, verdict.text), draft)

    def _command(self, title: str, command: MenuCommand, plan: Curriculum) -> Iterator[Lesson]:
        fields = self._fields(command) if command.asks else []
        if command.asks and not fields:
            return
        task, draft = Task(title, command, fields), None
        verdicts: list[str] = []
        values = task.values(self._chance)
        for attempt in range(1, TRIES + 1):
            verdict, draft = self._try(task, values, verdicts)
            yield self._kept(Practised(task.goal(values), attempt, verdict.text), draft)
            verdicts.append(verdict.text)
            if verdict.final or not self._has_time:
                break
        (plan.mastered if draft else plan.failed).append(command)

    def _kept(self, event: Practised, draft: Draft | None) -> Lesson:
        if not draft:
            return Lesson(event)
        name = free_name(draft.name)
        paths.write_atomically(paths.private(library.own_folder()) / f"{name}.yaml", draft.source)
        return Lesson(event, program.load(name), draft.controls)

    def _survey(self, _: Session, runner: Runner) -> tuple[str, list[MenuCommand]]:
        screen, app = runner.workspace.look(), self._desktop.app
        if not screen or not (found := curriculum.commands(screen, runner.desktop.menus(screen))):
            raise BadInput(f"{app} shows no menu item and no button to practise.")
        return runner.desktop.application(app).title, found

    def _fields(self, command: MenuCommand) -> list[Element]:
        def opened(_: Session, runner: Runner) -> list[Element]:
            before = runner.workspace.look()
            do(runner, command.step)
            old = {e.box for e in before.elements if e.role == "textbox"} if before else set()
            after = runner.workspace.look()
            new = [e for e in (after.reachable if after else ()) if e.role == "textbox"]
            fields = [e for e in new if e.box not in old and not e.states & _UNFIT]
            # A search box among other fields only narrows a list to choose from.
            return [] if fields[1:] and any(e.name == "Search" for e in fields) else fields

        with contextlib.suppress(TaskFailed):
            return self._desktop(opened)[:_MOST_FIELDS]
        return []

    def _try(self, task: Task, values: list[str], told: list[str]) -> tuple[Verdict, Draft | None]:
        """Code gives the command. The model is needed only for its dialog."""
        goal = Goal(task.goal(values))

        def attempt(session: Session, runner: Runner) -> tuple[Verdict, Draft | None]:
            examiner = Examiner(runner)
            runner.trace = trace = Trace()
            runner.survey()
            do(runner, task.command.step)
            made: Sequence[Path] = ()
            if task.fields:
                in_the_dialog = Goal(task.in_the_dialog(values))
                made = pursue(session, runner, in_the_dialog, Background(told[-2:]), _STEPS).made
            runner.survey()
            if objection := examiner.objection(task, values, trace.steps):
                return objection, None
            home, title = runner.desktop.home, examiner.title
            run = RunRecord(goal.text, trace, home, self._desktop.app, title, made)
            return WORKED, distil(run, lambda _: False)

        try:
            verdict, draft = self._desktop(attempt)
            if draft and (objection := self._replay(task, draft, values)):
                return Verdict(f"It did not replay. {objection.text}", objection.final), None
        except TaskFailed as failure:
            return Verdict(failure.message, final=not task.fields), None
        return verdict, draft

    def _replay(self, task: Task, draft: Draft, used: list[str]) -> Verdict | None:
        values = task.values(self._chance, unlike=used)
        others = dict(zip(used, values, strict=True))
        if {spec.example for spec in draft.inputs.values()} != set(used):
            return Verdict("A value was not entered as it was given.")

        def replay(session: Session, runner: Runner) -> Verdict | None:
            examiner = Examiner(runner)
            linked = program.link(file.parse(draft.source, Path(f"{draft.name}.yaml")))
            given = {name: others[spec.example] for name, spec in draft.inputs.items()}
            return examiner.objection(task, values, play(session, runner, linked, given))

        return self._desktop(replay)
