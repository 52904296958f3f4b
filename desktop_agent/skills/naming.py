"""Finds the names in a skill that stand for nothing, and the secrets that would not be entered."""

from collections.abc import Iterator, Mapping, Sequence

from desktop_agent.errors import BadInput, Location, suggest
from desktop_agent.skills.file import Skill
from desktop_agent.skills.variables import PATH_PARTS
from desktop_agent.steps import syntax as s
from desktop_agent.steps import values
from desktop_agent.steps.text import Text, Variable


def mistakes(skill: Skill, outputs: Mapping[str, Sequence[str]]) -> list[BadInput]:
    """`outputs` are those of each skill that it uses, as far as those could be read."""
    names, found = _Names(), list[BadInput]()
    for name, spec in skill.inputs.items():
        found += names.check(spec.default.variables if spec.default else [], spec.place)
        names.known.add(name)
    for goal, place in skill.goals:
        found += names.check(goal.variables, place)
    steps = (*skill.setup, *skill.steps, *skill.on_failure)
    for step in s.walk(steps):
        found += _misused_secrets(step, skill)
        if isinstance(step, s.Expect | s.If | s.While):  # its own `find` may serve the rest of it
            names.add(step, outputs)
        found += names.check(s.variables(step), step.place)
        names.add(step, outputs)
    return [*found, *_rows_of_no_loop(steps)]


class _Names:
    def __init__(self) -> None:
        self.known: set[str] = set(values.DAYS)
        self._open: set[str] = set()  # whose parts are known only once the skill runs

    def add(self, step: s.Step, outputs: Mapping[str, Sequence[str]]) -> None:
        self.known.update(s.assigned(step))
        if isinstance(step, s.For) and not isinstance(step.source, s.Files):
            self._open.add(step.name)
        elif isinstance(step, s.Set) and isinstance(step.value, Text):
            if any(variable.name in self._open for variable in step.value.variables):
                self._open.add(step.name)
        elif isinstance(step, s.Use) and step.name:
            self.known.update(f"{step.name}.{name}" for name in outputs.get(step.skill, ()))
            if step.skill not in outputs:
                self._open.add(step.name)

    def _has(self, name: str) -> bool:
        owner, _, part = name.rpartition(".")
        if name in self.known or owner in self._open:
            return True
        return part in PATH_PARTS and bool(owner) and self._has(owner)

    def check(self, needed: list[Variable], place: Location | None) -> Iterator[BadInput]:
        for variable in dict.fromkeys(each for each in needed if not each.secret):
            name, spec = values.split_format(variable.name)
            written = "${" + variable.name + "}"
            at = place and place._replace(column=place.text.find(written) + 1 or place.column)
            if not self._has(name):
                declare = "Declare it under `inputs`, or write $${ for the characters themselves."
                hint = suggest(variable.name, self.known) or suggest(name, self.known) or declare
                yield BadInput(f"unknown variable {written}", place=at, hint=hint)
            elif spec and not values.is_format(spec):
                hint = "For a number, such as .2f or 1.234,56. For a date, such as %d.%m.%Y"
                yield BadInput(f"unknown format `{spec}`", place=at, hint=hint)


def _misused_secrets(step: s.Step, skill: Skill) -> Iterator[BadInput]:
    def count(found: list[Variable]) -> int:
        specs = (skill.inputs.get(values.split_format(each.name)[0]) for each in found)
        named = sum(bool(spec and spec.type == "secret") for spec in specs)
        return named + sum(bool(each.secret) for each in found)

    entered = Text()
    if isinstance(step, s.Fill | s.Type):
        entered = step.value if isinstance(step, s.Fill) else step.text
    if not isinstance(step, s.Use) and count(s.variables(step)) > count(entered.variables):
        yield BadInput("a secret can only be entered, with `fill` or `type`", place=step.place)


def _rows_of_no_loop(steps: Sequence[s.Step]) -> Iterator[BadInput]:
    for step in steps:
        for target in (each for each in s.targets(step) if each.this):
            hint = 'It belongs in the block of: for row in table "NAME":'
            yield BadInput("`this row` is the row of no loop", place=target.place, hint=hint)
        if not (isinstance(step, s.For) and isinstance(step.source, s.Target)):
            yield from _rows_of_no_loop(
                (*getattr(step, "body", ()), *getattr(step, "otherwise", ()))
            )
