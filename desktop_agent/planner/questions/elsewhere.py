"""The moves that are not controls in view: menus, keys, other windows, applications and skills."""

import contextlib
import mimetypes
import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from desktop_agent import paths
from desktop_agent.planner import menu_list
from desktop_agent.planner.brief import Brief, SkillOffer
from desktop_agent.planner.questions import moves
from desktop_agent.planner.questions.moves import Blank, Move
from desktop_agent.planner.questions.ranking import Ranking
from desktop_agent.planner.questions.scene import Scene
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

    def worth(path: tuple[str, ...]) -> float:
        whole = " ".join(path)
        name = whole if path[-1].isdigit() else path[-1]  # a number alone says nothing
        own = rank(name) + rank(whole) + 2 * rank.spells(name) - 0.15 * len(path)
        return own + (path in opened) + 0.5 * (len(path) == 1)

    ranked = sorted(dict.fromkeys([*opened, *closed]), key=worth, reverse=True)
    return [Move.of(menu_list.step(path), menu_list.tick(path)) for path in ranked]


def keys(scene: Scene) -> Iterator[Move]:
    if not (snapshot := scene.now.snapshot):
        return
    focus = snapshot.focused
    has_fields = any(entry.element.role == "textbox" for entry in scene.entries)
    if scene.keypad or ("opaque" in snapshot.roots[-1].states and not has_fields):
        clear = [s.Press(Text.of("escape"))] if scene.keypad else []
        yield Move(
            ("type ", moves.text("text"), " and press enter"),
            lambda text: [*clear, s.Type(text), s.Press(Text.of("enter"))],
        )
    elif focus and focus.value and focus.role == "textbox" and "multiline" not in focus.states:
        yield from [] if scene.dialog else [Move.of(s.Press(Text.of("enter")))]
    if snapshot.popups:
        yield Move.of(s.Press(Text.of("escape")))


def places(scene: Scene, brief: Brief, rank: Ranking, *, widely: bool) -> list[Move]:
    """Other windows, and what can be opened. Unless `widely`, an application is among them only
    if nothing is open, or if the goal has its name."""
    now, goal, named = scene.now, brief.goal, list(brief.named_apps)
    windows = [*([now.snapshot.window] if now.snapshot else []), *now.windows]
    apps = now.apps if widely or not (windows or named) else named
    apps = sorted(apps, key=lambda app: -rank(f"{app.title}: {app.about}"))[:3]
    found: list[Move] = []
    for name, path in _files_in(goal, now.home):
        if not any(path.name in window.title for window in windows):
            kind = "inode/directory" if path.is_dir() else mimetypes.guess_type(path)[0]
            able = sorted((a for a in now.apps if kind in a.opens), key=lambda a: len(a.opens))
            chosen = [app for app in apps if app in named] or able or apps
            found += [Move.of(s.Launch(Text.of(app.name), Text.of(name))) for app in chosen[:2]]
    for address in _ADDRESS.findall(goal):
        browsers = [app for app in now.apps if "x-scheme-handler/https" in app.opens]
        browsers = [app for app in browsers if app in named] or browsers or apps
        if not scene.address:
            found += [Move.of(s.Launch(Text.of(a.name), Text.of(address))) for a in browsers[:1]]
        elif scene.address.rstrip("/") != address.rstrip("/"):
            found.append(Move.of(s.GoTo(Text.of(address))))
    if widely or not found:
        closed = (app for app in apps if not any(map(app.owns, windows)))
        found += [Move.of(s.Launch(Text.of(app.name)), f" ({app.title})") for app in closed]
    others = sorted(now.windows, key=lambda window: -rank(window.title))[: 6 if widely else 2]
    return found + [Move.of(s.Focus(s.Target.named("window", w.title))) for w in others]


def _files_in(goal: str, home: Path) -> Iterator[tuple[str, Path]]:
    """The paths in it that exist."""
    for name in dict.fromkeys(_PATH.findall(goal)):
        with contextlib.suppress(OSError, ValueError):
            if (path := paths.expand(name, home)).exists():
                yield name, path


def skills(scene: Scene, offers: Mapping[str, SkillOffer]) -> list[Move]:
    """Those that can begin here: with no window, or in one of their own application."""
    window = scene.now.snapshot and scene.now.snapshot.window
    here = {app.name for app in scene.now.apps if window and app.owns(window)}
    fitting = (name for name, offer in offers.items() if not window or offer.app in {"", *here})
    return [_use(name, offers[name]) for name in fitting]


def _use(name: str, offer: SkillOffer) -> Move:
    pieces: list[str | Blank] = [f"use {name}{' with' if offer.inputs else ''}"]
    for each in offer.inputs:
        pieces += [f" {each}=", moves.text(each)]
    return Move(
        tuple(pieces),
        lambda *values: [s.Use(name, tuple(zip(offer.inputs, values, strict=True)))],
        f" ({printer.cut(offer.purpose, 100)})",
    )
