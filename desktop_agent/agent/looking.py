"""`look`: what the agent sees, with a target for each element."""

import dataclasses
import io
import itertools
import time
from pathlib import Path

from PIL import Image, ImageDraw

from desktop_agent.desktop.base import Reach
from desktop_agent.errors import BadInput
from desktop_agent.runner.runner import Runner
from desktop_agent.screen import match
from desktop_agent.screen.element import CONTAINERS, Box, Snapshot
from desktop_agent.screen.element import Element as OnScreen
from desktop_agent.screen.naming import Namer
from desktop_agent.screen.view import what_is_missing
from desktop_agent.steps.syntax import Target
from desktop_agent.steps.text import Mark, Text

_COLOURS = {"textbox": "#1a7f37", "text": "#8c8c8c", "cell": "#c8c8c8"}
_COVERED = "#e8e8e8"


@dataclasses.dataclass(frozen=True)
class Element:
    """`target` pastes into a step. `box` is x, y, width and height in screen pixels."""

    target: str
    role: str
    name: str
    value: str | None
    states: list[str]
    box: list[int]


@dataclasses.dataclass(frozen=True)
class Screen:
    """`partial` means that the application did not answer in time; `note` says what is missing."""

    window: str | None
    partial: bool
    seconds: float
    elements: list[Element]
    note: str | None = None


@dataclasses.dataclass(frozen=True)
class View:
    """`picture` is a JPEG of the working window, with its top left corner at `origin`."""

    screen: Screen
    picture: bytes | None = None
    origin: tuple[int, int] = (0, 0)


def described(element: OnScreen, namer: Namer) -> Element:
    states, box = sorted(element.states), list(element.box)
    value = element.name if "drop-down" in states else element.value  # its target is its label
    return Element(namer.line(element), element.role, element.name, value, states, box)


def look(runner: Runner, title: str | None, screenshot: Path | None) -> Screen:
    screen, snapshot = _read(runner, title)
    if screenshot:
        _draw(runner, snapshot, screenshot)
    return screen


def view(runner: Runner) -> View:
    """Raises no window, since keys meant for the terminal would go to it. Where another window
    covers the working one, the picture has only the outlines of the elements."""
    screen, snapshot = _read(runner, None)
    if not snapshot or runner.secrets.used:
        return View(screen)
    own = {member.id: member.box for member in runner.workspace.family()}
    picture = _screenshot(runner, snapshot)
    outlines = Image.new("RGB", picture.size, _COVERED)
    _outline(outlines, snapshot)
    for window in itertools.takewhile(lambda w: w.id not in own, runner.desktop.windows()):
        if not window.hidden:
            picture.paste(outlines.crop(_corners(window.box)), window.box[:2])
    box = Box.around(own.values()).clip(Box(0, 0, *picture.size))
    if not box.area:
        return View(screen)
    out = io.BytesIO()
    picture.crop(_corners(box)).save(out, "JPEG", quality=80)
    return View(screen, out.getvalue(), (box.x, box.y))


def _screenshot(runner: Runner, snapshot: Snapshot | None) -> Image.Image:
    picture = runner.desktop.screenshot()
    for element in snapshot.elements if snapshot else ():
        if "denied" in element.states:
            picture.paste(_COVERED, _corners(element.box))
    return picture


def _corners(box: Box) -> tuple[int, int, int, int]:
    return box.x, box.y, box.right, box.bottom


def _read(runner: Runner, title: str | None) -> tuple[Screen, Snapshot | None]:
    start = time.monotonic()
    if title:
        runner.workspace.adopt(runner.finder.window(_titled(runner, title), 0))
    snapshot = runner.finder.look(Reach(pixels=True, survey=True))
    screen = Screen(None, False, 0, [], "No window is open.")
    if snapshot:
        namer = Namer(snapshot)
        listed = (e for e in snapshot.elements if (e.name or e.role != "group") and not e.in_pieces)
        elements = [described(element, namer) for element in listed]
        note = " ".join(what_is_missing(snapshot))
        screen = Screen(snapshot.window.title, snapshot.partial, 0, elements, note or None)
    screen = dataclasses.replace(screen, seconds=round(time.monotonic() - start, 3))
    return runner.secrets.scrubbed(screen), snapshot


def _titled(runner: Runner, title: str) -> Target:
    """The whole title, with `*` as a wildcard, or failing that a part of one."""
    parts = [part for piece in title.split("*") for part in (Mark.WILDCARD, piece)][1:]
    whole = Target("window", (Text.of(*parts),))
    if match.find(whole, runner.finder.windows(whole)[0]):
        return whole
    return Target("window", (Text.of(Mark.WILDCARD, *parts, Mark.WILDCARD),))


def _draw(runner: Runner, snapshot: Snapshot | None, path: Path) -> None:
    """The whole screen, so that positions in the picture are those of `box` and `point`."""
    picture = _screenshot(runner, snapshot)
    if snapshot:
        _outline(picture, snapshot)
    try:
        picture.save(path)
    except (OSError, ValueError) as error:
        raise BadInput(
            f"{path} can't be written: {error}", hint="Give a .png file in a folder that exists."
        ) from None


def _outline(picture: Image.Image, snapshot: Snapshot) -> None:
    pen = ImageDraw.Draw(picture)
    for element in snapshot.elements:
        box: Box = element.box
        if box.area and element.role not in CONTAINERS and "offscreen" not in element.states:
            colour = "#bf3989" if "ocr" in element.states else _COLOURS.get(element.role, "#0969da")
            pen.rectangle((box.x, box.y, box.right - 1, box.bottom - 1), outline=colour)
