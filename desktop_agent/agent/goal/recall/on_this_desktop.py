"""Whether a skill can serve on the desktop as it is now."""

from collections.abc import Iterator
from dataclasses import dataclass

from desktop_agent.agent.goal.applications import app_of
from desktop_agent.agent.replay.frame import Frame, expand
from desktop_agent.desktop.base import Application
from desktop_agent.errors import BadInput, TaskFailed
from desktop_agent.runner.runner import Runner
from desktop_agent.screen import match
from desktop_agent.skills import program, track_record, variables
from desktop_agent.skills.cards import Card
from desktop_agent.skills.program import Program
from desktop_agent.steps import syntax as s
from desktop_agent.steps.text import Text
from desktop_agent.store import Store


def steps_to_skip(linked: Program, runner: Runner) -> int:
    """1 if the skill begins by focusing a window such as the working one, of which there may be
    several."""
    skill, window = linked.skill, runner.workspace.window()
    first = (*skill.setup, *skill.steps)[0]
    focuses = isinstance(first, s.Focus) and first.target.role == "window" and first.target.name
    return int(bool(focuses and window and match.fits(first.target.name, window.title)))  # type: ignore[attr-defined]


@dataclass(frozen=True)
class FitsDesktop:
    store: Store
    runner: Runner
    named: list[Application]  # by the goal
    goes_on: bool  # from an earlier part, or an earlier goal

    def __call__(self, card: Card, inputs: dict[str, str] | None) -> bool:
        try:
            linked = program.load(str(card.path))
            frame = Frame(linked, variables.Variables())
            if inputs is not None:
                given = {name: Text.of(value) for name, value in inputs.items()}
                frame.variables = variables.for_skill(linked.skill, given, self.runner.desktop.home)
        except BadInput:
            return False
        return not any(self._objections(frame, inputs))

    def _is_installed(self, app: str) -> bool:
        try:
            return bool(self.runner.desktop.application(app))
        except TaskFailed:
            return False

    def _objections(self, frame: Frame, inputs: dict[str, str] | None) -> Iterator[object]:
        runner, skill = self.runner, frame.program.skill
        yield track_record.of(self.store, frame.program) == "demoted"
        yield skill.app and self.named and skill.app not in (app.name for app in self.named)
        folders = [name for name, spec in skill.inputs.items() if spec.type == "path"]
        in_front = bool(skill.app) and skill.app == app_of(runner.workspace.window(), runner)
        steps = expand((*skill.setup, *skill.steps), frame, runner.desktop.home)
        on_screen = (step for step in steps if s.needs_screen(step))
        match next((step for step in on_screen if not isinstance(step, s.Expect)), None):
            case s.Launch(app, argument):
                yield not self._is_installed(str(app))
                # A new window would show the usual folder, and not the one that the user is in.
                elsewhere = argument and inputs is not None and not set(folders) <= set(inputs)
                yield in_front and elsewhere
                yield in_front and self.goes_on and not argument and not self.named
            case s.Focus(target) if target.role == "window":
                yield inputs is not None and not runner.finder.windows(target)[1]
                yield skill.app and not in_front and not self.named
            case _:
                yield skill.app and not in_front
