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
        self._traced_before_use, self._worked_out_before_use = 0, False

    def proof(self) -> tuple[bool, list[str]]:
        evidence = self._checks.evidence()
        return bool(evidence), evidence

    def before(self, at: Position) -> Next:
        super().before(at)
        if isinstance(at.step, s.Action):
            is_just_read = at.index and not at.outer and s.needs_screen(at.step)
            self._checks.before_action(self._past(self._screen if is_just_read else self._look()))
        if at.outer and at.outer.frame is self._frame and at.frame is not self._frame:
            self.used = at.frame
        if isinstance(at.step, s.Use) and at.frame is self._frame:
            self._begin_use()
        return Next.RUN

    def after(self, at: Position, step: s.Step) -> None:
        tests_the_screen = isinstance(step, s.Expect | s.Block) and s.needs_screen(step)
        now = self._look() if tests_the_screen or isinstance(step, _GOES_ELSEWHERE) else None
        if isinstance(step, s.Expect):
            self._checks.held(step.condition, self._past(now))
        elif isinstance(step, s.Action):
            self._checks.acted(step)
        elif isinstance(step, s.Use) and at.frame is self._frame:
            self._end_use(at.step, step)
        was_surprised = not _dialogs(now) <= _dialogs(self._screen) and not tests_the_screen
        if now and not at.outer and (isinstance(step, s.Focus) or not was_surprised):
            self._screen = now  # what follows was written for this screen
        super().after(at, step)

    def failed(self, at: Position, failure: TaskFailed) -> None:
        self._checks.failed()

    def _begin_use(self) -> None:
        """Half a skill can't be learned: its steps are traced in its own variables."""
        self._traced_before_use = len(self._runner.trace or ())
        self._worked_out_before_use, self._progress.worked_out = self._progress.worked_out, True

    def _end_use(self, written: s.Step, step: s.Use) -> None:
        """An input that is not from the goal was chosen on this screen, and fits no other."""
        if (trace := self._runner.trace) is not None:
            trace[self._traced_before_use :] = [Performed(written)]
        was_chosen = any(str(value) not in self._progress.goal.text for _, value in step.inputs)
        self._progress.worked_out = self._worked_out_before_use or was_chosen

    def _may_go_on(self, at: Position) -> bool:
        """A step that was written for the old screen must not land on a new one."""
        step = at.step
        if not isinstance(step, s.ScreenAction | s.ScreenReading | s.Use | s.Done):
            return True
        if isinstance(step, s.Done):
            if not isinstance(at.block[at.index - 1], s.ScreenAction | s.Use):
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

    def _past(self, screen: Snapshot | None) -> PastScreen:
        titles, _ = self._runner.finder.windows(s.Target("window"))
        return PastScreen(screen, titles)


def _places(screen: Snapshot | None) -> set[Hashable]:
    """Its window with its page, and its dialogs."""
    if not screen:
        return set()
    address = next((element.url for element in screen.elements if element.url), "")
    return {(screen.window.id, address), *_dialogs(screen)}


def _dialogs(screen: Snapshot | None) -> set[str]:
    return {element.name for element in screen.elements if is_dialog(element)} if screen else set()


def _foresees_a_change(step: s.Step, old: Snapshot | None) -> bool:
    """It needs no particular screen, or it names something that the old one did not have."""
    if isinstance(step, s.Launch | s.Focus | s.GoTo | s.ChooseFile):
        return True
    targets = (getattr(step, field, None) for field in ("target", "to"))
    named = [target for target in targets if isinstance(target, s.Target) and _says_which(target)]
    return bool(named) and not (old and all(match.find(target, old) for target in named))


def _says_which(target: s.Target) -> bool:
    return any(part.name or part.role == "dialog" for part in match.parts(target))
