"""The calls that only some objects of a web page need."""

from __future__ import annotations

import asyncio
from typing import TYPE_CHECKING

from desktop_agent.desktop.atspi.bus import Bus, Ref
from desktop_agent.desktop.atspi.details import listed_options
from desktop_agent.desktop.atspi.node import Node, Role, State

if TYPE_CHECKING:
    from desktop_agent.desktop.atspi.walk import Walk

MOST_IN_A_CONTROL = 3  # a box with more in it listens for clicks on its parts
_BUTTON = 43
_ASIDES = ("banner", "navigation", "search", "contentinfo")


async def add(walk: Walk, node: Node, children: int) -> None:
    bus, kind = walk.bus, node.kind
    if node.role == Role.PASSWORD:
        node.length = await bus.get(node.ref, "Text.CharacterCount") or 0
    elif kind == "textbox" and not children:
        node.text = await _text(bus, node.ref)
    if node.role in (Role.SLIDER, Role.SPIN_BUTTON, Role.PROGRESS_BAR):
        await _number(bus, node)
    if node.role == Role.COMBO_BOX:
        await _options(walk, node)
    elif node.role == Role.WEB_PAGE:
        node.url = await bus.call(node.ref, "Document.GetAttributeValue", "s", "URI") or ""
    elif node.role in (Role.LANDMARK, Role.FOOTER):
        attributes = await bus.call(node.ref, "Accessible.GetAttributes") or {}
        node.aside = attributes.get("xml-roles") in _ASIDES
        node.form = "form" in (attributes.get("tag"), attributes.get("xml-roles"))
    elif kind in ("group", "image") and not children and not node.name:
        await _clickable(bus, node)
    elif kind == "group" and 0 < children <= MOST_IN_A_CONTROL and not node.name:
        action = await bus.call(node.ref, "Action.GetName", "i", 0)
        if action == "click":
            attributes = await bus.call(node.ref, "Accessible.GetAttributes") or {}
            node.clickable = attributes.get("tag") not in ("body", "html")  # they hear every click


async def _text(bus: Bus, ref: Ref) -> str | None:
    """In one call, since the text may change between two."""
    found: str | None = await bus.call(ref, "Text.GetText", "ii", 0, -1)
    return found


async def _number(bus: Bus, node: Node) -> None:
    """In Chromium a spin box's text lags behind its number."""
    typed_into = node.role == Role.SPIN_BUTTON and node.has(State.EDITABLE)
    number = await bus.get(node.ref, "Value.CurrentValue")
    if number or (number is not None and (node.text or not typed_into)):
        node.text = f"{number:.10g}"


async def _options(walk: Walk, node: Node) -> None:
    items, names = await listed_options(walk.bus, node.ref)
    node.options = tuple(filter(None, names))
    if items:
        states = await asyncio.gather(*map(walk.states, items))
        node.text = next((n for n, s in zip(names, states, strict=True) if s & State.SELECTED), "")
    elif node.has(State.EDITABLE):
        node.text = await _text(walk.bus, node.ref)


async def _clickable(bus: Bus, node: Node) -> None:
    """An icon with a click handler and no role becomes a button named after its id or class."""
    if node.role == Role.CANVAS:  # what is drawn on it is read from the picture
        return
    if node.box.area and await bus.call(node.ref, "Action.GetName", "i", 0) == "click":
        attributes = await bus.call(node.ref, "Accessible.GetAttributes") or {}
        node.role, node.hint = _BUTTON, attributes.get("id") or attributes.get("class", "")
