"""What a screen may ask of the app that it stands in."""

from __future__ import annotations

from typing import TYPE_CHECKING, Protocol

from textual.app import App

from desktop_agent.tui import text

if TYPE_CHECKING:
    from desktop_agent.memory.batches import BatchRecord
    from desktop_agent.tui.agent_thread import AgentThread
    from desktop_agent.tui.terminal import Terminal
    from desktop_agent.tui.widgets.composer import Completion
    from desktop_agent.tui.widgets.status import Facts


class Commands(Protocol):
    """The commands that screens set off. `controls.py` carries them out."""

    def obey(self, line: str) -> None: ...
    def complete(self, line: str) -> list[Completion]: ...
    def suggest(self, line: str) -> None: ...
    def do(self, steps: str) -> None: ...
    def run(self, name: str) -> None: ...
    def debug(self, name: str) -> None: ...
    def resume(self, batch: BatchRecord) -> None: ...
    def record(self, name: str) -> None: ...
    def learn(self, run: str) -> None: ...
    def mode(self, mode: str) -> None: ...


class BaseApp(App[None]):
    terminal: Terminal
    agent_thread: AgentThread
    controls: Commands
    facts: Facts  # as the status line shows them
    reports_focus = False  # without the terminal's word, `app_focus` is always true

    def use_theme(self, name: str) -> None:
        automatic = "light" if self.terminal.light else "dark"
        self.theme = name if name in ("dark", "light") else automatic

    def to_conversation(self) -> None:
        while len(self.screen_stack) > 1:
            self.pop_screen()

    def tell(self, words: object, *, bad: bool = False) -> None:
        severity = "error" if bad else "information"
        self.clear_notifications()
        self.notify(text.plain(str(words), 600), severity=severity, markup=False)  # type: ignore[arg-type]

    def write_to_terminal(self, sequence: str) -> None:
        if self._driver:
            self._driver.write(sequence)
