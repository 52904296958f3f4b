"""The moves that are not controls in view: menus, keys, other windows, applications and skills."""

import contextlib
import mimetypes
import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from desktop_agent import paths
from desktop_agent.desktop.base import Application
from desktop_agent.planner import menu_list
from desktop_agent.planner.base import Assignment, SkillOffer
from desktop_agent.planner.questions import moves
from desktop_agent.planner.questions.moves import Move, MoveBlank, Purpose
from desktop_agent.planner.questions.ranking import Ranking
from desktop_agent.planner.questions.scene import Scene
from desktop_agent.screen import view
from desktop_agent.screen.menu_path import menu_step
from desktop_agent.steps import printer
from desktop_agent.steps import syntax as s
from desktop_agent.steps.text import Text

_ADDRESS = re.compile(r"""\b[a-z]+://[^\s"']*[^\s"'.,;:!?)]""")
_PATH = re.compile(r"""(?<=")[~/][^"]+|(?<![\w/:"])~?/[^\s"']*[^\s"'.,;:!?)]""")


def menus(scene: Scene, rank: Ranking) -> list[Move]:
    """The likeliest first. A menu that tells its items only while it is open is a move itself."""
    if not scene.now.snapshot:
        return []
    opened = list(menu_list.open_items(scene.now.snapshot))
    closed = scene.now.menus if scene.is_application else []

    def move(path: tuple[str, ...]) -> Move:
        whole, step = " ".join(path), menu_step(path)
        name = whole if path[-1].isdigit() else path[-1]  # a number alone says nothing
        worth = 0.6 * (rank(name) + rank(whole)) + 2 * rank.spells(name) - 0.1 * len(path)
        worth += 0.4 * rank.as_control(name) + 0.4 * (path in opened)
        worth -= path[-1].isdigit() and not rank.spells(path[-1])
        is_unopened = len(path) == 1 and scene.is_application
        # The first menu is about the whole document, but a file manager's is about its files.
        is_on_all = not scene.folder and (len(path) == 1 or (closed and path[0] == closed[0][0]))
        return Move(
            (f"Use the {printer.line(step)}",),
            lambda: [step],
            menu_list.tick(path),
            0.5 + worth / 4 if is_unopened else worth,
            Purpose.LOOKS if is_unopened else Purpose.CHANGES,
            acts_on_selection=not (is_on_all or path in opened),
        )

    found = map(move, dict.fromkeys([*opened, *closed]))
    return sorted(found, key=lambda each: each.worth, reverse=True)


def keys(scene: Scene) -> Iterator[Move]:
    if not (snapshot := scene.now.snapshot):
        return
    focus, enter = snapshot.focused, s.Press(Text.of("enter"))
    has_fields = any(entry.element.role == "textbox" for entry in scene.entries)
    if scene.keypad:
        clear = s.Press(Text.of("escape"))
        pieces = "Calculate ", moves.text("whole expression")
        yield Move(pieces, lambda text: [clear, s.Type(text), enter], worth=1.5)
    elif "opaque" in snapshot.roots[-1].states and not has_fields:
        yield Move(("Type ", moves.text("text"), " and Enter"), lambda text: [s.Type(text), enter])
    elif focus and focus.value and focus.role == "textbox" and "multiline" not in focus.states:
        yield from [] if scene.dialog else [Move.of("Hit Enter", enter, 0.6, Purpose.CHANGES)]


def places(scene: Scene, assignment: Assignment, rank: Ranking, *, widely: bool) -> list[Move]:
    """Other windows, and what can be opened. Unless `widely`, an application is among them only
    if nothing is open, or if the goal has its name."""
    now, goal, named = scene.now, assignment.goal, list(assignment.named_apps)
    windows = [*([now.snapshot.window] if now.snapshot else []), *now.windows]
    apps = now.apps if widely or not (windows or named) else named
    apps = sorted(apps, key=lambda app: -rank(f"{app.title}: {app.about}"))[:3]
    found: list[Move] = []

    def offer(name: str, step: s.Step, worth: float) -> None:
        found.append(Move((name,), lambda: [step], "", worth, Purpose.LOOKS, recurs=True))

    def open_in(able: list[Application], what: str) -> None:
        for app in able:
            step = s.Launch(Text.of(app.name), Text.of(what))
            offer(f"Open {printer.quote(what)} in {app.title}", step, 1.5)

    for name, path in _files_in(goal, now.home):
        if not any(path.name in window.title for window in windows):
            kind = "inode/directory" if path.is_dir() else mimetypes.guess_type(path)[0]
            able = sorted((a for a in now.apps if kind in a.opens), key=lambda a: len(a.opens))
            open_in(([app for app in apps if app in named] or able or apps)[:1], name)
    for address in _ADDRESS.findall(goal):
        browsers = [app for app in now.apps if "x-scheme-handler/https" in app.opens]
        if not scene.address:
            open_in(([app for app in browsers if app in named] or browsers or apps)[:1], address)
        elif scene.address.rstrip("/") != address.rstrip("/"):
            offer(f"Go to {printer.quote(address)}", s.GoTo(Text.of(address)), 1.0)
    if widely or not found:
        for app in (app for app in apps if not any(map(app.owns, windows))):
            is_wanted = app in named or not windows
            offer(f"Start {app.title}", s.Launch(Text.of(app.name)), 1.2 if is_wanted else 0)
    for window in sorted(now.windows, key=lambda each: -rank(each.title))[: 6 if widely else 2]:
        step, title = s.Focus(s.Target.named("window", window.title)), window.title
        offer(f"Switch to the window {printer.brief(title, 60)}", step, 0.4 + rank(title))
    return found


def _files_in(goal: str, home: Path) -> Iterator[tuple[str, Path]]:
    """The paths in it that exist."""
    for name in dict.fromkeys(_PATH.findall(goal)):
        with contextlib.suppress(OSError, ValueError):
            if (path := paths.expand(name, home)).exists():
                yield name, path


def skills(scene: Scene, offers: Mapping[str, SkillOffer], goal: str) -> list[Move]:
    """Those that can begin here: with no window, or in one of their own application."""
    window = scene.now.snapshot and scene.now.snapshot.window
    here = {app.name for app in scene.now.apps if window and app.owns(window)}
    fitting = (name for name, offer in offers.items() if not window or offer.app in {"", *here})
    return [_use(name, offers[name], goal) for name in fitting]


def _use(name: str, offer: SkillOffer, goal: str) -> Move:
    def steps(*values: Text) -> list[s.Step]:
        """None for a value that the model has made up, such as an address, or for a bare name
        where the skill needs a path."""
        given = dict(zip(offer.inputs, values, strict=True))
        are_given = all(view.stems(str(value)) <= view.stems(goal) for value in values)
        are_clear = all(paths.is_clear(str(given[each])) for each in offer.paths)
        return [s.Use(name, tuple(given.items()))] if are_given and are_clear else []

    pieces: list[str | MoveBlank] = [f"Use the skill {name}{' with' if offer.inputs else ''}"]
    for each in offer.inputs:
        pieces += [f" {each} ", moves.name("value")]
    return Move(
        tuple(pieces),
        steps,
        f" ({printer.cut(offer.purpose, 100)})",
    )
