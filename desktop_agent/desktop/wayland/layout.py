"""What the user's keyboard layouts can type. The portal silently drops any other key."""

import contextlib
import ctypes
import os
import struct
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from desktop_agent.desktop.wayland.wire import Wire

_GET_KEYBOARD, _HAS_KEYBOARD = 1, 2
_LEVELS = 2  # plain and with Shift: compositors differ in whether they reach the others
_LAST_KEYCODE = 135  # beyond it lie keys that hardly any keyboard has
_KEYPAD = range(0xFF80, 0xFFBE)


class Key(NamedTuple):
    symbol: int
    code: int  # the kernel's
    shifted: bool


def layouts(environ: Mapping[str, str]) -> list[dict[str, Key]]:
    """The characters of each layout. Only a window that has the focus is told which is in use."""
    with contextlib.closing(Wire(environ)) as wire:
        seat = wire.bind("wl_seat")
        offers = [
            body for source, opcode, body in wire.roundtrip() if (source, opcode) == (seat, 0)
        ]
        if not offers or not struct.unpack("=I", offers[-1])[0] & _HAS_KEYBOARD:
            return []
        wire.create(seat, _GET_KEYBOARD)
        wire.roundtrip()
        if not wire.files:
            return []
        return _parse(os.pread(wire.files[0], os.fstat(wire.files[0]).st_size, 0))


def _parse(text: bytes) -> list[dict[str, Key]]:
    xkb = ctypes.CDLL("libxkbcommon.so.0")
    xkb.xkb_context_new.restype = xkb.xkb_keymap_new_from_string.restype = ctypes.c_void_p
    context = ctypes.c_void_p(xkb.xkb_context_new(1))  # with no include path
    keymap = ctypes.c_void_p(xkb.xkb_keymap_new_from_string(context, text, 1, 0))
    symbols = ctypes.POINTER(ctypes.c_uint32)()
    found = []
    for layout in range(xkb.xkb_keymap_num_layouts(keymap) if keymap else 0):
        keys: dict[str, Key] = {}
        for level in range(_LEVELS):
            for code in range(9, _LAST_KEYCODE):
                place = keymap, code, layout, level, ctypes.byref(symbols)
                if xkb.xkb_keymap_key_get_syms_by_level(*place) and symbols[0] not in _KEYPAD:
                    character = chr(xkb.xkb_keysym_to_utf32(symbols[0]))
                    keys.setdefault(character, Key(symbols[0], code - 8, bool(level)))
        found.append(keys)
    xkb.xkb_keymap_unref(keymap)
    xkb.xkb_context_unref(context)
    return found


def caps_lock() -> bool:
    """By the light on a keyboard, since that too is told only to the window with the focus."""
    lights = Path("/sys/class/leds").glob("*::capslock/brightness")
    return any(light.read_bytes().strip() != b"0" for light in lights)
