"""D-Bus for a synchronous program. All asyncio stays on a connection's own thread."""

import asyncio
import concurrent.futures
import os
import threading
import time
from collections.abc import Coroutine, Mapping
from pathlib import Path
from typing import Any, TypeVar

from dbus_fast.aio import MessageBus
from dbus_fast.errors import DBusFastError

from desktop_agent.cancel import Cancel

T = TypeVar("T")
SILENCE = 10.0  # seconds without an answer after which a bus counts as frozen


def session_address(environ: Mapping[str, str]) -> str | None:
    """cron sets no bus address, but systemd keeps the user's bus in a known place."""
    socket = runtime_folder(environ) / "bus"
    usual = f"unix:path={socket}" if socket.exists() else None
    return environ.get("DBUS_SESSION_BUS_ADDRESS") or usual


def runtime_folder(environ: Mapping[str, str]) -> Path:
    return Path(environ.get("XDG_RUNTIME_DIR") or f"/run/user/{os.getuid()}")


class Connection:
    def __init__(self, connect: Coroutine[Any, Any, MessageBus], cancel: Cancel) -> None:
        """Raises OSError if there is no such bus, and TimeoutError if it is silent."""
        self._cancel, self._answered = cancel, 0.0
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, name="d-bus", daemon=True)
        self._thread.start()
        try:
            self._bus = Connection.run(self, connect, SILENCE)
        except BaseException as error:
            self._stop_loop()
            if isinstance(error, EOFError | DBusFastError):
                raise OSError(str(error) or "it has closed the connection") from None
            raise

    def run(self, work: Coroutine[Any, Any, T], seconds: float, *, stoppable: bool = True) -> T:
        """Raises TimeoutError, and drops the work, when nothing answers for `seconds`."""
        self._answered = time.monotonic()
        future = asyncio.run_coroutine_threadsafe(work, self._loop)
        try:
            while not concurrent.futures.wait([future], 0.02).done:
                if stoppable:
                    self._cancel.check()
                if time.monotonic() - self._answered > seconds:
                    raise TimeoutError("it does not answer")
            return future.result()
        finally:
            future.cancel()

    def close(self) -> None:
        self._loop.call_soon_threadsafe(self._bus.disconnect)
        self._stop_loop()

    def _stop_loop(self) -> None:
        async def wind_up() -> None:
            for task in asyncio.all_tasks() - {asyncio.current_task()}:
                task.cancel()
            await asyncio.sleep(0.001)

        asyncio.run_coroutine_threadsafe(wind_up(), self._loop).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()
