"""Mends one step of a running skill, and saves the change once the run has worked."""

import dataclasses
from collections.abc import Callable, Sequence

from desktop_agent.agent.replay import fixes
from desktop_agent.agent.replay.changes import Changes
from desktop_agent.agent.replay.fixes import Fix
from desktop_agent.desktop.base import Reach
from desktop_agent.errors import Location, TaskFailed
from desktop_agent.events import Notice
from desktop_agent.planner import grammar
from desktop_agent.planner.short_question import Asker
from desktop_agent.runner.runner import Runner
from desktop_agent.safety.approver import ShownStep
from desktop_agent.screen.element import Element
from desktop_agent.skills.file import Skill
from desktop_agent.skills.variables import Variables
from desktop_agent.steps import printer
from desktop_agent.steps import syntax as s

_MOST_OBSTACLES = 3
_SOURCE = "<repair>"


def is_repair(step: s.Step) -> bool:
    """Such a step is a model's: the skill's trust and its approval don't cover it."""
    return bool(step.place and step.place.file == _SOURCE)


class Repairer:
    def __init__(self, runner: Runner, asker: Asker, known: set[int], *, may_ask: bool) -> None:
        self._runner, self._known, self._may_ask = runner, known, may_ask
        self._asker = dataclasses.replace(asker, doing="looking for a repair")
        self.changes = Changes(runner)

    def mend(
        self,
        skill: Skill,
        written: s.Step,
        variables: Variables,
        run: Callable[[Sequence[s.Step]], None],
    ) -> bool:
        """True once the step's work is done. A step that got as far as input is never run again."""
        cleared: list[s.Step] = []
        for _ in range(_MOST_OBSTACLES):
            if not self._runner.missed:
                return False
            if not (fix := self._choose(skill, written, variables)):
                return False
            line = printer.line(fix.step)
            step = dataclasses.replace(fix.step, place=Location(_SOURCE, len(cleared) + 1, 1, line))
            run([step])
            if fix.clears_the_way:
                cleared.append(s.If(fix.only_if, (step,)) if fix.only_if else step)
                try:
                    run([step := written])
                except TaskFailed:
                    continue
            self.changes.add(skill, written, [*cleared, step])
            return True
        return False

    def _choose(self, skill: Skill, written: s.Step, variables: Variables) -> Fix | None:
        runner, step = self._runner, s.bind(written, variables.known)
        if not (snapshot := runner.finder.look(Reach(everything=True))):
            return None
        steps = list(s.walk((*skill.setup, *skill.steps)))
        at = next((n for n, each in enumerate(steps) if each is written), 0)
        bound = [s.bind(each, variables.known) for each in steps]
        failed = fixes.FailedStep(
            snapshot,
            runner.desktop.menus(snapshot),
            runner.workspace.windows(),
            [each for each in bound if each != step],
            bound[at - 1] if at else None,
            self._known,
        )
        possible = fixes.possible(written, step, failed)
        if any(variable.secret for variable in s.variables(step)):
            possible = [fix for fix in possible if fix.clears_the_way]
        if [fix.likeness for fix in possible].count(fixes.SURE) == 1:
            return possible[0]
        if not possible:
            runner.emit(Notice("No repair: nothing in the window is like what this step names."))
            return None
        offered = {printer.line(fix.step): fix for fix in possible}
        texts = (e.name for e in snapshot.reachable if e.role == "text" and _in_dialog(e))
        said = [printer.cut(text, 100) for text in texts]
        question = "\n".join(
            [
                f"Skill: {skill.description or skill.name}",
                f"Broken step: {printer.line(written)}",
                *([f"A dialog is in the way: {printer.quote(' '.join(said[:3]))}"] if said else []),
                "Possible now:",
                *offered,
            ]
        )
        fix = offered.get(
            self._asker.line("repair.txt", question, grammar.one_of([*offered, "none"]))
        )
        if fix and self._keeps_the_meaning(fix):
            return fix
        return self._if_the_user_agrees(written, fix or possible[0])

    def _if_the_user_agrees(self, written: s.Step, doubted: Fix) -> Fix | None:
        """Where nobody is asked, the step is only named."""
        line = printer.line(doubted.step)
        if not (self._may_ask and doubted.renames):
            self._runner.emit(Notice(f"No repair: the model is not sure about {line}"))
            return None
        both = [ShownStep(f"Old: {printer.line(written)}"), ShownStep(f"New: {line}")]
        answer = self._runner.gate.question("The model is not sure. Do these do the same?", both)
        return doubted if answer.agrees else None

    def _keeps_the_meaning(self, fix: Fix) -> bool:
        """Names that are alike may be opposites, and a model that has to choose overlooks that."""
        if not fix.renames:
            return True
        question = "Old: {}\nNew: {}".format(*fix.renames)
        return self._asker.chance("renamed.txt", question, ["same", "different"]) > 0.5


def _in_dialog(element: Element) -> bool:
    return any(outer.role == "dialog" for outer in element.ancestors())
