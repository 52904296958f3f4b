"""Numbered answers with hotkeys."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from textual import events
from textual.content import Content
from textual.message import Message
from textual.widget import Widget

from desktop_agent.tui.text import ACCENT, MUTED


class Option(NamedTuple):
    value: str
    label: str
    key: str = ""
    note: str = ""


class Choices(Widget, can_focus=True):
    """A single click only selects: it may be the click that brings the terminal forward."""

    ALLOW_SELECT = False

    @dataclass
    class Chosen(Message):
        value: str

    def __init__(self, options: Sequence[Option], default: str | None = None) -> None:
        super().__init__()
        self.options = options
        self._at = next((n for n, each in enumerate(options) if each.value == default), 0)
        self._spent = self.awake = False

    def on_mount(self) -> None:
        self.styles.height = len(self.options)
        self._waking = self.set_interval(0.05, self._wake)

    def _wake(self) -> None:
        """Until the screen's guard lets keys through, nothing looks chosen."""
        guard = getattr(self.screen, "guard", None)
        if not guard or guard.listening:
            self._waking.stop()
            self.awake = True
            self.refresh()

    def render(self) -> Content:
        width = max(len(each.label) for each in self.options) + 2
        rows = []
        for n, each in enumerate(self.options):
            chosen = self.awake and n == self._at
            line = f"{'>' if chosen else ' '} {n + 1}. {each.label.ljust(width)}"
            style = f"bold {ACCENT}" if chosen else "" if self.awake else MUTED
            rows.append(Content.assemble((line, style), (each.note or each.key, MUTED)))
        return Content("\n").join(rows)

    def on_key(self, event: events.Key) -> None:
        hotkeys = {"enter": self._at}
        for n, each in enumerate(self.options):
            hotkeys |= {str(n + 1): n, "escape" if each.key == "esc" else each.key: n}
        if event.key in hotkeys:
            self._choose(hotkeys[event.key])
        elif step := {"up": -1, "k": -1, "down": 1, "j": 1}.get(event.key):
            self._at = (self._at + step) % len(self.options)
        else:
            return
        event.stop()
        self.refresh()

    def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        if offset is not None and offset.y < len(self.options):
            self._at = offset.y
            self.refresh()
            if event.chain == 2:
                self._choose(offset.y)

    def _choose(self, index: int) -> None:
        if not self._spent:  # else the words typed after a No could say Yes
            self._at, self._spent = index, True
            self.post_message(self.Chosen(self.options[index].value))
