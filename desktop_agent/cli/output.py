"""Plain output. Results go to standard output, and all else to standard error."""

import json
import os
import sys
import time
from collections.abc import Sequence
from typing import TextIO


def _safe(text: str) -> str:
    if text.replace("\n", "").isprintable():
        return text
    from desktop_agent.steps.printer import visible

    return visible(text)


def coloured(text: str, code: str) -> str:
    return (
        f"\x1b[{code}m{text}\x1b[0m"
        if code and sys.stderr.isatty() and not os.environ.get("NO_COLOR")
        else text
    )


def _write(text: str, stream: TextIO) -> None:
    try:
        print(text, file=stream, flush=True)
    except OSError as error:
        with open(os.devnull, "w") as nowhere:  # noqa: PTH123 (or it fails again as Python exits)
            os.dup2(nowhere.fileno(), stream.fileno())
        error.filename = "Standard output" if stream is sys.stdout else "Standard error"
        raise


def out(text: str) -> None:
    """A terminal gets hidden characters as escapes; a pipe gets the text as it is."""
    _write(_safe(text) if sys.stdout.isatty() else text, sys.stdout)


def say(text: str, colour: str = "") -> None:
    _write(coloured(_safe(text), colour), sys.stderr)


def out_json(value: object) -> None:
    _write(json.dumps(value), sys.stdout)


def table(rows: Sequence[Sequence[str]]) -> None:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        out("  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip())


RED, GREEN, YELLOW, BOLD, DIM = "31", "32", "33", "1", "2"


def when(moment: float) -> str:
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(moment))
