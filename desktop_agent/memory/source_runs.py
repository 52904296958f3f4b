"""The records of the runs that each skill was written from."""

import json
from collections.abc import Mapping
from typing import NamedTuple

from desktop_agent.store import Store

LARGEST, IN_ALL = 2_000_000, 50_000_000  # bytes
FOR_A_SKILL = 5


class SourceRun(NamedTuple):
    run: str
    inputs: dict[str, str]
    record: bytes


class SourceRuns:
    def __init__(self, store: Store) -> None:
        self._store = store

    def add(self, skill: str, run: str, inputs: Mapping[str, str], record: bytes) -> None:
        """The oldest make room."""
        if len(record) > LARGEST:
            return
        with self._store.transaction():
            values = run, skill, json.dumps(dict(inputs)), record
            self._store.query("INSERT INTO skill_runs VALUES (NULL, ?, ?, ?, ?)", *values)
            self._store.query(
                "DELETE FROM skill_runs WHERE id IN (SELECT id FROM (SELECT id, "
                "sum(length(record)) OVER (ORDER BY id DESC) AS total, "
                "row_number() OVER (PARTITION BY skill ORDER BY id DESC) AS place "
                "FROM skill_runs) WHERE total > ? OR place > ?)",
                IN_ALL,
                FOR_A_SKILL,
            )

    def of(self, skill: str) -> list[SourceRun]:
        query = "SELECT run, inputs, record FROM skill_runs WHERE skill = ? ORDER BY id"
        return [
            SourceRun(run, json.loads(inputs), record)
            for run, inputs, record in self._store.query(query, skill)
        ]

    def forget(self, skill: str) -> None:
        self._store.query("DELETE FROM skill_runs WHERE skill = ?", skill)
        self._store.purge()
