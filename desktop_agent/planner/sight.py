"""Pictures for a model, and the way back from a point in one to an element on the screen."""

import dataclasses
import io
import math
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from PIL.Image import Resampling

from desktop_agent.config import Coordinates
from desktop_agent.errors import TaskFailed
from desktop_agent.planner import prompts
from desktop_agent.runner.model_picture import Shot
from desktop_agent.screen.element import Box, Element, Snapshot
from desktop_agent.screen.naming import Namer
from desktop_agent.steps import syntax as s

Camera = Callable[[Snapshot], Shot]

# Providers shrink a larger picture without saying so, and the model's points shift with it.
_LONG_SIDE, _SHORT_SIDE = 1280, 768
_MOST_MAGNIFIED = 4
_SMALLEST_ZOOM = 8  # pixels of the screen
_TELLING_HOLE = 0.05  # of the window's area
_POINT_OR_STRING = re.compile(r'"(?:\\.|[^"\\])*"|\bpoint (-?\d+) (-?\d+)\b')
_CONTROLS = ("button", "checkbox", "radio", "link", "tab", "menu", "item", "combobox", "textbox")


def holes(snapshot: Snapshot | None) -> list[Box]:
    """The drawn parts of a window that are too large for its text to stand for it."""
    if not snapshot:
        return []
    least = snapshot.window.box.area * _TELLING_HOLE
    return [e.box for e in snapshot.reachable if "opaque" in e.states and e.box.area >= least]


def _size(region: Box, most_magnified: int) -> tuple[int, int]:
    sides = region.width, region.height
    scale = min(_LONG_SIDE / max(sides), _SHORT_SIDE / min(sides), most_magnified)
    return max(1, round(region.width * scale)), max(1, round(region.height * scale))


@dataclass(frozen=True)
class SentPicture:
    png: bytes
    region: Box  # of the screen
    size: tuple[int, int]
    coordinates: Coordinates
    zoomed: bool

    @classmethod
    def of(cls, screen: Shot, coordinates: Coordinates, zoom: Box | None = None) -> "SentPicture":
        region = zoom or screen.area
        size = _size(region, _MOST_MAGNIFIED if zoom else 1)
        out = io.BytesIO()
        part = screen.image.crop(screen.corners(region))
        part.resize(size, Resampling.LANCZOS).save(out, "PNG", compress_level=3)
        return cls(out.getvalue(), region, size, coordinates, bool(zoom))

    @property
    def caption(self) -> str:
        width, height = self.size
        return prompts.render(
            "picture.txt",
            coordinates=self.coordinates,
            zoomed=self.zoomed,
            width=width,
            height=height,
        )

    def on_screen(self, first: int, second: int) -> s.Point:
        x, y = (second, first) if self.coordinates == "thousandths-yx" else (first, second)
        width, height = self.size if self.coordinates == "pixels" else (1000, 1000)
        if not (0 <= x <= width and 0 <= y <= height):
            raise TaskFailed(f"The point ({first}, {second}) is outside the picture.")
        centre = 0.5 * (self.coordinates == "pixels")
        region = self.region
        return s.Point(
            min(region.x + int((x + centre) * region.width / width), region.right - 1),
            min(region.y + int((y + centre) * region.height / height), region.bottom - 1),
        )

    def zoom_region(self, line: str) -> Box:
        if not (found := re.fullmatch(r"zoom" + r"[ ,]+(\d{1,5})" * 4, line.strip())):
            raise TaskFailed("`zoom` takes four whole numbers: two opposite corners.")
        numbers = [int(number) for number in found.groups()]
        a, b = self.on_screen(*numbers[:2]), self.on_screen(*numbers[2:])
        region = Box(min(a.x, b.x), min(a.y, b.y), abs(a.x - b.x), abs(a.y - b.y))
        if min(region.width, region.height) < _SMALLEST_ZOOM:
            raise TaskFailed("That region is too small to zoom into.")
        return region


class Points:
    """Steps hold a point in the screen's pixels. A model gives it, and must read it back, in those
    of its picture."""

    def __init__(self, coordinates: Coordinates) -> None:
        self._coordinates = coordinates
        self.screen: Box | None = None  # what a picture that is not zoomed shows
        self._given: dict[tuple[int, int], str] = {}

    def aimed(self, step: s.Step, picture: SentPicture | None, snapshot: Snapshot | None) -> s.Step:
        """The step with each point put onto the screen, or replaced by a name if there is one."""
        changes: dict[str, object] = {}
        for field, spot in vars(step).items():
            if field in ("body", "otherwise"):
                changes[field] = tuple(self.aimed(inner, picture, snapshot) for inner in spot)
            if not isinstance(spot, s.Point):
                continue
            if not picture or not snapshot:
                raise TaskFailed("A point needs a picture of this screen. Name the target instead.")
            point = picture.on_screen(spot.x, spot.y)
            where = " (in the zoomed picture)" if picture.zoomed else ""
            self._given[point.x, point.y] = f"point {spot.x} {spot.y}{where}"
            element = _element_for(step, point, snapshot)
            named = element and Namer(snapshot).target(element)
            changes[field] = named if isinstance(named, s.Target) else point
        return dataclasses.replace(step, **changes)  # type: ignore[arg-type]

    def for_the_model(self, lines: Iterable[str]) -> list[str]:
        return [_POINT_OR_STRING.sub(self._reworded, line) for line in lines]

    def _reworded(self, found: re.Match[str]) -> str:
        if not found[1] or not (screen := self.screen):
            return found[0]
        x, y = int(found[1]), int(found[2])
        if given := self._given.get((x, y)):
            return given
        width, height = _size(screen, 1) if self._coordinates == "pixels" else (1000, 1000)
        x, y = (x - screen.x) * width // screen.width, (y - screen.y) * height // screen.height
        return f"point {y} {x}" if self._coordinates == "thousandths-yx" else f"point {x} {y}"


def _element_for(step: s.Step, point: s.Point, snapshot: Snapshot) -> Element | None:
    """Only one for which any spot does the same: not a canvas, a slider or a document."""
    if isinstance(step, s.Scroll) or not (under := snapshot.at(point.x, point.y)):
        return None
    roles = ("item", "row") if isinstance(step, s.Drag) else (*_CONTROLS, "cell", "row")
    for element in (under, *under.ancestors()):
        if element.states & {"opaque", "multiline"} or element.role == "slider":
            break
        if element.role in roles and "popup" not in element.states:
            return element
    # Words are clicked in their middle, and one line of them may hold several things to click.
    near_middle = math.dist((point.x, point.y), under.box.centre) <= min(under.box.height, 24)
    labelled = under.role in ("text", "image") and under.name and "opaque" not in under.states
    return under if isinstance(step, s.Click) and labelled and near_middle else None
