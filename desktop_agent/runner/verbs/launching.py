"""Starts an application, and waits for its window."""

import dataclasses
import re
import time
from pathlib import Path

from desktop_agent import paths
from desktop_agent.desktop.apps import is_chromium
from desktop_agent.errors import Refused, TaskFailed
from desktop_agent.runner.input.hands import Hands
from desktop_agent.runner.verbs import browsing
from desktop_agent.screen import view
from desktop_agent.screen.element import Element, Window
from desktop_agent.steps import syntax as s

LAUNCH_SECONDS = 30
_OPEN_ANYTHING = ("explorer", "finder")
# Given one of these on its command line, Chromium opens an empty tab instead.
_IGNORED_AT_START = re.compile(
    r"(chrome|edge|brave|vivaldi|opera|view-source|javascript):|about:(?!blank$)", re.I
)
_HANDOVER = 2.0  # seconds for a running instance to show a new window, before its old one is taken


def launch_argument(step: s.Launch, home: Path) -> str | None:
    if not step.argument or not (argument := str(step.argument)):
        return None
    if argument.lstrip().startswith(("-", "+")):
        hint = f'If it is a file, write "./{argument}".'
        raise Refused("`launch` opens a file or an address, and takes no option.", hint=hint)
    return (
        argument
        if re.match(r"[a-z][a-z0-9+.-]+:", argument, re.I)
        else str(paths.expand(argument, home))
    )


def launch(hands: Hands, step: s.Launch) -> None:
    program = hands.desktop.application(str(step.app))
    argument = launch_argument(step, hands.desktop.home)
    if argument and program.name.casefold() in _OPEN_ANYTHING and not Path(argument).is_dir():
        raise Refused(f"{program.title} would run a file as a program, so it takes only a folder.")
    hands.admit(dataclasses.replace(hands.intent, program=program))
    internal = None
    if argument and is_chromium(Path(program.command[0])) and _IGNORED_AT_START.match(argument):
        internal, argument = argument, "about:blank"
    hands.before_input()
    before = {window.id: window.title for window in hands.workspace.windows()}
    launched = hands.desktop.launch(program, argument)
    seconds = LAUNCH_SECONDS if step.within_ms is None else hands.seconds
    ended = None
    for _ in hands.cancel.attempts(seconds):
        windows, status = hands.workspace.windows(), launched.status()
        ended = ended or (time.monotonic() if status is not None else None)
        own = [w for w in windows if launched.owns(w) or (not w.pid and w.id not in before)]
        fresh = [w for w in own if before.get(w.id) != w.title and (w.id not in before or ended)]
        if ended and time.monotonic() - ended > _HANDOVER:
            fresh = fresh or own or [w for w in windows if w.id not in before]
        if fresh:
            _take_up(hands, fresh[0], argument)
            if internal:
                browsing.open_address(hands, internal, seconds)
            return
        if status:
            raise TaskFailed(
                f"{program.name} ended with status {status} before it opened a window."
            )
    raise TaskFailed(
        f"{program.name} opened no window within {seconds:g} s.",
        hint="If it is slow to start, add: within 2m",
    )


def _take_up(hands: Hands, window: Window, argument: str | None) -> None:
    """A window appears before its tree does, and a browser's before its page."""
    hands.workspace.adopt(window)
    hands.workspace.activate(window)
    last = None
    start = time.monotonic()
    for _ in hands.cancel.attempts(10, every=0.15):
        if not (snapshot := hands.workspace.look()):
            continue
        pages: list[Element] = [e for e in snapshot.elements if e.url]
        loading = argument and "://" in argument and not any(page.children for page in pages)
        bare = not any(root.children for root in snapshot.roots) and window.pid
        patience = (
            0
            if not (loading or bare or snapshot.partial)
            else 1.5
            if bare and not snapshot.partial
            else 10
        )
        now = view.fingerprint(snapshot)
        if now == last and time.monotonic() - start >= patience:
            return
        last = now
