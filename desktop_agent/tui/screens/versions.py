"""A skill's versions, each with what it changed: an edit, a repair, something learned."""

import difflib
from collections.abc import Sequence
from contextlib import closing
from typing import NamedTuple

from textual.binding import Binding
from textual.content import Content

from desktop_agent.skills import library
from desktop_agent.store import Store
from desktop_agent.tui import text
from desktop_agent.tui.screens.browser import Browser, matching
from desktop_agent.tui.widgets.lines import GAP, Entry
from desktop_agent.tui.widgets.listing import Row


class Version(NamedTuple):
    number: int
    saved: float
    note: str
    before: list[str]
    after: list[str]


class Versions(Browser[Version]):
    BINDINGS = [Binding("u", "revert", "use this version")]  # noqa: RUF012

    def __init__(self, skill: str) -> None:
        super().__init__(f"Versions of {skill}")
        self._skill = skill

    def fetch(self, query: str) -> Sequence[Version]:
        with closing(Store()) as store:
            kept = library.Versions(store).history(self._skill)
        texts: list[list[str]] = [
            row["content"].decode("utf-8-sig", errors="replace").splitlines() for row in kept
        ]
        befores = [[], *texts]
        versions = (
            Version(row["version"], row["saved"], row["note"], before, after)
            for row, before, after in zip(kept, befores, texts, strict=False)
        )
        return [version for version in versions if matching(query, version.note)][::-1]

    def row(self, item: Version) -> Row:
        return Content(f"{item.number}  {text.one_line(item.note)}"), text.when(item.saved)

    def detail(self, item: Version) -> tuple[str, list[Entry]]:
        whole = len(item.before) + len(item.after)
        changes = list(difflib.unified_diff(item.before, item.after, lineterm="", n=whole))[3:]
        lines = changes if item.before else [f" {line}" for line in item.after]
        entries = (Entry(text.diff_line(line)[1:], text.diff_line(line[0] + " ")) for line in lines)
        return f"Version {item.number}", [Entry(text.said(item.note, text.MUTED)), GAP, *entries]

    def action_revert(self) -> None:
        if version := self.chosen:
            with self.reporting(), closing(Store()) as store:
                library.Versions(store).revert(self._skill, version.number)
                self.app.tell(f"{self._skill} is back at version {version.number}.")
            self.reload()
