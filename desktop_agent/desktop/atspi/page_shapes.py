"""What a page's boxes and pictures are when they have neither a role nor words."""

import itertools

from desktop_agent.desktop.atspi.basics import clean
from desktop_agent.desktop.atspi.node import Node, Role
from desktop_agent.desktop.atspi.page_details import LARGEST_ICON
from desktop_agent.screen import switches
from desktop_agent.screen.element import Element

_SMALLEST_ICON = 6  # pixels
_ARROWS = frozenset("▾▼▿▽⌄˅⏷⌵")


def name_and_alias(name: str, tip: str) -> tuple[str, str]:
    return (name, tip) if name and name != tip else (tip, "")


def is_an_icon(element: Element) -> bool:
    return element.role == "image" and not element.name


def wordless(node: Node, element: Element) -> list[Element]:
    """What a box or a picture with no words may be: a switch, a button or an icon."""
    inner, box = element.children, node.box
    if element.name or not box.area or node.overlay or node.role == Role.CANVAS:
        return []
    is_a_track = node.kind != "image" and switches.is_a_track(box) and all(map(_is_drawn, inner))
    if is_a_track and (switch := _switch(node, element)):
        return [switch]
    is_small = max(box.width, box.height) <= LARGEST_ICON
    if is_small and len(inner) == 1 and node.hint and inner[0].role == "text":
        inner[0].alias = clean(node.hint)
    if not all(map(is_an_icon, inner)) or len(inner) > 1 or (inner and not is_small):
        return []
    element.children = []
    if node.clickable:
        element.role = "button"
        element.name, element.alias = name_and_alias(clean(node.code_name), clean(node.hint))
    elif is_small and min(box.width, box.height) >= _SMALLEST_ICON:
        element.role, element.name = "image", clean(node.hint)
    else:
        element.children = inner
        return []
    return [element]


def mark_drop_downs(node: Node, inner: list[Element]) -> None:
    """Words with an arrow after them, or with an icon at the far end of the box that they share."""
    for text, arrow in itertools.pairwise(inner):
        is_level = text.box.y <= arrow.box.centre[1] <= text.box.bottom
        if text.role != "text" or not is_level or arrow.box.x < text.box.x:
            continue
        ends_the_box = len(inner) <= 3 and 0 < node.box.right - arrow.box.right <= 20
        is_apart = is_an_icon(arrow) and ends_the_box and arrow.box.x - text.box.right > 16
        if is_apart or (arrow.role == "text" and arrow.name in _ARROWS):
            text.states.add("drop-down")


def may_be_a_switch(node: Node, button: Element) -> bool:
    """The picture will tell."""
    is_bare = node.role == Role.BUTTON and not button.name and not _has_a_picture(node)
    return is_bare and switches.is_a_track(node.box)


def _is_drawn(element: Element) -> bool:
    return is_an_icon(element) or "drawn" in element.states


def _switch(node: Node, element: Element) -> Element | None:
    """The side on which its knob lies is its state. A knob that the tree lacks is looked for in
    the picture."""
    if any(_has_a_picture(child) for child in node.children):
        return None
    if element.children and "drawn" not in element.children[0].states:
        if (is_on := switches.is_on(node.box, element.children[0].box)) is None:
            return None
        element.states |= {"checked"} if is_on else set()
    else:
        element.states.add("drawn")
    element.role, element.children, element.alias = "checkbox", [], clean(node.hint)
    if node.clickable:
        element.alias = element.alias or clean(node.code_name)
        element.states.add("switch")
    return element


def _has_a_picture(node: Node) -> bool:
    return node.kind == "image" or any(map(_has_a_picture, node.children))
