"""The user's session bus, on which the portals and the compositors answer."""

import contextlib
import queue
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from dbus_fast import Message, MessageType, unpack_variants
from dbus_fast.aio import MessageBus

from desktop_agent.cancel import Cancel
from desktop_agent.desktop.dbus import Connection, session_address
from desktop_agent.desktop.wayland.wire import lost


class ConsentRefused(Exception):
    """A call was answered with an error, or not at all."""


class SessionBus(Connection):
    def __init__(self, environ: Mapping[str, str], cancel: Cancel) -> None:
        async def connect() -> MessageBus:
            return await MessageBus(session_address(environ), negotiate_unix_fd=True).connect()

        super().__init__(connect(), cancel)
        self.name = self._bus.unique_name or ""

    def call(
        self, place: tuple[str, str], method: str, sig: str = "", *args: Any, stoppable: bool = True
    ) -> Any:
        """Calls `interface.Method` at a bus name and a path, and gives the first thing returned."""
        return next(iter(self.call_for_all(place, method, sig, *args, stoppable=stoppable)), None)

    def call_for_all(
        self, place: tuple[str, str], method: str, sig: str = "", *args: Any, stoppable: bool = True
    ) -> list[Any]:
        interface, _, member = method.rpartition(".")
        message = Message(*place, interface, member, signature=sig, body=list(args))
        if not self._bus.connected:
            raise lost()
        try:
            reply = self.run(self._bus.call(message), 30, stoppable=stoppable)
        except (OSError, EOFError):
            raise ConsentRefused("it does not answer") from None
        if reply.message_type is MessageType.ERROR:
            raise ConsentRefused(reply.body[0] if reply.body else reply.error_name)
        if reply.signature == "h":
            return [reply.unix_fds[reply.body[0]]]
        return list(map(unpack_variants, reply.body))

    def get(self, place: tuple[str, str], name: str) -> Any:
        interface, _, member = name.rpartition(".")
        return self.call(place, "org.freedesktop.DBus.Properties.Get", "ss", interface, member)

    @contextlib.contextmanager
    def hearing(self, path: str, member: str, heard: Callable[[Any], None]) -> Iterator[None]:
        """Within this, `heard` gets the body of each such signal or call, on the bus's thread."""

        def handle(message: Message) -> bool:
            if wanted := (message.path, message.member) == (path, member):
                heard(unpack_variants(message.body))
                if message.message_type is MessageType.METHOD_CALL:
                    self._bus.send(Message.new_method_return(message))
            return wanted

        self._loop.call_soon_threadsafe(self._bus.add_message_handler, handle)
        try:
            yield
        finally:
            self._loop.call_soon_threadsafe(self._bus.remove_message_handler, handle)

    def await_message(
        self, path: str, member: str, prompt: Callable[[], object], seconds: float
    ) -> Any:
        """The body of the message that `prompt` has another program send to us."""
        bodies: queue.SimpleQueue[Any] = queue.SimpleQueue()
        with self.hearing(path, member, bodies.put):
            prompt()
            for _ in self._cancel.attempts(seconds, every=0):
                with contextlib.suppress(queue.Empty):
                    return bodies.get(timeout=0.02)
        raise ConsentRefused(f"no answer came in {seconds:g} s")
