"""A scrolling list of entries that draws only what is in view, however many it holds."""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass

from textual.cache import LRUCache
from textual.content import Content
from textual.geometry import Size
from textual.scroll_view import ScrollView
from textual.selection import Selection
from textual.strip import Strip
from textual.style import Style
from textual.visual import Visual

from desktop_agent.tui.text import MUTED

_NOTHING = Content()
_FARTHEST = 90  # the column beyond which an aside would no longer be read with its line


@dataclass(frozen=True, eq=False)
class Entry:
    """`text` wraps between the `mark` on its left and the `aside` on its right."""

    text: Content = _NOTHING
    mark: Content = _NOTHING
    aside: str = ""

    def _wrapped(self, width: int) -> list[Content]:
        width = min(width, _FARTHEST) if self.aside else width
        room = max(8, width - self.mark.cell_length - (len(self.aside) + 3) * bool(self.aside))
        fits = self.text.cell_length <= room and "\n" not in self.text.plain
        return [self.text] if fits else self.text.wrap(room)

    def height(self, width: int) -> int:
        return len(self._wrapped(width))

    def rows(self, width: int) -> list[Content]:
        first, *rest = self._wrapped(width)
        first = self.mark + first
        if self.aside:
            first = first.truncate(max(8, min(width, _FARTHEST) - len(self.aside) - 1), pad=True)
            first += Content.styled(self.aside, MUTED)
        return [first, *(row.pad_left(self.mark.cell_length) for row in rest)]


GAP = Entry()


class Lines(ScrollView, can_focus=False):
    """After the entries that stay comes a tail, which each `write` replaces."""

    def __init__(
        self, entries: Iterable[Entry] = (), *, follow: bool = False, id: str | None = None
    ) -> None:
        super().__init__(id=id)
        self.entries = list(entries)
        self._follow, self._staying, self._width = follow, len(self.entries), 0
        self._starts = [0]  # the first row of each entry, and then the number of rows
        self._rows: LRUCache[Entry, list[Content]] = LRUCache(500)
        self._strips: LRUCache[tuple[Entry, int], Strip] = LRUCache(500)

    def write(self, *entries: Entry, tail: Iterable[Entry] = ()) -> None:
        del self._starts[self._staying + 1 :]
        self.entries[self._staying :] = [*entries, *tail]
        self._staying += len(entries)
        self._measure()

    def replace(self, entries: Iterable[Entry]) -> None:
        self._staying = 0
        self.write(*entries)
        self.scroll_to(y=0, animate=False)

    def on_resize(self) -> None:
        if (width := self.scrollable_content_region.width) != self._width:
            self._width, self._starts = width, [0]
            self._rows.clear()
            self._strips.clear()
        self._measure()

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._strips.clear()

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        super().watch_scroll_y(old_value, new_value)
        self._away = new_value < self.max_scroll_y

    _away = False  # the user has scrolled up, and new entries must not pull the view down

    def _measure(self) -> None:
        if not self._width:
            return
        for entry in self.entries[len(self._starts) - 1 :]:
            self._starts.append(self._starts[-1] + entry.height(self._width))
        self.virtual_size = Size(self._width, self._starts[-1])
        if self._follow and not self._away:
            self.to_end()
        self.refresh()

    def to_end(self) -> None:
        self.scroll_to(y=self.max_scroll_y, animate=False, force=True)
        self._away = False

    def _row(self, y: int) -> tuple[Entry, int]:
        index = bisect_right(self._starts, y) - 1
        return self.entries[index], y - self._starts[index]

    def _content(self, entry: Entry, row: int) -> Content:
        if entry not in self._rows:
            self._rows[entry] = entry.rows(self._width)
        return self._rows[entry][row]

    def render_line(self, y: int) -> Strip:
        y += self.scroll_offset.y
        if y >= self._starts[-1]:
            return Strip.blank(self.size.width, self.visual_style.rich_style)
        key = self._row(y)
        if self.text_selection and (span := self.text_selection.get_span(y)):
            style = Style.from_styles(self.screen.get_component_styles("screen--selection"))
            end = None if span[1] < 0 else span[1]
            strip = self._draw(self._content(*key).stylize(style, span[0], end))
        elif (cached := self._strips.get(key)) is not None:
            strip = cached
        else:
            strip = self._strips[key] = self._draw(self._content(*key))
        return strip.apply_offsets(0, y)

    def _draw(self, row: Content) -> Strip:
        style, width = self.visual_style, self.size.width
        strips = Visual.to_strips(self, row, width, 1, style, apply_selection=False, pad=True)
        return strips[0] if strips else Strip.blank(width, style.rich_style)

    @property
    def text(self) -> str:
        return "\n".join(row.plain for entry in self.entries for row in entry.rows(self._width))

    def get_selection(self, selection: Selection) -> tuple[str, str]:
        return selection.extract(self.text), "\n"

    def selection_updated(self, selection: Selection | None) -> None:
        self.refresh()
