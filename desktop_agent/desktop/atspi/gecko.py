"""Brings the objects of Firefox and Thunderbird into the shape that Chromium's have."""

import asyncio

from desktop_agent.desktop.atspi import runs
from desktop_agent.desktop.atspi.bus import Bus, Ref
from desktop_agent.desktop.atspi.details import listed_options
from desktop_agent.desktop.atspi.node import Node, Role, State
from desktop_agent.desktop.atspi.probe import Context, Probe

_WITH_RUNS = ("group", "text", "item", "link", "cell", "dialog")


async def correct_showing(probe: Probe, node: Node, context: Context) -> None:
    """Gecko says of some boxes that they are not showing, though what is in them is."""
    if not (context.scrolling and node.has(State.VISIBLE)) or context.offscreen:
        return
    if not (await probe.extents(node.ref)).clip(context.viewport).area:
        return
    states = await asyncio.gather(*map(probe.states, await probe.bus.children(node.ref)))
    if any(state & State.SHOWING for state in states):
        node.states |= State.SHOWING


async def complete(probe: Probe, node: Node, context: Context) -> None:
    """For an object whose children have been read."""
    if node.role == Role.WEB_PAGE:
        node.url = await probe.bus.call(node.ref, "Document.GetAttributeValue", "s", "DocURL") or ""
    # A document with an address stays a page, since rules go by that address.
    if node.role == Role.WEB_PAGE and node.has(State.EDITABLE) and _is_blank(node.url):
        node.role, node.url, node.children = Role.ENTRY, "", []
        node.text = (await _whole_text(probe.bus, node.ref)).removesuffix("\n")
    elif node.role == Role.COMBO_BOX:
        await _choice(probe, node)
    elif node.role == Role.SPIN_BUTTON and not node.has(State.EDITABLE):
        node.text = await _text(probe.bus, node.ref) or node.text  # a date's part has no number
    elif node.role == Role.MENU and _is_closed(node):
        node.children = []  # once it has been open, its entries go on saying that they are showing
    elif node.kind in _WITH_RUNS and not node.text:
        text = await _text(probe.bus, node.ref)  # running text has no objects of its own
        if node.children or text.strip() != node.name:
            await runs.add_between_children(probe, node, text, context)


def _is_closed(node: Node) -> bool:
    return node.has(State.EXPANDABLE) and not node.has(State.EXPANDED)


async def _choice(probe: Probe, combobox: Node) -> None:
    if _is_closed(combobox):
        combobox.children = []
    if combobox.has(State.EDITABLE):
        combobox.text = await _text(probe.bus, combobox.ref)
    elif not combobox.text:
        items, names = await listed_options(probe.bus, combobox.ref)
        states = await asyncio.gather(*map(probe.states, items))
        chosen = (name for name, state in zip(names, states, strict=True) if state & State.SELECTED)
        combobox.text = next(chosen, None)


def _is_blank(url: str) -> bool:
    return url.partition("?")[0] == "about:blank"


async def _text(bus: Bus, ref: Ref) -> str:
    return await bus.call(ref, "Text.GetText", "ii", 0, -1) or ""


async def _whole_text(bus: Bus, ref: Ref) -> str:
    """With the text of each child in its place, and each paragraph on a line of its own."""
    whole, *following = (await _text(bus, ref)).split(runs.EMBEDDED)
    children = await bus.children(ref) if following else []
    for child, after in zip(children, following, strict=False):
        whole += await _whole_text(bus, child)
        if await bus.call(child, "Accessible.GetRole") == Role.PARAGRAPH:
            whole = whole.removesuffix("\n") + "\n"
        whole += after
    return whole
