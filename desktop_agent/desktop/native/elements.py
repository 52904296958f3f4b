"""Turns xa11y's objects into elements. Each level of a tree costs a call to its application."""

from collections.abc import Callable
from dataclasses import dataclass, field

import xa11y

from desktop_agent.desktop.native.host import Host
from desktop_agent.screen import switches
from desktop_agent.screen.element import FIELDS, Box, Element, tab_title

_NAMES = {
    "button": ("button",),
    "textbox": ("text_field", "text_area", "spin_button"),
    "checkbox": ("check_box", "switch"),
    "radio": ("radio_button",),
    "combobox": ("combo_box",),
    "slider": ("slider",),
    "tab": ("tab",),
    "menu": ("menu",),
    "item": ("list_item", "menu_item", "tree_item"),
    "link": ("link",),
    "list": ("list", "tab_group"),
    "table": ("table",),
    "row": ("table_row",),
    "cell": ("table_cell",),
    "image": ("image",),
    "text": ("static_text", "heading", "progress_bar"),
}
# Every other role is a group.
_ROLES = {name: role for role, names in _NAMES.items() for name in names}
_IGNORED = ("scroll_bar", "scroll_thumb", "separator", "tooltip")
_WINDOWS = ("window", "dialog")
_LEAVES = ("textbox", "checkbox", "radio", "slider", "image")
_UIA_DOCUMENT_EDITORS = ("edit", "richedit")  # Windows calls these documents, as it does web pages
_MOST = 3000  # objects in one reading
_SMALLEST_HOLE = 60


@dataclass
class Handle:
    """xa11y's objects are snapshots: the way to a newer one is through its parent."""

    raw: xa11y.Element
    parent: xa11y.Element | None
    index: int
    whole: Box  # before it was cut to what is in view


@dataclass
class Builder:
    host: Host
    children_of: Callable[[xa11y.Element], list[xa11y.Element]]
    everything: bool = False
    apart: list[xa11y.Element] = field(default_factory=list)  # dialogs and menus met on the way
    clipped: bool = False
    _count: int = 0

    def fill(self, element: Element, raw: xa11y.Element, view: Box, in_page: bool = False) -> None:
        """Adds children one by one, so that a reading that is cut short leaves what it had."""
        for index, child in enumerate(self.children_of(raw)):
            self._count += 1
            if self._count > _MOST and not self.everything:
                self.clipped = True
                return
            owned = child.role in _WINDOWS and element.role in _WINDOWS
            popup = child.role == "menu" and element.role not in ("item", "menu", "combobox")
            if (owned or popup) and not in_page:
                self.apart.append(child)
            else:
                handle = Handle(child, raw, index, box_of(child))
                element.children += self.build(handle, view, in_page)

    def build(self, handle: Handle, view: Box, in_page: bool = False) -> list[Element]:
        raw, whole, role = handle.raw, handle.whole, role_of(handle.raw)
        in_menu = raw.role in ("menu", "menu_item")
        shown = whole if in_menu else whole.clip(view)
        offscreen = not raw.visible or min(shown.width, shown.height) < min(*whole[2:], 6)
        scrolls = in_page or role in ("row", "item", "cell")
        if raw.role in _IGNORED or (offscreen and not scrolls) or (in_menu and not whole.area):
            return []
        element = Element(role, _name(raw), whole if offscreen else shown)
        element.handle, element.states = handle, _states(raw, role, offscreen)
        self._add_value(element, raw)
        if role == "textbox" and self.host.is_multiline(raw):
            element.states.add("multiline")
        _read_switch(element, raw)
        is_page = raw.role == "web_area" and role == "group"
        element.states |= {"page"} if is_page else set()
        in_bar = handle.parent is not None and handle.parent.role == "menu_bar"
        closed = in_bar and not (raw.selected or raw.expanded or raw.focused)
        if role not in _LEAVES and not closed and not (role == "button" and element.name):
            clips = is_page or role in ("list", "table") or _scrolls(raw)
            inner = shown if clips and shown.area else view
            self.fill(element, raw, inner, in_page or is_page)
        if raw.role == "menu_item" and (in_bar or self._opens_a_menu(raw)):
            element.role = "menu"
        if role == "combobox":
            self._add_options(element, raw)
        return _tidied(element)

    def _add_options(self, element: Element, raw: xa11y.Element) -> None:
        """Some toolkits name a combobox after its choice."""
        lists = (child for child in self.children_of(raw) if child.role in ("menu", "list"))
        names = (item.name for child in lists for item in self.children_of(child))
        element.options = tuple(filter(None, names))
        if element.name in element.options and element.value in ("", element.name):
            element.name, element.value = "", element.name

    def _opens_a_menu(self, item: xa11y.Element) -> bool:
        return item.expanded is not None or bool(self.children_of(item))

    def _add_value(self, element: Element, raw: xa11y.Element) -> None:
        value = raw.value
        if element.role == "textbox" and self.host.is_password(raw):
            element.states.add("password")
            element.length = len(value or "")  # the system gives a bullet for each character
        elif element.role == "slider" and raw.numeric_value is not None:
            element.value = f"{raw.numeric_value:.10g}"
        elif element.role in FIELDS:
            element.value = (value or "").replace("\r\n", "\n").replace("\r", "\n")
        elif element.role == "cell":
            element.name, element.value = "", value or element.name
        elif element.role == "text":
            element.name = (value or element.name).strip()
        elif raw.role == "web_area" and "://" in (value or ""):
            element.url = value or ""


