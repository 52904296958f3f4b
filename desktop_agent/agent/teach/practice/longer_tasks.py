"""Tasks of several steps, which build on the skills that there are."""

import contextlib
import dataclasses
import random
import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from desktop_agent.agent.goal import flow
from desktop_agent.agent.goal.context import GoalRequest
from desktop_agent.agent.learn.draft import Draft
from desktop_agent.agent.session import Session
from desktop_agent.agent.teach.practice import curriculum
from desktop_agent.agent.teach.practice.examiner import Examiner, Verdict
from desktop_agent.agent.teach.practice.fresh_desktop import FreshDesktop, play
from desktop_agent.errors import TaskFailed
from desktop_agent.events import Event, Learned, Notice, Planned, Recalled
from desktop_agent.models.base import Message, Request
from desktop_agent.planner import grammar, prompts
from desktop_agent.planner.fullview import FullView
from desktop_agent.planner.short_question import Asker
from desktop_agent.planner.situation import Situation
from desktop_agent.runner.runner import Runner
from desktop_agent.skills import library, offers, program
from desktop_agent.skills.file import Input
from desktop_agent.skills.goal_text import Goal
from desktop_agent.skills.program import Program
from desktop_agent.skills.search import SkillIndex
from desktop_agent.steps import syntax as s
from desktop_agent.steps.text import Part, Text, Variable

WORKED = Verdict("It worked.", final=True)
_IN_A_ROW, _OFFERED = 3, 5  # skills
_MOST_STEPS = 20
_ROOM_FOR_THE_SCREEN = 3000  # tokens


@dataclass
class Combiner:
    """A small model says which skill would follow which. Each must have an effect in its place."""

    desktop: FreshDesktop
    asker: Asker
    chance: random.Random
    _tried: set[tuple[str, ...]] = field(default_factory=set)

    def lesson(self, skills: Sequence[Program]) -> tuple[str, Verdict, Draft | None]:
        row = self._row(skills)
        draft = _in_a_row(row, self.desktop.app)
        try:
            for is_again in (False, True):
                if objection := self._try(row, other_values=is_again):
                    return draft.description, objection, None
        except TaskFailed as failure:
            return draft.description, Verdict(failure.message), None
        return draft.description, WORKED, draft

    def _row(self, skills: Sequence[Program]) -> list[Program]:
        row = [self.chance.choice(skills)]
        while len(row) < _IN_A_ROW:
            names = tuple(each.skill.name for each in row)
            others = [each for each in skills if each not in row]
            others = [p for p in others if (*names, p.skill.name) not in self._tried] or others
            some = self.chance.sample(others, min(_OFFERED, len(others)))
            offered = {each.skill.description: each for each in some}
            done = (f"Done: {each.skill.description}" for each in row)
            reply = self.asker.line(
                "then.txt", "\n".join([*done, "Next:", *offered]), grammar.one_of(offered)
            )
            row.append(offered.get(reply, some[0]))
        self._tried.add(tuple(each.skill.name for each in row))
        return row

    def _try(self, row: Sequence[Program], *, other_values: bool) -> Verdict | None:
        def value(example: str) -> str:
            return curriculum.other_value(example, self.chance) if other_values else example

        def attempt(session: Session, runner: Runner) -> Verdict | None:
            for each in row:
                examiner = Examiner(runner)
                play(session, runner, each, {i.name: value(i.example) for i in _needed(each)})
                if objection := examiner.of_the_outcome():
                    return Verdict(f"{each.skill.name}: {objection.text}")
            return None

        return self.desktop(attempt)


def _needed(linked: Program) -> list[Input]:
    return [spec for spec in linked.skill.inputs.values() if spec.default is None]


def can_be_combined(linked: Program) -> bool:
    """It has a wording and examples, and is no combination itself."""
    return bool(linked.skill.goals) and not linked.used and all(i.example for i in _needed(linked))


