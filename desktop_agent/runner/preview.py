"""Foresees what a plan's steps will act on, so that one approval can show their risks."""

import contextlib
from collections.abc import Iterator, Sequence
from dataclasses import replace

from desktop_agent.errors import AgentError, TaskFailed
from desktop_agent.runner.files import file_paths
from desktop_agent.runner.finder import Finder
from desktop_agent.runner.verbs.launching import launch_argument
from desktop_agent.runner.workspace import Workspace
from desktop_agent.safety.intent import Intent
from desktop_agent.screen import match
from desktop_agent.screen.element import Box, Element, Snapshot, Window
from desktop_agent.steps import syntax as s


def intents(
    workspace: Workspace, finder: Finder, title: str, steps: Sequence[s.Step], *, by_model: bool
) -> tuple[str, list[Intent]]:
    """A target that isn't on the screen yet is judged by the role and name in the step."""
    first = next((step for step in s.walk(tuple(steps)) if s.needs_screen(step)), None)
    snapshot = workspace.look() if first and not isinstance(first, s.Launch) else None
    window, focus = (snapshot.window, snapshot.focused) if snapshot else (None, None)
    title = title or (window.title if window else "")
    found: list[Intent] = []
    for step, depth, starts_else in _outline(steps):
        program = None
        if isinstance(step, s.Launch):
            snapshot = window = focus = None
            with contextlib.suppress(TaskFailed):  # it fails in its turn, if that comes
                program = workspace.desktop.application(str(step.app))
            _check_argument(step, workspace)
        elif isinstance(step, s.Focus) and step.target.role == "window":
            snapshot, window, focus = None, _window(workspace, step.target), None
        spots = [getattr(step, field, None) for field in ("target", "to")]
        elements = [
            _element(finder, spot, snapshot) for spot in spots if isinstance(spot, s.Target)
        ]
        if isinstance(step, s.Type | s.Press):
            elements = [focus] if focus else []
            focus = None if _moves_the_focus(step) else focus
        elif isinstance(step, s.Action) and (elements or isinstance(step, s.Menu)):
            focus = elements[0] if elements and elements[0].role == "textbox" else None
        intent = Intent(step, by_model, window, snapshot, tuple(elements), program)
        if isinstance(step, s.FileAction | s.ReadFile):
            paths, risks = file_paths.foreseen(step, workspace.desktop.home)
            intent = Intent(step, by_model, files=paths, file_risks=risks)
        elif isinstance(step, s.ChooseFile):
            intent = replace(intent, replaces_file=step.replacing)
        elif isinstance(step, s.GoTo):
            snapshot = focus = None
        found.append(replace(intent, guessed=bool(found), depth=depth, starts_else=starts_else))
        if program:
            window = Window(0, "", program.window_class or program.name, Box())
    return title, found


def _outline(steps: Sequence[s.Step], depth: int = 0) -> Iterator[tuple[s.Step, int, bool]]:
    """Each step with how deep in blocks it lies, and whether it is the first after an `else`."""
    for step in steps:
        yield step, depth, False
        yield from _outline(getattr(step, "body", ()), depth + 1)
        otherwise = _outline(getattr(step, "otherwise", ()), depth + 1)
        for count, (inner, deeper, starts_else) in enumerate(otherwise):
            yield inner, deeper, starts_else or count == 0


def _moves_the_focus(step: s.Type | s.Press) -> bool:
    return "\t" in str(step.text) if isinstance(step, s.Type) else "tab" in str(step.keys).lower()


def _check_argument(step: s.Launch, workspace: Workspace) -> None:
    try:
        launch_argument(step, workspace.desktop.home)
    except AgentError as error:
        error.place = step.place
        raise


def _window(workspace: Workspace, target: s.Target) -> Window | None:
    windows = workspace.windows()
    return next(iter(match.best(target.name, windows, lambda w: (w.title,))), None)


def _element(finder: Finder, target: s.Target, snapshot: Snapshot | None) -> Element:
    found = finder.find(target, snapshot)
    return found[0] if len(found) == 1 else Element(target.role, " ".join(map(str, target.name)))
