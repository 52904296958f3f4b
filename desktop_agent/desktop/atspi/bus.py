"""The connection to the accessibility bus."""

import asyncio
import contextlib
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Coroutine
from typing import Any, NamedTuple, TypeVar

from dbus_fast import Message, MessageType
from dbus_fast.aio import MessageBus
from dbus_fast.errors import DBusFastError

from desktop_agent.cancel import Cancel
from desktop_agent.desktop import dbus
from desktop_agent.desktop.atspi.lines import TextLines
from desktop_agent.errors import RESTART, NotReady

T = TypeVar("T")

IN_FLIGHT = 64  # more calls at once than this overflow the connection
_SIGNALS_ARRIVE = 0.1  # seconds
_PREFIX = "org.a11y.atspi."
_INSTALL = "Run: sudo apt install at-spi2-core, then log in again. Or add --sandbox."
_SET_ADDRESS = "Set DBUS_SESSION_BUS_ADDRESS as it is in your graphical session, or add --sandbox."
_BUS, _SESSION_BUS = "The accessibility bus", "The session bus"
_REGISTRY_NAME = "The accessibility registry"
_FAULTS = (OSError, EOFError, DBusFastError)


class Ref(NamedTuple):
    """An accessible object: its application's name on the bus, and its path there."""

    app: str
    path: str


REGISTRY = Ref("org.a11y.atspi.Registry", "/org/a11y/atspi/accessible/root")
NULL_PATH = "/org/a11y/atspi/null"
_DAEMON = Ref("org.freedesktop.DBus", "/org/freedesktop/DBus")
_EVENTS = {
    "window": f"interface='{_PREFIX}Event.Window'",
    "document": f"interface='{_PREFIX}Event.Document'",
    "object:state-changed:showing": f"interface='{_PREFIX}Event.Object',arg0='showing'",
    "object:state-changed:busy": f"interface='{_PREFIX}Event.Object',arg0='busy'",
    "object:state-changed:focused": f"interface='{_PREFIX}Event.Object',arg0='focused'",
}
_STATES = ("checked", "pressed", "selected", "expanded", "enabled", "sensitive", "read-only")
_CHANGES = {  # heard only from the applications that are watched
    "object:children-changed": "member='ChildrenChanged'",
    "object:text-changed": "member='TextChanged'",
    "object:property-change": "member='PropertyChange'",
    "object:selection-changed": "member='SelectionChanged'",
    **{f"object:state-changed:{state}": f"arg0='{state}'" for state in _STATES},
}


def _is_of_structure(signal: Message) -> bool:
    is_of_an_object = signal.interface == f"{_PREFIX}Event.Object"
    return not is_of_an_object or signal.body[0] in ("showing", "busy")


def _silent(server: str) -> NotReady:
    return NotReady(f"{server} does not answer.", hint=RESTART)


