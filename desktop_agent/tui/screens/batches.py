"""Past batches, and one batch's failed rows with their pictures."""

from collections.abc import Sequence
from contextlib import closing

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content

from desktop_agent.memory import batches
from desktop_agent.memory.batches import BatchRecord, Trouble
from desktop_agent.store import Store
from desktop_agent.tui import text
from desktop_agent.tui.screens.browser import Browser, matching
from desktop_agent.tui.widgets.lines import GAP, Entry
from desktop_agent.tui.widgets.listing import Row
from desktop_agent.tui.widgets.picture import Picture

_RESUME = Binding("r", "resume", "resume")
_MOST = 200


def _troubles(batch: BatchRecord) -> list[Trouble]:
    with closing(Store()) as store:
        return batches.Batches(store).troubles(batch.number)


class BatchesScreen(Browser[BatchRecord]):
    BINDINGS = [Binding("enter", "open", "failed rows"), _RESUME]  # noqa: RUF012
    EMPTY = "No skill has been run on rows yet."

    def __init__(self) -> None:
        super().__init__("Batches")

    def fetch(self, query: str) -> Sequence[BatchRecord]:
        with closing(Store()) as store:
            return [b for b in batches.Batches(store).newest(_MOST) if matching(query, b.title)]

    def row(self, item: BatchRecord) -> Row:
        mark = text.status_mark("done" if item.finished else "failed")
        done = f"{item.counts['done']} of {sum(item.counts.values())}"
        return mark + Content(text.one_line(item.title)), done

    def detail(self, item: BatchRecord) -> tuple[str, list[Entry]]:
        rows = (f"{row.name}: {row.error or row.status}" for row in _troubles(item)[:_MOST])
        return f"Batch {item.number}", [
            Entry(text.said(item.tally, "bold")),
            Entry(text.said(item.rows, text.MUTED)),
            GAP,
            *(Entry(text.said(row, text.BAD)) for row in rows),
        ]

    def action_open(self) -> None:
        if batch := self.chosen:
            self.app.push_screen(FailedRows(batch))

    def action_resume(self) -> None:
        if batch := self.chosen:
            self.app.controls.resume(batch)


class FailedRows(Browser[Trouble]):
    BINDINGS = [_RESUME]  # noqa: RUF012
    EMPTY = "No row has failed."

    def __init__(self, batch: BatchRecord) -> None:
        super().__init__(batch.title)
        self._batch = batch

    def above_detail(self) -> ComposeResult:
        self._picture = Picture(self.app.terminal)
        yield self._picture

    def fetch(self, query: str) -> Sequence[Trouble]:
        return [row for row in _troubles(self._batch) if matching(query, f"{row.name} {row.error}")]

    def row(self, item: Trouble) -> Row:
        return Content(text.one_line(item.name.rpartition("/")[2])), item.status

    def detail(self, item: Trouble) -> tuple[str, list[Entry]]:
        if item.picture:
            self._picture.show(item.picture)
        else:
            self._picture.say("No picture was kept of this row.")
        entries = [Entry(text.code(item.step))] if item.step else []
        entries.append(Entry(text.said(item.error or "It was cut off.", text.BAD)))
        if item.acted:
            advice = (
                "It may have had its effect, so a resume leaves it out. Check, then use --retry."
            )
            entries.append(Entry(text.said(advice, text.MUTED)))
        return item.name, entries

    def action_resume(self) -> None:
        self.app.controls.resume(self._batch)
