"""The calls that only some widgets of a toolkit need: text, numbers, labels and options."""

import asyncio
import re

from desktop_agent.desktop.atspi.bus import Bus, Ref
from desktop_agent.desktop.atspi.node import ROLES, Node, Role, State
from desktop_agent.desktop.atspi.probe import Probe

LONGEST_TEXT = 200_000
MOST_OPTIONS = 1000
_LABELLED_BY = 2
_PANEL, _SCROLL_PANE = 39, 49
_TRANSIENT = 1 << 28


async def add(probe: Probe, node: Node, children: int) -> None:
    bus = probe.bus
    await _correct_role(bus, node, children)
    kind = node.kind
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
    elif node.role == Role.TOGGLE_BUTTON and not node.name and await _drop_down(bus, node):
        return
    elif kind in ("textbox", "slider", "button", "checkbox"):
        if not node.name or (probe.geometry.gtk4 and kind != "button"):
            node.name = await _label(bus, node.ref) or node.name
        if not node.name:
            node.hint = await _tool_tip(bus, node)


async def _correct_role(bus: Bus, node: Node, children: int) -> None:
    """Swing's items and cells are labels. LibreOffice's shapes and slides are panels."""
    if node.role == Role.LABEL and node.has(State.SELECTABLE) and node.has(_TRANSIENT):
        node.role = Role.LIST_ITEM
    elif node.role == _PANEL and node.name and node.has(State.SELECTABLE):
        if not node.has(State.EDITABLE):
            node.role = node.role if children else Role.LIST_ITEM
        elif children and await _starts_with(bus, node.ref, Role.PARAGRAPH):
            node.role = Role.TEXT_DOCUMENT
    elif node.kind == "table" and children and not node.has(State.MANAGES_DESCENDANTS):
        if await _starts_with(bus, node.ref, Role.LABEL):
            node.states |= State.MANAGES_DESCENDANTS  # so that it is read by rows and columns
    elif node.kind == "list" and node.has(State.MANAGES_DESCENDANTS):
        has_rows = await bus.get(node.ref, "Table.NRows") is not None
        if not has_rows:  # so its items can be had only as its children
            node.states &= ~State.MANAGES_DESCENDANTS


async def _starts_with(bus: Bus, ref: Ref, role: int) -> bool:
    first = await bus.call(ref, "Accessible.GetChildAtIndex", "i", 0)
    return bool(first) and await bus.call(Ref(*first), "Accessible.GetRole") == role


async def _tool_tip(bus: Bus, node: Node) -> str:
    """That of a toolbar's button is on the box that holds it alone."""
    tip = await bus.get(node.ref, "Accessible.Description")
    if not tip and node.kind == "button":
        parent = await bus.get(node.ref, "Accessible.Parent")
        if parent and await bus.get(Ref(*parent), "Accessible.ChildCount") == 1:
            described = await bus.get(Ref(*parent), "Accessible.Description") or ""
            tip = re.split(r": | \(|  ", described)[0]  # without the explanation and the shortcut
    return tip or ""


async def _drop_down(bus: Bus, button: Node) -> bool:
    """LibreOffice draws a button in the place of a combobox, which it keeps beside it, hidden and
    empty. If a field is showing beside it as well, that holds the value and takes the typing."""
    parent = await bus.get(button.ref, "Accessible.Parent")
    if not parent or await bus.get(Ref(*parent), "Accessible.ChildCount") != 3:
        return False
    others = [ref for ref in await bus.children(Ref(*parent)) if ref != button.ref]
    roles = [await bus.call(ref, "Accessible.GetRole") for ref in others]
    if Role.COMBO_BOX not in roles:
        return False
    for ref in others:
        if (await bus.call(ref, "Accessible.GetState") or [0])[0] & State.SHOWING:
            return False
    hidden = others[roles.index(Role.COMBO_BOX)]
    button.role, button.states = Role.COMBO_BOX, button.states & ~State.CHECKED
    button.name = await _label(bus, hidden) or await bus.get(hidden, "Accessible.Name") or ""
    button.hint = await bus.get(hidden, "Accessible.Description") or ""
    return True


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
        if ROLES.get(role := await bus.call(child, "Accessible.GetRole")) in ("menu", "list"):
            items = (await bus.children(child))[:MOST_OPTIONS]
            if role == Role.POPUP_MENU:
                items = await _inside_scroll_pane(bus, items)
    names = await asyncio.gather(*(bus.get(item, "Accessible.Name") for item in items))
    return items, [name or "" for name in names]


async def _inside_scroll_pane(bus: Bus, items: list[Ref]) -> list[Ref]:
    """Swing's pop-up holds a scroll pane, that a viewport, and that the list."""
    if items and await bus.call(items[0], "Accessible.GetRole") == _SCROLL_PANE:
        for _ in range(3):
            items = await bus.children(items[0]) if items else []
    return items[:MOST_OPTIONS]


async def _options(bus: Bus, node: Node) -> None:
    """Toolkits name a combobox after its choice."""
    node.options = tuple(filter(None, (await listed_options(bus, node.ref))[1]))
    label = await _label(bus, node.ref)
    chosen = await bus.call(node.ref, "Selection.GetSelectedChild", "i", 0)
    node.text = chosen and await bus.get(Ref(*chosen), "Accessible.Name")
    if node.name in node.options and node.text in (None, node.name):
        node.name, node.text = "", node.name
    node.name = label or node.name
