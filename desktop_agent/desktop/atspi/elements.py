"""Turns AT-SPI's objects into elements: layout boxes go, and toolkits' habits are evened out."""

import re
from collections.abc import Iterator

from desktop_agent.desktop.atspi.bus import Ref
from desktop_agent.desktop.atspi.details import MOST_IN_A_CONTROL
from desktop_agent.desktop.atspi.node import Node, Role, State
from desktop_agent.screen.element import FIELDS, Box, Element
from desktop_agent.screen.layout import in_reading_order, join_labels, records
from desktop_agent.screen.tables import Grid

_CLASS_NAME = re.compile(r"(Gtk|Adw)[A-Z]\w+")  # GTK 4 names an unnamed widget after its class
_FLAGS = {
    "focused": State.FOCUSED,
    "selected": State.SELECTED,
    "checked": State.CHECKED,
    "expanded": State.EXPANDED,
    "default": State.DEFAULT,
}
_CONTROLS = (*FIELDS, "button", "checkbox", "radio", "link", "item", "menu", "tab")
_OWN_USE = ("link", "checkbox", "radio")  # kept inside an element that has the same name
_SMALLEST_HOLE = 60  # pixels each way; rulers and gaps are thinner
_BULLETS = "•◦▪■ "


def window(node: Node, role: str, title: str, box: Box, *, gtk4: bool) -> Element:
    root = Element(role, title, box, children=_Builder(gtk4).children(node), handle=node)
    join_labels(root)
    for element in root.walk():
        if not element.name and isinstance(element.handle, Node):
            element.name = _clean(element.handle.hint).split("\n")[0]
    return root


def _clean(text: str) -> str:
    return text.replace("\ufffc", "").strip()


def _all_words(elements: list[Element]) -> str:
    return " ".join(filter(None, (e.words or _all_words(e.children) for e in elements)))


class _Builder:
    def __init__(self, gtk4: bool) -> None:
        self._gtk4 = gtk4
        self._in_sheet = False
        self._form: Ref | None = None
        self._menus: set[str] = set()

    def children(self, node: Node) -> list[Element]:
        known = [child for child in node.children if child.role]
        groups = [self._build(child) for child in known]
        if node.in_page:
            groups = records(groups, [child.kind == "group" for child in known])
        ordered = node.in_page or node.kind in ("table", "row", "menu")
        if ordered or any(child.offscreen for child in node.children):
            return [element for group in groups for element in group]
        return in_reading_order(groups)

    def _build(self, node: Node) -> list[Element]:
        element = Element(
            node.kind,
            self._name(node),
            node.box,
            node.text,
            _states(node),
            options=node.options,
            length=node.length,
            url=node.url,
            span=node.span,
            form=self._form,
            identity=node.ref,
            handle=node,
        )
        element.children = self._inside(node)
        for inner in element.walk() if node.aside else ():
            inner.states.add("aside")
        if node.clickable and _is_a_label(element.children):
            for inner in element.children:
                inner.states.add("clickable")
                inner.tile = tuple(filter(None, (each.words for each in element.children)))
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
                words = (cell.value or _all_words(cell.children) for cell in element.children)
                element.name = element.name if self._in_sheet else next(filter(None, words), "")
            case "cell" if node.text is None or node.in_page:
                element.name, element.value = "", element.name or _all_words(element.children)
                element.children = [e for e in element.children if e.role != "text"]
                for raised in _raised_digits(node):  # else 10² would read as 102
                    element.value = re.sub(
                        rf"(?<=\d){raised}(?!\d)", f"^{raised}", element.value, count=1
                    )
            case "image":
                return [element] if element.name and node.box.area else []
            case _:
                return self._control(node, element)
        return [element]

    def _inside(self, node: Node) -> list[Element]:
        outer = self._in_sheet, self._form
        self._in_sheet |= node.role == Role.SPREADSHEET
        if node.role == Role.WEB_PAGE:  # a frame's fields are no part of the form around it
            self._form = None
        elif node.in_page and (node.role == Role.FORM or node.form):
            self._form = node.ref
        inner = self.children(node)
        self._in_sheet, self._form = outer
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
        return "" if unnamed else _clean(node.name or node.hint * node.in_page)

    def _control(self, node: Node, element: Element) -> list[Element]:
        inner = element.children
        if node.role == Role.COMBO_BOX:
            entry = next((e for e in inner if e.role == "textbox"), None)
            element.value = entry.value if entry else element.value
            element.children = [e for e in inner if e.role in ("menu", "list")]
            element.states |= {"readonly"} if not entry and not node.has(State.EDITABLE) else set()
        elif (node.kind == "button" and any(e.role == "button" for e in inner)) or (
            not node.box.area and not node.offscreen
        ):
            return inner
        elif node.kind != "list" and node.kind != "menu":
            own = _all_words([e for e in inner if e.role in ("text", "link")])
            element.name = (own or element.name) if self._gtk4 else (element.name or own)
            element.children = [e for e in inner if e.role in _OWN_USE or e.words != element.name]
            if node.kind == "item" and any(e.role == "menu" for e in inner):
                element.role = "menu"
        elif node.kind == "list" and not any(e.role in ("item", "row", "tab") for e in inner):
            return inner
        return [element]


