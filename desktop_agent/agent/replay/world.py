"""All that the interpreter needs from outside: the desktop, the disk, the model and the user."""

import contextlib
import itertools
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import NamedTuple, Protocol

from desktop_agent import paths
from desktop_agent.agent.replay import data, inferring
from desktop_agent.errors import AgentError
from desktop_agent.planner.short_question import Asker
from desktop_agent.runner import file_steps
from desktop_agent.runner.runner import Runner
from desktop_agent.safety.intent import Intent
from desktop_agent.skills import track_record
from desktop_agent.steps import syntax as s
from desktop_agent.steps.text import Text
from desktop_agent.steps.typed import row_of, typed

Found = dict[str, Text]  # the blanks that a condition's `find` has filled
_MOST_CONTROLS = 3000
_MOST_NEIGHBOURS = 500  # files of one folder that a trace keeps the names of


class LoopTurns(NamedTuple):
    items: Sequence[Text]
    turn_to: Callable[[int], None] = lambda _: None  # says which of them `this row` is


class World(Protocol):
    """Steps come with their values put in."""

    home: Path

    def check(self) -> None:
        """Raises if the run has been stopped."""

    def act(self, step: s.Step, written: s.Step, *, by_model: bool) -> None: ...

    def read(self, step: s.ScreenReading | s.Infer | s.Ask) -> Text: ...

    def read_file(self, step: s.ReadFile, *, by_model: bool) -> tuple[Text, bool]:
        """Its words, and whether it is a scan."""

    def looping(self, step: s.For, *, by_model: bool) -> AbstractContextManager[LoopTurns]: ...

    def expect(self, step: s.Expect) -> Found: ...

    def test(self, step: s.If | s.While) -> Found | None:
        """None if the condition does not hold."""

    def holds(self, condition: s.Condition) -> bool:
        """At once, and as no step of the run."""

    def working_on(self, step: s.Set | s.Find) -> AbstractContextManager[None]: ...

    def calling(self, step: s.Use) -> AbstractContextManager[None]: ...

    def taken_from(self, source: str, pieces: Iterable[str]) -> None:
        """Pieces were cut out of a text, which may hold a secret."""


class Live:
    """The real world, through the runner and its gate."""

    def __init__(self, runner: Runner, asker: Asker) -> None:
        self._runner, self._asker = runner, asker
        self.home = runner.desktop.home
        self.controls: set[int] = set()  # that the steps have seen

    def check(self) -> None:
        self._runner.cancel.check()

    def act(self, step: s.Step, written: s.Step, *, by_model: bool) -> None:
        runner = self._runner
        if isinstance(step, s.FileAction):
            if isinstance(step, s.MoveFile | s.CopyFile | s.TrashFile):
                self._note_neighbours(step)
            file_steps.change(runner, step, by_model=by_model)
            return
        runner.perform(step, written, by_model=by_model)
        if len(self.controls) < _MOST_CONTROLS:
            self.controls |= track_record.controls_in(runner.acted_on)

    def read(self, step: s.ScreenReading | s.Infer | s.Ask) -> Text:
        runner = self._runner
        if isinstance(step, s.ScreenReading):
            return self._noted(step, runner.read(step))
        with runner.recorded(step):
            if isinstance(step, s.Infer):
                return self._noted(step, Text.of(inferring.answer(self._asker, step)))
            reply = runner.gate.prompt(lambda user: user.ask(str(step.question), step.secret))
        return runner.secrets.hold(reply) if step.secret else self._noted(step, Text.of(reply))

    def read_file(self, step: s.ReadFile, *, by_model: bool) -> tuple[Text, bool]:
        document = data.read_file(self._runner, step, by_model=by_model)
        words = Text.of(document.text)
        if trace := self._runner.trace:
            trace.files.setdefault(paths.expand(str(step.path), self.home), words)
            self._note_neighbours(step)
        return words, bool(document.scanned_pages)

    @contextlib.contextmanager
    def looping(self, step: s.For, *, by_model: bool) -> Iterator[LoopTurns]:
        if not isinstance(step.source, s.Target):
            items = data.items(self._runner, step, by_model=by_model)
            if self._runner.trace and not isinstance(step.source, s.Items):
                self._noted(step, typed(tuple(items)))
            yield LoopTurns(items)
            return
        with self._runner.looping(step, step.source) as table:
            rows = tuple(row_of(table.headers, values) for values in table.values)
            self._noted(step, typed(rows))
            yield LoopTurns(rows, table.turn_to)

    def expect(self, step: s.Expect) -> Found:
        self._runner.expect(step)
        self._noted(step, typed(True))
        return self._runner.conditions.found

    def test(self, step: s.If | s.While) -> Found | None:
        holds = self._runner.test(step)
        self._noted(step, typed(holds))
        return self._runner.conditions.found if holds else None

    def holds(self, condition: s.Condition) -> bool:
        return self._runner.conditions.holds(condition)

    def working_on(self, step: s.Set | s.Find) -> AbstractContextManager[None]:
        return self._runner.recorded(step)

    def calling(self, step: s.Use) -> AbstractContextManager[None]:
        trace = self._runner.trace
        return trace.calling(step) if trace else contextlib.nullcontext()

    def taken_from(self, source: str, pieces: Iterable[str]) -> None:
        self._runner.secrets.taken_from(source, pieces)

    def _noted(self, step: s.Step, value: Text) -> Text:
        if self._runner.trace:
            self._runner.trace.read(step, value)
        return value

    def _note_neighbours(self, step: s.ReadFile | s.MoveFile | s.CopyFile | s.TrashFile) -> None:
        """A skill may loop over the folder from which the run took single files."""
        if not (trace := self._runner.trace):
            return
        with contextlib.suppress(AgentError, OSError, ValueError):
            folder = paths.expand(str(step.path), self.home).parent
            if folder not in trace.folders:
                inside = itertools.islice(folder.iterdir(), _MOST_NEIGHBOURS)
                found = sorted(path for path in inside if path.is_file())
                self._runner.gate.check_reading(Intent(step, files=(folder, *found)))
                trace.folders[folder] = found
