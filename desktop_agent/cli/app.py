"""`desktop-agent` with no command: the terminal app."""

from typing import Any

from desktop_agent.tui.launch import launch


def open_app(**options: Any) -> int:
    """`options` are those of `Agent`. Returns the exit status."""
    return launch(options)
