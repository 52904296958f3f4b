"""The text fields: one that Enter submits, and one for steps and skill files."""

from dataclasses import dataclass

from rich.text import Text
from textual import events
from textual.geometry import Region
from textual.message import Message
from textual.strip import Strip
from textual.widgets import TextArea

from desktop_agent.tui import text


class Editor(TextArea):
    """Shows a hidden character as �, and keeps it. A steady cursor lets the app sleep."""

    def __init__(self, content: str = "", *, hint: str = "", code: bool = False) -> None:
        super().__init__(content, compact=True, highlight_cursor_line=False, placeholder=hint)
        self.cursor_blink, self._code = False, code

    def render_lines(self, crop: Region) -> list[Strip]:
        """Textual may draw a field once more after removing it, when its styles are gone."""
        if not self.is_attached:
            return [Strip.blank(crop.width)] * crop.height
        return super().render_lines(crop)

    def get_line(self, line_index: int) -> Text:
        line = self.document.get_line(line_index)
        if not line.isprintable():
            line = "".join(c if c == "\t" or text.plain(c) == c else "�" for c in line)
        shown = Text(line, end="", no_wrap=True)
        for start, end, style in text.spans(line) if self._code else ():
            shown.stylize(self.app.theme_variables[str(style).removeprefix("$")], start, end)
        return shown


class Field(Editor):
    @dataclass
    class Submitted(Message):
        value: str

    def on_key(self, event: events.Key) -> None:
        if self.take(event.key):
            event.stop()
            event.prevent_default()

    def take(self, key: str) -> bool:
        """Acts on a key in place of the text area, and says whether it did."""
        if key == "enter":
            self.post_message(self.Submitted(self.text))
        elif key in ("ctrl+j", "shift+enter", "alt+enter"):
            self.replace("\n", *self.selection, maintain_selection_offset=False)
        else:
            return False
        return True

    def put(self, value: str) -> None:
        self.load_text(value)
        self.move_cursor(self.document.end)
