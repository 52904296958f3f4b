"""The schedules, with their last and next runs."""

from collections.abc import Sequence
from contextlib import closing

from textual.binding import Binding
from textual.content import Content

from desktop_agent.errors import Refused
from desktop_agent.schedules import server, stored, wording
from desktop_agent.schedules.stored import Schedule
from desktop_agent.store import Store
from desktop_agent.tui import text
from desktop_agent.tui.screens.browser import Browser, matching
from desktop_agent.tui.widgets.lines import GAP, Entry
from desktop_agent.tui.widgets.listing import Row

_NOT_SERVED = "No schedule runs just now. Run: desktop-agent schedule install"


class SchedulesScreen(Browser[Schedule]):
    BINDINGS = [Binding("p", "pause", "pause or resume")]  # noqa: RUF012
    EMPTY = "There is no schedule. See: desktop-agent schedule add --help"

    def __init__(self) -> None:
        super().__init__("Schedules")
        self._is_served = True
        self._troubled: set[str] = set()

    def fetch(self, query: str) -> Sequence[Schedule]:
        with closing(Store()) as store:
            found = [each for each in stored.Schedules(store).all() if matching(query, each.name)]
        self._is_served = server.is_running()
        self._troubled = {each.name for each in found if each.advice}
        return found

    def row(self, item: Schedule) -> Row:
        has_failed = item.last and item.last.status not in ("done", "running")
        is_troubled = item.name in self._troubled
        mark = text.status_mark("failed" if has_failed or is_troubled else "done")
        due = None if is_troubled else item.due_at
        next_run = wording.when(due, briefly=True) if due else "watching"
        if is_troubled:
            next_run = "paused" if item.paused else "waiting"
        return mark + Content(text.one_line(item.name)), next_run

    def detail(self, item: Schedule) -> tuple[str, list[Entry]]:
        return item.name, [
            Entry(text.said(item.job.trigger, "bold")),
            Entry(text.said(item.job.skill, text.MUTED)),
            GAP,
            *(Entry(text.said(line)) for line in wording.of_schedule(item)),
            *([] if self._is_served else [GAP, Entry(text.said(_NOT_SERVED, text.BAD))]),
        ]

    def action_pause(self) -> None:
        if not (chosen := self.chosen):
            return
        with self.reporting(), closing(Store()) as store:
            if not chosen.paused:
                stored.Schedules(store).pause(chosen.name, "You have paused it.")
            elif chosen.hindrance:
                raise Refused(chosen.hindrance, hint=chosen.advice[-1])
            else:
                stored.Schedules(store).resume(chosen.name, chosen.job, chosen.digest)
        self.reload(lambda each: each.name == chosen.name)
