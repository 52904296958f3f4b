"""A window's picture with its targets outlined: real graphics where the terminal has them."""

from __future__ import annotations

import threading
from collections.abc import Sequence
from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Static

from desktop_agent import events
from desktop_agent.tui import background, text
from desktop_agent.tui.terminal import Terminal

if TYPE_CHECKING:
    from PIL.Image import Image

_WIDGETS = {"sixel": "SixelImage", "kitty": "TGPImage", "blocks": "HalfcellImage"}
_LOADING = threading.Lock()


class Picture(Widget):
    """It prepares one picture at a time, off the app's thread, and skips to the newest."""

    def __init__(self, terminal: Terminal, why_not: str = "") -> None:
        super().__init__()
        self._terminal, self._words = terminal, Static(why_not, classes="hint")
        self._wanted: tuple[bytes, Sequence[Sequence[int]]] | None = None
        self._drawn: object = None
        self.drawing = False

    def compose(self) -> ComposeResult:
        yield self._words

    def show(self, jpeg: bytes, boxes: Sequence[Sequence[int]] = ()) -> None:
        self._wanted = jpeg, boxes
        self._draw()

    def say(self, why_not: str) -> None:
        self._wanted = self._drawn = None
        self.query(".image").remove()
        self._words.update(text.said(why_not))
        self._words.display = True

    def on_resize(self) -> None:
        self._draw()

    def _draw(self) -> None:
        wanted, room = self._wanted, self.size
        if self.drawing or not wanted or not room.area or (wanted, room) == self._drawn:
            return
        self.drawing, self._drawn = True, (wanted, room)

        def prepare() -> tuple[Image, tuple[int, int]]:
            from desktop_agent.tui import graphics

            with _LOADING:
                graphics.load(self._terminal)
            return graphics.fitted(*wanted, room, self._terminal)

        background.run(self, prepare, self._prepared, self._failed)

    def _prepared(self, prepared: tuple[Image, tuple[int, int]]) -> None:
        import textual_image.widget

        if self._wanted:
            kind = getattr(textual_image.widget, _WIDGETS[self._terminal.graphics])
            shown = self.query(".image")
            image = shown.first(kind) if shown else kind(classes="image")
            image.styles.width, image.styles.height = prepared[1]
            image.image = prepared[0]
            self._words.display = False
            if not shown:
                self.mount(image)
        self.drawing = False
        self._draw()

    def _failed(self, error: Exception) -> None:
        self.drawing = False
        self.say(f"The picture can't be shown. {error}")


class Sight(Vertical):
    """What the agent sees as a run goes on: the working window, and the step that aims at it."""

    def __init__(self, terminal: Terminal) -> None:
        super().__init__()
        self._picture = Picture(terminal, "The working window appears here when a step runs.")
        self._caption, self._step, self.seen = Static(), "", False
        self.border_title = "What the agent sees"

    def compose(self) -> ComposeResult:
        yield self._picture
        yield self._caption

    def hear(self, event: events.Event) -> bool:
        """True if there is a new picture."""
        match event:
            case events.StepStarted(step):
                self._step = step
            case events.Aimed(window, bytes(picture), boxes):
                return self._show(window, picture, boxes, Content("▸ ") + text.code(self._step))
            case events.StepEnded(step, status, window=window, after=bytes(picture)):
                return self._show(window, picture, [], text.status_mark(status) + text.code(step))
            case events.Aimed(window) if self.seen:
                self._picture.say("This step has no picture.")
                self._caption.update("")
        return False

    def _show(self, window: str | None, jpeg: bytes, boxes: list[list[int]], step: Content) -> bool:
        self.seen = True
        self.border_title = Content(text.one_line(window or "What the agent sees"))
        self._picture.show(jpeg, boxes)
        self._caption.update(step, layout=False)
        return True
