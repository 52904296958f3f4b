"""A desktop notification that the agent is waiting. A lock screen may show its words."""

import asyncio
import contextlib
import os
import sys
from collections.abc import Callable

_TITLE, _BODY = "desktop-agent", "The agent is waiting for your answer."
_SERVICE = "org.freedesktop.Notifications"


async def waiting(write: Callable[[str], None]) -> None:
    """Runs until it is cancelled, and then takes the notification back where it can."""
    if "SSH_CONNECTION" in os.environ or sys.platform == "win32":
        write(f"\x1b]9;{_TITLE}: {_BODY}\x07")  # the user's terminal shows it, if it knows how
    elif sys.platform == "darwin":
        script = f'display notification "{_BODY}" with title "{_TITLE}"'
        await (await asyncio.create_subprocess_exec("osascript", "-e", script)).wait()
    elif address := os.environ.get("DBUS_SESSION_BUS_ADDRESS"):
        with contextlib.suppress(Exception):  # with no bus or no notifier, there is still the bell
            await _over_dbus(address)


async def _over_dbus(address: str) -> None:
    from dbus_fast import Message
    from dbus_fast.aio import MessageBus

    def message(member: str, signature: str, *body: object) -> Message:
        path = "/" + _SERVICE.replace(".", "/")
        return Message(_SERVICE, path, _SERVICE, member, signature=signature, body=list(body))

    bus = await MessageBus(address).connect()
    try:
        notify = message("Notify", "susssasa{sv}i", _TITLE, 0, "", _TITLE, _BODY, [], {}, -1)
        reply = await bus.call(notify)
        if reply and not reply.error_name:
            try:
                await asyncio.Event().wait()
            finally:
                await asyncio.wait_for(bus.call(message("CloseNotification", "u", *reply.body)), 1)
    finally:
        bus.disconnect()
