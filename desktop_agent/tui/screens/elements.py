"""What the agent sees in the working window, as targets to copy or try."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content

from desktop_agent.agent.looking import Element, View
from desktop_agent.errors import AgentError
from desktop_agent.tui import text
from desktop_agent.tui.screens.browser import Browser, matching
from desktop_agent.tui.widgets.lines import Entry
from desktop_agent.tui.widgets.listing import Row
from desktop_agent.tui.widgets.picture import Picture

_READ = frozenset({"text", "cell", "list", "table", "row", "group", "window", "dialog", "slider"})


def step_for(element: Element) -> str:
    """The plainest step that shows what a target finds."""
    if element.role in _READ:
        return f"read {element.target} as value"
    return f"click {element.target}"


class Elements(Browser[Element]):
    BINDINGS = [  # noqa: RUF012
        Binding("enter", "try", "try"),
        Binding("c", "copy", "copy"),
        Binding("i", "insert", "write a step"),
        Binding("r", "look", "look again"),
    ]

    def __init__(self) -> None:
        super().__init__("Elements")
        self._view: View | None = None
        self.EMPTY = "Looking…"

    def above_detail(self) -> ComposeResult:
        self._picture = Picture(self.app.terminal)
        yield self._picture

    def on_mount(self) -> None:
        self.action_look()

    def action_look(self) -> None:
        self.app.agent_thread.submit(self, lambda agent: agent.view(), self._seen, self.failed)

    def failed(self, error: AgentError) -> None:
        self.EMPTY = str(error)
        super().failed(error)

    def _seen(self, view: View) -> None:
        self._view, self.EMPTY = view, view.screen.note or "This window has no elements."
        if not view.picture:
            self._picture.say("")
        self.reload()

    def fetch(self, query: str) -> Sequence[Element]:
        elements = self._view.screen.elements if self._view else []
        return [e for e in elements if matching(query, f"{e.target} {e.value or ''}")]

    def row(self, item: Element) -> Row:
        return text.code(item.target[:300]), text.one_line(item.value or "", self.size.width // 7)

    def detail(self, item: Element) -> tuple[str, list[Entry]]:
        assert self._view
        screen, picture, (left, top) = self._view.screen, self._view.picture, self._view.origin
        x, y, width, height = item.box
        if picture:
            boxes = [] if "offscreen" in item.states else [(x - left, y - top, width, height)]
            self._picture.show(picture, boxes)
        facts = {"value": item.value, "states": ", ".join(item.states), "note": screen.note}
        return screen.window or "", [
            Entry(text.code(item.target)),
            *(
                Entry(text.said(fact), Content.styled(f"{name:7}", text.MUTED))
                for name, fact in facts.items()
                if fact
            ),
        ]

    def action_copy(self) -> None:
        if element := self.chosen:
            self.app.copy_to_clipboard(element.target)
            self.app.tell(f"Copied: {element.target}")

    def action_try(self) -> None:
        if element := self.chosen:
            self.app.controls.do(step_for(element))

    def action_insert(self) -> None:
        if element := self.chosen:
            self.app.controls.suggest(f"/do {step_for(element)}")
            self.dismiss()
