"""Acts and looks on one desktop, and closes what it has opened."""

import contextlib
import dataclasses
import time
from collections.abc import Iterator

from desktop_agent.agent.explore import openers
from desktop_agent.agent.explore.openers import Opener
from desktop_agent.desktop.base import Reach
from desktop_agent.errors import Refused, TaskFailed
from desktop_agent.maps import screens
from desktop_agent.maps.screens import Way
from desktop_agent.runner.runner import Runner
from desktop_agent.screen.element import Element, Snapshot
from desktop_agent.steps import syntax as s
from desktop_agent.steps.text import Text

ESCAPE = s.Press(Text.of("escape"))
_TARGET_MS = 1500
_CLOSES, _LOADS, _BETWEEN_LOOKS = 0.5, 5, 0.5  # seconds


class Lost(Exception):
    """Behind this way, the application has crashed or hangs, or is not where it should be."""

    def __init__(self, way: Way) -> None:
        self.way = way


class NotThere(Lost):
    """Its first step has found nothing, so the desktop is as good as before."""


class OutOfTime(Exception):
    pass


class Visit:
    def __init__(self, runner: Runner, deadline: float) -> None:
        self.runner, self._deadline = runner, deadline
        self._main = runner.workspace.window()

    def look(self) -> Snapshot:
        snapshot = self.runner.workspace.look(Reach(survey=True))
        if not snapshot or snapshot.partial:
            raise TaskFailed("The application is gone, or does not answer.")
        return snapshot

    def look_at_rest(self) -> Snapshot:
        """A page that the application draws itself may come in stages."""
        if not (now := self.look()).address:
            return now
        for _ in self.runner.cancel.attempts(_LOADS):
            self.runner.cancel.sleep(_BETWEEN_LOOKS)
            last, now = now, self.look()
            if not now.loading and len(now.elements) == len(last.elements):
                break
        return now

    def do(self, step: s.Step) -> None:
        if time.monotonic() > self._deadline:
            raise OutOfTime
        step = dataclasses.replace(step, within_ms=_TARGET_MS)
        self.runner.perform(step, step, by_model=False)

    def opens(self, opener: Opener) -> bool:
        """Takes its last step. False if that has missed, and had no effect."""
        try:
            self.do(screens.hop(opener.way[-1]))
        except (TaskFailed, Refused) as error:
            if isinstance(error, TaskFailed) and not self.runner.missed:
                raise
            return False
        return True

    @contextlib.contextmanager
    def behind(self, opener: Opener) -> Iterator[None]:
        """A failure within this is put down to the opener."""
        try:
            yield
        except (TaskFailed, Refused):
            raise Lost(opener.way) from None

    def close_greeting(self) -> None:
        """The dialog that an application may start with: by Escape, or else by its buttons."""
        with contextlib.suppress(TaskFailed, Refused):
            if greeting := _dialog_in(now := self.look()):
                exits = openers.clicks(openers.buttons(greeting.walk()), now, Opener()).values()
                for step in (ESCAPE, *(screens.hop(each.way[0]) for each in exits)):
                    if (still := _dialog_in(self.look())) and still.box == greeting.box:
                        self.do(step)

    def back_to(self, dialogs: int, windows: int) -> None:
        """Closes what has opened since there were so many."""
        for step in (ESCAPE, ESCAPE, s.CloseWindow(), ESCAPE):
            if self._is_back(dialogs, windows, 0 if step is ESCAPE else _CLOSES):
                return
            self.do(step)
        if not self._is_back(dialogs, windows, _CLOSES):
            raise TaskFailed("It does not close.")

    def _is_back(self, dialogs: int, windows: int, seconds: float) -> bool:
        workspace = self.runner.workspace
        for _ in self.runner.cancel.attempts(seconds):
            if self._main and not workspace.window():
                workspace.adopt(self._main)
            now = self.look()
            if len(now.dialogs) < dialogs:
                raise TaskFailed("The dialog behind it has closed too.")
            if (
                not now.popups
                and len(now.dialogs) == dialogs
                and len(workspace.windows()) <= windows
            ):
                return True
        return False


def _dialog_in(now: Snapshot) -> Element | None:
    """It may be drawn inside the window."""
    return next((element for element in now.elements if element.role == "dialog"), None)