def _in_a_row(row: Sequence[Program], app: str) -> Draft:
    inputs: dict[str, Input] = {}
    steps: list[s.Step] = []
    wording: list[Part] = []
    for number, each in enumerate(row, 1):
        names = {
            i.name: f"{i.name}_{number}" if i.name in inputs else i.name for i in _needed(each)
        }
        inputs |= {names[i.name]: dataclasses.replace(i, name=names[i.name]) for i in _needed(each)}
        given = {own: Text.of(Variable(name)) for own, name in names.items()}
        steps.append(s.Use(each.skill.name, tuple(given.items())))
        said = each.skill.goals[0][0].bind(lambda v, given=given: given.get(v.name, Text()))  # type: ignore[misc]
        wording += [", then " if wording else "", *said.parts]
    short = (each.skill.name.removeprefix(f"{app}-").removeprefix("use-") for each in row)
    description = " Then: ".join(each.skill.description for each in row)
    name = f"{app}-{'-then-'.join(short)}"[:80]
    return Draft(name, description, app, [Text.of(*wording)], inputs, steps)


@dataclass
class Teacher:
    """A capable model sets a task, does it, and writes the skill, as in any run."""

    desktop: FreshDesktop
    _record: list[str] = field(default_factory=list)  # each task so far, with how it went

    def lesson(self, skills: Sequence[Program]) -> tuple[str, Verdict, Program | None]:
        """The skill is in the library on return, if it has replayed with other values."""
        task, again = self._proposed(skills)
        verdict, linked = Verdict("The teacher set no task."), None
        if task:
            try:
                verdict, linked = self._learned(task, again)
            except TaskFailed as failure:
                verdict = Verdict(failure.message)
        self._record.append(f"{task} ({verdict.text})")
        return task, verdict, linked

    def _proposed(self, skills: Sequence[Program]) -> tuple[str, str]:
        def screen(_: Session, runner: Runner) -> list[str]:
            seen = runner.survey()
            menus = runner.desktop.menus(seen) if seen else []
            now = Situation(seen, menus, [], [], runner.desktop.home, [])
            return FullView("", _ROOM_FOR_THE_SCREEN).lines(now)

        prefix = prompts.conversation("set-task.txt")
        question = [
            *("<screen>", *self.desktop(screen), "</screen>", "Skills:"),
            *(f"- {offers.described(each)}" for each in skills),
            *("Tasks so far:", *(f"- {line}" for line in self._record[-20:])),
        ]
        messages = [*prefix, Message("user", "\n".join(question))]
        reply = self.desktop.model.complete(Request(messages, len(prefix), "", 2000)).text
        task, again = (
            "".join(re.findall(rf"(?m)^{label}: *(\S.*)", reply)[-1:])
            for label in ("Task", "Again")
        )
        return task[:500], (again or task)[:500]

    def _learned(self, task: str, again: str) -> tuple[Verdict, Program | None]:
        told: list[Event] = []
        objection = self._pursue(task, told, learn=True)
        new = [event for event in told if isinstance(event, Learned) and not event.improved]
        if not new:
            said = [event.text for event in told if isinstance(event, Notice)]
            return Verdict(said[-1] if said else "The skills could do that already."), None
        kept = False
        try:
            objection = objection or self._pursue(again, told := [], learn=False)
            replayed = [event.skill for event in told if isinstance(event, Recalled)]
            if not objection and replayed != [new[0].skill]:
                objection = Verdict("Its skill did not fit the task with other values.")
            kept = not objection
        finally:
            if not kept:
                library.locate(new[0].skill).unlink()
        return (objection, None) if objection else (WORKED, program.load(new[0].skill))

    def _pursue(self, goal: str, told: list[Event], *, learn: bool) -> Verdict | None:
        def attempt(session: Session, runner: Runner) -> Verdict | None:
            examiner = Examiner(runner)
            result: dict[str, object] = {}
            with contextlib.closing(SkillIndex(session.store)) as index:
                request = GoalRequest(Goal(goal), index, max_steps=_MOST_STEPS, learn=learn)
                flow.pursue(session, request, runner, result)
            if not learn and any(isinstance(event, Planned) for event in told):
                return Verdict("With other values, it needed the model again.")
            return None if result["verified"] else examiner.of_the_outcome()

        return self.desktop(attempt, told.append)
