"""Wayland's wire format, as far as binding globals and sending them numbers needs it."""

import os
import socket
import struct
from collections.abc import Mapping
from typing import NamedTuple

from desktop_agent.desktop.dbus import runtime_folder
from desktop_agent.desktop.wayland.parts import OTHER_WAYS
from desktop_agent.errors import NotReady

_DISPLAY = 1
_SYNC, _GET_REGISTRY, _BIND, _ERROR = 0, 1, 0, 0


class WireEvent(NamedTuple):
    source: int
    opcode: int
    body: bytes


def _packed(argument: int | str) -> bytes:
    if isinstance(argument, int):
        return struct.pack("=I", argument & 0xFFFFFFFF)
    text = argument.encode() + b"\0"
    return struct.pack("=I", len(text)) + text + bytes(-len(text) % 4)


def _string(body: bytes, at: int) -> str:
    (length,) = struct.unpack_from("=I", body, at)
    return body[at + 4 : at + 3 + length].decode(errors="replace")


class Wire:
    def __init__(self, environ: Mapping[str, str]) -> None:
        path = runtime_folder(environ) / (environ.get("WAYLAND_DISPLAY") or "wayland-0")
        self.path, self._last_id, self._unread = path, _DISPLAY, b""
        self.files: list[int] = []  # descriptors that came with events
        self._socket = socket.socket(socket.AF_UNIX)
        self._socket.settimeout(20)
        try:
            self._socket.connect(str(path))
        except OSError as error:
            self._socket.close()
            raise NotReady(
                f"There is no Wayland display at {path}: {error.strerror or error}",
                hint=f"Run this inside a graphical session. {OTHER_WAYS}",
            ) from None
        self._registry = self.create(_DISPLAY, _GET_REGISTRY)
        self.globals: dict[str, int] = {}
        for source, opcode, body in self.roundtrip():
            if (source, opcode) == (self._registry, 0):
                self.globals.setdefault(_string(body, 4), struct.unpack_from("=I", body)[0])

    def send(self, target: int, opcode: int, *arguments: int | str, file: int = -1) -> None:
        body = b"".join(map(_packed, arguments))
        message = struct.pack("=II", target, len(body) + 8 << 16 | opcode) + body
        try:
            socket.send_fds(self._socket, [message], [file] if file >= 0 else [])
        except OSError:
            raise lost() from None

    def create(self, target: int, opcode: int, *arguments: int | str) -> int:
        """Sends a request whose last argument is a new object, and gives that object."""
        self._last_id += 1
        self.send(target, opcode, *arguments, self._last_id)
        return self._last_id

    def bind(self, interface: str) -> int:
        return self.create(self._registry, _BIND, self.globals[interface], interface, 1)

    def roundtrip(self) -> list[WireEvent]:
        """Waits until the compositor has handled every request, and gives the events till then."""
        callback, events = self.create(_DISPLAY, _SYNC), []
        while (event := self._next()).source != callback:
            if event[:2] == (_DISPLAY, _ERROR):
                raise NotReady(f"The compositor refused a request: {_string(event.body, 8)}")
            events.append(event)
        return events

    def _next(self) -> WireEvent:
        source, word = struct.unpack("=II", self._take(8))
        return WireEvent(source, word & 0xFFFF, self._take((word >> 16) - 8))

    def _take(self, size: int) -> bytes:
        while len(self._unread) < size:
            try:
                data, files, _, _ = socket.recv_fds(self._socket, 65536, 8)
            except OSError:
                raise lost() from None
            if not data:
                raise lost()
            self._unread += data
            self.files += files
        taken, self._unread = self._unread[:size], self._unread[size:]
        return taken

    def close(self) -> None:
        self._socket.close()
        while self.files:
            os.close(self.files.pop())


def lost() -> NotReady:
    return NotReady("The connection to the display was lost.")
