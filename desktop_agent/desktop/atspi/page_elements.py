"""Turns the objects of a web page into elements."""

import re
from collections.abc import Iterator

from desktop_agent.desktop.atspi import basics
from desktop_agent.desktop.atspi.basics import all_words, clean
from desktop_agent.desktop.atspi.bus import Ref
from desktop_agent.desktop.atspi.node import Node, Role, State
from desktop_agent.desktop.atspi.page_details import MOST_IN_A_CONTROL
from desktop_agent.desktop.atspi.page_shapes import (
    is_an_icon,
    mark_drop_downs,
    may_be_a_switch,
    name_and_alias,
    wordless,
)
from desktop_agent.screen.element import Box, Element
from desktop_agent.screen.layout import stand_apart
from desktop_agent.screen.records import records
from desktop_agent.screen.tables import Grid

_BULLETS = "•◦▪■ "


def build(node: Node, form: Ref | None = None) -> list[Element]:
    element = basics.element(node, node.name)
    element.form, element.style, element.unread_before = form, node.style, node.unread_before
    element.uncut = node.uncut
    if node.role == Role.WEB_PAGE:  # a frame's fields are no part of the form around it
        form = None
    elif node.role == Role.FORM or node.form:
        form = node.ref
    known = [(c, built) for c in node.children if c.role and (built := build(c, form))]
    parts = records([built for _, built in known], [c.kind == "group" for c, _ in known])
    element.children = [inner for part in parts for inner in part]
    if node.kind == "group":
        mark_drop_downs(node, element.children)
    element.states |= _states(node)
    element.role = "checkbox" if node.switch else element.role
    if node.clickable and _is_a_label(element.children):
        tile = tuple(filter(None, (each.words for each in element.children)))
        for inner in (element, *element.children):
            inner.states.add("clickable")
            inner.tile = tile
    built = _by_kind(node, element)
    for inner in built if node.style and element not in built else ():
        inner.style = f"{inner.style} {node.style}".lstrip()
    marks = {"aside": node.aside, "covered": node.covered}
    if states := {state for state, holds in marks.items() if holds}:
        for inner in (inner for each in built for inner in each.walk()):
            inner.states |= states
    return built


def _states(node: Node) -> set[str]:
    opens = node.kind == "item" and node.has(State.HAS_POPUP)
    is_named_by_its_choice = node.kind == "combobox" and bool(node.name) and node.name == node.text
    holding = {
        "collapsed": opens and not node.has(State.EXPANDED),
        "loading": node.role == Role.WEB_PAGE and node.has(State.BUSY),
        "placeholder": node.placeholder or is_named_by_its_choice,
        "rich": node.rich,
        "switch": node.switch,
    }
    return {state for state, holds in holding.items() if holds}


def _by_kind(node: Node, element: Element) -> list[Element]:
    match node.kind:
        case "text":
            return _text(node, element)
        case "group" if node.role == Role.MENU_BAR:
            for entry in element.children:
                entry.role = "menu" if entry.role == "item" else entry.role
            return element.children
        case "group" | "window":
            return wordless(node, element) or _group(node, element)
        case "textbox" if node.rich:  # its paragraphs and links can be named as well
            inner, element.children = element.children, []
            return [element, *(e for e in inner if e.role != "text" or e.name != element.value)]
        case "textbox":
            if node.role == Role.DATE_EDITOR:
                _join_parts(element)
        case "table":
            Grid(element).name_cells()
        case "row":
            element.box = Box.around(cell.box for cell in element.children)
            words = (cell.value or all_words(cell.children) for cell in element.children)
            element.name = next(filter(None, words), "")
        case "cell":
            element.name, element.value = "", element.name or all_words(element.children)
            element.children = [e for e in element.children if e.role != "text"]
            for raised in _raised_digits(node):  # else 10² would read as 102
                element.value = re.sub(
                    rf"(?<=\d){raised}(?!\d)", f"^{raised}", element.value, count=1
                )
        case "image":
            return [element] if element.name and node.box.area else wordless(node, element)
        case _:
            return _control(node, element)
    return [element]


