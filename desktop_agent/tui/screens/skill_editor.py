"""Edits a skill. What is not saved stays as the draft that `skill edit` also goes on with."""

from __future__ import annotations

from contextlib import closing
from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.binding import Binding
from textual.screen import Screen
from textual.widgets import Footer

from desktop_agent import paths
from desktop_agent.errors import AgentError, BadInput
from desktop_agent.skills import file, library, program
from desktop_agent.store import Store
from desktop_agent.tui import background, narration
from desktop_agent.tui.screens.browser import STYLES
from desktop_agent.tui.widgets.field import Editor
from desktop_agent.tui.widgets.lines import Lines

if TYPE_CHECKING:
    from desktop_agent.tui.base_app import BaseApp

_EXAMPLE = """\
format: 1
description: What this skill does.
inputs:
  text:
    description: What to type
steps: |
  type "${text}"
"""


class SkillEditor(Screen[None]):
    app: BaseApp
    CSS_PATH = STYLES
    BINDINGS = [  # noqa: RUF012
        Binding("ctrl+s", "save", "save", priority=True, key_display="ctrl+s"),
        Binding("escape", "dismiss", "back, keeping a draft"),
        Binding("ctrl+g", "discard", "discard changes", key_display="ctrl+g"),
    ]

    def __init__(self, name: str) -> None:
        super().__init__()
        with closing(Store()) as store:
            self._path = library.Versions(store).path(name)
        self._draft = paths.private(paths.data() / "drafts") / self._path.name
        try:
            saved = library.locate(name).read_bytes()
        except BadInput:
            saved = b""
        self._saved = saved.decode("utf-8-sig", errors="replace")
        drafted = self._draft.exists()
        content = self._draft.read_text("utf-8-sig", errors="replace") if drafted else self._saved
        self._editor = Editor(content or _EXAMPLE, code=True)
        self._editor.compact, self._editor.show_line_numbers = False, True
        self._editor.border_title = self._path.name + (" · your unsaved draft" if drafted else "")

    def compose(self) -> ComposeResult:
        yield self._editor
        yield Lines(id="problems")
        yield Footer(show_command_palette=False)

    def action_save(self) -> None:
        content = self._editor.text.encode()
        try:
            program.link(file.parse(content, self._path))
            with closing(Store()) as store:
                library.Versions(store).save(self._path.stem, content, "edited")
        except (AgentError, OSError) as caught:
            error = background.as_error(caught)
            problem = str(error).replace(str(self._path), self._path.name)
            self.query_one(Lines).replace(narration.problem(problem))
            if error.place and error.place.file.endswith(self._path.name):
                self._editor.move_cursor((error.place.line - 1, error.place.column - 1))
        else:
            self._saved = self._editor.text
            self.app.tell(f"Saved {self._path.stem}.")
            self.dismiss()

    def action_discard(self) -> None:
        self._saved = self._editor.text
        self.dismiss()

    def on_unmount(self) -> None:
        """Also when the app is quit, or ended by a signal."""
        try:
            if self._editor.text in (self._saved, _EXAMPLE):
                self._draft.unlink(missing_ok=True)
            else:
                paths.write_atomically(self._draft, self._editor.text.encode())
        except OSError as error:
            self.app.tell(background.as_error(error), bad=True)
