"""What turning an object into an element takes in any toolkit and on any page."""

from desktop_agent.desktop.atspi.node import Node, Role, State
from desktop_agent.screen.element import FIELDS, Element

_FLAGS = {
    "focused": State.FOCUSED,
    "selected": State.SELECTED,
    "checked": State.CHECKED,
    "expanded": State.EXPANDED,
    "default": State.DEFAULT,
}
_OF_ROLES = {
    Role.PASSWORD: "password",
    Role.WEB_PAGE: "page",
    Role.SPREADSHEET: "sheet",
    Role.SPIN_BUTTON: "stepped",
    **dict.fromkeys(Role.COLUMN_HEADERS, "header"),
}
_CONTROLS = (*FIELDS, "button", "checkbox", "radio", "link", "item", "menu", "tab")
_SMALLEST_HOLE = 60  # pixels each way; rulers and gaps are thinner


def element(node: Node, name: str) -> Element:
    return Element(
        node.kind,
        clean(name),
        node.box,
        node.text,
        _states(node),
        options=node.options,
        length=node.length,
        url=node.url,
        span=node.span,
        identity=node.ref,
        handle=node,
    )


def clean(text: str) -> str:
    return text.replace("\ufffc", "").strip()


def all_words(elements: list[Element]) -> str:
    return " ".join(filter(None, (e.words or all_words(e.children) for e in elements)))


def is_a_hole(node: Node) -> bool:
    """Something is drawn there, and the tree does not say what."""
    big = min(node.box.width, node.box.height) >= _SMALLEST_HOLE or node.role == Role.CANVAS
    return bool(big and node.box.area and not node.children and not node.offscreen)


def is_a_shape(node: Node) -> bool:
    """One with text in it, as on a slide. A whole document can't be selected."""
    return node.role == Role.TEXT_DOCUMENT and node.has(State.SELECTABLE)


def _states(node: Node) -> set[str]:
    states = {name for name, flag in _FLAGS.items() if node.states & flag}
    # Chromium does not call a read-only field enabled, though a click on it may open a calendar.
    is_only_locked = node.has(State.READ_ONLY) and node.has(State.FOCUSABLE)
    if node.kind in _CONTROLS and not (node.has(State.ENABLED | State.SENSITIVE) or is_only_locked):
        states.add("disabled")
    if node.has(State.EXPANDABLE) and "expanded" not in states and node.kind != "combobox":
        states.add("collapsed")
    if node.role == Role.TOGGLE_BUTTON and node.has(State.PRESSED):
        states.add("checked")
    if node.role in _OF_ROLES:
        states.add(_OF_ROLES[node.role])
    if node.kind == "textbox":
        states |= _of_a_textbox(node)
    return states | {"offscreen"} if node.offscreen else states


def _of_a_textbox(node: Node) -> set[str]:
    is_compound = node.role in (Role.TEXT_DOCUMENT, Role.DATE_EDITOR)
    # Qt does not mark a spin box as editable.
    is_editable = node.has(State.EDITABLE) or node.text is None or node.role == Role.SPIN_BUTTON
    is_locked = node.has(State.READ_ONLY) or not is_editable
    holding = {
        "readonly": is_locked and not is_compound,
        "multiline": node.has(State.MULTI_LINE) or node.role == Role.TEXT_DOCUMENT,
        "shape": is_a_shape(node),
        "terminal": node.role == Role.TERMINAL,
    }
    return {state for state, holds in holding.items() if holds}
