"""A skill together with every skill that it uses, read once and checked as a whole."""

from __future__ import annotations

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from desktop_agent.errors import BadInput, Problems
from desktop_agent.skills import file, library, naming, variables
from desktop_agent.skills.file import Skill
from desktop_agent.steps import syntax as s
from desktop_agent.store import Store

MAX_USE_DEPTH = 10
MAX_STEPS = 10_000  # with each `use` counted as all the steps behind it


@dataclass(frozen=True, eq=False)
class Program:
    skill: Skill
    used: dict[str, Program] = field(default_factory=dict)
    size: int = 0

    def walk(self) -> Iterator[s.Step]:
        """Its own steps, and those of the skills that it uses."""
        yield from s.walk((*self.skill.setup, *self.skill.steps, *self.skill.on_failure))
        for program in self.used.values():
            yield from program.walk()

    @property
    def outputs(self) -> list[str]:
        names = (name for step in s.walk(self.skill.steps) for name in s.outputs(step))
        return list(dict.fromkeys(names))

    @property
    def needs_screen(self) -> bool:
        return any(map(s.needs_screen, self.walk()))

    @property
    def warnings(self) -> list[BadInput]:
        inherited = (warning for program in self.used.values() for warning in program.warnings)
        return list(dict.fromkeys((*self.skill.warnings, *inherited)))

    @property
    def digest(self) -> str:
        parts = [self.skill.source, *(program.digest.encode() for program in self.used.values())]
        return hashlib.sha256(b"\0".join(parts)).hexdigest()

    def trusted(self, store: Store) -> bool:
        query = "SELECT 1 FROM trust WHERE path = ? AND digest = ?"
        return bool(store.query(query, str(self.skill.path), self.digest))

    def set_trust(self, store: Store, trusted: bool) -> None:
        store.query("DELETE FROM trust WHERE path = ?", str(self.skill.path))
        if trusted:
            store.query("INSERT INTO trust VALUES (?, ?)", str(self.skill.path), self.digest)


def load(name: str) -> Program:
    return link(file.read(library.locate(name)))


def link(skill: Skill) -> Program:
    """Raises Problems, with every mistake in the skill and in those that it uses."""
    linker = _Linker()
    program = linker.link(skill, ())
    if linker.errors:
        raise Problems(linker.errors)
    return program


class _Linker:
    def __init__(self) -> None:
        self.errors: list[BadInput] = []
        self._linked: dict[Path, Program] = {}

    def link(self, skill: Skill, callers: tuple[Path, ...]) -> Program:
        self.errors += skill.errors
        used: dict[str, Program] = {}
        size = 0
        for step in s.walk((*skill.setup, *skill.steps, *skill.on_failure)):
            size += 1
            if isinstance(step, s.Use):
                try:
                    used[step.skill] = self._use(step, (*callers, skill.path))
                    size += used[step.skill].size
                    _check_inputs(step, used[step.skill].skill)
                except BadInput as error:
                    error.place = step.place
                    self.errors.append(error)
        if size > MAX_STEPS and not self.errors:
            self.errors.append(
                BadInput(f"{skill.name} has more than {MAX_STEPS} steps, counting those it uses.")
            )
        self._linked[skill.path] = program = Program(skill, used, size)
        self.errors += naming.mistakes(skill, {name: p.outputs for name, p in used.items()})
        try:
            variables.check_defaults(skill)
        except BadInput as error:
            self.errors.append(error)
        return program

    def _use(self, step: s.Use, callers: tuple[Path, ...]) -> Program:
        path = library.locate(step.skill, callers[-1].parent)
        if path in callers:
            circle = " → ".join(p.stem for p in (*callers[callers.index(path) :], path))
            raise BadInput(f"skills use each other in a circle: {circle}")
        if len(callers) > MAX_USE_DEPTH:
            raise BadInput(f"`use` nests at most {MAX_USE_DEPTH} deep")
        return self._linked.get(path) or self.link(file.read(path), callers)


def _check_inputs(step: s.Use, skill: Skill) -> None:
    if skill.errors:
        return
    given = dict(step.inputs)
    variables.check_names(skill, given)
    if missing := [
        n for n, spec in skill.inputs.items() if spec.default is None and n not in given
    ]:
        raise BadInput(
            f"{skill.name} needs the input {missing[0]}", hint=f'Add: with {missing[0]}="…"'
        )