def _control(node: Node, element: Element) -> list[Element]:
    inner = element.children
    if node.role == Role.COMBO_BOX:
        entry = next((e for e in inner if e.role == "textbox"), None)
        element.value = entry.value if entry else element.value
        if element.value and element.name.endswith(f" {element.value}"):
            element.name, element.alias = element.name[: -len(element.value) - 1], element.name
        element.children = [e for e in inner if e.role in ("menu", "list")]
        element.states |= {"readonly"} if not entry and not node.has(State.EDITABLE) else set()
    elif (node.kind == "button" and any(e.role == "button" for e in inner)) or (
        not node.box.area and not node.offscreen
    ):
        return inner
    elif node.kind != "list" and node.kind != "menu":
        own = all_words([e for e in inner if e.role in ("text", "link")])
        element.name = element.name or own
        element.name, element.alias = name_and_alias(element.name, clean(node.hint))
        element.children = [e for e in inner if not _is_part_of(e, element)]
        element.style = " ".join(filter(None, (e.style for e in (*inner, element))))
        if may_be_a_switch(node, element):
            element.role, element.children = "checkbox", []
            element.states |= {"switch", "drawn"}
        if node.kind == "item" and any(e.role == "menu" for e in inner):
            element.role = "menu"
    elif node.kind == "list" and not any(e.role in ("item", "row", "tab") for e in inner):
        return inner
    return [element]


def _is_part_of(inner: Element, control: Element) -> bool:
    """Its words or its icon."""
    if is_an_icon(inner):
        return control.role in ("button", "link", "tab")
    return inner.role in ("text", "image") and inner.words == control.name


def _is_a_real_checkbox(element: Element) -> bool:
    return isinstance(element.handle, Node) and element.handle.kind in ("checkbox", "radio")


def _is_a_label(elements: list[Element]) -> bool:
    plain = all(e.role in ("text", "image") for e in elements)
    return plain and sum(not is_an_icon(e) for e in elements) <= MOST_IN_A_CONTROL


def _sentence(node: Node) -> str:
    """An element's own running text, with that of its links and inline parts."""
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
    if node.role == Role.LABEL and (real := list(filter(_is_a_real_checkbox, inner))):
        return [e for e in inner if e in real or e.name]  # the rest only draws it
    if any(e.role not in ("text", "link", "image") for e in inner):
        return inner
    if node.role == Role.LABEL and not all_words(inner) and (drawn := wordless(node, element)):
        return drawn
    if node.role == Role.PROGRESS_BAR:
        return [element]
    words = _sentence(node) if inner else node.text or element.name
    element.name, element.value = clean(words).lstrip(_BULLETS), None
    if not element.name or (len(inner) == 1 and inner[0].words == element.name):
        return inner
    runs = [e for e in inner if e.handle in node.children and e.role == "text"]
    if stand_apart([e.box for e in inner if e.words]):
        for run in runs:
            run.states.add("piece")
    else:
        element.children = [e for e in inner if e not in runs]
    return [element] if node.box.area or node.offscreen else inner


def _group(node: Node, element: Element) -> list[Element]:
    element.role, inner = "group", element.children
    if node.overlay and not any(e.role == "dialog" for e in element.walk()):
        texts = (e.name for e in element.walk() if e.role == "text")
        element.role, element.name = "dialog", element.name or next(texts, "")
        return [element] if inner else []
    runs = [child for child in node.children if child.role == Role.STATIC]
    is_running_text = all(e.role in ("text", "link") or is_an_icon(e) for e in inner)
    if len(runs) > 1 and node.role in Role.SCROLLING and not element.name and is_running_text:
        element.role, element.box = "text", Box.around(e.box for e in inner)
        element.states |= {"offscreen"} if all(run.offscreen for run in runs) else set()
        return _text(node, element)
    if basics.is_a_hole(node):
        element.states.add("opaque")
        return [element]
    if inner and (element.name or "page" in element.states):
        return [element]
    return inner


def _join_parts(date: Element) -> None:
    parts = [e for e in date.children if e.role != "button"]
    date.value = "".join(e.value or e.name if e.role == "text" else e.shown for e in parts)
    date.children = [e for e in parts if e.role == "textbox"]
