"""The calls that only some widgets of a toolkit need: text, numbers, labels and options."""

from __future__ import annotations

import asyncio
from typing import TYPE_CHECKING

from desktop_agent.desktop.atspi.bus import Bus, Ref
from desktop_agent.desktop.atspi.node import ROLES, Node, Role, State

if TYPE_CHECKING:
    from desktop_agent.desktop.atspi.walk import Walk

LONGEST_TEXT = 200_000
MOST_OPTIONS = 1000
_LABELLED_BY = 2


async def add(walk: Walk, node: Node, children: int) -> None:
    bus, kind = walk.bus, node.kind
    if node.role == Role.PASSWORD:
        node.length = await bus.get(node.ref, "Text.CharacterCount") or 0
    elif kind == "textbox" and not children:
        node.text = await text(bus, node.ref)
    elif kind in ("text", "cell") and not children:
        named = node.name and node.role != Role.LABEL  # a label's name may not be what it shows
        node.text = None if named else await text(bus, node.ref)
    if node.role in (Role.SLIDER, Role.SPIN_BUTTON, Role.PROGRESS_BAR):
        await _number(bus, node)
    if node.role == Role.COMBO_BOX:
        await _options(bus, node)
    elif kind in ("textbox", "slider", "button", "checkbox"):
        if not node.name or (walk.geometry.gtk4 and kind != "button"):
            node.name = await _label(bus, node.ref) or node.name
        if not node.name:
            node.hint = await bus.get(node.ref, "Accessible.Description") or ""


async def text(bus: Bus, ref: Ref) -> str | None:
    length = await bus.get(ref, "Text.CharacterCount")  # GTK 4 doesn't take -1 for the end
    if not length:
        return None if length is None else ""
    found: str | None = await bus.call(ref, "Text.GetText", "ii", 0, min(length, LONGEST_TEXT))
    return found


async def _number(bus: Bus, node: Node) -> None:
    """A spin box's number lags behind its text."""
    if node.role == Role.SPIN_BUTTON and node.has(State.EDITABLE):
        return
    if (number := await bus.get(node.ref, "Value.CurrentValue")) is not None:
        node.text = f"{number:.10g}"


async def _label(bus: Bus, ref: Ref) -> str:
    for relation, others in await bus.call(ref, "Accessible.GetRelationSet") or []:
        if relation == _LABELLED_BY and others:
            return str(await bus.get(Ref(*others[0]), "Accessible.Name") or "").rstrip(": ")
    return ""


async def listed_options(bus: Bus, combobox: Ref) -> tuple[list[Ref], list[str]]:
    """The entries of a combobox's list, open or not, and their names."""
    items: list[Ref] = []
    for child in await bus.children(combobox):
        if ROLES.get(await bus.call(child, "Accessible.GetRole")) in ("menu", "list"):
            items = (await bus.children(child))[:MOST_OPTIONS]
    names = await asyncio.gather(*(bus.get(item, "Accessible.Name") for item in items))
    return items, [name or "" for name in names]


async def _options(bus: Bus, node: Node) -> None:
    """Toolkits name a combobox after its choice."""
    node.options = tuple(filter(None, (await listed_options(bus, node.ref))[1]))
    label = await _label(bus, node.ref)
    chosen = await bus.call(node.ref, "Selection.GetSelectedChild", "i", 0)
    node.text = chosen and await bus.get(Ref(*chosen), "Accessible.Name")
    if node.name in node.options and node.text in (None, node.name):
        node.name, node.text = "", node.name
    node.name = label or node.name
