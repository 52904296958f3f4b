"""Remembers what became of each row of a batch, so that none is ever run twice."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from sqlite3 import Row as Stored

from desktop_agent.errors import BadInput
from desktop_agent.events import Output, RowStatus
from desktop_agent.skills.rows import Row, Table, simplified
from desktop_agent.store import Store


@dataclass
class Entry:
    row: Row
    status: RowStatus = "pending"
    acted: bool = False  # input was sent, so the row may have had its effect
    outputs: dict[str, Output] = field(default_factory=dict)
    error: str | None = None
    id: int | None = None

    @property
    def held(self) -> bool:
        """Not finished, and not safe to run again unless the user says so."""
        return self.acted and self.status != "done"


def _hash(cell: str) -> str:
    return hashlib.sha256(cell.strip().encode(errors="replace")).hexdigest()[:20]


class Ledger:
    """A row is known by its key column or, with none, by all the cells that the skill takes. So
    the order of the file never matters. The store keeps only hashes of the cells."""

    def __init__(self, store: Store, skill: str, table: Table, key: str | None) -> None:
        self._store, self._skill, self._table = store, skill, table
        self._file = str(table.path.resolve())
        self.entries = [Entry(row) for row in table.rows]
        self.key = key
        self._batch: int | None = None
        self._check_key()

    def _check_key(self) -> None:
        lines: dict[str, int] = {}
        for row in self._table.rows if self.key else ():
            value = row.cells[self._table.column(str(self.key))].strip()
            if not value or lines.setdefault(value, row.line) != row.line:
                problem = f'"{value}" is on line {lines[value]} too' if value else "is blank"
                raise BadInput(f"{self._table.path.name}:{row.line}: the key {problem}")

    def _cells(self, row: Row) -> dict[str, str]:
        by_header = {
            simplified(h): _hash(cell)
            for h, cell in zip(self._table.headers, row.cells, strict=True)
        }
        return by_header | {"": _hash(json.dumps(sorted(self._table.inputs(row).items())))}

    def _pair(self, batch: Stored) -> tuple[list[tuple[Entry, Stored]], list[Stored]]:
        """Each row with its record in an earlier batch, and the records that no row claims."""
        column = simplified(self.key or batch["key_column"] or "")
        records: dict[str | None, list[Stored]] = defaultdict(list)
        for record in self._store.query(
            "SELECT * FROM batch_rows WHERE batch = ? ORDER BY id", batch["id"]
        ):
            records[json.loads(record["cells"]).get(column)].append(record)
        keyed = ((entry, records[self._cells(entry.row).get(column, "")]) for entry in self.entries)
        pairs = [(entry, same.pop(0)) for entry, same in keyed if same]
        return pairs, [record for left in records.values() for record in left]

    def _earlier(self) -> Stored | None:
        """The last batch on this file or, since it may have been saved under a new name, the last
        one of this skill that shares rows with it."""
        batches = self._store.query(
            "SELECT * FROM batches WHERE skill = ? ORDER BY id DESC LIMIT 20", self._skill
        )
        same_file = self._store.query(
            "SELECT * FROM batches WHERE skill = ? AND file = ? ORDER BY id DESC LIMIT 1",
            self._skill,
            self._file,
        )
        return next(iter(same_file), None) or next((b for b in batches if self._pair(b)[0]), None)

    def resume(self) -> None:
        if not (batch := self._earlier()):
            return
        self._batch, self.key = batch["id"], self.key or batch["key_column"]
        self._check_key()
        pairs, unclaimed = self._pair(batch)
        lost = [record for record in unclaimed if record["acted"] or record["status"] == "done"]
        keyed = self.key and all(simplified(self.key) in json.loads(r["cells"]) for r in lost)
        if lost and not keyed and len(pairs) < len(self.entries):
            raise BadInput(
                f"{len(lost)} of the rows that already ran are no longer in the file as they were, "
                "so a corrected row can't be told from a new one.",
                hint="Name a column that identifies each row with --key COLUMN, "
                "or run every row with --restart.",
            )
        for entry, record in pairs:
            entry.id, entry.status, entry.error = record["id"], record["status"], record["error"]
            entry.acted, entry.outputs = bool(record["acted"]), json.loads(record["outputs"])

    def refuse_to_repeat(self) -> None:
        """Starting afresh over a batch that broke off would run its finished rows again."""
        batch = self._earlier()
        if (
            batch
            and not batch["finished"]
            and (ran := sum(r["acted"] for _, r in self._pair(batch)[0]))
        ):
            raise BadInput(
                f"An unfinished batch has already run {ran} of these rows.",
                hint="Add --resume to go on from there, or --restart to run every row again.",
            )

    def release(self, names: Sequence[str]) -> None:
        """Lets rows that had acted run again. Each is named by its key, or else by its line."""
        by_name = {self.name(entry): entry for entry in self.entries}
        for name in names:
            if name not in by_name or by_name[name].status == "done":
                held = ", ".join(n for n, entry in by_name.items() if entry.held) or "none"
                raise BadInput(
                    f"--retry {name}: that is no failed or uncertain row.",
                    hint=f"The rows held back are: {held}",
                )
            by_name[name].acted = False

    def name(self, entry: Entry) -> str:
        return (
            entry.row.cells[self._table.column(self.key)].strip()
            if self.key
            else str(entry.row.line)
        )

    def begin(self) -> None:
        query = self._store.query
        if self._batch is None:
            self._batch = query(
                "INSERT INTO batches (skill, file) VALUES (?, ?) RETURNING id",
                self._skill,
                self._file,
            )[0][0]
        query(
            "UPDATE batches SET file = ?, key_column = ?, finished = 0 WHERE id = ?",
            self._file,
            self.key,
            self._batch,
        )

    def save(self, entry: Entry) -> None:
        values = (
            json.dumps(self._cells(entry.row)),
            entry.status,
            entry.acted,
            json.dumps(entry.outputs),
            entry.error,
        )
        statement = "REPLACE INTO batch_rows VALUES (?, ?, ?, ?, ?, ?, ?) RETURNING id"
        entry.id = self._store.durably(statement, entry.id, self._batch, *values)[0][0]

    def finish(self) -> None:
        self._store.query("UPDATE batches SET finished = 1 WHERE id = ?", self._batch)
