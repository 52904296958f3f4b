"""Desktop notifications. Their words are passed as data, and never as part of a script."""

import asyncio
import contextlib
import html
import os
import subprocess
import sys
from collections.abc import AsyncIterator, Awaitable, Callable

_SERVICE = "org.freedesktop.Notifications"
_SECONDS = 5
_APPLESCRIPT = (
    "on run argv\ndisplay notification (item 2 of argv) with title (item 1 of argv)\nend run"
)
_POWERSHELL = (
    "Add-Type -AssemblyName System.Windows.Forms, System.Drawing;"
    "$icon = New-Object System.Windows.Forms.NotifyIcon;"
    "$icon.Icon = [System.Drawing.SystemIcons]::Information; $icon.Visible = $true;"
    "$icon.ShowBalloonTip(10000, $env:NOTICE_TITLE, $env:NOTICE_BODY, 'None');"
    "Start-Sleep 10; $icon.Dispose()"
)


def show(title: str, body: str) -> None:
    """With no desktop to show it on, nothing happens."""

    async def post() -> None:
        async with shown(title, body):
            pass

    asyncio.run(post())


async def _nothing() -> None:
    pass


@contextlib.asynccontextmanager
async def shown(title: str, body: str) -> AsyncIterator[Callable[[], Awaitable[object]]]:
    """Gives the way to take it back, which works where the system allows that."""
    async with contextlib.AsyncExitStack() as opened:
        take_back: Callable[[], Awaitable[object]] = _nothing
        with contextlib.suppress(Exception):  # there may be no bus, or no notifier
            if sys.platform == "linux":
                take_back = await asyncio.wait_for(_over_dbus(title, body, opened), _SECONDS)
            else:
                _by_a_program(title, body)
        yield take_back


def _by_a_program(title: str, body: str) -> None:
    command = ["osascript", "-e", _APPLESCRIPT, title, body]
    if sys.platform == "win32":
        command = ["powershell", "-NoProfile", "-NonInteractive", "-Command", _POWERSHELL]
    subprocess.Popen(
        command,
        env=os.environ | {"NOTICE_TITLE": title, "NOTICE_BODY": body},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )


async def _over_dbus(
    title: str, body: str, opened: contextlib.AsyncExitStack
) -> Callable[[], Awaitable[object]]:
    from dbus_fast import Message
    from dbus_fast.aio import MessageBus

    from desktop_agent.desktop.dbus import session_address

    def message(member: str, signature: str, *fields: object) -> Message:
        path = "/" + _SERVICE.replace(".", "/")
        return Message(_SERVICE, path, _SERVICE, member, signature=signature, body=list(fields))

    if not (address := session_address(os.environ)):
        return _nothing
    bus = await MessageBus(address).connect()
    opened.callback(bus.disconnect)
    markup = html.escape(body, quote=False)
    reply = await bus.call(
        message("Notify", "susssasa{sv}i", "desktop-agent", 0, "", title, markup, [], {}, -1)
    )
    if not reply or reply.error_name:
        return _nothing
    return lambda: bus.call(message("CloseNotification", "u", *reply.body))
