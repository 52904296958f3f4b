"""The `Desktop` itself: a stack of windows, input, a picture, and a clock that skips waits."""

import contextlib
import itertools
import os
import time
from unittest import mock

from PIL import Image, ImageDraw, ImageFont

from desktop_agent.agent import session
from desktop_agent.cancel import Cancel
from desktop_agent.desktop.base import Application, Launched
from desktop_agent.desktop.common import Common, keeping_focus
from desktop_agent.errors import TaskFailed
from desktop_agent.screen.element import Box, Window
from tests.support.memory.editor import editor
from tests.support.memory.tree import Tree
from tests.support.memory.widgets import ROW, Dropdown, Field, Form, Menu, Page
from tests.support.memory.window import Dialog

_SCREEN = Box(0, 0, 1280, 1024)
_FONT = ImageFont.load_default_imagefont()
_KEYS = {"\n": "enter", "\r": "enter", "\t": "tab", " ": "space", "\x1b": "escape"}
_SHORTEST_SLEEP = 0.5  # nothing here changes by itself, so a wait needs few looks
_numbers = itertools.count(1)


class MemoryDesktop(Common):
    """The last of the `windows` is in front. `programs` maps what `launch` takes to a function
    from its argument to a window; there is always an "editor"."""

    _knows_popups = True

    def __init__(self, home, *windows, programs=()):
        self.stack = []  # the front window first
        self.activated = []  # an `Activation` for every control that was really activated
        self.focused = []  # each widget that a key or a click moved the focus to
        self.clipboard = ""
        self.identity = f"memory-{os.getpid()}"
        self._programs = {"editor": editor, **dict(programs)}
        super().__init__({"HOME": str(home)}, Cancel(), Tree(self.stack), None)
        for window in windows:
            self.show(window)

    @contextlib.contextmanager
    def in_use(self):
        """Within this, every `Agent` of this process opens this desktop, and never waits."""
        real_clock, skipped = time.monotonic, 0.0

        def sleep(cancel, seconds):
            nonlocal skipped
            cancel.check()
            if seconds > 0:
                skipped += max(seconds, _SHORTEST_SLEEP)

        with (
            mock.patch.object(session, "open_desktop", lambda *_: self),
            mock.patch.object(time, "monotonic", lambda: real_clock() + skipped),
            mock.patch.object(Cancel, "sleep", sleep),
            mock.patch.dict(os.environ, HOME=str(self.home)),
        ):
            yield self

    def show(self, window):
        window.desktop, window.id = self, next(_numbers)
        corner = 40 + 30 * (len(self.stack) % 8)
        window.lay_out(corner, corner)
        assert window.box.clip(_SCREEN) == window.box, "This window has too many rows."
        self.stack.insert(0, window)

    def windows(self):
        return [
            Window(
                window.id,
                window.title,
                window.app,
                window.box,
                owner=window.owner and window.owner.id,
                dialog=isinstance(window, Dialog),
                modal=isinstance(window, Dialog),
                active=window is self.stack[0],
            )
            for window in self.stack
        ]

    def active(self):
        return self.stack[0].id if self.stack else None

    def activate(self, window):
        for found in [each for each in self.stack if each.id == window.id]:
            self._raise(found)

    def _raise(self, window):
        """Its dialogs stay above it."""
        if window is not self.stack[0]:
            self.stack[0].show_entries(None)
        self.stack.remove(window)
        self.stack.insert(0, window)
        for dialog in [each for each in self.stack if each.owner is window]:
            self._raise(dialog)

    def screen(self):
        return _SCREEN

    def _popups(self, window):
        return self.stack[0].popups if self.stack else []

    def _under(self, at, window, windows):
        if any(box.holds(*at) for box in self._popups(window)):
            return True
        return next((each for each in windows if each.box.holds(*at)), False)

    def _grab(self, box):
        picture = Image.new("RGB", box[2:], "grey")
        pen = ImageDraw.Draw(picture)

        def draw(area, lines=()):
            x, y = area.x - box.x, area.y - box.y
            pen.rectangle((x, y, x + area.width, y + area.height), "white", "black")
            for row, line in enumerate(lines[: area.height // ROW]):
                latin = line.encode("latin-1", "replace").decode("latin-1")
                pen.text((x + 2, y + 4 + row * ROW), latin, "black", _FONT)

        for window in reversed(self.stack):
            draw(window.box)
            plain = [w for w in window.walk() if not isinstance(w.parent, Menu | Dropdown | Field)]
            listed = [entry for holder in window.opened for entry in window.entries(holder)]
            for widget in plain[1:] + listed:
                if not isinstance(widget, Page | Form):
                    draw(widget.box, widget.words.split("\n")[getattr(widget, "top", 0) :])
        return picture

    def _catch_up(self, sure, seconds=0):
        """Input takes effect as it is sent."""

    def settle(self, window, echo=None):
        """The screen is always still."""

    def responds(self, window):
        return True

    def applications(self):
        return [Application(name, name.title(), (name,)) for name in self._programs]

    def application(self, name):
        if name.lower() not in self._programs:
            raise TaskFailed(f'No application named "{name}" is installed.')
        return next(app for app in self.applications() if app.name == name.lower())

    def launch(self, app, argument):
        window = self._programs[app.name](argument)
        self.show(window)
        return Launched(lambda: None, lambda other: other.id == window.id)

    def move(self, to):
        """Resting on an entry of an open menu highlights it."""
        if self.stack and any(box.holds(*to) for box in self.stack[0].popups):
            self.stack[0].highlight = self.stack[0].widget_at(*to)

    def _pressed_window(self, at):
        """The window that a press goes to. One behind a modal dialog gets none."""
        if self.stack and self.stack[0].opened:
            return self.stack[0]
        if window := next((each for each in self.stack if each.box.holds(*at)), None):
            self._raise(window)
        return window if window and window is self.stack[0] else None

    def click(self, at, button="left", count=1, holding=()):
        """The second click of a pair goes to whatever the first has put there. An open menu takes
        the right button as it does the left."""
        for turn in range(1, count + 1):
            if not (window := self._pressed_window(at)):
                continue
            if button == "left" or any(box.holds(*at) for box in window.popups):
                window.button_up(at, window.button_down(at, count=turn, shift="shift" in holding))
            else:
                window.show_entries(None)

    def drag(self, start, end):
        if window := self._pressed_window(start):
            window.button_up(end, window.button_down(start))

    def scroll(self, at, direction, notches):
        window = next((each for each in self.stack if each.box.holds(*at)), None)
        if window and isinstance(field := window.widget_at(*at), Field):
            lines = 3 * notches * {"down": 1, "up": -1}.get(direction, 0)
            field.top = max(0, min(field.top + lines, field.value.count("\n")))

    def press(self, chord):
        if self.stack:
            self.stack[0].press(chord.modifiers, chord.key)

    def type(self, text, check):
        check = keeping_focus(self.active, check)
        for character in text:
            check()
            if self.stack:
                self.stack[0].press((), _KEYS.get(character, character))

    def watching(self, hotkey, on_user_input):
        return contextlib.nullcontext()

    def describe(self):
        return "A desktop in memory"

    def stop_advice(self, hotkey):
        return ""

    def close(self):
        """The windows stay, for the test to look at."""
