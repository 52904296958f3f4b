"""Steps that were put in the place of others during a run, until they are saved in their skills."""

from collections.abc import Sequence

from desktop_agent.errors import BadInput, Location
from desktop_agent.events import Notice, Repaired
from desktop_agent.runner.runner import Runner
from desktop_agent.skills import file, library, program, writing
from desktop_agent.skills.file import Skill
from desktop_agent.steps import syntax as s
from desktop_agent.store import Store


class Changes:
    def __init__(self, runner: Runner) -> None:
        self._runner = runner
        self._changes: dict[Location | None, tuple[Skill, s.Step, Sequence[s.Step]]] = {}

    def __bool__(self) -> bool:
        return bool(self._changes)

    def add(self, skill: Skill, old: s.Step, new: Sequence[s.Step]) -> None:
        self._changes[old.place] = skill, old, new

    def instead_of(self, written: s.Step) -> Sequence[s.Step] | None:
        """A step is changed once, for all the rows of a batch and all the turns of a loop."""
        change = self._changes.get(written.place)
        return change[2] if change else None

    def applied(self, skill: Skill, old: s.Step, new: Sequence[s.Step]) -> Skill:
        """The skill as it would be with one more change."""
        earlier = [change for change in self._of(skill) if change[0] is not old]
        return file.parse(writing.with_steps(skill.source, [*earlier, (old, new)]), skill.path)

    def _of(self, skill: Skill) -> list[tuple[s.Step, Sequence[s.Step]]]:
        return [(old, new) for own, old, new in self._changes.values() if own.path == skill.path]

    def save(self, store: Store, top: Skill) -> None:
        """`top` is the skill that was run; the others are those that it uses."""
        for skill in {skill.path: skill for skill, _, _ in self._changes.values()}.values():
            source = writing.with_steps(skill.source, self._of(skill))
            diff = writing.diff(skill.source, source, skill.path.name)
            try:
                version = self._write(store, skill, source, used=skill.path != top.path)
            except (BadInput, OSError) as error:
                version = None
                self._runner.emit(Notice(f"The repair could not be saved: {error}"))
            self._runner.emit(Repaired(skill.name, diff, version))

    def _write(self, store: Store, skill: Skill, source: bytes, *, used: bool) -> int:
        if skill.path.read_bytes() != skill.source:
            raise BadInput(f"{skill.path} was changed during the run.")
        if self._runner.secrets.redact(source.decode()) != source.decode():
            raise BadInput("It would put a password into the file.")
        program.link(file.parse(source, skill.path))
        versions, name = library.Versions(store), library.name_of(skill.path)
        if versions.path(name).resolve() != skill.path:  # a bundled skill is copied
            if used or versions.path(name).exists():
                raise BadInput(f"A copy of the bundled {name} would not be the one that runs here.")
            versions.save(name, skill.source, "as bundled")
        versions.save(name, source, "repaired")
        return len(versions.history(name))
