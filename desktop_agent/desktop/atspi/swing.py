"""Swing's open menus and lists.

It draws them inside their window where they fit, so no window system tells of them. And it reports
a menu's entries twice, in the menu and in its pop-up, both times at the place of the menu's title.
"""

from desktop_agent.desktop.atspi.bus import Ref
from desktop_agent.desktop.atspi.node import Node, Role
from desktop_agent.screen.element import Box, Element


def arrange(roots: list[Element]) -> None:
    """Gives each pop-up a root, and leaves each entry once, at its true place."""
    for root in [root for root in roots if "popup" not in root.states]:
        # A combobox's list may have been read under it as well.
        for popup in {popup.identity: popup for popup in _take_popups(root)}.values():
            roots.append(Element("group", box=popup.box, states={"popup"}, children=[popup]))
    everything = [element for root in roots for element in root.walk()]
    menus = [element for element in everything if _has_role(element, Role.MENU)]
    placed = []
    for root in (root for root in roots if "popup" in root.states):
        for popup in [e for e in root.walk() if _has_role(e, Role.POPUP_MENU)][:1]:
            owners = [menu for menu in menus if _entries(menu) == _entries(popup)]
            # An entry is read in one of its two places or, if the readings overlap, in both.
            found = {entry.identity: entry for menu in (popup, *owners) for entry in menu.children}
            for owner in owners:
                owner.children = [found[ref] for ref in _entries(popup) if ref in found]
                root.children = []
            _place_entries(owners[0] if owners else popup, popup.box)
            placed += owners
    for menu in menus:
        menu.states.discard("checked")  # which only says that it is open
        if menu not in placed:  # its pop-up is still opening
            menu.children = []


def _entries(menu: Element) -> list[Ref]:
    return [child.ref for child in menu.handle.children] if isinstance(menu.handle, Node) else []


def _has_role(element: Element, role: int) -> bool:
    return isinstance(element.handle, Node) and element.handle.role == role


def _take_popups(outer: Element) -> list[Element]:
    """A submenu comes after the menu to its left."""
    own = [e for e in outer.children if _has_role(e, Role.POPUP_MENU)]
    outer.children = [e for e in outer.children if e not in own]
    found = sorted(own, key=lambda popup: popup.box.x)
    return found + [popup for child in outer.children for popup in _take_popups(child)]


def _place_entries(menu: Element, popup: Box) -> None:
    entries = [e for e in menu.children if e.role != "list"]
    reported = Box.around(entry.box for entry in entries).centre
    dx, dy = popup.centre[0] - reported[0], popup.centre[1] - reported[1]
    for entry in entries:
        entry.box = entry.box._replace(x=entry.box.x + dx, y=entry.box.y + dy)
        if entry.role in ("checkbox", "radio"):
            entry.role = "item"
