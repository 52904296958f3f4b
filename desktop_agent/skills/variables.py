"""The variables of one running skill."""

import dataclasses
import datetime
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path, PurePath
from typing import TypeVar

from desktop_agent import paths
from desktop_agent.errors import BadInput, TaskFailed, suggest
from desktop_agent.skills.file import Input, Skill
from desktop_agent.steps import patterns, values
from desktop_agent.steps import syntax as s
from desktop_agent.steps.text import Text, Variable
from desktop_agent.steps.typed import Cells, meaning_of, typed

PATH_PARTS = ("name", "stem", "suffix", "parent")
MAX_CHARACTERS = 5_000_000

Lookup = Callable[[Variable], Text]
AnyStep = TypeVar("AnyStep", bound=s.Step)


class Budget:
    """Ends lookups that have given out too much: values made of values can double."""

    def __init__(self) -> None:
        self._given = 0

    def counting(self, lookup: Lookup) -> Lookup:
        def counted(variable: Variable) -> Text:
            value = lookup(variable)
            self._given += len(str(value)) + 20 * len(
                value.parts
            )  # a part costs more than its text
            if self._given > MAX_CHARACTERS:
                most = f"{MAX_CHARACTERS:,} characters"
                raise BadInput(f"with ${{{variable.name}}}, the values come to over {most}")
            return value

        return counted


class Variables:
    def __init__(self, values: Mapping[str, Text] | None = None) -> None:
        self.values = dict(values or {})

    def known(self, variable: Variable) -> Text:
        """The value. A secret, or a variable that has no value or no fitting one yet, stands for
        itself."""
        try:
            return self._looked_up(variable)
        except TaskFailed:
            return Text.of(variable)

    def required(self, variable: Variable) -> Text:
        value = self._looked_up(variable)
        if any(not each.secret for each in value.variables):
            raise TaskFailed(
                f"${{{variable.name}}} has no value: the step that sets it did not run."
            )
        return value

    def _looked_up(self, variable: Variable) -> Text:
        name, spec = values.split_format(variable.name)
        value = None if variable.secret else self._value(name)
        if value is None or (spec and value.variables):
            return Text.of(variable)
        return values.formatted(value, spec)

    def _value(self, name: str) -> Text | None:
        if name in self.values:
            return self.values[name]
        if name in values.DAYS:
            return typed(datetime.date.today() + datetime.timedelta(values.DAYS[name]))
        owner, _, part = name.rpartition(".")
        if not owner or (whole := self._value(owner)) is None or whole.variables:
            return None
        if isinstance(row := meaning_of(whole), Cells):
            return row.under(part)
        return Text.of(str(getattr(PurePath(str(whole)), part))) if part in PATH_PARTS else None

    def bound(self, step: AnyStep) -> AnyStep:
        """The step with its values put in."""
        lookup = Budget().counting(self.required)
        if isinstance(step, s.Expect | s.If | s.While):
            return dataclasses.replace(step, condition=_bound_condition(step.condition, lookup))
        return s.bind(step, lookup)


def _bound_condition(condition: s.Condition, lookup: Lookup) -> s.Condition:
    """After `find … and`, the blanks are left for the test itself to put in."""
    if isinstance(condition, s.Either):
        return s.Either(tuple(_bound_condition(each, lookup) for each in condition.conditions))
    if not isinstance(condition, s.Both):
        return s.bind(condition, lookup)
    blanks: list[str] = []

    def unless_blank(variable: Variable) -> Text:
        is_blank = values.split_format(variable.name)[0] in blanks
        return Text.of(variable) if is_blank else lookup(variable)

    parts = []
    for part in condition.conditions:
        parts.append(s.bind(part, unless_blank))
        blanks += patterns.names(part.options[0]) if isinstance(part, s.Found) else []
    return s.Both(tuple(parts))


def for_skill(
    skill: Skill, given: Mapping[str, Text], home: Path, *, checked: bool = True
) -> Variables:
    """Adds the defaults, and gives each input its type. Unless `checked`, a value that does not fit
    its type is left as it is."""
    check_names(skill, given)
    variables = Variables()
    lookup = Budget().counting(variables.known)
    for name, spec in skill.inputs.items():
        value = given[name] if name in given else _default(spec, lookup)
        if value is None:
            about = f" ({spec.description})" if spec.description else ""
            raise BadInput(
                f"{skill.name} needs the input {name}{about}.", hint=f"Add: {name}=VALUE"
            )
        try:
            variables.values[name] = converted(value, spec, home)
        except BadInput:
            if checked:
                raise
            variables.values[name] = value
    return variables


def converted(value: Text, spec: Input, home: Path) -> Text:
    """An input whose default is empty may be left empty, whatever its type."""
    may_be_empty = spec.default == Text() or spec.type in ("path", "secret")
    if value.variables or (not value.parts and may_be_empty):
        return value
    try:
        match spec.type:
            case "path":
                return Text.of(str(paths.expand(str(value), home)))
            case "secret":
                return Text.of(Variable(f"secret:{value}"))
            case "number":
                return typed(values.number(value, spec.written))
            case "date":
                return typed(values.date(value, spec.written, strict=True))
            case "boolean":
                return typed(values.boolean(value))
            case "choice":
                return Text.of(values.choice(value, spec.options))
    except TaskFailed as misfit:
        raise BadInput(f"{spec.name}: {misfit.message}", hint=misfit.hint) from None
    return value


def check_defaults(skill: Skill) -> None:
    """What can be known of them before any input is given."""
    variables = Variables()
    lookup = Budget().counting(variables.known)
    for name, spec in skill.inputs.items():
        if not (default := _default(spec, lookup)):
            continue
        try:
            is_typed = spec.type not in ("path", "secret")
            variables.values[name] = converted(default, spec, Path()) if is_typed else default
        except BadInput as error:
            error.place = spec.place
            raise


def _default(spec: Input, lookup: Lookup) -> Text | None:
    try:
        return spec.default and s.bind(spec.default, lookup)
    except BadInput as error:
        error.place = spec.place
        raise


def check_names(skill: Skill, names: Iterable[str]) -> None:
    for name in names:
        if name not in skill.inputs:
            listing = f"Its inputs are: {', '.join(skill.inputs) or 'none'}"
            raise BadInput(
                f"{skill.name} has no input `{name}`", hint=suggest(name, skill.inputs) or listing
            )
