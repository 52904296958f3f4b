"""Input through the virtual pointer and keyboard protocols of wlroots, and pictures through grim.

The virtual keyboard has a keymap of its own, so typing is exact whatever the user's layout is.
"""

import contextlib
import io
import os
import subprocess
import time
from collections.abc import Callable, Iterator, Mapping, Sequence

from PIL import Image

from desktop_agent.desktop import xkb
from desktop_agent.desktop.base import Position
from desktop_agent.desktop.common import held
from desktop_agent.desktop.wayland.parts import OTHER_WAYS, require
from desktop_agent.desktop.wayland.wire import Wire
from desktop_agent.errors import NotReady
from desktop_agent.screen.element import Box
from desktop_agent.steps.keys import Chord

_MANAGERS = ("zwlr_virtual_pointer_manager_v1", "zwp_virtual_keyboard_manager_v1")
_MOTION, _BUTTON, _FRAME, _AXIS_SOURCE, _AXIS_DISCRETE = 1, 2, 4, 5, 7
_KEYMAP, _KEY, _MODIFIERS = 0, 1, 2
_NOTCH = 15 << 8  # in the wire's fixed-point numbers

# The kernel's key codes. Some programs go by a key's place, so each stays at its usual one.
_ROWS = (
    ("AE", 2, "1234567890-=", "!@#$%^&*()_+"),
    ("AD", 16, "qwertyuiop[]", "QWERTYUIOP{}"),
    ("AC", 30, "asdfghjkl;'", 'ASDFGHJKL:"'),
    ("AB", 44, "zxcvbnm,./", "ZXCVBNM<>?"),
)
_NAMES = {first + n: f"{row}{n + 1:02}" for row, first, keys, _ in _ROWS for n in range(len(keys))}
_LETTERS = {key: code for _, first, keys, _ in _ROWS for code, key in enumerate(keys, first)}
_SHIFTED = {high: low for *_, keys, above in _ROWS for low, high in zip(keys, above, strict=True)}
_FIXED = {
    "escape": 1, "backspace": 14, "tab": 15, "\t": 15, "enter": 28, "\n": 28, "space": 57, " ": 57,
    "ctrl": 29, "shift": 42, "alt": 56, "super": 125, "printscreen": 99, "home": 102, "up": 103,
    "pageup": 104, "left": 105, "right": 106, "end": 107, "down": 108, "pagedown": 109,
    "insert": 110, "delete": 111, "menu": 127, "f11": 87, "f12": 88,
    **{f"f{n}": 58 + n for n in range(1, 11)},
}  # fmt: skip


def _keymap(moved: Mapping[str, int]) -> bytes:
    """The US layout, with some of its keys given to other symbols."""
    symbols = {_NAMES[code]: xkb.keysym(key) for key, code in moved.items()}
    keys = "".join(f"replace key <{name}> {{ [ {sym:#x} ] }};\n" for name, sym in symbols.items())
    return (
        'xkb_keymap { xkb_keycodes { include "evdev" }; xkb_types { include "complete" };\n'
        f'xkb_compat {{ include "complete" }}; xkb_symbols {{ include "pc+us"\n{keys}}}; }};\0'
    ).encode()


