"""Judges an attempt by what became of the window and the files, not by the model's word."""

from collections.abc import Sequence
from typing import NamedTuple

from desktop_agent.agent.teach.practice.curriculum import Task
from desktop_agent.desktop import still
from desktop_agent.runner.runner import Runner
from desktop_agent.screen import messages, view
from desktop_agent.screen.element import Snapshot
from desktop_agent.steps import printer
from desktop_agent.steps import syntax as s


class Verdict(NamedTuple):
    text: str
    final: bool = False  # another try would end no differently


class Examiner:
    def __init__(self, runner: Runner) -> None:
        """Made before the attempt."""
        self._runner = runner
        if not (screen := runner.workspace.look()):
            raise runner.workspace.absence()
        self._before, self.title = screen, screen.window.title
        self._picture = runner.desktop.screenshot(screen.window.box)
        self._windows = len(runner.workspace.windows())

    def objection(
        self, task: Task, values: Sequence[str], steps: Sequence[s.Step]
    ) -> Verdict | None:
        """To an attempt at one command."""
        acts = [
            step for step in steps if isinstance(step, s.Action) and not isinstance(step, s.Focus)
        ]
        entered = [str(step.value) for step in acts if isinstance(step, s.Fill)]
        if sorted(entered) != sorted(values):
            return Verdict(f"Enter each of these once: {', '.join(map(printer.quote, values))}")
        if other := next((step for step in acts[1:] if isinstance(step, s.Menu)), None):
            return Verdict(f"The goal is done without {printer.line(other)}")
        return self.of_the_outcome(final=not task.fields)

    def of_the_outcome(self, *, final: bool = False) -> Verdict | None:
        if not (now := self._runner.workspace.look()):
            return Verdict("The window closed.", final=True)
        if trouble := next(
            filter(messages.TROUBLE.search, messages.texts(now) - messages.texts(self._before)),
            None,
        ):
            return Verdict(f"The application said: {printer.cut(trouble, 80)}")
        changed = _documents(now) != _documents(self._before)
        if now.roots[-1].role == "dialog" and not changed:
            return Verdict("Its dialog was left open.", final=final)
        if not (changed or self._shows(now)):
            return Verdict("It had no effect that can be seen.", final=final)
        return None

    def _shows(self, now: Snapshot) -> bool:
        runner = self._runner
        if view.fingerprint(now) != view.fingerprint(self._before):
            return True
        picture = runner.desktop.screenshot(self._before.window.box)
        box = still.changed(self._picture, picture)
        return len(runner.workspace.windows()) != self._windows or bool(box and box.height > 40)


def _documents(snapshot: Snapshot) -> list[str | None]:
    return [e.value for e in snapshot.elements if "multiline" in e.states]
