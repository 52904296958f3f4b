"""Direct connections to applications. A call through the bus costs nearly twice as much."""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable

from dbus_fast import Message
from dbus_fast.aio import MessageBus
from dbus_fast.errors import DBusFastError

_FAULTS = (OSError, EOFError, DBusFastError)


class TextLines:
    """Nothing waits for a line to open, and an application need not offer one."""

    def __init__(self, ask_address: Callable[[str], Awaitable[str | None]]) -> None:
        self._ask_address = ask_address
        self._keepers: dict[str, asyncio.Task[None]] = {}  # by the application's name on the bus
        self._open: dict[str, MessageBus] = {}

    async def call(self, app: str, message: Message) -> Message | None:
        """The reply. None if there is no line, so that the message has to go through the bus."""
        if line := self._open.get(app):
            try:
                return await line.call(message) if line.connected else None
            except _FAULTS:
                message.serial = 0  # the bus gives it a number of its own
        elif app not in self._keepers and app.startswith(":"):
            self._keepers[app] = asyncio.create_task(self._keep(app))
        return None

    async def _keep(self, app: str) -> None:
        address = await self._ask_address(app)
        if not isinstance(address, str) or not address.startswith("unix:path=") or ";" in address:
            return
        with contextlib.suppress(*_FAULTS):
            line = self._open[app] = await MessageBus(address).connect()
            try:
                await line.wait_for_disconnect()  # type: ignore[no-untyped-call]
            finally:
                del self._open[app]

    def close(self) -> None:
        for line in list(self._open.values()):
            line.disconnect()
