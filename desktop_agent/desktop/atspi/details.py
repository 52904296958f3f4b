"""The calls that only some roles need: text, numbers, labels, options and addresses."""

from __future__ import annotations

import asyncio
from typing import TYPE_CHECKING

from desktop_agent.desktop.atspi.bus import Bus, Ref
from desktop_agent.desktop.atspi.node import ROLES, Node, Role, State

if TYPE_CHECKING:
    from desktop_agent.desktop.atspi.walk import Walk

LONGEST_TEXT = 200_000
MOST_OPTIONS = 1000
MOST_IN_A_CONTROL = 3  # a box with more in it listens for clicks on its parts
_LABELLED_BY = 2
_BUTTON = 43
_ASIDES = ("banner", "navigation", "search", "contentinfo")


async def add(walk: Walk, node: Node, children: int) -> None:
    bus, kind = walk.bus, node.kind
    if node.role == Role.PASSWORD:
        node.length = await bus.get(node.ref, "Text.CharacterCount") or 0
    elif kind == "textbox" and not children:
        node.text = await text(bus, node.ref, node.in_page)
    elif kind in ("text", "cell") and not children and not node.in_page:
        named = node.name and node.role != Role.LABEL  # a label's name may not be what it shows
        node.text = None if named else await text(bus, node.ref)
    if node.role in (Role.SLIDER, Role.SPIN_BUTTON, Role.PROGRESS_BAR):
        await _number(bus, node)
    if node.role == Role.COMBO_BOX:
        await _options(walk, node)
    elif node.role == Role.WEB_PAGE:
        node.url = await bus.call(node.ref, "Document.GetAttributeValue", "s", "URI") or ""
    elif node.in_page and node.role in (Role.LANDMARK, Role.FOOTER):
        attributes = await bus.call(node.ref, "Accessible.GetAttributes") or {}
        node.aside = attributes.get("xml-roles") in _ASIDES
        node.form = "form" in (attributes.get("tag"), attributes.get("xml-roles"))
    elif node.in_page and kind in ("group", "image") and not children and not node.name:
        await _clickable(bus, node)
    elif node.in_page and kind == "group" and 0 < children <= MOST_IN_A_CONTROL and not node.name:
        if await bus.call(node.ref, "Action.GetName", "i", 0) == "click":
            attributes = await bus.call(node.ref, "Accessible.GetAttributes") or {}
            node.clickable = attributes.get("tag") not in ("body", "html")  # they hear every click
    elif not node.in_page and kind in ("textbox", "slider", "button", "checkbox"):
        if not node.name or (walk.geometry.gtk4 and kind != "button"):
            node.name = await _label(bus, node.ref) or node.name
        if not node.name:
            node.hint = await bus.get(node.ref, "Accessible.Description") or ""


async def text(bus: Bus, ref: Ref, in_page: bool = False) -> str | None:
    # GTK 4 doesn't take -1 for the end. A page's text may change between two calls.
    length = -1 if in_page else await bus.get(ref, "Text.CharacterCount")
    if not length:
        return None if length is None else ""
    found: str | None = await bus.call(ref, "Text.GetText", "ii", 0, min(length, LONGEST_TEXT))
    return found


async def _number(bus: Bus, node: Node) -> None:
    """A spin box's number lags behind its text, but in Chromium it is the other way round."""
    typed_into = node.role == Role.SPIN_BUTTON and node.has(State.EDITABLE)
    if typed_into and not node.in_page:
        return
    number = await bus.get(node.ref, "Value.CurrentValue")
    if number or (number is not None and (node.text or not typed_into)):
        node.text = f"{number:.10g}"


async def _label(bus: Bus, ref: Ref) -> str:
    for relation, others in await bus.call(ref, "Accessible.GetRelationSet") or []:
        if relation == _LABELLED_BY and others:
            return str(await bus.get(Ref(*others[0]), "Accessible.Name") or "").rstrip(": ")
    return ""


async def _options(walk: Walk, node: Node) -> None:
    """Desktop toolkits name a combobox after its choice; browsers mark the chosen option."""
    bus = walk.bus
    items: list[Ref] = []
    for child in await bus.children(node.ref):
        if ROLES.get(await bus.call(child, "Accessible.GetRole")) in ("menu", "list"):
            items = (await bus.children(child))[:MOST_OPTIONS]
    names = [n or "" for n in await asyncio.gather(*(bus.get(i, "Accessible.Name") for i in items))]
    node.options = tuple(filter(None, names))
    if not node.in_page:
        label = await _label(bus, node.ref)
        chosen = await bus.call(node.ref, "Selection.GetSelectedChild", "i", 0)
        node.text = chosen and await bus.get(Ref(*chosen), "Accessible.Name")
        if node.name in node.options and node.text in (None, node.name):
            node.name, node.text = "", node.name
        node.name = label or node.name
    elif items:
        states = await asyncio.gather(*map(walk.states, items))
        node.text = next((n for n, s in zip(names, states, strict=True) if s & State.SELECTED), "")
    elif node.has(State.EDITABLE):
        node.text = await text(bus, node.ref)


async def _clickable(bus: Bus, node: Node) -> None:
    """An icon with a click handler and no role becomes a button named after its id or class."""
    if node.role == Role.CANVAS:  # what is drawn on it is read from the picture
        return
    if node.box.area and await bus.call(node.ref, "Action.GetName", "i", 0) == "click":
        attributes = await bus.call(node.ref, "Accessible.GetAttributes") or {}
        node.role, node.hint = _BUTTON, attributes.get("id") or attributes.get("class", "")
