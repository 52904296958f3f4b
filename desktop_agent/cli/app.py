"""`desktop-agent` with no command: the terminal app."""

from typing import Any


def open_app(**options: Any) -> int:
    """`options` are those of `Agent`. Returns the exit status."""
    return 0
