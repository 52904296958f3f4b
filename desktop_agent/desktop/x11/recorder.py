"""Reports the user's clicks and keys through the RECORD extension."""

import contextlib
import struct
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from Xlib import X, error
from Xlib.ext import record

from desktop_agent.cancel import Cancel
from desktop_agent.desktop.touch import UNKNOWN, Touch
from desktop_agent.desktop.x11.connection import connect
from desktop_agent.desktop.x11.deadline import Deadline
from desktop_agent.desktop.xkb import keysym
from desktop_agent.steps.keys import NAMED_KEYS, Chord

_MASKS = {"ctrl": X.ControlMask, "alt": X.Mod1Mask, "shift": X.ShiftMask, "super": X.Mod4Mask}
_BUTTONS = {1: "left", 3: "right"}
_WHEEL = {4: "up", 5: "down", 6: "left", 7: "right"}
_NAMES = {keysym(name): name for name in NAMED_KEYS if name != "space"}
_NAMES |= {0xFF8D: "enter", 0xFE20: "tab"}  # on the keypad, and with Shift
_NAMES |= {0xFF80 + ord(c): c for c in "0123456789*+-./"}  # the keypad's characters
_SECOND_LAYOUT, _ALT_GR, _NUM_LOCK = 0x2000, X.Mod5Mask, X.Mod2Mask


@contextlib.contextmanager
def recording(environ: Mapping[str, str], report: Callable[[Touch], None]) -> Iterator[None]:
    """`report` is called on another thread."""
    deadline = Deadline(environ.get("DISPLAY", ""), Cancel())
    control = connect(environ, deadline)
    stream, keys = (connect(environ, deadline, stream=True) for _ in range(2))
    nothing = dict.fromkeys(("core_requests", "core_replies", "delivered_events", "errors"), (0, 0))
    wanted = nothing | dict.fromkeys(("ext_requests", "ext_replies"), (0, 0, 0, 0))
    wanted |= {"device_events": (X.KeyPress, X.MotionNotify)}
    context = stream.record_create_context(
        0, [record.AllClients], [wanted | {"client_started": False, "client_died": False}]
    )
    ready, pointer = threading.Event(), control.screen().root.query_pointer()
    at = pointer.root_x, pointer.root_y

    def recorded(reply: Any) -> None:
        nonlocal at
        ready.set()
        data = reply.data.encode() if isinstance(reply.data, str) else bytes(reply.data)
        events = data if reply.category == record.FromServer else b""
        for kind, detail, x, y, state in struct.iter_unpack("=BB18xhh4xH2x", events):
            if kind == X.MotionNotify:  # the others don't carry a position that can be trusted
                at = x, y
            elif touch := _touch(keys, kind, detail, state, at):
                report(touch)

    def listen() -> None:
        with contextlib.suppress(error.ConnectionClosedError, OSError):
            stream.record_enable_context(context, recorded)
            stream.close()
            keys.close()

    thread = threading.Thread(target=listen, name="recorder", daemon=True)
    thread.start()
    ready.wait(5)
    try:
        yield
    finally:
        with contextlib.suppress(error.ConnectionClosedError):
            control.record_disable_context(context)
            control.close()
        thread.join(2)


def _touch(keys: Any, kind: int, detail: int, state: int, at: tuple[int, int]) -> Touch | None:
    held, now = tuple(name for name, mask in _MASKS.items() if state & mask), time.monotonic()
    if kind == X.KeyPress and (key := _key(keys.get_keyboard_mapping(detail, 1)[0], state)):
        return Touch(now, "key", at, Chord(held, key))
    if kind == X.ButtonPress and detail in _WHEEL:
        return Touch(now, "wheel", at, Chord(held, _WHEEL[detail]))
    if kind in (X.ButtonPress, X.ButtonRelease) and detail in _BUTTONS:
        return Touch(
            now, "down" if kind == X.ButtonPress else "up", at, Chord(held, _BUTTONS[detail])
        )
    return None


def _key(symbols: list[int], state: int) -> str:
    """Its name or its character; nothing for a modifier."""
    shortcut = state & (X.ControlMask | X.Mod1Mask | X.Mod4Mask)
    base = 0 if shortcut else 4 if state & _ALT_GR else 2 * bool(state & _SECOND_LAYOUT)
    plain, shifted = [*symbols[base : base + 2], 0, 0][:2]
    second = bool(state & X.ShiftMask) ^ bool(state & _NUM_LOCK and 0xFF80 <= shifted <= 0xFFBD)
    symbol = shifted if second and shifted and not shortcut else plain
    if symbol in _NAMES:
        return _NAMES[symbol]
    if 0x20 <= symbol < 0x100 or 0x01000100 <= symbol <= 0x0110FFFF:
        character = chr(symbol & 0xFFFFFF)
        return character.swapcase()[0] if state & X.LockMask and not shortcut else character
    is_dead_key = 0xFE50 <= symbol <= 0xFE93
    return UNKNOWN if symbol < 0xFD00 or is_dead_key else ""
