"""Turns a toolkit's objects into elements: layout boxes go, and its habits are evened out."""

import re

from desktop_agent.desktop.atspi import basics, page_elements
from desktop_agent.desktop.atspi.basics import all_words, clean
from desktop_agent.desktop.atspi.node import Node, Role, State
from desktop_agent.screen.element import Box, Element
from desktop_agent.screen.layout import in_reading_order, join_labels
from desktop_agent.screen.tables import Grid

_CLASS_NAME = re.compile(r"(Gtk|Adw)[A-Z]\w+")  # GTK 4 names an unnamed widget after its class
_OWN_USE = ("link", "checkbox", "radio")  # kept inside an element that has the same name


def window(node: Node, role: str, title: str, box: Box, *, gtk4: bool) -> Element:
    root = Element(role, title, box, children=_Builder(gtk4).children(node), handle=node)
    join_labels(root)
    for element in root.walk():
        if not element.name and isinstance(element.handle, Node):
            element.name = clean(element.handle.hint).split("\n")[0]
    return root


class _Builder:
    def __init__(self, gtk4: bool) -> None:
        self._gtk4 = gtk4
        self._in_sheet = False
        self._menus: set[str] = set()

    def children(self, node: Node) -> list[Element]:
        groups = [self._build(child) for child in node.children if child.role]
        if node.kind in ("table", "row", "menu") or any(c.offscreen for c in node.children):
            return [element for group in groups for element in group]
        return in_reading_order(groups)

    def _build(self, node: Node) -> list[Element]:
        if node.in_page:
            return page_elements.build(node)
        element = basics.element(node, self._name(node))
        element.children = self._inside(node)
        match node.kind:
            case "text":
                return _text(node, element)
            case "group" if node.role == Role.MENU_BAR:
                return self._menu_bar(element.children)
            case "group" | "window":
                return _group(node, element)
            case "textbox":
                return _textbox(node, element)
            case "table":
                Grid(element).name_cells()
            case "row":
                element.box = Box.around(cell.box for cell in element.children)
                words = (cell.value or all_words(cell.children) for cell in element.children)
                element.name = element.name if self._in_sheet else next(filter(None, words), "")
            case "cell" if node.text is None:
                element.name, element.value = "", element.name or all_words(element.children)
                element.children = [e for e in element.children if e.role != "text"]
            case "image":
                return [element] if element.name and node.box.area else []
            case _:
                return self._control(node, element)
        return [element]

    def _inside(self, node: Node) -> list[Element]:
        outer = self._in_sheet
        self._in_sheet |= node.role == Role.SPREADSHEET
        inner = self.children(node)
        self._in_sheet = outer
        return inner

    def _menu_bar(self, entries: list[Element]) -> list[Element]:
        """LibreOffice also reports a copy of its menu bar that is never drawn."""
        new = [entry for entry in entries if entry.name and entry.name not in self._menus]
        self._menus |= {entry.name for entry in new}
        for entry in new:
            entry.role = "menu" if entry.role == "item" else entry.role
        return new

    def _name(self, node: Node) -> str:
        unnamed = self._gtk4 and (node.kind == "group" or _CLASS_NAME.fullmatch(node.name))
        return "" if unnamed else node.name

    def _control(self, node: Node, element: Element) -> list[Element]:
        inner = element.children
        if node.role == Role.COMBO_BOX:
            entry = next((e for e in inner if e.role == "textbox"), None)
            element.value = entry.value if entry else element.value
            element.children = [e for e in inner if e.role in ("menu", "list")]
            if not entry and not node.has(State.EDITABLE):
                element.states.add("readonly")
                if element.value is None and not element.options and not inner:
                    element.states.add("opaque")  # only its pixels tell its value
        elif (node.kind == "button" and any(e.role == "button" for e in inner)) or (
            not node.box.area and not node.offscreen
        ):
            return inner
        elif node.kind != "list" and node.kind != "menu":
            own = all_words([e for e in inner if e.role in ("text", "link")])
            element.name = (own or element.name) if self._gtk4 else (element.name or own)
            element.children = [e for e in inner if not _only_repeats(e, element)]
            if node.kind == "item" and any(e.role == "menu" for e in inner):
                element.role = "menu"
        elif node.kind == "list" and not any(e.role in ("item", "row", "tab") for e in inner):
            return inner
        return [element]


def _only_repeats(inner: Element, outer: Element) -> bool:
    """It says what the element around it says, and has no use of its own."""
    if outer.role == "dialog" and inner.role == "button":
        return False
    return inner.role not in _OWN_USE and inner.words == outer.name


def _text(node: Node, element: Element) -> list[Element]:
    inner = element.children
    if any(e.role not in ("text", "link", "image") for e in inner):
        return inner
    if node.role == Role.PROGRESS_BAR:
        return [element]
    element.name, element.value = clean(node.text or element.name), None
    if not element.name or (len(inner) == 1 and inner[0].words == element.name):
        return inner
    element.children = [e for e in inner if e.handle not in node.children or e.role != "text"]
    return [element] if node.box.area or node.offscreen else inner


def _group(node: Node, element: Element) -> list[Element]:
    element.role, inner = "group", element.children
    if basics.is_a_hole(node):
        element.states.add("opaque")
        return [element]
    if inner and (element.name or "sheet" in element.states):
        return [element]
    return inner


def _has_focus_inside(node: Node) -> bool:
    return any(child.has(State.FOCUSED) or _has_focus_inside(child) for child in node.children)


def _textbox(node: Node, element: Element) -> list[Element]:
    if node.role == Role.TEXT_DOCUMENT:
        element.value = "\n".join(paragraph.text or "" for paragraph in node.children)
        element.children = []
        # A shape's text goes on claiming the focus after another shape has been chosen.
        is_passed_over = basics.is_a_shape(node) and not node.has(State.SELECTED)
        if _has_focus_inside(node) and not is_passed_over:
            element.states.add("focused")
    return [element]
