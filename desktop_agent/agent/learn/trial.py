"""Tries a skill on the record of a run. With the run's values it must send the run's actions."""

import contextlib
import datetime
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal

from desktop_agent.agent.learn import constants
from desktop_agent.agent.learn.constants import Constant
from desktop_agent.agent.learn.recorded_world import Differs, Outside, Recorded
from desktop_agent.agent.learn.run_record import RunRecord
from desktop_agent.agent.replay.frame import Frame
from desktop_agent.agent.replay.interpreter import Interpreter
from desktop_agent.agent.replay.supervisor import Next, Position, Supervisor
from desktop_agent.errors import BadInput, Location, Refused, TaskFailed
from desktop_agent.screen.element import Element
from desktop_agent.skills import variables
from desktop_agent.skills.program import Program
from desktop_agent.steps import printer, values
from desktop_agent.steps import syntax as s
from desktop_agent.steps.text import Text
from desktop_agent.steps.typed import typed

_FIGURES = re.compile(r"-?\d(?:[\d.,]*\d)?")


@dataclass(frozen=True)
class Findings:
    constants: list[Constant]
    untried: Sequence[s.Step]  # steps that would act, and that the run never took


def examples(linked: Program) -> dict[str, str]:
    return {name: spec.example for name, spec in linked.skill.inputs.items() if spec.example}


def passed(
    linked: Program, inputs: Mapping[str, str], run: RunRecord, outside: Outside
) -> Findings:
    """Raises TaskFailed, in words for the skill's writer."""
    world, skill = Recorded(run, outside), linked.skill
    watcher = _Watcher(world, run.day)
    try:
        given = {name: Text.of(value) for name, value in inputs.items()}
        frame = Frame(linked, variables.for_skill(skill, given, run.home))
        Interpreter(world, supervisor=watcher).run((*skill.setup, *skill.steps), frame)
    except (BadInput, Refused) as error:
        raise TaskFailed(error.message, hint=error.hint, place=error.place) from None
    world.check_finished()
    if run.answer is not None:
        _check_answer(watcher.answer(frame), run.answer, inputs)
    steps = s.walk((*skill.setup, *skill.steps, *skill.on_failure))
    acting = (
        step for step in steps if isinstance(step, s.Action | s.Use | s.ReadFile | s.Delegate)
    )
    untried = [step for step in acting if step.place not in watcher.tried]
    return Findings(constants.of(skill, watcher.acted_on), untried)


class _Watcher(Supervisor):
    def __init__(self, world: Recorded, day: datetime.date) -> None:
        self._world = world
        self._days = {name: typed(day + datetime.timedelta(n)) for name, n in values.DAYS.items()}
        self._ending: s.Done | None = None
        self.tried: set[Location | None] = set()
        self.acted_on: dict[Location | None, Element] = {}

    def before(self, at: Position) -> Next:
        at.frame.variables.values |= self._days
        if isinstance(at.step, s.Done):
            self._ending = at.step
        return Next.RUN

    def after(self, at: Position, step: s.Step) -> None:
        matched = self._world.matched
        is_a_window = isinstance(step, s.Focus) and step.target.role == "window"
        if matched or is_a_window or not isinstance(step, s.Action):
            self.tried.add(at.step.place)
        if isinstance(step, s.Action) and matched and matched.elements:
            self.acted_on[at.step.place] = matched.elements[0]

    def answer(self, frame: Frame) -> list[str] | None:
        """The values and the figures in the skill's answer."""
        if frame.answer is None or not self._ending or not self._ending.answer:
            return None
        text = self._ending.answer
        spelt_out = " ".join(part for part in text.parts if isinstance(part, str))
        return [
            *(str(frame.variables.known(v)) for v in text.variables),
            *_FIGURES.findall(spelt_out),
        ]


def _check_answer(parts: list[str] | None, answer: str, inputs: Mapping[str, str]) -> None:
    """The words around the values are the writer's own."""
    if parts is None:
        raise Differs(f"The skill gives no answer. The run's was: {printer.brief(answer)}")
    figures = {_number(each) for each in _FIGURES.findall(answer)} - {None}
    for part in parts:
        lines = [line.strip() for line in part.split("\n") if line.strip()]
        bounded = (rf"(?<![\w.]){re.escape(line)}(?!\w|\.\d)" for line in lines)
        is_in_it = lines and all(re.search(line, answer, re.IGNORECASE) for line in bounded)
        if not (is_in_it or part in inputs.values() or _number(part) in figures):
            said = f"The skill answers with {printer.brief(part)}"
            raise Differs(f"{said}, which is not in the run's answer: {printer.brief(answer)}")


def _number(text: str) -> Decimal | None:
    with contextlib.suppress(TaskFailed):
        return values.number(Text.of(text))
    return None
