"""The errors that users see. Each class has its exit status."""

from __future__ import annotations

import difflib
from collections.abc import Iterable
from typing import NamedTuple

RESTART = "Log out and in again, or add --sandbox. If this is a sandbox: desktop-agent sandbox stop"
_RECODE = "Convert it, for example with: iconv -f latin1 -t utf-8"


class Location(NamedTuple):
    """A position in a file or a command's argument, counted from 1, with the line that holds it."""

    file: str
    line: int
    column: int
    text: str

    def shifted(self, columns: int) -> Location:
        return self._replace(column=self.column + columns)


class AgentError(Exception):
    """Says what failed, where, and what to do about it."""

    exit_status = 1

    def __init__(self, message: str, *, hint: str = "", place: Location | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.hint = hint
        self.place = place

    def __str__(self) -> str:
        lines = [self.message]
        if self.place:
            file, line, column, text = self.place
            start = max(0, column - 80)
            gutter = f"  {line} | "
            lines = [
                f"{file}:{line}:{column}: {self.message}",
                gutter + text[start : start + 160].replace("\t", " "),
                " " * (len(gutter) + column - 1 - start) + "^",
            ]
        return "\n".join([*lines, self.hint] if self.hint else lines)


class TaskFailed(AgentError):
    """A step or a goal could not be carried out."""


class BadInput(AgentError):
    """A command, a step or a file is not valid."""

    exit_status = 2


class Refused(AgentError):
    """The user, the mode or a rule did not allow a step."""

    exit_status = 3


class NotReady(AgentError):
    """The machine lacks something: a display, a permission, a model or a key."""

    exit_status = 4


class Stopped(AgentError):
    """The user stopped the run."""

    exit_status = 130


class Problems(BadInput):
    """Every mistake found in one file."""

    def __init__(self, errors: Iterable[BadInput]) -> None:
        flat = [e for error in errors for e in getattr(error, "errors", [error])]
        self.errors: list[BadInput] = sorted(flat, key=lambda e: e.place[:3] if e.place else ())
        super().__init__(self.errors[0].message, place=self.errors[0].place)

    def __str__(self) -> str:
        return "\n".join(map(str, self.errors))


def explained(error: AgentError | OSError | UnicodeEncodeError) -> AgentError:
    if isinstance(error, AgentError):
        return error
    if isinstance(error, UnicodeEncodeError):  # its text is not shown: that may be a secret
        return BadInput("An argument, a variable or a file's name is not UTF-8.", hint=_RECODE)
    return NotReady(f"{error.filename or 'A system call failed'}: {error.strerror or error}")


def require_utf8(text: str, what: str) -> None:
    """Python hands on the bytes that it could not decode as characters that can't be typed."""
    try:
        text.encode()
    except UnicodeEncodeError as error:
        message = f"{what} is not UTF-8, from character {error.start + 1} on."
        raise BadInput(message, hint=_RECODE) from None


def suggest(word: str, known: Iterable[str]) -> str:
    """A hint that names the nearest known word, or nothing when none is near."""
    near = difflib.get_close_matches(word.lower(), list(known), n=1)
    return f"Did you mean {near[0]}?" if near else ""
