"""A desktop notification that the agent is waiting. A lock screen may show its words."""

import asyncio
import contextlib
import os
import sys
from collections.abc import Callable

from desktop_agent.desktop import notifications

_TITLE, _BODY = "desktop-agent", "The agent is waiting for your answer."


async def waiting(write: Callable[[str], None]) -> None:
    """Runs until it is cancelled, and then takes the notification back where it can."""
    if "SSH_CONNECTION" in os.environ or sys.platform == "win32":
        write(f"\x1b]9;{_TITLE}: {_BODY}\x07")  # the user's terminal shows it, if it knows how
        return
    async with notifications.shown(_TITLE, _BODY) as take_back:
        try:
            await asyncio.Event().wait()
        finally:
            with contextlib.suppress(Exception):  # the notifier may have gone
                await asyncio.wait_for(take_back(), 1)