def box_of(raw: xa11y.Element) -> Box:
    """xa11y's units are those of the mouse and the picture, at any scale."""
    at = raw.bounds
    return Box(at.x, at.y, at.width, at.height) if at and at.x > -(2**30) else Box()


def role_of(raw: xa11y.Element) -> str:
    editor = str(raw.raw.get("class_name", "")).lower().startswith(_UIA_DOCUMENT_EDITORS)
    return "textbox" if raw.role == "web_area" and editor else _ROLES.get(raw.role, "group")


def _name(raw: xa11y.Element) -> str:
    """On a Mac, a page's aria-label stands behind an empty title."""
    return (raw.name or str(raw.raw.get("AXDescription", ""))).strip()


def _read_switch(element: Element, raw: xa11y.Element) -> None:
    """xa11y tells no switch's state. A Mac has it as the value. To Windows a switch is a button,
    so its knob is looked for in the picture."""
    if raw.checked is not None:
        return
    is_a_toggle = raw.role == "button" and "toggle" in raw.actions and element.box.area
    if raw.role == "switch" and "AXValue" in raw.raw:
        element.states |= {"checked"} if raw.raw["AXValue"] in (1, "1") else set()
    elif raw.role == "switch" or (is_a_toggle and switches.is_a_track(element.box)):
        element.role = "checkbox"
        element.states |= {"switch", "drawn"}


def _scrolls(raw: xa11y.Element) -> bool:
    return raw.raw.get("ax_role") == "AXScrollArea" or raw.raw.get("atspi_role") == "scroll pane"


def _states(raw: xa11y.Element, role: str, offscreen: bool) -> set[str]:
    flags = {
        "focused": raw.focused,
        "selected": raw.selected,
        "checked": raw.checked == "on",
        "expanded": raw.expanded,
        "collapsed": raw.expanded is False and role != "combobox",
        "disabled": not raw.enabled and role not in ("group", "text", "image"),
        "readonly": role == "combobox" and raw.raw.get("ax_role") == "AXPopUpButton",
        "offscreen": offscreen,
    }
    return {name for name, holds in flags.items() if holds}


def _tidied(element: Element) -> list[Element]:
    """Layout boxes go, and a control with no name takes that of the text in it."""
    inner = element.children
    words = " ".join(e.words for child in inner for e in child.walk() if e.words)
    if element.role == "group":
        if not inner and min(element.box[2:]) >= _SMALLEST_HOLE:
            element.states.add("opaque")
            return [element]
        return [element] if inner and (element.name or "page" in element.states) else inner
    if element.role == "list" and not any(e.role in ("item", "row", "tab") for e in inner):
        return inner
    if element.role in ("text", "image") and not element.name:
        return inner
    if element.role == "cell":
        element.value = element.value or words
        element.children = [e for e in inner if e.role != "text"]
    elif element.role == "row":
        element.name = element.name or next((e.shown for e in inner if e.shown), "")
    elif element.role in ("button", "link", "item", "tab", "text"):
        element.name = element.name or words
        element.name = tab_title(element.name) if element.role == "tab" else element.name
        element.children = [e for e in inner if e.role != "text" or e.name != element.name]
    return [element]
