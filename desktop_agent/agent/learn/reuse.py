"""Finds an existing skill's steps among a new one's."""

import re
from collections.abc import Sequence

from desktop_agent.errors import BadInput
from desktop_agent.skills.file import Skill
from desktop_agent.steps import parser, printer
from desktop_agent.steps import syntax as s
from desktop_agent.steps.text import Text, Variable


def _actions(steps: Sequence[s.Step]) -> list[s.Step]:
    return [step for step in steps if not isinstance(step, s.Expect)]


def _call(skill: Skill, steps: Sequence[s.Step]) -> s.Use | None:
    """The `use` that does just what these steps do."""
    names: list[str] = []

    def mark(variable: Variable) -> Text:
        if variable.name not in skill.inputs:
            return Text.of(variable)
        names.append(variable.name)
        return Text.of("\U000f0000")

    theirs = "\n".join(printer.lines(s.bind(step, mark) for step in _actions(skill.steps)))
    pattern = re.escape(theirs).replace("\U000f0000", r'((?:[^"\\\n]|\\.)*)')
    if not (found := re.fullmatch(pattern, "\n".join(printer.lines(steps)))):
        return None
    given = dict(zip(names, found.groups(), strict=True))
    if len(set(zip(names, found.groups(), strict=True))) > len(given):
        return None
    for name, spec in skill.inputs.items():
        # A path would be made absolute, which the steps did not do.
        if spec.type != "text" if name in given else spec.default is None:
            return None
    try:
        inputs = " ".join(f'{name}="{value}"' for name, value in given.items())
        call = parser.parse(f"use {skill.name}" + (f" with {inputs}" if inputs else ""))[0]
    except BadInput:
        return None
    assert isinstance(call, s.Use)
    return call


def folded(steps: Sequence[s.Step], known: Sequence[Skill]) -> list[s.Step]:
    """Each stretch that is another skill, the longest first, becomes a `use` of it."""
    result = list(steps)
    for skill in sorted(known, key=lambda skill: -len(skill.steps)):
        size, checks = len(_actions(skill.steps)), len(skill.steps) > len(_actions(skill.steps))
        whole = size == len(_actions(result))
        hides = any(isinstance(step, s.Done) or s.assigned(step) for step in s.walk(skill.steps))
        if skill.setup or ((size < 2 or hides) and not whole):
            continue
        for at in range(len(result) - size + 1):
            if len(result) >= at + size and (call := _call(skill, result[at : at + size])):
                covered = (checks or whole) and not _actions(result[at + size :])
                result[at : None if covered else at + size] = [call]
    return result
