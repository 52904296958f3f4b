"""Plain output. Results go to standard output, and all else to standard error."""

import json
import os
import sys
from collections.abc import Sequence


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


def out(text: str) -> None:
    """A terminal gets hidden characters as escapes; a pipe gets the text as it is."""
    print(_safe(text) if sys.stdout.isatty() else text, flush=True)


def say(text: str, colour: str = "") -> None:
    print(coloured(_safe(text), colour), file=sys.stderr, flush=True)


def out_json(value: object) -> None:
    print(json.dumps(value), flush=True)


def table(rows: Sequence[Sequence[str]]) -> None:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        out("  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip())


RED, GREEN, YELLOW, BOLD, DIM = "31", "32", "33", "1", "2"
