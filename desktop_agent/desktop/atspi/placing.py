"""Pairs top-level objects with real windows, and works out where their coordinates start."""

from desktop_agent.desktop.atspi.node import Role, State
from desktop_agent.desktop.atspi.tops import Top
from desktop_agent.desktop.atspi.walk import Geometry
from desktop_agent.screen.element import Box, Window

_CHROMIUM_SHADOW = 10  # pixels above its window; at the other sides it varies


def unlikeness(top: Top, window: Window) -> tuple[bool, int, bool]:
    """Two windows can have one title and one place; then the focus tells them apart."""

    def distance(scale: int) -> int:
        gaps = [abs(a * scale - b) for a, b in zip(top.content, window.box, strict=True)]
        return sum(gaps[2:] if top.role else gaps)  # on Wayland, only its size is known

    nearest = min(map(distance, (1, 2, 3)))
    return top.node.name != window.title, nearest, top.node.has(State.ACTIVE) != window.active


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
            scale, chromium=top.chromium, gecko=top.gecko, gtk2_menus=menus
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
