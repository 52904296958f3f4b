"""Reads batches back from the store."""

import json
from dataclasses import dataclass
from pathlib import Path
from sqlite3 import Row
from typing import Any

from desktop_agent.errors import BadInput
from desktop_agent.store import Store

STATUSES = ("done", "failed", "uncertain", "pending")


@dataclass(frozen=True)
class Trouble:
    """A row that failed or is uncertain."""

    line: int | None  # a store of an earlier format has none
    file: str | None
    status: str
    acted: bool
    error: str | None
    step: str | None
    picture: bytes | None

    @property
    def name(self) -> str:
        return self.file or (f"line {self.line}" if self.line else "a row")


@dataclass(frozen=True)
class BatchRecord:
    number: int
    skill: str
    rows: str
    started: float | None
    key: str | None
    options: dict[str, Any]
    counts: dict[str, int]

    @property
    def given(self) -> list[str]:
        """The names of the inputs that were given for all rows."""
        return list(self.options.get("given", ()))

    @property
    def title(self) -> str:
        return f"{Path(self.skill).stem} on {Path(self.rows).name}"

    @property
    def tally(self) -> str:
        return ", ".join(f"{n} {status}" for status, n in self.counts.items() if n) or "no rows"

    @property
    def finished(self) -> bool:
        return self.counts["done"] == sum(self.counts.values())

    def as_json(self) -> dict[str, object]:
        shown = {"batch": self.number, "skill": self.skill, "file": self.rows}
        return {**shown, "started": self.started, "rows": self.counts}


class Batches:
    def __init__(self, store: Store) -> None:
        self._store = store

    def newest(self, limit: int) -> list[BatchRecord]:
        found = self._store.query("SELECT * FROM batches ORDER BY id DESC LIMIT ?", limit)
        return list(map(self._record, found))

    def find(self, number: int) -> BatchRecord:
        if not (found := self._store.query("SELECT * FROM batches WHERE id = ?", number)):
            raise BadInput(f"There is no batch {number}.", hint="Run: desktop-agent runs batches")
        return self._record(found[0])

    def of_run(self, run: str) -> BatchRecord | None:
        found = self._store.query("SELECT batch FROM batch_runs WHERE run = ?", run)
        return self.find(found[0][0]) if found else None

    def troubles(self, number: int) -> list[Trouble]:
        found = self._store.query(
            "SELECT r.line, r.file, r.status, r.acted, r.error, steps.line, pictures.after "
            "FROM batch_rows r LEFT JOIN steps ON steps.id = r.step AND steps.run = r.run "
            "LEFT JOIN pictures ON pictures.step = steps.id "
            "WHERE batch = ? AND NOT dropped AND r.status IN ('failed', 'uncertain') "
            "ORDER BY r.line",
            number,
        )
        return [Trouble(*row) for row in found]

    def _record(self, stored: Row) -> BatchRecord:
        query = "SELECT status, count(*) FROM batch_rows WHERE batch = ? AND NOT dropped GROUP BY 1"
        counted = {row[0]: row[1] for row in self._store.query(query, stored["id"])}
        return BatchRecord(
            stored["id"],
            stored["skill"],
            stored["file"],
            stored["started"],
            stored["key_column"],
            json.loads(stored["options"] or "{}"),
            {status: counted.get(status, 0) for status in STATUSES},
        )
