"""Writes each run into the store as it happens, and reads runs back."""

import json
from collections.abc import Callable, Sequence
from sqlite3 import Row
from time import time

from desktop_agent.errors import BadInput
from desktop_agent.events import Event, Result, RowEnded, Started, StepEnded, StepStarted
from desktop_agent.store import Store


class RunLog:
    def __init__(self, store: Store, pictures_mb: int = 0) -> None:
        self._store, self._cap = store, pictures_mb * 1_000_000
        self._run = ""
        self._step = 0
        self._failed = 0  # the first step of this row that did
        self._unpruned = 0

    def __call__(self, event: Event) -> None:
        query = self._store.query
        match event:
            case Started(run, command, title):
                self._run = run
                query(
                    "INSERT INTO runs (id, started, command, title) VALUES (?, ?, ?, ?)",
                    run,
                    time(),
                    command,
                    title,
                )
            case StepStarted(line):
                self._step = query(
                    "INSERT INTO steps (run, line) VALUES (?, ?) RETURNING id", self._run, line
                )[0][0]
            case StepEnded():
                self._end_step(event)
                if event.status != "done":
                    self._failed = self._failed or self._step
            case RowEnded(row):
                update = "UPDATE batch_rows SET step = ? WHERE run = ? AND line = ?"
                if self._failed:
                    query(update, self._failed, self._run, row)
                self._failed = 0
            case Result():
                result = json.dumps(event.as_json(), ensure_ascii=False)
                query(
                    "UPDATE runs SET status = ?, result = ? WHERE id = ?",
                    event.status,
                    result,
                    self._run,
                )
                self._prune()

    def _end_step(self, event: StepEnded) -> None:
        self._store.query(
            "UPDATE steps SET line = ?, status = ?, seconds = ?, approved_by = ?, window = ?, "
            "error = ? WHERE id = ?",
            event.step,
            event.status,
            event.seconds,
            event.approved_by,
            event.window,
            event.error,
            self._step,
        )
        size = len(event.before or b"") + len(event.after or b"")
        if size and self._cap:
            self._store.query(
                "REPLACE INTO pictures VALUES (?, ?, ?, ?)",
                self._step,
                size,
                event.before,
                event.after,
            )
            self._unpruned += size
            if self._unpruned > self._cap / 10:
                self._prune()

    def _prune(self) -> None:
        """Keeps the newest pictures that fit the cap."""
        if self._unpruned:
            self._unpruned = 0
            self._store.query(
                "DELETE FROM pictures WHERE step IN (SELECT step FROM (SELECT step, "
                "sum(bytes) OVER (ORDER BY step DESC) AS total FROM pictures) WHERE total > ?)",
                self._cap,
            )

    def scrub(self, redact: Callable[[str], str]) -> None:
        """Takes a value that has turned out to be secret out of what this run has written."""
        query = self._store.query
        for (title,) in query("SELECT title FROM runs WHERE id = ?", self._run):
            query("UPDATE runs SET title = ? WHERE id = ?", redact(title), self._run)
        for step, *texts in query(
            "SELECT id, line, window, error FROM steps WHERE run = ?", self._run
        ):
            if (clean := [text and redact(text) for text in texts]) != texts:
                query("UPDATE steps SET line = ?, window = ?, error = ? WHERE id = ?", *clean, step)
                query("DELETE FROM pictures WHERE step >= ?", step)
        self._store.purge()

    def runs(self, limit: int) -> Sequence[Row]:
        return self._store.query("SELECT * FROM runs ORDER BY started DESC LIMIT ?", limit)

    def find(self, name: str) -> Row:
        """By `last`, or by the start or end of an id."""
        fits = "?1 IN (substr(id, 1, length(?1)), substr(id, -length(?1)))"
        found = (
            self.runs(1)
            if name == "last"
            else self._store.query(f"SELECT * FROM runs WHERE {fits}", name.upper())
        )
        if len(found) != 1:
            problem = "Several runs match" if found else "There is no run"
            raise BadInput(f'{problem} "{name}".', hint="Run: desktop-agent runs list")
        return found[0]

    def steps(self, run: str) -> Sequence[Row]:
        return self._store.query(
            "SELECT line, status, seconds, approved_by, window, error, before, after FROM steps "
            "LEFT JOIN pictures ON step = id WHERE run = ? ORDER BY id",
            run,
        )

    def as_json(self, run: Row) -> dict[str, object]:
        steps = [
            {k: v for k, v in dict(step).items() if k not in ("before", "after")}
            for step in self.steps(run["id"])
        ]
        return dict(run) | {"result": json.loads(run["result"] or "null"), "steps": steps}

    def remove(self, runs: Sequence[str]) -> None:
        with self._store.transaction():
            for run in runs:
                self._store.query("DELETE FROM runs WHERE id = ?", run)
        self._store.purge()
