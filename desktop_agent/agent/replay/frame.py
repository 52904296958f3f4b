"""One skill while it runs, and its steps as far as they can be known before that."""

import dataclasses
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from desktop_agent.events import Output
from desktop_agent.skills import variables
from desktop_agent.skills.file import Skill
from desktop_agent.skills.program import Program
from desktop_agent.skills.variables import Variables
from desktop_agent.steps import syntax as s
from desktop_agent.steps.text import Text
from desktop_agent.steps.typed import meaning_of


@dataclasses.dataclass
class Frame:
    program: Program
    variables: Variables
    outputs: dict[str, Output] = dataclasses.field(default_factory=dict)
    answer: str | None = None

    @classmethod
    def empty(cls) -> "Frame":
        """For steps that belong to no skill."""
        return cls(Program(Skill(Path(), b"")), Variables())

    def keep(self, name: str, value: Text) -> None:
        """Sets a variable, which is also an output."""
        self.variables.values[name] = value
        meaning = meaning_of(value)
        self.outputs[name] = list(map(str, meaning)) if isinstance(meaning, tuple) else str(value)

    def callee(self, step: s.Use, home: Path, *, checked: bool = True) -> "Frame":
        program, given = self.program.used[step.skill], dict(step.inputs)
        return Frame(program, variables.for_skill(program.skill, given, home, checked=checked))


def expand(steps: Sequence[s.Step], frame: Frame, home: Path) -> tuple[s.Step, ...]:
    """The steps with every value that is known beforehand put in, and each `use` written out."""
    budget = variables.Budget()

    def each(steps: Sequence[s.Step], frame: Frame, *, certain: bool) -> Iterator[s.Step]:
        """A step that is not `certain` to run may stand behind a test of the values it is given."""
        for written in steps:
            if isinstance(written, s.While):
                _forget(s.walk((written,)), frame)
            elif isinstance(written, s.If | s.Expect):
                _forget([written], frame)
            step = s.bind(written, budget.counting(frame.variables.known))
            _forget(s.walk((step,)) if isinstance(step, s.For) else [step], frame)
            if isinstance(step, s.Use):
                callee = frame.callee(step, home, checked=certain)
                skill = callee.program.skill
                yield from each((*skill.setup, *skill.steps), callee, certain=certain)
                continue
            if isinstance(step, s.Block):
                step = dataclasses.replace(step, body=tuple(each(step.body, frame, certain=False)))
            if isinstance(step, s.If):
                otherwise = tuple(each(step.otherwise, frame, certain=False))
                step = dataclasses.replace(step, otherwise=otherwise)
            yield step

    return tuple(each(steps, frame, certain=True))


def _forget(steps: Iterable[s.Step], frame: Frame) -> None:
    """What these set has no known value from here on. In a loop, that holds from its start."""
    for step in steps:
        prefix = f"{step.name}." if isinstance(step, s.Use) and step.name else None
        outputs = [name for name in frame.variables.values if prefix and name.startswith(prefix)]
        for name in (*s.assigned(step), *outputs):
            frame.variables.values.pop(name, None)
