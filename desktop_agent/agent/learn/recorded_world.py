"""A world that is only the record of a run. A skill can be played in it, and touches nothing."""

import contextlib
import dataclasses
import fnmatch
import glob
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager

from desktop_agent import paths
from desktop_agent.agent.learn import detours, same_action
from desktop_agent.agent.learn.run_record import RunRecord
from desktop_agent.agent.replay import data
from desktop_agent.agent.replay.world import Found, LoopTurns
from desktop_agent.errors import TaskFailed
from desktop_agent.runner import finder, reading, trace
from desktop_agent.runner.past_screen import NotRecorded, PastScreen
from desktop_agent.runner.trace import Moment
from desktop_agent.runner.verbs import cell_ranges
from desktop_agent.screen import match, rows
from desktop_agent.screen.element import Box, Element, Snapshot, Window
from desktop_agent.screen.naming import Namer
from desktop_agent.steps import printer, ranges
from desktop_agent.steps import syntax as s
from desktop_agent.steps.text import Text
from desktop_agent.steps.typed import Cells, meaning_of, row_of

_MOST_STEPS = 100_000  # a written skill is untrusted, and its loops may nest


class Differs(TaskFailed):
    """The skill is sound so far, and does something else than the run did."""


@dataclasses.dataclass(frozen=True)
class Outside:
    """What a record can't answer."""

    check: Callable[[], None] = lambda: None  # raises if the user has stopped the run
    infer: Callable[[s.Infer], str] | None = None
    on_disk: Callable[[s.File], bool | None] | None = None  # while it is as the run left it


