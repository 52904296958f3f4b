"""The one SQLite file that holds runs, skill versions, trust and batch progress."""

import contextlib
import errno
import shlex
import sqlite3
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from desktop_agent import paths
from desktop_agent.cancel import Cancel
from desktop_agent.errors import NotReady

# One script for each format version. A released script is never edited: add the next one.
_MIGRATIONS = sorted(Path(__file__).parent.glob("[0-9][0-9][0-9].sql"))

LOCK_WAIT = 10.0  # seconds for another program to finish writing
_SLICE = 0.1  # SQLite waits inside C, where Ctrl+C is not heard, so it is asked again and again


def _code(error: Exception) -> int:
    """SQLite's primary result code, or 0."""
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF


def _advice(error: Exception, path: Path) -> str:
    code, number = _code(error), getattr(error, "errno", None)
    if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
        old, new = shlex.quote(str(path)), shlex.quote(f"{path}.damaged")
        return (
            f"It is damaged. Put a backup in its place, or move it away: mv {old} {new}\n"
            "Your skills and settings stay. A new store has no past runs, notes or trust, and "
            "does not know which rows of a batch have run."
        )
    if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        return "Another program is writing to it. Close that program, or try again later."
    if code == sqlite3.SQLITE_FULL or number in (errno.ENOSPC, errno.EDQUOT):
        return "Free some disk space."
    if code == sqlite3.SQLITE_IOERR:
        return "Check that its disk is sound and not full."
    if number or code in (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_PERM):
        return (
            "It must be a file that you can write, in a folder that you can write. "
            "See to that, or set DESKTOP_AGENT_HOME to another folder."
        )
    return "Run `desktop-agent doctor`, or set DESKTOP_AGENT_HOME to another folder."


def _storable(value: Any) -> Any:
    """The bytes of a file's name that are not UTF-8 are kept as escapes."""
    if isinstance(value, str) and not value.isascii():
        return value.encode(errors="backslashreplace").decode()
    return value


class Store:
    def __init__(self) -> None:
        self.path = paths.data() / "store.sqlite3"
        with self._errors():
            paths.private(self.path.parent)
            self.path.touch(mode=0o600)
            self._db = sqlite3.connect(
                self.path, _SLICE, isolation_level=None, check_same_thread=False
            )
            self._db.row_factory = sqlite3.Row
            for setting in (
                "journal_mode = WAL",
                "synchronous = NORMAL",
                "foreign_keys = ON",
                "secure_delete = ON",
            ):
                self.query(f"PRAGMA {setting}")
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
                hint=_advice(error, self.path),
            ) from error

    def query(self, statement: str, *values: Any) -> Sequence[sqlite3.Row]:
        deadline = time.monotonic() + LOCK_WAIT
        with self._errors():
            while True:
                try:
                    return self._db.execute(statement, list(map(_storable, values))).fetchall()
                except sqlite3.OperationalError as error:
                    if _code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                        raise
                    time.sleep(0.01)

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
        for _ in Cancel().attempts(LOCK_WAIT):
            if not self.query("PRAGMA wal_checkpoint(TRUNCATE)")[0]["busy"]:
                return

    def close(self) -> None:
        self._db.close()
