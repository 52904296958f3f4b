"""What an application says in words about how things went."""

import re

from desktop_agent.screen.element import Snapshot

TROUBLE = re.compile(
    r"\b(error|invalid|fail|not\b|cannot|can't|required|missing|wrong|denied|unable|exists)", re.I
)


def texts(snapshot: Snapshot | None) -> set[str]:
    return {e.name for e in snapshot.elements if e.role == "text"} if snapshot else set()
