"""What the browsing screens share: a list on the left, and its chosen item on the right."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Generic, TypeVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.screen import Screen
from textual.widgets import Footer, Input

from desktop_agent.errors import AgentError
from desktop_agent.tui import background, narration, text
from desktop_agent.tui.widgets.lines import Entry, Lines
from desktop_agent.tui.widgets.listing import Listing, Row

if TYPE_CHECKING:
    from desktop_agent.tui.base_app import BaseApp

T = TypeVar("T")
STYLES = Path(__file__).with_name("screens.tcss")


class Browser(Screen[None], Generic[T]):
    """A subclass says how to `fetch` the items, and how each reads as a `row` and in `detail`."""

    app: BaseApp
    CSS_PATH = STYLES
    AUTO_FOCUS = "Listing"
    BINDINGS = [  # noqa: RUF012
        Binding("escape,q", "back", "back", key_display="esc"),
        Binding("slash", "search", "search", show=False, priority=True),
        Binding("down", "leave_search", show=False),
        Binding("pageup", "page(-1)", show=False, priority=True),
        Binding("pagedown", "page(1)", show=False, priority=True),
        Binding("question_mark", "app.help", show=False),
    ]
    EMPTY = "There is nothing here."

    def __init__(self, heading: str) -> None:
        super().__init__()
        self._heading, self._asked = heading, 0
        self.items: Sequence[T] = ()
        self.loading_items = True
        self.listing = Listing(lambda index: self.row(self.items[index]))
        self.search = Input(placeholder="/ to search", compact=True, id="search")
        self.lines = Lines(id="detail")
        self.right = Vertical(id="right")

    def fetch(self, query: str) -> Sequence[T]:
        """It runs on another thread."""
        raise NotImplementedError

    def row(self, item: T) -> Row:
        raise NotImplementedError

    def detail(self, item: T) -> tuple[str, list[Entry]]:
        """Its title, and its lines."""
        raise NotImplementedError

    def above_detail(self) -> ComposeResult:
        yield from ()

    def compose(self) -> ComposeResult:
        self.search.cursor_blink = False
        with Horizontal():
            with Vertical(id="left") as self._left:
                self._left.border_title = Content(text.one_line(self._heading))
                yield self.search
                yield self.listing
            with self.right:
                yield from self.above_detail()
                yield self.lines
        yield Footer(show_command_palette=False)

    def on_mount(self) -> None:
        self.reload()

    @property
    def chosen(self) -> T | None:
        return self.items[self.listing.at] if self.items else None

    def reload(self, stay_on: Callable[[T], bool] = lambda _: False) -> None:
        self._asked += 1
        asked, query, self.loading_items = self._asked, self.search.value.strip(), True

        def arrived(items: Sequence[T]) -> None:
            if asked == self._asked:
                self.items, self.loading_items = items, False
                at = next((n for n, item in enumerate(items) if stay_on(item)), 0)
                self.listing.reset(len(items), at)

        background.run(self, lambda: self.fetch(query), arrived, self.failed)

    def failed(self, error: AgentError) -> None:
        self.loading_items = False
        self.lines.replace(narration.problem(error))

    def on_listing_moved(self) -> None:
        title, entries = (
            "",
            [Entry(text.said("Nothing matches." if self.search.value else self.EMPTY, text.MUTED))],
        )
        with self.reporting():
            if (item := self.chosen) is not None:
                title, entries = self.detail(item)
        self._left.border_subtitle = (
            self.items and f"{self.listing.at + 1} of {len(self.items)}"
        ) or ""
        self.right.border_title = Content(text.one_line(title))
        self.lines.replace(entries)

    @contextlib.contextmanager
    def reporting(self) -> Iterator[None]:
        try:
            yield
        except (AgentError, OSError) as error:
            self.app.tell(background.as_error(error), bad=True)

    def on_input_changed(self) -> None:
        self.reload()

    def action_leave_search(self) -> None:
        self.set_focus(self.listing)

    on_input_submitted = action_leave_search

    def action_search(self) -> None:
        self.set_focus(self.search)

    def action_back(self) -> None:
        if self.search.has_focus or self.search.value:
            self.search.value = ""
            self.set_focus(self.listing)
        else:
            self.dismiss()

    def action_page(self, direction: int) -> None:
        """Through the right side if it is longer than the screen, else through the list."""
        if self.lines.max_scroll_y:
            distance = direction * (self.lines.size.height - 1)
            self.lines.scroll_to(y=self.lines.scroll_y + distance, animate=False)
        else:
            self.listing.action_move(direction * self.listing.size.height)


def matching(query: str, words: str) -> bool:
    return all(word in words.casefold() for word in query.casefold().split())
