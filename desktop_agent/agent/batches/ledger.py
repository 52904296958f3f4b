"""Keeps what became of each row of a batch, so that none runs twice however many processes try.

A run first joins the batch, in one transaction that gives every row a record. It then claims one
row at a time, in a transaction each. Before the row's first input it marks the row as having acted,
in a write that survives a power cut. A claim lapses when its run dies; the mark stays until the
user lifts it with `--retry`.
"""

import contextlib
import json
import shlex
import time
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from sqlite3 import Row as Stored

from desktop_agent.agent.batches import earlier_rows, file_marks, live_runs
from desktop_agent.agent.batches.history import BatchHistory, Past
from desktop_agent.agent.batches.options import Each
from desktop_agent.agent.batches.row_matching import has_run, rekeyed
from desktop_agent.errors import BadInput, TaskFailed
from desktop_agent.events import Output, RowStatus
from desktop_agent.skills.program import Program
from desktop_agent.skills.rows import Row, Table
from desktop_agent.steps import syntax as s
from desktop_agent.steps.typed import simplified
from desktop_agent.store import Store


@dataclass
class LedgerEntry:
    row: Row
    cells: str  # JSON: their hashes
    status: RowStatus = "pending"
    acted: bool = False  # input was sent, so the row may have had its effect
    outputs: dict[str, Output] = field(default_factory=dict)
    error: str | None = None
    id: int | None = None
    run: str | None = None  # that claimed it last
    busy: bool = False  # another run is at work on it
    listed_as: str | None = None  # its file's stamp when that was seen to have settled
    inode: int | None = None  # its file's, when it was claimed
    # The record and the run whose attempt the user has checked, and wants repeated.
    retry_of: tuple[int | None, str | None] | None = None

    @property
    def held(self) -> bool:
        """Not finished, and not safe to run again unless the user says so."""
        return self.acted and self.status != "done" and self.retry_of != (self.id, self.run)

    @property
    def due(self) -> bool:
        return self.status != "done" and not self.held

    def load(self, record: Stored) -> None:
        self.id, self.status, self.error = record["id"], record["status"], record["error"]
        self.acted, self.outputs = bool(record["acted"]), json.loads(record["outputs"])
        self.run = record["run"]
        self.busy = _is_busy(record)


def _is_busy(record: Stored) -> bool:
    return bool(record["claimed"]) and live_runs.is_at_work(record["run"])


