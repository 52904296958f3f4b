"""Tests conditions against the screen as it was at an earlier moment."""

from collections.abc import Callable

from desktop_agent.errors import BadInput, TaskFailed
from desktop_agent.runner.comparing import Comparisons
from desktop_agent.runner.conditions import is_checked
from desktop_agent.screen import match
from desktop_agent.screen.element import Element, Snapshot
from desktop_agent.steps import syntax as s
from desktop_agent.steps.text import Text


class NotRecorded(TaskFailed):
    def __init__(self) -> None:
        super().__init__("The record of the run does not tell.")


class PastScreen(Comparisons):
    """`window` is None if it could not be read. `titles` has every window, as an element."""

    def __init__(
        self,
        window: Snapshot | None,
        titles: Snapshot,
        this_row: Callable[[Snapshot], Element | None] | None = None,
        on_disk: Callable[[s.File], bool] | None = None,
    ) -> None:
        super().__init__()
        self.window, self._titles = window, titles
        self._this_row, self._on_disk = this_row, on_disk

    def had(self, condition: s.Condition) -> bool:
        return self._verdict(condition) is True

    def lacked(self, condition: s.Condition) -> bool:
        """Where the record does not tell, the screen neither had it nor lacked it."""
        return self._verdict(condition) is False

    def _verdict(self, condition: s.Condition) -> bool | None:
        try:
            return self.holds(condition)
        except (TaskFailed, BadInput):
            return None

    def matches(self, target: s.Target) -> list[Element]:
        if target.role == "window":
            return match.find(target, self._titles)
        window = self.window
        is_relative = any(part.this for part in match.parts(target))
        if not window or window.partial or (is_relative and not self._this_row):
            raise NotRecorded
        found = match.find(target, window, self._this_row(window) if self._this_row else None)
        if not found and window.clipped and target.role == "cell":  # it may have been out of view
            raise NotRecorded
        return found

    def _shown(self, target: s.Target) -> list[Text]:
        return [Text.of(element.shown) for element in self.matches(target)]

    def _is_so(self, condition: s.Condition) -> bool:
        match condition:
            case s.Gone(target):
                return not self.matches(target)
            case s.Present(target):
                return bool(self.matches(target))
            case s.Checked(target):
                return any(map(is_checked, self.matches(target)))
            case s.File() if self._on_disk:
                return self._on_disk(condition)
        raise NotRecorded
