"""A skill's versions, each with what it changed: an edit, a repair, something learned."""

import difflib
from collections.abc import Sequence
from contextlib import closing
from typing import NamedTuple

from textual.binding import Binding
from textual.content import Content

from desktop_agent.skills import library
from desktop_agent.store import Store
from desktop_agent.tui import narration, text
from desktop_agent.tui.screens.browser import Browser, matching
from desktop_agent.tui.widgets.lines import GAP, Entry
from desktop_agent.tui.widgets.listing import Row


class Version(NamedTuple):
    number: int
    saved: float
    note: str
    before: list[str]
    after: list[str]


class VersionsScreen(Browser[Version]):
    BINDINGS = [Binding("u", "revert", "use this version")]  # noqa: RUF012

    def __init__(self, skill: str) -> None:
        super().__init__(f"Versions of {skill}")
        self._skill = skill

    def fetch(self, query: str) -> Sequence[Version]:
        with closing(Store()) as store:
            kept = library.Versions(store).history(self._skill)
        versions, before = [], list[str]()
        for row in kept:
            after = text.lines_of(row["content"])
            versions.append(Version(row["version"], row["saved"], row["note"], before, after))
            before = after
        return [version for version in reversed(versions) if matching(query, version.note)]

    def row(self, item: Version) -> Row:
        return Content(f"{item.number}  {text.one_line(item.note)}"), ""

    def detail(self, item: Version) -> tuple[str, list[Entry]]:
        changes = difflib.unified_diff(item.before, item.after, lineterm="")
        lines = narration.diff(changes) if item.before else map(narration.source_line, item.after)
        heading = Entry(text.said(f"{item.note} · {text.when(item.saved)}", text.MUTED))
        return f"Version {item.number}", [heading, GAP, *lines]

    def action_revert(self) -> None:
        if version := self.chosen:
            with self.reporting(), closing(Store()) as store:
                library.Versions(store).revert(self._skill, version.number)
                self.app.tell(f"{self._skill} is back at version {version.number}.")
            self.reload()
