"""Numbered answers with hotkeys, which no key meant for something else can choose."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from textual import events
from textual.content import Content
from textual.message import Message
from textual.widget import Widget

from desktop_agent.tui.text import ACCENT, MUTED

CALM = 0.4  # seconds without a key, after the question has appeared, before one counts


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
        self._deaf_until = float("inf")

    def on_mount(self) -> None:
        self.styles.height = len(self.options)
        self.call_after_refresh(self.deafen)

    def deafen(self) -> None:
        """Drops the keys that are on their way, and the rest of what was being typed."""
        self._deaf_until = _now() + CALM

    @property
    def listening(self) -> bool:
        return _now() >= self._deaf_until

    def render(self) -> Content:
        width = max(len(each.label) for each in self.options) + 2
        rows = []
        for n, each in enumerate(self.options):
            line = f"{'>' if n == self._at else ' '} {n + 1}. {each.label.ljust(width)}"
            style = f"bold {ACCENT}" if n == self._at else ""
            rows.append(Content.assemble((line, style), (each.note or each.key, MUTED)))
        return Content("\n").join(rows)

    def on_key(self, event: events.Key) -> None:
        if event.time < self._deaf_until:
            event.stop()
            self._deaf_until = max(self._deaf_until, event.time + CALM)
            return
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
            if event.chain == 2 and event.time >= self._deaf_until:
                self._choose(offset.y)

    def _choose(self, index: int) -> None:
        self._at = index
        self.post_message(self.Chosen(self.options[index].value))


def _now() -> float:
    """By the clock that stamps keys as they are read."""
    return Message().time
