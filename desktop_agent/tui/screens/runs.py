"""Past runs, and one run's steps with their pictures."""

import json
import sqlite3
from collections.abc import Sequence

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content

from desktop_agent.events import Result
from desktop_agent.tui import history, narration, text
from desktop_agent.tui.screens.browser import Browser, matching
from desktop_agent.tui.widgets.lines import GAP, Entry
from desktop_agent.tui.widgets.listing import Row
from desktop_agent.tui.widgets.picture import Picture

_LEARN = Binding("l", "learn", "make a skill of it")
_BATCHES = Binding("b", "app.command('batches')", "batches")


def _result(run: sqlite3.Row) -> list[Entry]:
    if not run["result"]:
        return [narration.note("It has not finished.", text.MUTED)]
    stored = json.loads(run["result"])
    known = {name: value for name, value in stored.items() if name in Result.__match_args__}
    return narration.outcome(Result(**known))


class Runs(Browser[sqlite3.Row]):
    BINDINGS = [Binding("enter", "open", "pictures"), _LEARN, _BATCHES]  # noqa: RUF012
    EMPTY = "Nothing has been run yet."

    def __init__(self) -> None:
        super().__init__("Runs")

    def fetch(self, query: str) -> Sequence[sqlite3.Row]:
        return [r for r in history.runs() if matching(query, f"{r['title']} {r['status']}")]

    def row(self, item: sqlite3.Row) -> Row:
        title = text.status_mark(item["status"]) + Content(text.one_line(item["title"]))
        return title, text.when(item["started"])

    def detail(self, item: sqlite3.Row) -> tuple[str, list[Entry]]:
        steps = history.steps(item["id"])
        return f"Run {item['id']}", [
            Entry(text.said(item["title"], "bold")),
            GAP,
            *(narration.step(step["line"], step["status"], step["seconds"]) for step in steps),
            *_result(item),
        ]

    def action_open(self) -> None:
        if run := self.chosen:
            self.app.push_screen(RunSteps(run))

    def action_learn(self) -> None:
        if run := self.chosen:
            self.app.controls.learn(run["id"])


class RunSteps(Browser[sqlite3.Row]):
    BINDINGS = [  # noqa: RUF012
        Binding("left", "turn(-1)", "earlier", priority=True),
        Binding("right", "turn(1)", "later", priority=True),
        _LEARN,
    ]
    EMPTY = "This run has no steps."

    def __init__(self, run: sqlite3.Row) -> None:
        super().__init__(run["title"])
        self._run, self._moment = run["id"], "before"

    def above_detail(self) -> ComposeResult:
        self._picture = Picture(self.app.terminal)
        yield self._picture

    def fetch(self, query: str) -> Sequence[sqlite3.Row]:
        return [step for step in history.steps(self._run) if matching(query, step["line"])]

    def row(self, item: sqlite3.Row) -> Row:
        line = text.status_mark(item["status"]) + text.code(item["line"][:300])
        return line, text.duration(item["seconds"] or 0)

    def detail(self, item: sqlite3.Row) -> tuple[str, list[Entry]]:
        moments = [moment for moment in (self._moment, "before", "after") if item[moment]]
        if moments:
            self._picture.show(item[moments[0]])
        else:
            self._picture.say("No picture was kept of this step.")
        entries = [Entry(text.code(item["line"]))]
        if item["approved_by"]:
            entries.append(Entry(text.said(f"approved by: {item['approved_by']}", text.MUTED)))
        if item["error"]:
            entries.append(Entry(text.said(item["error"], text.BAD)))
        title = [*(moment.title() for moment in moments[:1]), item["window"]]
        return " · ".join(filter(None, title)), entries

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "turn" or not self.search.has_focus

    def action_turn(self, direction: int) -> None:
        """Through the pictures in the order in which they were taken."""
        pictures = [
            (index, moment)
            for index, step in enumerate(self.items)
            for moment in ("before", "after")
            if step[moment]
        ]
        here = (self.listing.at, self._moment == "after")
        ahead = [
            (index, moment)
            for index, moment in pictures[::direction]
            if (place := (index, moment == "after")) != here and (place > here) == (direction > 0)
        ]
        if ahead:
            index, self._moment = ahead[0]
            self.listing.action_move(index - self.listing.at)

    def action_learn(self) -> None:
        self.app.controls.learn(self._run)
