"""Runs a capable model's plans: whole blocks, which go on through the changes that they foresee."""

import contextlib
from collections.abc import Hashable, Sequence

from desktop_agent.agent.planned_steps import PlanRunner, Pursuit, shows_a_page
from desktop_agent.agent.stated_checks import StatedChecks
from desktop_agent.agent.supervisor import Next, Position
from desktop_agent.desktop.base import Reach
from desktop_agent.errors import TaskFailed
from desktop_agent.learning.asking import Asker
from desktop_agent.planner.progress import is_dialog
from desktop_agent.runner.past_screen import PastScreen
from desktop_agent.runner.runner import Performed
from desktop_agent.safety.rules import Denied
from desktop_agent.screen import match
from desktop_agent.screen.element import Snapshot
from desktop_agent.steps import syntax as s

_PAUSE_IN_TYPING = 0.8  # seconds that a page may wait for before it filters or searches
_GOES_ELSEWHERE = s.Launch | s.Focus | s.GoTo | s.Use


class CapablePlans(PlanRunner):
    def __init__(self, pursuit: Pursuit, asker: Asker, context: int) -> None:
        super().__init__(pursuit, asker, context)
        self._checks = StatedChecks(pursuit.runner.desktop.home)
        self._traced_before_use = 0

    def proof(self) -> tuple[bool, list[str]]:
        evidence = self._checks.evidence()
        return bool(evidence), evidence

    def before(self, at: Position) -> Next:
        super().before(at)
        if isinstance(at.step, s.Action):
            self._checks.before_action(self._screen_before(at))
        if isinstance(at.step, s.Use) and at.frame is self._frame:
            self._traced_before_use = len(self._runner.trace or ())
        return Next.RUN

    def after(self, at: Position, step: s.Step) -> None:
        self._checks.ran(step)
        trace = self._runner.trace
        if isinstance(step, s.Use) and at.frame is self._frame and trace is not None:
            trace[self._traced_before_use :] = [Performed(at.step)]
        tests_the_screen = isinstance(step, s.Expect | s.Block) and s.needs_screen(step)
        if (isinstance(step, _GOES_ELSEWHERE) or tests_the_screen) and not at.outer:
            self._screen = self._look()  # what follows was written for this screen
        super().after(at, step)

    def failed(self, at: Position, failure: TaskFailed) -> None:
        self._checks.failed(at.step)
        # Half a skill is left in the record, in the skill's own variables.
        self._progress.worked_out |= at.frame is not self._frame

    def _may_go_on(self, at: Position) -> bool:
        """A step that was written for the old screen must not land on a new one."""
        step = at.step
        if not isinstance(step, s.ScreenAction | s.ScreenReading | s.Done):
            return True
        if isinstance(step, s.Done):
            if not isinstance(at.block[at.index - 1], s.ScreenAction):
                return True
            self._after_plan(at.block[: at.index])
        old, self._screen = self._screen, self._look()
        return _places(self._screen) <= _places(old) or _foresees_a_change(step, old)

    def _record(self, step: s.Step) -> None:
        self._progress.steps.append(step)

    def _after_plan(self, steps: Sequence[s.Step]) -> None:
        super()._after_plan(steps)
        if isinstance(steps[-1], s.Fill | s.Type) and shows_a_page(self._screen):
            self._await_effect(self._runner.workspace.look(), _PAUSE_IN_TYPING)

    def _look(self) -> Snapshot | None:
        with contextlib.suppress(Denied):
            return self._runner.finder.look(Reach(pixels=True, survey=True))
        return None

    def _screen_before(self, at: Position) -> PastScreen:
        titles, _ = self._runner.finder.windows(s.Target("window"))
        is_just_read = at.index and not at.outer and s.needs_screen(at.step)
        return PastScreen(self._screen if is_just_read else self._look(), titles)


def _places(screen: Snapshot | None) -> set[Hashable]:
    """Its window, its page and its dialogs."""
    if not screen:
        return set()
    address = next((element.url for element in screen.elements if element.url), "")
    dialogs = (("dialog", element.name) for element in screen.elements if is_dialog(element))
    return {(screen.window.id, address), *dialogs}


def _foresees_a_change(step: s.Step, old: Snapshot | None) -> bool:
    """It needs no particular screen, or it names something that the old one did not have."""
    if isinstance(step, _GOES_ELSEWHERE | s.ChooseFile):
        return True
    targets = (getattr(step, field, None) for field in ("target", "to"))
    named = [target for target in targets if isinstance(target, s.Target) and _says_which(target)]
    return bool(named) and not (old and all(match.find(target, old) for target in named))


def _says_which(target: s.Target) -> bool:
    return any(part.name or part.role == "dialog" for part in match.parts(target))