class Bus(dbus.Connection):
    def __init__(self, session_address: str | None, cancel: Cancel) -> None:
        if not session_address:
            raise NotReady(
                "There is no accessibility bus: no session bus is set.", hint=_SET_ADDRESS
            )
        self.last_event = self.last_load = 0.0
        self.watched: set[str] = set()
        self._last_change = 0.0  # of any kind, announced or asked for
        self.on_focus: Callable[[Ref], None] = lambda _: None  # called on the connection's thread
        self._linger: subprocess.Popen[bytes] | None = None
        self._slots = asyncio.Semaphore(IN_FLIGHT)
        self._lines = TextLines(self._own_address)
        self._session_address = session_address
        self._awaited = _SESSION_BUS  # what `_connect` is waiting for
        try:
            super().__init__(self._connect(), cancel)
        except TimeoutError:
            raise _silent(self._awaited) from None
        except OSError as error:
            message = f"{self._awaited.lower()} can't be reached ({error.strerror or error})."
            raise NotReady(f"There is no accessibility bus: {message}", hint=RESTART) from None

    async def _connect(self) -> MessageBus:
        session = await MessageBus(self._session_address).connect()
        try:
            self._awaited = _BUS
            reply = await session.call(
                Message("org.a11y.Bus", "/org/a11y/bus", "org.a11y.Bus", "GetAddress")
            )
        finally:
            session.disconnect()
        if reply.message_type is MessageType.ERROR:
            missing = reply.error_name == "org.freedesktop.DBus.Error.ServiceUnknown"
            message = f"There is no accessibility bus: {reply.body[0]}"
            raise NotReady(message, hint=_INSTALL if missing else RESTART)
        return await MessageBus(reply.body[0]).connect()

    def run(self, work: Coroutine[Any, Any, T], seconds: float, *, stoppable: bool = True) -> T:
        """A TimeoutError is an application's silence: that of the bus itself is `NotReady`."""
        try:
            return super().run(work, seconds, stoppable=stoppable)
        except TimeoutError:
            for name, server in ((_BUS, _DAEMON), (_REGISTRY_NAME, REGISTRY)):
                ping = self._send(server, "org.freedesktop.DBus.Peer", "Ping", "")
                try:
                    super().run(ping, dbus.SILENCE, stoppable=stoppable)
                except TimeoutError:
                    raise _silent(name) from None
            raise

    def check_session(self) -> None:
        """This connection does without the session bus, but applications don't."""

        async def greet() -> None:
            (await MessageBus(self._session_address).connect()).disconnect()

        try:
            super().run(greet(), dbus.SILENCE)
        except TimeoutError:
            raise _silent(_SESSION_BUS) from None
        except _FAULTS:
            raise NotReady(f"{_SESSION_BUS} has gone away.", hint=RESTART) from None

    def listen(self) -> None:
        """Keeps `last_event` at the time when any application last changed its structure."""

        def note(message: Message) -> None:
            if message.message_type is not MessageType.SIGNAL:
                return
            self._last_change = time.monotonic()
            if message.member == "LoadComplete":
                self.last_load = self._last_change
            if _is_of_structure(message):
                self.last_event = self._last_change
            elif message.body[:2] == ["focused", 1]:
                self.on_focus(Ref(message.sender or "", message.path or ""))

        async def subscribe() -> None:
            self._bus.add_message_handler(note)
            for event, rule in _EVENTS.items():
                await self._subscribe(event, rule)

        try:
            super().run(subscribe(), dbus.SILENCE)
        except TimeoutError:
            raise _silent(_REGISTRY_NAME) from None
        # Chromium crashes if its last listener leaves while it handles a key. So that killing or
        # stopping the agent can't do that, another process keeps this connection open a little.
        self._linger = subprocess.Popen(
            [sys.executable, "-ISc", "import sys, time; sys.stdin.read(); time.sleep(2)"],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            pass_fds=[self._bus._sock.fileno()] if self._bus._sock else [],
            start_new_session=True,
        )

    async def _subscribe(self, event: str, rule: str, app: str = "") -> None:
        registry = Ref(REGISTRY.app, "/org/a11y/atspi/registry")
        await self._send(_DAEMON, _DAEMON.app, "AddMatch", "s", rule)
        await self.call(registry, "Registry.RegisterEvent", "sass", event, [], app)

    async def watch(self, app: str) -> None:
        """From now on, `has_changed` knows of every change that an application announces."""
        if app not in self.watched:
            rule = f"sender='{app}',interface='{_PREFIX}Event.Object',"
            await asyncio.gather(*(self._subscribe(e, rule + r, app) for e, r in _CHANGES.items()))
            self.watched.add(app)

    def has_changed(self, *, since: float) -> bool:
        """Whether a watched application has told of a change, or any was asked to make one."""

        async def catch_up() -> None:
            for app in list(self.watched):
                await self.await_signals(app)

        try:
            super().run(catch_up(), _SIGNALS_ARRIVE)
        except TimeoutError:
            return True
        return self._last_change >= since

    async def _send(self, ref: Ref, interface: str, member: str, signature: str, *args: Any) -> Any:
        message = Message(
            ref.app,
            ref.path,
            interface,
            member,
            signature=signature,
            body=list(args),
            validate=False,
        )
        if not member.startswith("Get"):
            self._last_change = time.monotonic()
        async with self._slots:
            try:
                if not self._bus.connected:
                    raise EOFError
                reply = await self._lines.call(ref.app, message) or await self._bus.call(message)
            except (OSError, EOFError):
                raise NotReady(f"{_BUS} has gone away.", hint=RESTART) from None
        self._answered = time.monotonic()
        if reply.message_type is MessageType.ERROR or not reply.body:
            return None
        return reply.body[0] if len(reply.body) == 1 else reply.body

    async def await_signals(self, app: str) -> None:
        """Returns once those that it has sent so far have arrived. A direct call overtakes them."""
        with contextlib.suppress(*_FAULTS):
            await self._bus.call(Message(app, "/", "org.freedesktop.DBus.Peer", "Ping"))

    def _own_address(self, app: str) -> Coroutine[Any, Any, str | None]:
        return self.call(Ref(app, REGISTRY.path), "Application.GetApplicationBusAddress")

    def call(self, ref: Ref, method: str, sig: str = "", *args: Any) -> Coroutine[Any, Any, Any]:
        """Calls `Interface.Method`. Gives None where the object is gone or lacks the method."""
        interface, member = method.split(".")
        return self._send(ref, _PREFIX + interface, member, sig, *args)

    async def get(self, ref: Ref, name: str) -> Any:
        """Reads `Interface.Property`, or gives None."""
        interface, member = name.split(".")
        properties = "org.freedesktop.DBus.Properties"
        variant = await self._send(ref, properties, "Get", "ss", _PREFIX + interface, member)
        return variant and variant.value

    async def set(self, ref: Ref, name: str, variant: object) -> None:
        interface, member = name.split(".")
        properties = "org.freedesktop.DBus.Properties"
        await self._send(ref, properties, "Set", "ssv", _PREFIX + interface, member, variant)

    async def children(self, ref: Ref) -> list[Ref]:
        found = await self.call(ref, "Accessible.GetChildren") or []
        return [Ref(*child) for child in found if child[1] != NULL_PATH]

    async def pid(self, app: str) -> int | None:
        pid: int | None = await self._send(
            _DAEMON, _DAEMON.app, "GetConnectionUnixProcessID", "s", app
        )
        return pid

    def close(self) -> None:
        if self._linger and self._cancel.ever_stopped:
            # The stop key may still be down, so the other process keeps the connection. Only our
            # end is closed here: `disconnect` would shut the socket down for both.
            self._loop.call_soon_threadsafe(self._bus._finalize, None)
            threading.Thread(target=self._linger.communicate, daemon=True).start()
        elif self._linger:
            self._linger.kill()
            self._linger.communicate()
        self._loop.call_soon_threadsafe(self._lines.close)
        super().close()
