"""The one SQLite file that holds runs, skill versions, trust and batch progress."""

import contextlib
import sqlite3
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from desktop_agent import paths
from desktop_agent.errors import NotReady

# One script for each format version. A released script is never edited: add the next one.
_MIGRATIONS = sorted(Path(__file__).parent.glob("[0-9][0-9][0-9].sql"))


class Store:
    def __init__(self) -> None:
        self.path = paths.data() / "store.sqlite3"
        with self._errors():
            paths.private(self.path.parent)
            self.path.touch(mode=0o600)
            self._db = sqlite3.connect(self.path, 10, isolation_level=None, check_same_thread=False)
            self._db.row_factory = sqlite3.Row
            self._db.executescript(
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; "
                "PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON"
            )
            if self._version() != len(_MIGRATIONS):
                self._migrate()

    def _version(self) -> int:
        return int(self.query("PRAGMA user_version")[0][0])

    def _migrate(self) -> None:
        with self.transaction():
            if (version := self._version()) > len(_MIGRATIONS):
                raise NotReady(
                    f"{self.path} was written by a newer desktop-agent (format {version}).",
                    hint="Upgrade desktop-agent, or set DESKTOP_AGENT_HOME to another folder.",
                )
            for script in _MIGRATIONS[version:]:
                for statement in script.read_text("utf-8").split(";\n"):
                    self.query(statement)
            self.query(f"PRAGMA user_version = {len(_MIGRATIONS)}")

    @contextlib.contextmanager
    def _errors(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.DatabaseError, OSError) as error:
            raise NotReady(
                f"The store {self.path} can't be used: {error}",
                hint="Free some disk space, or set DESKTOP_AGENT_HOME to a folder you can write.",
            ) from error

    def query(self, statement: str, *values: Any) -> Sequence[sqlite3.Row]:
        with self._errors():
            return self._db.execute(statement, values).fetchall()

    def durably(self, statement: str, *values: Any) -> Sequence[sqlite3.Row]:
        """A write that survives a power cut, and not only the death of the process."""
        self.query("PRAGMA synchronous = FULL")
        try:
            return self.query(statement, *values)
        finally:
            self.query("PRAGMA synchronous = NORMAL")

    @contextlib.contextmanager
    def transaction(self) -> Iterator[None]:
        self.query("BEGIN IMMEDIATE")
        with self._errors(), self._db:
            yield

    def purge(self) -> None:
        """Takes deleted and overwritten text out of the write-ahead log too."""
        self.query("PRAGMA wal_checkpoint(TRUNCATE)")

    def close(self) -> None:
        self._db.close()
