"""Puts GTK's open menus and popovers in their places, where it reports wrong ones."""

from dataclasses import dataclass, replace

from desktop_agent.desktop.atspi.bus import Bus
from desktop_agent.desktop.atspi.node import Node, Role, State
from desktop_agent.desktop.base import Position
from desktop_agent.screen.element import Box

_FRAME = 30  # pixels of shadow and padding around a menu's entries, both sides together
_BORDER = 8  # the same in GTK 2
_ARROW = 22  # pixels from a button to the first entry of its popover


@dataclass
class PopupClues:
    popups: list[Box]  # their true places, from a compositor that tells them
    right_click: Position | None
    screen: Box


def mark_gtk2_entry(node: Node, box: Box, menus: tuple[Box, ...]) -> None:
    """An entry keeps its place after its menu has closed. One that shows fills an open menu."""
    around = (menu for menu in menus if menu.holds(*box.centre))
    if node.has(State.VISIBLE) and any(0 <= menu.width - box.width <= _BORDER for menu in around):
        node.states |= State.SHOWING


def place_gtk4(node: Node, popups: list[Box], holder: Box | None = None) -> None:
    """Older versions report a popover as lying on the button that holds it."""
    if (whole := node.whole) and holder and holder.clip(whole) != whole and node.children:
        if true := next((popup for popup in popups if popup[2:] == whole[2:]), None):
            _shift(node, true.x - whole.x, true.y - whole.y)
            return
        entries = Box.around(_entries(node))
        if (
            node.role == Role.MENU
            and entries.area
            and whole.holds(*holder.centre)
            and whole.y <= holder.y
        ):
            _shift(node, holder.centre[0] - whole.centre[0], holder.bottom + _ARROW - entries.y)
            return
    for child in node.children:
        place_gtk4(child, popups, node.whole or holder)


def _entries(node: Node) -> list[Box]:
    return [node.box] if node.kind == "item" else [b for c in node.children for b in _entries(c)]


async def place_gtk3(bus: Bus, node: Node, clues: PopupClues, parent: Node | None = None) -> None:
    """On Wayland it counts from some inner window of the menu's owner, and adds the shadow."""
    entries = [child for child in node.children if child.role and child.whole and child.box.area]
    if node.role == Role.MENU and entries and parent:
        box = Box.around(entry.box for entry in entries)
        inset = Box(*await bus.call(entries[0].ref, "Component.GetExtents", "u", 1) or ())
        x, y = _corner(node, box, inset, parent, clues)
        own = parent.role in (Role.MENU, Role.MENU_BAR)  # then its box is that of its title
        for moved in node.children if own else [node]:
            _shift(moved, x - box.x, y - box.y)
        if parent.role == Role.WINDOW:
            parent.box = node.box
    for child in node.children:
        await place_gtk3(bus, child, clues, node)


def _corner(node: Node, box: Box, inset: Box, parent: Node, clues: PopupClues) -> Position:
    """Where the entries, reported to be at `box`, really begin."""
    for popup in clues.popups:
        wider, taller = popup.width - box.width, popup.height - box.height
        if 0 <= wider <= _FRAME and 0 <= taller <= _FRAME:
            clues.popups.remove(popup)
            return popup.x + wider // 2, popup.y + taller // 2
    if parent.role == Role.MENU:  # it is counted on from its parent, and has moved with that
        return box.x, box.y
    x, y = box.x - inset.x, box.y - inset.y
    if parent.role == Role.MENU_BAR:
        first = Box.around(child.box for child in parent.children)
        origin = _origin(node)
        return x - origin[0] + first.x, y - origin[1] + first.y
    if parent.role == Role.WINDOW and clues.right_click:
        (x, y), screen = clues.right_click, clues.screen
        return _beside(x, box.width, screen.x, screen.right), _beside(
            y, box.height, screen.y, screen.bottom
        )
    return x, y


def _beside(pointer: int, size: int, low: int, high: int) -> int:
    """After the pointer, else before it, else as far on as the screen allows."""
    if pointer + size <= high:
        return pointer + 1
    return pointer - size if pointer - size >= low else high - size


def _origin(node: Node) -> Position:
    return node.geometry.origin if node.geometry else (0, 0)


def _shift(node: Node, dx: int, dy: int) -> None:
    def moved(box: Box) -> Box:
        return box._replace(x=box.x + dx, y=box.y + dy) if box.area else box

    node.box, node.whole = moved(node.box), node.whole and moved(node.whole)
    if node.geometry:
        x, y = node.geometry.origin
        node.geometry = replace(node.geometry, origin=(x + dx, y + dy))
    for child in node.children:
        _shift(child, dx, dy)
