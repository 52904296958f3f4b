"""Pairs top-level objects with real windows, and works out where their coordinates start."""

from collections.abc import Iterable

from desktop_agent.desktop.atspi.geometry import Geometry
from desktop_agent.desktop.atspi.node import Role, State
from desktop_agent.desktop.atspi.tops import Top
from desktop_agent.screen.element import Box, Window

_CHROMIUM_SHADOW = 10  # pixels above its window; at the other sides it varies
_FARTHEST = 400  # pixels, over all sides, that frames and shadows can account for


def top_of(window: Window, tops: Iterable[Top]) -> Top | None:
    """Two windows can have one title and one place; then the focus tells them apart."""

    def unlikeness(top: Top) -> tuple[bool, int, bool]:
        is_active = top.node.has(State.ACTIVE)
        return top.node.name != window.title, _distance(top, window), is_active != window.active

    return min((top for top in tops if _may_be(top, window)), key=unlikeness, default=None)


def _may_be(top: Top, window: Window) -> bool:
    """A dialog with no object of its own must not be given that of another window."""
    if not window.dialog or top.node.name == window.title:
        return True
    is_near = _distance(top, window) <= _FARTHEST or not top.content.area
    return top.app.pid == window.pid and is_near


def _distance(top: Top, window: Window) -> int:
    def at(scale: int) -> int:
        gaps = [abs(a * scale - b) for a, b in zip(top.content, window.box, strict=True)]
        return sum(gaps[2:] if top.role or top.gtk4 else gaps)  # these know only their size

    return min(map(at, (1, 2, 3)))


def on_x11(paired: list[Top], others: list[Top], popups: list[Box]) -> None:
    """Toolkits give places on the screen, though not scaled. GTK 4 gives them within its window."""
    main = paired[0]
    assert main.window
    scale = max(1, round(main.window.box.width / max(1, main.extents.width)))
    for top in others:
        box = Geometry(scale).box(list(top.extents))
        alike = (p for p in popups if box.clip(p).area > 0.6 * max(box.area, p.area))
        top.popup = next(alike, None)
    for top in [*paired, *others]:
        menus = tuple(popups) if top.gtk2 else ()
        top.node.geometry = Geometry(
            scale, chromium=top.chromium, gecko=top.gecko, qt=top.qt, gtk2_menus=menus
        )
        if top.gtk4 and top.window:
            box = top.window.box
            border = (box.width - top.extents.width * scale) // 2
            top.node.geometry = Geometry(scale, (box.x + border, box.y + border), gtk4=True)


def on_wayland(paired: list[Top], others: list[Top], popups: list[Box]) -> None:
    """A window's content lies in its box, under a title bar if the toolkit drew one unannounced.

    A pop-up's places are counted from the window that opened it, which is the front one.
    """
    for top in paired:
        assert top.window
        box, content = top.window.box, top.content
        beside, spare = (box.width - content.width) // 2, box.height - content.height
        above = spare - beside
        if beside < 0:  # the toolkit counts its shadow
            above = max(spare, -_CHROMIUM_SHADOW) if top.chromium else spare // 2
        origin = box.x + beside - content.x, box.y + above - content.y
        page_scale = None if top.chromium else 1
        top.node.geometry = Geometry(1, origin, top.gtk4, top.chromium, page_scale, top.gecko)
    for top in others:
        front = next((t.node.geometry for t in reversed(paired) if t.app == top.app), None)
        # Chromium says of some frames that they are showing when they are not.
        shown = top.role != Role.FRAME or any(box[2:] == top.extents[2:] for box in popups)
        if front and top.is_popup and shown and top.extents.area > 400:
            top.node.geometry, top.popup = front, front.box(list(top.extents))