class Wlroots:
    route = "its virtual devices and grim"

    def __init__(self, wire: Wire, environ: Mapping[str, str], screen: Callable[[], Box]) -> None:
        if missing := [name for name in _MANAGERS if name not in wire.globals]:
            raise NotReady(f"This Wayland compositor does not offer {missing[0]}.", hint=OTHER_WAYS)
        self._grim = require("grim", "grim", environ)
        self._wire, self._environ, self._screen = wire, dict(environ), screen
        self._pointer = self._keyboard = 0
        self._moved: dict[str, int] = {}  # keys that the US layout lacks, and where they are now

    def open(self) -> bool:
        if self._keyboard:
            return False
        seat = self._wire.bind("wl_seat")
        self._pointer, self._keyboard = (
            self._wire.create(self._wire.bind(manager), 0, seat) for manager in _MANAGERS
        )
        self._load({})
        return True

    def close(self) -> None:
        """The devices go with the connection."""

    def grab(self, box: Box) -> Image.Image:
        area = f"{box.x},{box.y} {box.width}x{box.height}"
        command = [self._grim, "-t", "ppm", "-s", "1", "-g", area, "-"]
        try:
            done = subprocess.run(command, env=self._environ, capture_output=True, timeout=20)
        except subprocess.TimeoutExpired:
            raise NotReady("grim gave no picture. Is the screen switched off?") from None
        if done.returncode:
            raise NotReady(f"grim took no picture: {done.stderr.decode(errors='replace').strip()}")
        return Image.open(io.BytesIO(done.stdout), formats=["PPM"]).convert("RGB")

    def _point(self, opcode: int, *arguments: int) -> None:
        self._wire.send(self._pointer, opcode, _now(), *arguments)
        if opcode == _AXIS_DISCRETE:
            self._wire.send(self._pointer, _AXIS_SOURCE, 0)  # a wheel
        self._wire.send(self._pointer, _FRAME)
        self._wire.roundtrip()

    def move(self, to: Position) -> None:
        screen = self._screen()
        self._point(_MOTION, to[0] - screen.x, to[1] - screen.y, screen.width, screen.height)

    def button(self, code: int, down: bool) -> None:
        self._point(_BUTTON, code, down)

    def wheel(self, horizontal: bool, notches: int) -> None:
        sign = 1 if notches > 0 else -1
        for _ in range(abs(notches)):
            self._point(_AXIS_DISCRETE, horizontal, sign * _NOTCH, sign)

    def _load(self, moved: dict[str, int]) -> None:
        self._moved, keymap = moved, _keymap(moved)
        with os.fdopen(os.memfd_create("keymap"), "wb", buffering=0) as file:
            file.write(keymap)
            self._wire.send(self._keyboard, _KEYMAP, 1, len(keymap), file=file.fileno())
        self._wire.roundtrip()

    def _place(self, key: str, coming: str = "") -> tuple[int, bool]:
        """A key's code, and whether it needs Shift. A new keymap serves much of `coming` too."""
        if key in self._moved:
            return self._moved[key], False
        if key in _FIXED:
            return _FIXED[key], False
        code = _LETTERS.get(_SHIFTED.get(key, key))
        if code and code not in self._moved.values():
            return code, key in _SHIFTED
        batch = [each for each in dict.fromkeys([key, *coming]) if each not in _FIXED]
        homes = {each: _LETTERS.get(_SHIFTED.get(each, each)) for each in batch[: len(_LETTERS)]}
        free = (code for code in _LETTERS.values() if code not in homes.values())
        self._load({each: next(free) for each, home in homes.items() if not home})
        return self._place(key)

    def _key(self, code: int, down: bool) -> None:
        self._wire.send(self._keyboard, _KEY, _now(), code, down)

    @contextlib.contextmanager
    def holding(self, modifiers: Sequence[str]) -> Iterator[None]:
        mask = sum(xkb.MASKS[name] for name in set(modifiers))
        with contextlib.ExitStack() as down:
            down.callback(self._wire.roundtrip)
            if mask:
                down.callback(self._wire.send, self._keyboard, _MODIFIERS, 0, 0, 0, 0)
                down.enter_context(held(self._key, [_FIXED[name] for name in set(modifiers)]))
                self._wire.send(self._keyboard, _MODIFIERS, mask, 0, 0, 0)
            yield

    def _tap(self, code: int, modifiers: Sequence[str]) -> None:
        with self.holding(modifiers):
            self._key(code, True)
            self._key(code, False)

    def press(self, chord: Chord) -> None:
        code, shifted = self._place(chord.key)
        self._tap(code, [*chord.modifiers, *(["shift"] if shifted else [])])

    def can_type(self, character: str) -> bool:
        return True

    def type(self, text: str, before_each: Callable[[], None]) -> None:
        for count, character in enumerate(text, 1):
            code, shifted = self._place(character, text[count : count + 200])
            before_each()
            self._tap(code, ["shift"] if shifted else [])


def _now() -> int:
    return time.monotonic_ns() // 10**6
