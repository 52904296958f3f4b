"""The keys, on one page."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Static

from desktop_agent.tui import commands
from desktop_agent.tui.screens.browser import STYLES
from desktop_agent.tui.text import ACCENT

_KEYS = {
    "Writing": {
        "enter": "Send; while the agent works, it comes next",
        "ctrl+j": "Start a new line",
        "up, down": "Recall earlier goals",
        "/": "List the commands; tab completes",
    },
    "While the agent works": {
        "esc": "Interrupt it",
        "the mouse": "Move it to pause; put it in a corner to stop",
        "shift+tab": "Change the mode: ask, auto, read-only",
        "pgup, pgdn": "Scroll",
    },
    "Elsewhere": {
        "ctrl+p": "Open the command palette",
        **{command.key: command.about for command in commands.COMMANDS.values() if command.key},
        "ctrl+c": "Copy, interrupt or clear; twice to leave",
    },
}


class Keys(ModalScreen[None]):
    CSS_PATH = STYLES
    BINDINGS = [Binding("escape,q,question_mark,enter", "dismiss")]  # noqa: RUF012

    def compose(self) -> ComposeResult:
        groups = (
            Content.styled(heading, "bold").append(
                Content("").join(
                    Content.assemble((f"\n  {key:13}", ACCENT), about)
                    for key, about in keys.items()
                )
            )
            for heading, keys in _KEYS.items()
        )
        with VerticalScroll() as box:
            box.border_title, box.border_subtitle = "Keys", "esc closes"
            yield Static(Content("\n\n").join(groups))
