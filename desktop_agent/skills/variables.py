"""The variables of one running skill."""

import datetime
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path, PurePath

from desktop_agent import paths
from desktop_agent.errors import BadInput, TaskFailed, suggest
from desktop_agent.events import Output
from desktop_agent.skills.file import Input, Skill
from desktop_agent.steps.text import Text, Variable

PATH_PARTS = ("name", "stem", "suffix", "parent")
DAYS = {"date:yesterday": -1, "date:today": 0, "date:tomorrow": 1}
MAX_CHARACTERS = 5_000_000

Lookup = Callable[[Variable], Text]


def limited(lookup: Lookup) -> Lookup:
    """The same lookup, until it has given out too much: values made of values can double."""
    given = 0

    def counting(variable: Variable) -> Text:
        nonlocal given
        value = lookup(variable)
        given += len(str(value)) + 20 * len(value.parts)  # a part costs more than its characters
        if given > MAX_CHARACTERS:
            raise BadInput(
                f"with ${{{variable.name}}}, the values come to over {MAX_CHARACTERS:,} characters"
            )
        return value

    return counting


class Variables:
    def __init__(self, values: Mapping[str, Text] | None = None) -> None:
        self.values = dict(values or {})

    def set(self, name: str, output: Output) -> None:
        self.values[name] = Text.of(output if isinstance(output, str) else "\n".join(output))

    def known(self, variable: Variable) -> Text:
        """The value; a secret, or a variable that has no value yet, stands for itself."""
        name = variable.name
        owner, _, part = name.rpartition(".")
        if name in self.values:
            return self.values[name]
        if name in DAYS:
            return Text.of(str(datetime.date.today() + datetime.timedelta(DAYS[name])))
        if part in PATH_PARTS and owner in self.values and not self.values[owner].variables:
            return Text.of(str(getattr(PurePath(str(self.values[owner])), part)))
        return Text.of(variable)

    def required(self, variable: Variable) -> Text:
        value = self.known(variable)
        if any(not each.secret for each in value.variables):
            raise TaskFailed(
                f"${{{variable.name}}} has no value: the step that sets it did not run."
            )
        return value


def for_skill(skill: Skill, given: Mapping[str, Text], home: Path) -> Variables:
    """Checks the inputs, and adds the defaults."""
    check_names(skill, given)
    variables = Variables()
    lookup = limited(variables.known)
    for name, spec in skill.inputs.items():
        value = given[name] if name in given else _default(spec, lookup)
        if value is None:
            about = f" ({spec.description})" if spec.description else ""
            raise BadInput(
                f"{skill.name} needs the input {name}{about}.", hint=f"Add: {name}=VALUE"
            )
        if value.parts and not value.variables and spec.type == "path":
            value = Text.of(str(paths.expand(str(value), home)))
        elif value.parts and not value.variables and spec.type == "secret":
            value = Text.of(Variable(f"secret:{value}"))
        variables.values[name] = value
    return variables


def check_defaults(skill: Skill) -> None:
    """What can be known of them before any input is given."""
    variables = Variables()
    lookup = limited(variables.known)
    for name, spec in skill.inputs.items():
        if default := _default(spec, lookup):
            variables.values[name] = default


def _default(spec: Input, lookup: Lookup) -> Text | None:
    try:
        return spec.default and spec.default.bind(lookup)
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
