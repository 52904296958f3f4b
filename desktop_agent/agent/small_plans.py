"""Runs a small model's plans: a few steps for the screen that it was shown, and no further."""

import itertools
from collections.abc import Sequence

from desktop_agent.agent.evidence import Evidence
from desktop_agent.agent.planned_steps import Ending, Halt, PlanRunner, Pursuit, shows_a_page
from desktop_agent.agent.supervisor import Position
from desktop_agent.learning.asking import Asker
from desktop_agent.planner.outcomes import Outcome
from desktop_agent.screen.element import Snapshot
from desktop_agent.steps import syntax as s


class SmallPlans(PlanRunner):
    def __init__(self, pursuit: Pursuit, asker: Asker, context: int, evidence: Evidence) -> None:
        super().__init__(pursuit, asker, context)
        self._evidence = evidence
        self._planned_on: Snapshot | None = None

    def run(
        self, plan: Sequence[s.Step], screen: Snapshot | None, outcomes: list[Outcome]
    ) -> Ending | None:
        """It may end the run only once it has seen what its steps did."""
        self._planned_on = screen
        steps = list(itertools.takewhile(lambda step: not isinstance(step, Ending), plan))
        return super().run(_without_repeats(steps) or plan, screen, outcomes)

    def objection(self, ending: s.Done) -> str | None:
        is_an_answer = ending.answer and self._progress.goal.is_question
        return None if is_an_answer else self._evidence.objection()

    def proof(self) -> tuple[bool, list[str]]:
        return self._evidence.verified(), []

    def _may_go_on(self, at: Position) -> bool:
        if s.needs_screen(at.step) and not isinstance(at.step, s.Expect):
            self._screen = self._runner.workspace.look()
            if _place(self._screen) != _place(self._planned_on):
                return False
        if self._progress.premature(at.step, self._screen):
            raise Halt
        return True

    def _record(self, step: s.Step) -> None:
        self._progress.ran(step)

    def _after_plan(self, steps: Sequence[s.Step]) -> None:
        """A page may answer a lone field with a list, after a pause in the typing."""
        super()._after_plan(steps)
        fill = steps[0] if len(steps) == 1 and isinstance(steps[0], s.Fill) else None
        may_suggest = fill and (self._progress.unused or fill.role == "combobox")
        if may_suggest and shows_a_page(self._planned_on):
            self._await_effect(self._runner.workspace.look())


def _place(snapshot: Snapshot | None) -> object:
    if not snapshot:
        return None
    landmarks = [(e.role, e.url) for e in snapshot.elements if e.role == "dialog" or e.url]
    return snapshot.window.id, landmarks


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
