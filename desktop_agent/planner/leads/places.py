"""The application, file or window in which the work is to be done."""

import contextlib
import mimetypes
import os
import re
from collections.abc import Iterator

from desktop_agent import paths
from desktop_agent.desktop.base import Application
from desktop_agent.planner import options
from desktop_agent.planner.goal import is_file_name
from desktop_agent.planner.leads.scene import Lead, Scene, giving_up, only
from desktop_agent.screen import view
from desktop_agent.screen.element import Window
from desktop_agent.steps import printer
from desktop_agent.steps import syntax as s
from desktop_agent.steps.text import Text

# After these, a path or an address is a value to enter, or a thing to act on.
_NOT_OPENED = re.compile(
    r"(\b(as|into|with|enter|type|paste|write|add|append|insert|put|send|saying|says|"
    r"attach|upload|delete|remove|rename|move|copy)"
    r"|(?<!\bgo)(?<!navigate)(?<!browse) to)$",
    re.I,
)


def leads(scene: Scene) -> Iterator[Lead]:
    outside = _attaching, _to_open, _titled, _named, _for_a_new_file, _back
    for find in (_choosing,) if scene.dialog else outside:
        yield from find(scene)


def _launch(app: Application, argument: str = "") -> str:
    return printer.line(s.Launch(Text.of(app.name), Text.of(argument) if argument else None))


def _focus(window: Window) -> Lead:
    return only(printer.line(s.Focus(s.Target.named("window", window.title))))


def _openers(scene: Scene, value: str) -> list[Application]:
    """The most specialised first."""
    if "://" in value:
        kind = f"x-scheme-handler/{value.partition(':')[0]}"
    elif os.path.isdir(paths.expand(value, scene.now.home)):  # noqa: PTH112 (it never raises)
        kind = "inode/directory"
    else:
        kind = mimetypes.guess_type(value)[0] or "text/plain"
    return sorted((a for a in scene.now.apps if kind in a.opens), key=lambda app: len(app.opens))


def _to_open(scene: Scene) -> Iterator[Lead]:
    named = list(options.named_apps(scene.goal, scene.now.apps))
    for value in scene.progress.unused:
        is_asked = bool(re.search(r"\bopen( \w+){0,3}$", scene.before(value), re.I))
        is_shown = any(value in each.title for each in scene.now.windows) or any(
            e.name == value for e in scene.reachable
        )
        is_asked = is_asked or (is_file_name(value) and scene.says("open (it|that)"))
        is_old = not scene.now.snapshot and re.search(r"\b(in|from|of)$", scene.before(value))
        is_meant = "/" in value or (not is_shown and (is_asked or is_old or scene.goal.is_question))
        if not is_meant or _NOT_OPENED.search(scene.before(value)):
            continue
        if place := located(scene, value):
            able = _openers(scene, place)
            if any("inode/directory" in app.opens for app in able) and scene.says("save"):
                continue  # a folder to save in
            for app in ([a for a in named if a in able] or named[:1] or able)[:1]:
                yield only(_launch(app, place))
        elif is_asked and (value[0] in "~/" or (is_file_name(value) and not scene.page)):
            yield giving_up(f"{value} was not found. Give its whole path.")


def located(scene: Scene, value: str) -> str | None:
    """An address, or a file that is there: a bare name may be in the home folder, or in a folder
    of it that the goal names."""
    if "://" in value:
        return value
    folders = [f"~/{name}/" for name in scene.goal.names] + ["~/"]
    places = [value] if "/" in value else [f + value for f in folders if is_file_name(value)]
    with contextlib.suppress(OSError, ValueError):
        return next((p for p in places if paths.expand(p, scene.now.home).exists()), None)
    return None


def _attaching(scene: Scene) -> Iterator[Lead]:
    if scene.page and any(map(is_file_name, scene.progress.unused)):
        buttons = scene.having("button")
        yield scene.among(e for e in buttons if re.search("choose file|no file", e.name, re.I))


def _choosing(scene: Scene) -> Iterator[Lead]:
    """A file chooser with no field for the name takes a path that is simply typed."""
    if scene.dialog and re.match("open|choose|select|file upload", scene.dialog.name, re.I):
        found = (located(scene, value) for value in scene.progress.unused)
        for place in filter(None, found) if not scene.having("textbox") else ():
            path = str(paths.expand(place, scene.now.home))
            yield only(f"type {printer.quote(path)}", 'press "enter"')


def _titled(scene: Scene) -> Iterator[Lead]:
    """A file that the goal names is open in another window."""
    for name in filter(is_file_name, scene.progress.unused):
        title = re.compile(rf"(?<![\w.-]){re.escape(name)}(?!\w)")
        yield from (_focus(window) for window in scene.now.windows if title.search(window.title))


def _named(scene: Scene) -> Iterator[Lead]:
    """An application. "The calculator" is the one in front, whatever it is called."""
    named, seen = options.named_apps(scene.goal, scene.now.apps), scene.memory.windows
    known = [a for a in scene.now.apps if any(options.is_window_of(a, w) for w in seen)]
    launched = {str(step.app) for step in scene.steps if isinstance(step, s.Launch)}
    wording = scene.goal.wording.casefold()
    for app in sorted(named, key=lambda app: wording.find(named[app])):
        said = view.stems(named[app])
        if app in known or app.name in launched or any(said <= view.stems(a.about) for a in known):
            continue
        windows = [window for window in scene.now.windows if options.is_window_of(app, window)]
        if len(windows) == 1 and not scene.says("open|launch|start|new"):
            yield _focus(windows[0])
        elif not windows or scene.says("open|launch|start|new"):
            yield only(_launch(app))


def _for_a_new_file(scene: Scene) -> Iterator[Lead]:
    """There is text to keep, and nothing in front that could save it."""
    names = list(filter(is_file_name, scene.progress.unused))
    text = scene.carrying or len(scene.progress.unused) > len(names)
    if names and text and (not scene.now.snapshot or (scene.page and scene.carrying)):
        yield from (only(_launch(app)) for app in _openers(scene, names[0])[:1])
    elif not scene.now.snapshot and (apps := options.suited_apps(scene.goal, scene.now.apps)):
        scores = {app: view.overlap(f"{app.title} {app.about}", scene.wording) for app in apps}
        best = [_launch(app) for app in apps if int(scores[app]) == int(scores[apps[0]])]
        yield Lead(best, best)


def _back(scene: Scene) -> Iterator[Lead]:
    """With a value from another window, to the one in which the run began."""
    carried, snapshot, first = scene.carrying, scene.now.snapshot, scene.memory.windows[:1]
    if carried and snapshot and carried.window.id == snapshot.window.id:
        yield from (_focus(w) for w in scene.now.windows if first and w.id == first[0].id)
