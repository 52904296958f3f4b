"""A list to choose from, which draws only the rows in view."""

from collections.abc import Callable
from dataclasses import dataclass

from textual import events
from textual.binding import Binding
from textual.content import Content
from textual.geometry import Region, Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip
from textual.visual import Visual

from desktop_agent.tui.text import ACCENT, MUTED

Row = tuple[Content, str]  # its words, and a note at its right end


class Listing(ScrollView, can_focus=True):
    ALLOW_SELECT = False
    DEFAULT_CSS = "Listing { overflow: hidden auto; }"
    BINDINGS = [  # noqa: RUF012
        Binding("up,k", "move(-1)", show=False),
        Binding("down,j", "move(1)", show=False),
        Binding("home,g", "move(-1000000)", show=False),
        Binding("end,G", "move(1000000)", show=False),
    ]

    @dataclass
    class Moved(Message):
        pass

    def __init__(self, row: Callable[[int], Row]) -> None:
        super().__init__()
        self._row, self.at, self._count = row, 0, 0

    def reset(self, count: int, at: int = 0) -> None:
        self._count, self.at = count, at
        self.virtual_size = Size(0, count)
        self.action_move(0)

    def action_move(self, rows: int) -> None:
        self.at = max(0, min(self.at + rows, self._count - 1))
        self.scroll_to_region(Region(0, self.at, 1, 1), animate=False, force=True)
        self.refresh()
        self.post_message(self.Moved())

    def on_click(self, event: events.Click) -> None:
        if (offset := event.get_content_offset(self)) is not None:
            self.action_move(offset.y + self.scroll_offset.y - self.at)

    def render_line(self, y: int) -> Strip:
        index, width = y + self.scroll_offset.y, self.scrollable_content_region.width
        if index >= self._count:
            return Strip.blank(width, self.visual_style.rich_style)
        words, note = self._row(index)
        mark = Content.styled("› " if index == self.at else "  ", ACCENT)
        note = f" {note} " if note else " "
        line = (mark + words).truncate(max(2, width - len(note)), ellipsis=True, pad=True)
        line += Content.styled(note, MUTED)
        if index == self.at:
            line = line.stylize_before("bold on $panel")
        return Visual.to_strips(self, line, width, 1, self.visual_style, pad=True)[0]