class Recorded:
    def __init__(self, run: RunRecord, outside: Outside) -> None:
        self.home, self._trace, self._outside = run.home, run.trace, outside
        self._moments, self._shortcuts = run.trace.moments, detours.shortcuts(run.trace.moments)
        self._at, self._steps = 0, 0
        self._this_row: Callable[[Snapshot], Element | None] = lambda _: None
        self.matched: Moment | None = None  # by the last action, unless that was so already

    @property
    def _now(self) -> Moment:
        return self._moments[self._at]

    def check(self) -> None:
        self._outside.check()
        self._steps += 1
        if self._steps > _MOST_STEPS:
            raise TaskFailed(f"The skill takes more than {_MOST_STEPS:,} steps.")

    def check_finished(self) -> None:
        furthest = self._moments[self._shortcuts[self._at][-1]]
        if furthest.step:
            raise Differs(f"The skill ends, where the run went on with: {_told(furthest)}")

    def act(self, step: s.Step, written: s.Step, *, by_model: bool) -> None:
        for at in self._shortcuts[self._at]:
            if same_action.is_the_same(step, self._moments[at], self._find, self.home):
                self._at, self.matched = at + 1, self._moments[at]
                return
        self.matched = None
        if same_action.is_so_already(step, self._now, self._find):
            return
        screen = self._now.screen
        aimed_at = (target for target in trace.aims(step) if screen and target.role != "window")
        own = _told(Moment(step, screen, tuple(map(self._one, aimed_at))))
        theirs = f"the run did: {_told(self._now)}" if self._now.step else "the run had ended."
        where = f"The window was {printer.brief(screen.window.title)}." if screen else ""
        raise Differs(f"The skill does: {own}\nAt this point {theirs}", hint=where)

    def read(self, step: s.ScreenReading | s.Infer | s.Ask) -> Text:
        is_relative = any(target.this for target in s.targets(step))
        if not is_relative and (known := self._reading(step)) is not None:
            return known
        match step:
            case s.Read(target):
                return reading.value_of(self._one(target), step, self.taken_from)
            case s.ReadAddress() if self._now.screen and self._now.screen.address:
                return Text.of(self._now.screen.address)
            case s.ReadCells(cells):
                area = ranges.parse(str(cells))
                return cell_ranges.as_value(self._cells(area.rows, area.columns), area.columns)
            case s.Infer() if self._outside.infer:
                return Text.of(self._outside.infer(step))
        raise NotRecorded

    def read_file(self, step: s.ReadFile, *, by_model: bool) -> tuple[Text, bool]:
        if (path := paths.expand(str(step.path), self.home)) not in self._trace.files:
            raise TaskFailed(f"The run did not read {path}, so this can't be tried.")
        return self._trace.files[path], False

    @contextlib.contextmanager
    def looping(self, step: s.For, *, by_model: bool) -> Iterator[LoopTurns]:
        known = self._reading(step)
        items = meaning_of(known) if known else None
        if not isinstance(step.source, s.Target):
            yield LoopTurns(items if isinstance(items, tuple) else self._items(step.source))
            return
        table, outer = step.source, self._this_row
        items = items if isinstance(items, tuple) else self._rows(self._one(table))
        first = rows.KnownRows([_cells_of(row) for row in items])

        def turn_to(index: int) -> None:
            def this_row(screen: Snapshot) -> Element | None:
                found = match.find(table, screen, outer(screen))
                live = rows.rows_of(found[0])[1] if len(found) == 1 else []
                place = first.pick(index, [values for _, values in live]) if live else None
                return None if place is None else live[place][0]

            self._this_row = this_row

        try:
            yield LoopTurns(items, turn_to)
        finally:
            self._this_row = outer

    def expect(self, step: s.Expect) -> Found:
        if str(self._reading(step)) == "true" and not s.assigned(step):
            return {}
        screen = self._past(lambda file: self._is_on_disk(file) is not False)
        if not screen.holds(step.condition):
            message = (
                f"After the run's steps, this did not hold: {printer.condition(step.condition)}"
            )
            raise TaskFailed(message, hint=screen.seen or self._nearest(step))
        return screen.found

    def test(self, step: s.If | s.While) -> Found | None:
        def on_disk(file: s.File) -> bool:
            if (verdict := self._is_on_disk(file)) is None:
                raise NotRecorded
            return verdict

        screen = self._past(on_disk)
        try:
            return screen.found if screen.holds(step.condition) else None
        except NotRecorded:
            if (known := self._reading(step)) is None or s.assigned(step):
                raise
            return {} if str(known) == "true" else None

    def holds(self, condition: s.Condition) -> bool:
        """Only evidence is gathered by this, and a trial needs none."""
        return True

    def working_on(self, step: s.Set | s.Find) -> AbstractContextManager[None]:
        return contextlib.nullcontext()

    def calling(self, step: s.Use) -> AbstractContextManager[None]:
        return contextlib.nullcontext()

    def taken_from(self, source: str, pieces: Iterable[str]) -> None:
        """The record holds no secret."""

    def _reading(self, step: s.Step) -> Text | None:
        """What the run got for the same question: at this point, if it is about the screen."""
        moments = [self._moments[at] for at in self._shortcuts[self._at]]
        if not s.needs_screen(step) and isinstance(step, s.For | s.Infer | s.Ask):
            moments += self._moments
        asked = trace.question(step)
        return next((each.readings[asked] for each in moments if asked in each.readings), None)

    def _is_on_disk(self, file: s.File) -> bool | None:
        """None where that can't be known."""
        if self._outside.on_disk and not self._moments[self._shortcuts[self._at][-1]].step:
            return self._outside.on_disk(file)
        path = paths.expand(str(file.path), self.home)
        if (
            file.exists
            and not file.contains
            and not self._at
            and path.parent in self._trace.folders
        ):
            return path in self._trace.folders[path.parent]
        return None

    def _past(self, on_disk: Callable[[s.File], bool]) -> PastScreen:
        now = self._now
        titles = now.titles or [root.name for root in (now.screen.roots if now.screen else ())]
        windows = Snapshot(Window(0, "", "", Box()), [Element("window", title) for title in titles])
        return PastScreen(now.screen, windows, self._this_row, on_disk)

    def _find(self, target: s.Target, moment: Moment) -> list[Element]:
        screen = moment.screen
        return match.find(target, screen, self._this_row(screen)) if screen else []

    def _one(self, target: s.Target) -> Element:
        if not self._now.screen:
            raise NotRecorded
        if len(found := self._find(target, self._now)) != 1:
            raise finder.mismatch(target, self._now.screen, found)
        return found[0]

    def _nearest(self, step: s.Step) -> str:
        target, screen = next(s.targets(step), None), self._now.screen
        near = Namer(screen).nearest(target) if target and screen else []
        return "\n  ".join(["The nearest are:", *near]) if near else ""

    def _items(self, source: s.Source) -> Sequence[Text]:
        if isinstance(source, s.Items):
            return data.listed(source)
        if not isinstance(source, s.Files):
            raise TaskFailed("The run did not read these rows, so this can't be tried.")
        pattern = paths.expand("*".join(map(glob.escape, match.pieces(source.pattern))), self.home)
        known = self._trace.folders
        folder, name = (pattern, "*") if pattern in known else (pattern.parent, pattern.name)
        if folder not in known:
            raise TaskFailed(f"The run did not look into {folder}, so this can't be tried.")
        shown = (path for path in known[folder] if not path.name.startswith("."))
        fitting = (path for path in shown if fnmatch.fnmatch(path.name.lower(), name.lower()))
        return [Text.of(str(path)) for path in fitting]

    def _rows(self, table: Element) -> tuple[Text, ...]:
        if not table.within("sheet"):
            headers, found = rows.rows_of(table)
            return tuple(row_of(headers, values) for _, values in found)
        used = [place for place, value in self._sheet().items() if value]
        height, width = (max((place[n] for place in used), default=0) + 1 for n in (0, 1))
        headers, *lines = self._cells(range(height), range(width))
        return tuple(row_of(headers, line) for line in lines)

    def _cells(self, lines: range, columns: range) -> list[list[str]]:
        """A cell that was out of view is taken to be empty."""
        if not (sheet := self._sheet()) or len(lines) * len(columns) > _MOST_STEPS:
            raise NotRecorded
        return [[sheet.get((line, column), "") for column in columns] for line in lines]

    def _sheet(self) -> dict[tuple[int, int], str]:
        elements = self._now.screen.elements if self._now.screen else []
        cells = (e for e in elements if e.role == "cell" and e.within("sheet"))
        return {place: e.value or "" for e in cells if (place := ranges.cell_position(e.name))}


def _cells_of(row: Text) -> rows.Values:
    cells = meaning_of(row)
    assert isinstance(cells, Cells)
    return tuple(map(str, cells.values))


def _told(moment: Moment) -> str:
    """With the row that it acts in, where the step does not say."""
    assert moment.step
    around = (outer for element in moment.elements for outer in element.ancestors())
    row = next((outer for outer in around if outer.role == "row"), None)
    cells = " | ".join(cell.value or "" for cell in row.children) if row else ""
    return printer.line(moment.step) + (f"  (in the row {printer.brief(cells)})" if cells else "")