class Ledger:
    def __init__(self, store: Store, linked: Program, table: Table, each: Each) -> None:
        """Reads how things stand, which may have changed by the time of `joined`."""
        self._store, self._program, self._table, self._each = store, linked, table, each
        self._given_key = self.key = table.headers[0] if table.of_files else each.key
        self._check_key()
        self._whole = self._history = BatchHistory(store, linked, table, self.key)
        self._chosen = each.batch
        if table.of_files and each.only_new:
            earlier_rows.close_cut_off_files(store)
        elsewhere = self._run_elsewhere()
        # The rows that other batches have run, which are no part of this one.
        self.earlier = {index: LedgerEntry(table.rows[index], "") for index in elsewhere}
        for index, record in elsewhere.items():
            self.earlier[index].load(record)
        if elsewhere:
            rest = [row for index, row in enumerate(table.rows) if index not in elsewhere]
            self._history = BatchHistory(store, linked, replace(table, rows=rest), self.key)
        hashes = map(json.dumps, self._history.pairing.hashes)
        self.entries = [
            LedgerEntry(*both) for both in zip(self._history.table.rows, hashes, strict=True)
        ]
        for entry in self.entries if table.of_files and each.settle else ():
            entry.listed_as = file_marks.stamp(entry.row.cells[0])
        self._moves_files = any(
            isinstance(step, s.MoveFile | s.TrashFile) for step in linked.walk()
        )
        self.number, self._run = 0, ""
        self.resumed: Past | None = None
        self._look_back()
        self._release()

    def name(self, entry: LedgerEntry) -> str:
        """Its key, or else its line."""
        return (
            entry.row.cells[self._table.column(self.key)].strip()
            if self.key
            else str(entry.row.line)
        )

    def _check_key(self) -> None:
        if not self.key:
            return
        column = self._table.column(self.key)
        lines: dict[str, int] = {}
        for row in self._table.rows:
            value = row.cells[column].strip()
            if not value or lines.setdefault(value, row.line) != row.line:
                problem = f'"{value}" is on line {lines[value]} too' if value else "is blank"
                raise BadInput(f"{self._table.path.name}:{row.line}: the key {problem}")

    def _run_elsewhere(self) -> dict[int, Stored]:
        past = self._whole.to_resume(self._chosen) if self._each.resume else None
        found = earlier_rows.run_elsewhere(self._whole, only_new=self._each.only_new, resumed=past)
        if past and found:  # without those rows, another batch might seem the likelier one
            self._chosen = past.id
        return found

    def _look_back(self) -> None:
        if self._each.only_new and not self._each.resume:
            self._history.refuse_running_rows()
            return
        if not self._each.resume:
            if not self._each.restart:
                self._history.refuse_to_repeat()
            return
        self.resumed = past = self._history.to_resume(self._chosen)
        if past:
            self.key = self._given_key or past.stored["key_column"]
            self._check_key()
            self._refuse_changed_rows(past)
            if self._table.of_files:
                self._refuse_changed_files(past)
        for index, entry in enumerate(self.entries):
            if past and index in past.pairs.records:
                entry.load(past.pairs.records[index])
            else:
                entry.id, entry.status, entry.acted, entry.busy = None, "pending", False, False

    def _refuse_changed_rows(self, past: Past) -> None:
        paired, left_over = past.pairs.records, past.pairs.left_over
        lost = [record for record in left_over if has_run(record)]
        new = {i: json.loads(e.cells) for i, e in enumerate(self.entries) if i not in paired}
        key = simplified(self.key or "")
        keyed = key and all(key in json.loads(record["cells"]) for record in lost)
        if lost and new and not keyed:
            raise BadInput(
                f"{len(lost)} of the rows that already ran are no longer in the file as they were, "
                f"{'or are left out by --where, ' if self._each.where else ''}"
                "so a corrected row can't be told from a new one.",
                hint="Name a column that identifies each row with --key COLUMN, "
                "or run every row with --restart.",
            )
        if lost and new:
            self._refuse_new_keys(rekeyed(lost, new, key))
        ran = {record["cells"] for record in paired.values() if has_run(record)}
        if any(r["cells"] in ran and not (has_run(r) or r["dropped"]) for r in left_over):
            raise BadInput(
                "Of some rows that are exactly the same, one has been taken out of the file. It "
                "can't be told whether that was one that had run.",
                hint="Put it back: --resume passes over those that have run.",
            )

    def _refuse_new_keys(self, earlier: dict[int, list[Stored]]) -> None:
        """A row that failed over its key may have that corrected, if the user asks to retry it."""
        for index, records in earlier.items():
            entry = self.entries[index]
            name = self.name(entry)
            has_failed = not any(r["status"] == "done" or _is_busy(r) for r in records)
            if has_failed and name in self._each.retry:
                continue
            raise BadInput(
                f'{self._table.path.name}:{entry.row.line}: "{name}" seems to have run already '
                f"under another {self.key}: it is the same in every other column.",
                hint=f"If you corrected its key and want it run, add: --retry {shlex.quote(name)}"
                if has_failed
                else "Give it its old key again, or take it out of the file.",
            )

    def _refuse_changed_files(self, past: Past) -> None:
        """A file is known by its path, so one that has taken or left a known path is in doubt."""
        ran = {r["file"]: r for r in past.pairs.records.values() if has_run(r)}
        gone = {r["stamp"]: path for path, r in ran.items() if not file_marks.stamp(path)}
        for index, entry in enumerate(self.entries):
            path, stamp = entry.row.cells[0], file_marks.stamp(entry.row.cells[0])
            record = ran.get(path)
            if record and stamp and record["status"] == "done" and stamp != record["stamp"]:
                raise BadInput(
                    f"{path} has run in this batch, and is now another file or has been changed.",
                    hint="To run it as a new row, rename it. Else move it away.",
                )
            if index not in past.pairs.records and stamp in gone:
                raise BadInput(
                    f"{path} seems to be {gone[stamp]}, which has run in this batch.",
                    hint="Move it away, or give it its old name again.",
                )

    def _release(self) -> None:
        by_name = {self.name(entry): entry for entry in self.entries} if self._each.retry else {}
        for name in self._each.retry:
            if name not in by_name or by_name[name].status == "done":
                held = ", ".join(n for n, entry in by_name.items() if entry.held) or "none"
                raise BadInput(
                    f"--retry {name}: that is no failed or uncertain row.",
                    hint=f"The rows held back are: {held}",
                )
            entry = by_name[name]
            if entry.busy:
                raise BadInput(f"--retry {name}: another process is running that row now.")
            if entry.acted:
                entry.retry_of = entry.id, entry.run

    @contextlib.contextmanager
    def joined(self, run: str, options: Mapping[str, object]) -> Iterator[None]:
        """Makes `run` one of the batch's. The `options` are kept for whoever resumes it."""
        self._run = run
        with live_runs.at_work(run):
            with self._store.transaction():
                if self._run_elsewhere().keys() - self.earlier.keys():
                    raise BadInput(
                        "While this run waited, another one ran some of these rows.",
                        hint="Give the command again: it leaves those out.",
                    )
                self._look_back()
                if self._each.restart:
                    self._history.refuse_to_race()
                self._record_batch(options)
                self._record_rows()
            try:
                yield
            finally:
                self.refresh()
                if all(entry.status == "done" for entry in self.entries):
                    self._store.query("UPDATE batches SET finished = 1 WHERE id = ?", self.number)

    def _record_batch(self, options: Mapping[str, object]) -> None:
        query, where = self._store.query, (str(self._program.skill.path), self._history.file)
        if self.resumed:
            self.number = self.resumed.id
        else:
            insert = "INSERT INTO batches (skill, file, started) VALUES (?, ?, ?) RETURNING id"
            self.number = query(insert, *where, time.time())[0][0]
        query(
            "UPDATE batches SET skill = ?, file = ?, digest = ?, sheet = ?, key_column = ?, "
            "options = ?, finished = 0 WHERE id = ?",
            *where,
            self._program.digest,
            self._table.sheet,
            self.key,
            json.dumps(options),
            self.number,
        )
        query("INSERT INTO batch_runs VALUES (?, ?)", self.number, self._run)

    def _record_rows(self) -> None:
        """A row that has left the file is dropped, so that a run which read the file earlier can't
        run it beside its corrected self."""
        query = self._store.query
        for record in self.resumed.pairs.left_over if self.resumed else ():
            query("UPDATE batch_rows SET dropped = 1 WHERE id = ?", record["id"])
        for entry in self.entries:
            if entry.id is None:
                entry.id = query(
                    "INSERT INTO batch_rows (batch, line, cells, file, status, acted, outputs) "
                    "VALUES (?, ?, ?, ?, 'pending', 0, '{}') RETURNING id",
                    self.number,
                    entry.row.line,
                    entry.cells,
                    entry.row.cells[0] if self._table.of_files else None,
                )[0][0]
            else:
                update = "UPDATE batch_rows SET line = ?, cells = ?, dropped = 0 WHERE id = ?"
                query(update, entry.row.line, entry.cells, entry.id)

    def claim(self, entry: LedgerEntry) -> bool:
        """True if the row is now this run's to run. Else the entry says what became of it."""
        marks = self._marks_of(entry)
        entry.inode = file_marks.inode(entry.row.cells[0]) if self._table.of_files else None
        with self._store.transaction():
            (record,) = self._store.query("SELECT * FROM batch_rows WHERE id = ?", entry.id)
            entry.load(record)
            if entry.busy or record["dropped"] or not entry.due:
                return False
            if entry.listed_as not in (None, marks[0]):  # it is being written again, or has gone
                self._store.query("UPDATE batch_rows SET dropped = 1 WHERE id = ?", entry.id)
                self.entries.remove(entry)
                return False
            self._store.query(
                "UPDATE batch_rows SET run = ?, claimed = 1, status = 'pending', acted = 0, "
                "error = NULL, stamp = ?, content = ? WHERE id = ?",
                self._run,
                *marks,
                entry.id,
            )
        entry.run, entry.status, entry.acted, entry.error = self._run, "pending", False, None
        return True

    def before_input(self, entry: LedgerEntry) -> None:
        """Written first, so that a row that is cut off after this point is known to be."""
        if entry.acted:
            return
        if not self._store.durably(
            "UPDATE batch_rows SET status = 'uncertain', acted = 1 "
            "WHERE id = ? AND run = ? AND NOT dropped RETURNING id",
            entry.id,
            self._run,
        ):
            raise TaskFailed("Another process has taken this row over, or found it changed.")
        entry.status, entry.acted = "uncertain", True

    def end(self, entry: LedgerEntry) -> None:
        """A skill may change its file. Or it moves it away, and the next one takes its name."""
        is_another = self._moves_files and file_marks.inode(entry.row.cells[0]) != entry.inode
        self._store.durably(
            "UPDATE batch_rows SET status = ?, outputs = ?, error = ?, claimed = 0, "
            "stamp = coalesce(?, stamp), content = coalesce(?, content) WHERE id = ? AND run = ?",
            entry.status,
            json.dumps(entry.outputs),
            entry.error,
            *((None, None) if is_another else self._marks_of(entry)),
            entry.id,
            self._run,
        )

    def _marks_of(self, entry: LedgerEntry) -> tuple[str | None, str | None]:
        if not self._table.of_files:
            return None, None
        return file_marks.stamp(entry.row.cells[0]), file_marks.content(entry.row.cells[0])

    def with_earlier_rows(self) -> list[LedgerEntry]:
        """In the order of the input, after the files that earlier batches have taken away."""
        present = sorted([*self.entries, *self.earlier.values()], key=lambda entry: entry.row.line)
        if not (self._table.of_files and self._each.only_new):
            return present
        gone = []
        for record in earlier_rows.of_files_that_have_gone(
            self._whole, {e.id or 0 for e in present}
        ):
            gone.append(LedgerEntry(Row(0, [record["file"]]), ""))
            gone[-1].load(record)
        return [*gone, *present]

    def refresh(self) -> None:
        """Takes in what other runs have done."""
        by_id = {entry.id: entry for entry in self.entries}
        for record in self._store.query("SELECT * FROM batch_rows WHERE batch = ?", self.number):
            if record["id"] in by_id:
                by_id[record["id"]].load(record)
