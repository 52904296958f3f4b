"""Keeps what was read of a browser's own tabs and toolbars, which is most of its tree."""

import dataclasses
import time
from collections.abc import Callable, Iterator

from desktop_agent.desktop.atspi.bus import Bus, Ref
from desktop_agent.desktop.atspi.geometry import Geometry
from desktop_agent.desktop.atspi.node import Node, State
from desktop_agent.desktop.atspi.probe import Context
from desktop_agent.desktop.atspi.walk import Walk
from desktop_agent.desktop.base import Reach
from desktop_agent.screen.element import Box, Window

_OLDEST = 2.0  # seconds for which a reading is kept


class WalkWithKept(Walk):
    """Takes some objects, with all that is in them, from an earlier reading."""

    def __init__(self, bus: Bus, reach: Reach) -> None:
        super().__init__(bus, Geometry(), reach)
        self.kept: dict[Ref, Node] = {}

    async def visit(self, node: Node, context: Context) -> bool:
        if not (earlier := self.kept.get(node.ref)):
            return await super().visit(node, context)
        for field in dataclasses.fields(Node):
            setattr(node, field.name, getattr(earlier, field.name))
        return bool(node.role) and not node.offscreen


class Toolbars:
    """They are kept while they look the same, nothing has opened or closed, and the focus has
    not been in them. The page, and whatever lies beside or on it, is always read anew."""

    def __init__(self, bus: Bus, pixels: Callable[[Box], object]) -> None:
        self._bus, self._pixels = bus, pixels
        self._window: Window | None = None
        self._strip = Box()  # the part of that window above its page
        self._picture: object = None
        self._kept: dict[Ref, Node] = {}
        self._read_at = 0.0
        self._focused_at: dict[Ref, float] = {}  # of late
        bus.on_focus = self._focus_moved

    def _focus_moved(self, to: Ref) -> None:
        now = time.monotonic()
        recent = {ref: at for ref, at in self._focused_at.items() if at > now - _OLDEST}
        self._focused_at = recent | {to: now}

    def look_at(self, window: Window) -> None:
        """Comes before each reading."""
        is_known = window.active and self._strip.area
        picture = self._pixels(self._strip) if is_known else None
        if not picture or (window, picture) != (self._window, self._picture):
            self._kept = {}
        self._window, self._picture = window, picture

    async def kept(self, top: Node) -> dict[Ref, Node]:
        await self._bus.watch(top.ref.app)
        if self._kept:
            await self._bus.await_signals(top.ref.app)
        focused = {ref for ref, at in self._focused_at.items() if at >= self._read_at}
        took_focus = any(each.ref in focused for node in self._kept.values() for each in _all(node))
        is_old = time.monotonic() > self._read_at + _OLDEST
        if took_focus or is_old or self._bus.last_event >= self._read_at:
            self._kept = {}
        return self._kept

    def note(self, top: Node, started: float, *, was_whole: bool) -> None:
        """Comes after a reading of a window. One that `was_whole` took nothing from an earlier."""
        if not self._window or not (path := _path_to_page(top)):
            self._kept, self._strip = {}, Box()
            return
        *around, page = path
        strip = self._window.box._replace(height=max(0, page.box.y - self._window.box.y))
        if strip != self._strip or not any(node.has(State.FOCUSED) for node in _all(page)):
            self._kept, self._strip = {}, strip
        elif was_whole:
            beside = (node for outer in around for node in outer.children if node not in path)
            self._kept = {node.ref: node for node in beside if _is_kept(node, strip)}
            self._read_at = started


def _all(node: Node) -> Iterator[Node]:
    yield node
    for child in node.children:
        yield from _all(child)


def _path_to_page(node: Node) -> list[Node]:
    if node.url:
        return [node]
    inner = next(filter(None, map(_path_to_page, node.children)), [])
    return inner and [node, *inner]


def _is_kept(node: Node, strip: Box) -> bool:
    """Nothing in it lies below the strip, but for borders, and boxes that are there for layout."""
    return not any(
        each.in_page
        or each.has(State.FOCUSED)
        or (each.box.bottom > strip.bottom + 1 and (each.name or each.kind != "group"))
        for each in _all(node)
    )
