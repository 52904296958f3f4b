"""`look --pick`: the target of what the user points at."""

import math
import time

from desktop_agent.agent import looking
from desktop_agent.desktop.base import Position, Reach
from desktop_agent.desktop.common import JITTER
from desktop_agent.errors import NotReady, TaskFailed
from desktop_agent.events import Notice
from desktop_agent.runner.runner import Runner
from desktop_agent.screen.element import family
from desktop_agent.screen.naming import Namer, control_at

_REST = 1.0  # seconds
_PATIENCE = 60


def pick(runner: Runner) -> looking.Element:
    if not (start := runner.desktop.pointer()):
        raise NotReady(
            "This desktop does not tell where the mouse is.",
            hint="Find the target in the output of: desktop-agent look",
        )
    runner.emit(Notice("Rest the mouse on something for a second."))
    resting, since = start, math.inf
    for _ in runner.cancel.attempts(_PATIENCE, every=0.05):
        at = runner.desktop.pointer() or resting
        if math.dist(at, resting) > JITTER:
            resting, since = at, time.monotonic()
        elif time.monotonic() - since > _REST:
            if element := _under(runner, at):
                return element
            since = math.inf
    raise TaskFailed(f"The mouse did not rest on anything within {_PATIENCE} s.")


def _under(runner: Runner, at: Position) -> looking.Element | None:
    """An open menu may hang out over another window, so the working one is tried first."""
    workspace = runner.workspace
    if not (window := workspace.window()):
        return None
    if other := runner.desktop.window_at(window, at):
        if other not in workspace.windows():  # the agent's own terminal
            return None
        workspace.adopt(family(other, workspace.windows())[0])
    if not (snapshot := runner.finder.look(Reach(pixels=True, survey=True))):
        return None
    if not (element := control_at(snapshot, at)):
        return None
    return runner.secrets.scrubbed(looking.described(element, Namer(snapshot)))
