"""Exact typing through XTEST, under any layout.

pyautogui's own `write` assumes a US layout and drops what that lacks. Here a character is typed on
its key in the current layout; one with no key borrows an unused keycode until the application has
read it. The clipboard is never involved.
"""

import contextlib
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from Xlib import XK, X
from Xlib.ext import xtest

from desktop_agent.desktop.common import await_free_hands
from desktop_agent.desktop.xkb import keysym
from desktop_agent.errors import Stopped, TaskFailed
from desktop_agent.steps.keys import Chord

_GROUP_MASK = 0x6000  # set while a second layout is the active one
_SHORTCUT_MASK = X.ControlMask | X.Mod1Mask | X.Mod4Mask
_BURST = 16  # keys sent before the application must catch up


class Keyboard:
    def __init__(self, display: Any, catch_up: Callable[[bool], None]) -> None:
        """`catch_up(sure)` returns once the focused application has read the keys sent so far.

        Where that can't be known it returns at once or, if `sure`, after a pause.
        """
        self._display, self._catch_up = display, catch_up

    def _send(self, kind: int, keycode: int) -> None:
        xtest.fake_input(self._display, kind, keycode)

    def _tap(self, keycode: int) -> None:
        self._send(X.KeyPress, keycode)
        self._send(X.KeyRelease, keycode)

    @contextlib.contextmanager
    def _down(self, keycodes: Sequence[int]) -> Iterator[None]:
        try:
            for keycode in keycodes:
                self._send(X.KeyPress, keycode)
            yield
        finally:
            for keycode in reversed(keycodes):
                self._send(X.KeyRelease, keycode)
            self._display.sync()

    def holding(self, modifiers: Sequence[str]) -> contextlib.AbstractContextManager[None]:
        layout = _Layout(self._display, self._catch_up)
        return self._down([layout.key(keysym(name))[0] for name in modifiers])

    def press(self, chord: Chord) -> None:
        with self._layout() as layout:
            keycode, shifted = layout.key(keysym(chord.key))
            names = dict.fromkeys([*chord.modifiers, *(["shift"] if shifted else [])])
            with self._down([layout.key(keysym(name))[0] for name in names]):
                self._tap(keycode)

    def type(self, text: str, check: Callable[[], None]) -> bool:
        """True if the keymap was changed on the way, which keeps other programs busy for a time."""
        with self._layout() as layout:
            shift = layout.key(keysym("shift"))[0]
            for count, character in enumerate(text, 1):
                keycode, shifted = layout.key(keysym(character), text[count : count + 200])
                await_free_hands(self._modifier_held, check)
                with self._down([shift] if shifted else []):
                    self._tap(keycode)
                if count % _BURST == 0 or character == "\n":
                    self._catch_up(False)
            return bool(layout.borrowed)

    def _modifier_held(self) -> bool:
        return bool(self._display.screen().root.query_pointer().mask & _SHORTCUT_MASK)

    @contextlib.contextmanager
    def _layout(self) -> Iterator["_Layout"]:
        """The current layout, with Caps Lock off for the duration."""
        layout = _Layout(self._display, self._catch_up)
        lock = layout.key(XK.XK_Caps_Lock)[0] if layout.state & X.LockMask else None
        try:
            if lock:
                self._tap(lock)
            yield layout
        except Stopped:
            # The agent is about to leave the accessibility bus: see `Bus.listen`.
            self._catch_up(True)
            raise
        finally:
            if lock:
                self._tap(lock)
            layout.give_back()


class _Layout:
    def __init__(self, display: Any, catch_up: Callable[[bool], None]) -> None:
        self._display, self._catch_up = display, catch_up
        self.state = display.screen().root.query_pointer().mask
        first, last = display.display.info.min_keycode, display.display.info.max_keycode
        rows = dict(enumerate(display.get_keyboard_mapping(first, last - first + 1), first))
        self._spare = [code for code, row in rows.items() if not any(row) and code > first]
        self.borrowed: set[int] = set()  # every keycode that has to be given back
        self._lent: dict[int, int] = {}  # by keysym, those that are in use now
        self._keys = {
            row[level]: (code, bool(level))
            for level in (1, 0)
            for code, row in reversed(rows.items())
            # Under a second layout only the function keys are sure to be where the map says.
            if not self.state & _GROUP_MASK or row[level] >> 8 == 0xFF
        }

    def key(self, symbol: int, coming: str = "") -> tuple[int, bool]:
        """A keycode, and whether it needs Shift. Keys for `coming` are borrowed in one go."""
        if symbol in self._keys:
            return self._keys[symbol]
        if symbol not in self._lent:
            if not self._spare:
                raise TaskFailed("The keyboard layout has no such key, and no keycode to spare.")
            if self._lent:
                self._catch_up(True)
            needed = dict.fromkeys([symbol, *map(keysym, coming)])
            missing = (each for each in needed if each not in self._keys)
            self._lent = dict(zip(missing, self._spare, strict=False))
            for each, keycode in self._lent.items():
                self._display.change_keyboard_mapping(keycode, [(each, each)])
                self.borrowed.add(keycode)
            self._display.sync()
        return self._lent[symbol], False

    def give_back(self) -> None:
        """Applications look a key up when they get to it, so they must be done with these first."""
        try:
            if self._lent:
                self._catch_up(True)
        finally:
            for keycode in self.borrowed:
                self._display.change_keyboard_mapping(keycode, [(X.NoSymbol, X.NoSymbol)])
            self._display.sync()
