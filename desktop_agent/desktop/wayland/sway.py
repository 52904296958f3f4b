"""sway's windows, through its IPC socket."""

import contextlib
import json
import socket
import struct
import threading
from collections.abc import Callable, Iterator
from typing import Any

from desktop_agent.desktop import xkb
from desktop_agent.desktop.wayland.parts import Compositor
from desktop_agent.desktop.wayland.wire import lost
from desktop_agent.screen.element import Box, Window
from desktop_agent.steps.keys import Chord

_COMMAND, _SUBSCRIBE, _OUTPUTS, _TREE = 0, 2, 3, 4
_HEADER = struct.Struct("=6sII")
_MODIFIERS = {"ctrl": "Control", "alt": "Mod1", "shift": "Shift", "super": "Mod4"}
_STOP = "nop desktop-agent"


class Sway(Compositor):
    name, guesses_dialogs, binding = "sway", True, ""

    def __init__(self, path: str) -> None:
        self._path = path

    @contextlib.contextmanager
    def _sent(self, kind: int, text: str) -> Iterator[socket.socket]:
        with socket.socket(socket.AF_UNIX) as connection:
            try:
                connection.connect(self._path)
                connection.sendall(_HEADER.pack(b"i3-ipc", len(text), kind) + text.encode())
            except OSError:
                raise lost() from None
            yield connection

    def _ask(self, kind: int, text: str = "") -> Any:
        with self._sent(kind, text) as connection:
            if (reply := _receive(connection)) is None:
                raise lost()
            return reply

    def screen(self) -> Box:
        return Box.around(Box(**out["rect"]) for out in self._ask(_OUTPUTS) if out["active"])

    def windows(self) -> list[Window]:
        found = list(_views(self._ask(_TREE), floating=False))
        return sorted(found, key=lambda window: window.hidden)

    def activate(self, window: Window) -> None:
        self._ask(_COMMAND, f"[con_id={window.id}] focus")

    def close_window(self, window: Window) -> bool:
        self._ask(_COMMAND, f"[con_id={window.id}] kill")  # which only asks it to close
        return True

    @contextlib.contextmanager
    def running(self, hotkey: Chord, pressed: Callable[[], None]) -> Iterator[None]:
        """The flags make it a binding beside any that the user has for these keys, not instead."""
        key = xkb.keysym_name(hotkey.key) if len(hotkey.key) > 1 else f"U{ord(hotkey.key):04X}"
        keys = "--locked --inhibited " + "+".join(
            [*map(_MODIFIERS.__getitem__, hotkey.modifiers), key]
        )
        with self._sent(_SUBSCRIBE, '["binding"]') as events:
            _receive(events)

            def listen() -> None:
                while event := _receive(events):
                    if event["binding"]["command"] == _STOP:
                        pressed()

            listener = threading.Thread(target=listen, name="stop-key", daemon=True)
            listener.start()
            try:
                self._ask(_COMMAND, f"bindsym --no-warn {keys} {_STOP}")
                yield
            finally:
                events.shutdown(socket.SHUT_RDWR)
                listener.join()
                self._ask(_COMMAND, f"unbindsym {keys}")


def _receive(connection: socket.socket) -> Any:
    with contextlib.suppress(OSError, struct.error):
        _, size, _ = _HEADER.unpack(connection.recv(_HEADER.size, socket.MSG_WAITALL))
        return json.loads(connection.recv(size, socket.MSG_WAITALL).decode(errors="replace"))
    return None


def _views(node: dict[str, Any], *, floating: bool) -> Iterator[Window]:
    """sway names no dialogs, but it lets them float. Floating windows lie in front."""
    if node.get("pid"):
        outer, inner = node["rect"], node["window_rect"]
        yield Window(
            id=node["id"],
            title=node["name"] or "",
            app=node.get("app_id") or node.get("window_properties", {}).get("class", ""),
            box=Box(**inner | {"x": outer["x"] + inner["x"], "y": outer["y"] + inner["y"]}),
            pid=node["pid"],
            dialog=floating,
            active=node["focused"],
            hidden=not node["visible"],
        )
    for child in reversed(node["floating_nodes"]):
        yield from _views(child, floating=True)
    recent = {child: place for place, child in enumerate(node["focus"])}
    for child in sorted(node["nodes"], key=lambda child: recent.get(child["id"], len(recent))):
        yield from _views(child, floating=floating)
