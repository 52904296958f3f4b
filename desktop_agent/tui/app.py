"""The app itself: its themes, the keys that work everywhere, and the ways out."""

import asyncio
import gc
import time
from collections.abc import Iterable
from functools import partial
from typing import Any

from textual import events
from textual.app import SystemCommand
from textual.binding import Binding
from textual.screen import Screen

from desktop_agent.tui import commands, preferences
from desktop_agent.tui.agent_thread import AgentThread
from desktop_agent.tui.base_app import BaseApp
from desktop_agent.tui.controls import Controls
from desktop_agent.tui.screens.conversation import Conversation
from desktop_agent.tui.terminal import Terminal
from desktop_agent.tui.themes import THEMES

_SECOND_PRESS = 2  # seconds


class AgentApp(BaseApp):
    controls: Controls
    TITLE = "desktop-agent"
    CSS_PATH = "app.tcss"
    BINDINGS = [Binding("ctrl+c", "cancel", show=False, priority=True)]  # noqa: RUF012

    def __init__(self, options: dict[str, Any], terminal: Terminal) -> None:
        super().__init__()
        self.terminal, self.animation_level = terminal, "none"
        self.conversation = Conversation(terminal)
        self.agent_thread = AgentThread(options, self.conversation)
        self.controls, self.facts = Controls(self, self.conversation), self.conversation.facts
        self._cancelled = float("-inf")
        self._running_loop: asyncio.AbstractEventLoop | None = None
        for theme in THEMES:
            self.register_theme(theme)
        self.use_theme(str(preferences.load().get("theme")))

    def get_default_screen(self) -> Screen[None]:
        return self.conversation

    def on_ready(self) -> None:
        """The first frame is out, so the slow imports may begin."""
        if not gc.isenabled():
            gc.freeze()
            gc.enable()
        self._running_loop = asyncio.get_running_loop()
        self.controls.start_up()

    async def on_event(self, event: events.Event) -> None:
        guard = getattr(self.screen_stack[-1], "guard", None) if self.screen_stack else None
        if not (guard and not event.is_forwarded and guard.drops(event)):
            await super().on_event(event)

    def on_app_blur(self, _: events.AppBlur) -> None:
        self.reports_focus = True

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        for name, command in commands.COMMANDS.items():
            yield SystemCommand(
                f"/{name:9} {command.about}", "", partial(self.action_command, name)
            )

    def action_command(self, name: str) -> None:
        self.to_conversation()
        if commands.COMMANDS[name].argument.isalpha():
            self.controls.suggest(f"/{name} ")
        else:
            self.controls.obey(f"/{name}")

    def action_help(self) -> None:
        self.controls.help()

    def action_cancel(self) -> None:
        """The mildest thing that Ctrl+C can mean at this moment."""
        composer = self.conversation.composer
        if selected := self.screen.get_selected_text() or getattr(
            self.focused, "selected_text", ""
        ):
            self.copy_to_clipboard(selected)
            self.screen.clear_selection()
            self.tell("Copied.")
        elif self.conversation.busy:
            self.conversation.action_interrupt()
        elif composer.has_focus and composer.text:
            composer.clear()
        elif time.monotonic() - self._cancelled < _SECOND_PRESS:
            self.exit()
        else:
            self._cancelled = time.monotonic()
            self.notify("Press ctrl+c again to quit.", timeout=_SECOND_PRESS)

    def leave(self, status: int) -> None:
        """For a signal handler."""
        self.agent_thread.stop()
        if not self._running_loop:
            raise SystemExit(status)
        if not self._running_loop.is_closed():
            self._running_loop.call_soon_threadsafe(partial(self.exit, return_code=status))

    def _fatal_error(self) -> None:
        """Textual's own prints local variables, which may hold a secret or a key."""
        from rich.traceback import Traceback

        self.panic(Traceback(show_locals=False))