def _is_a_label(elements: list[Element]) -> bool:
    plain = all(e.role in ("text", "image") for e in elements)
    return plain and len(elements) <= MOST_IN_A_CONTROL


def _states(node: Node) -> set[str]:
    states = {name for name, flag in _FLAGS.items() if node.states & flag}
    # Chromium does not call a read-only field enabled, though a click on it may open a calendar.
    is_only_locked = node.has(State.READ_ONLY) and node.has(State.FOCUSABLE)
    if node.kind in _CONTROLS and not (node.has(State.ENABLED | State.SENSITIVE) or is_only_locked):
        states.add("disabled")
    if node.has(State.EXPANDABLE) and "expanded" not in states and node.kind != "combobox":
        states.add("collapsed")
    if node.in_page and node.kind == "item" and node.has(State.HAS_POPUP):
        states |= {"expanded"} if "expanded" in states else {"collapsed"}
    if node.role == Role.WEB_PAGE and node.has(State.BUSY):
        states.add("loading")
    if node.role == Role.TOGGLE_BUTTON and node.has(State.PRESSED):
        states.add("checked")
    special = {Role.PASSWORD: "password", Role.WEB_PAGE: "page", Role.SPREADSHEET: "sheet"}
    special |= {Role.SPIN_BUTTON: "stepped"}
    special |= dict.fromkeys(Role.COLUMN_HEADERS, "header")
    if node.role in special:
        states.add(special[node.role])
    return states | {"offscreen"} if node.offscreen else states


def _sentence(node: Node) -> str:
    """A web element's own running text, with that of its links and inline parts."""
    if not node.children:
        return node.name if node.kind in ("text", "link") else " "
    return "".join(_sentence(child) for child in node.children if child.role)


def _raised_digits(node: Node) -> Iterator[str]:
    for child in node.children:
        if child.role != Role.SUPERSCRIPT:
            yield from _raised_digits(child)
        elif (digits := _sentence(child).strip()).isdecimal():
            yield digits


def _text(node: Node, element: Element) -> list[Element]:
    inner = element.children
    if any(e.role not in ("text", "link", "image") for e in inner):
        return inner
    if node.role == Role.PROGRESS_BAR:
        return [element]
    words = _sentence(node) if inner and node.in_page else node.text or element.name
    element.name, element.value = _clean(words).lstrip(_BULLETS), None
    if not element.name or (len(inner) == 1 and inner[0].words == element.name):
        return inner
    element.children = [e for e in inner if e.handle not in node.children or e.role != "text"]
    return [element] if node.box.area or node.offscreen else inner


def _group(node: Node, element: Element) -> list[Element]:
    element.role, inner = "group", element.children
    runs = [child for child in node.children if child.role == Role.STATIC]
    if len(runs) > 1 and not element.name and all(e.role in ("text", "link") for e in inner):
        element.role, element.box = "text", Box.around(e.box for e in inner)
        element.states |= {"offscreen"} if all(run.offscreen for run in runs) else set()
        return _text(node, element)
    big = min(node.box.width, node.box.height) >= _SMALLEST_HOLE or node.role == Role.CANVAS
    if big and node.box.area and not node.children and not node.offscreen:
        element.states.add("opaque")
        return [element]
    if inner and (element.name or element.states & {"page", "sheet"}):
        return [element]
    return inner


def _has_focus_inside(node: Node) -> bool:
    return any(child.has(State.FOCUSED) or _has_focus_inside(child) for child in node.children)


def _textbox(node: Node, element: Element) -> list[Element]:
    if node.role == Role.TEXT_DOCUMENT:
        element.value = "\n".join(paragraph.text or "" for paragraph in node.children)
        element.children = []
        element.states.add("multiline")
        if _has_focus_inside(node):
            element.states.add("focused")
    elif node.role == Role.DATE_EDITOR:
        parts = [e for e in element.children if e.role != "button"]
        element.value = "".join(e.value or e.name if e.role == "text" else e.shown for e in parts)
        element.children = [e for e in parts if e.role == "textbox"]
    elif node.has(State.READ_ONLY) or not (node.has(State.EDITABLE) or node.text is None):
        element.states.add("readonly")
    if node.has(State.MULTI_LINE):
        element.states.add("multiline")
    if node.role == Role.TERMINAL:
        element.states.add("terminal")
    return [element]
