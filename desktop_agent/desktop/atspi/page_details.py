"""The calls that only some objects of a web page need."""

import asyncio

from desktop_agent.desktop.atspi.bus import Bus, Ref
from desktop_agent.desktop.atspi.details import listed_options
from desktop_agent.desktop.atspi.node import Node, Role, State
from desktop_agent.desktop.atspi.probe import Probe

MOST_IN_A_CONTROL = 3  # a box with more in it listens for clicks on its parts
LARGEST_ICON = 48  # pixels each way
_ASIDES = ("banner", "navigation", "search", "contentinfo")
_STYLED = ("button", "link", "tab", "item", "group", "image")
_EMBEDDED = "\ufffc"  # stands for a child in its parent's text
_EVERY_OBJECT = [[0, 0], 1, {}, 1, [0] * 5, 1, [], 1, False]  # a rule that asks for nothing


async def size(bus: Bus, page: Ref, most: int) -> int:
    """How many objects a page has, counted no further than `most`. 0 if it doesn't tell."""
    signature, canonical_order = "(aiia{ss}iaiiasib)uib", 1
    found = await bus.call(
        page, "Collection.GetMatches", signature, _EVERY_OBJECT, canonical_order, most, True
    )
    return len(found or ())


async def add(probe: Probe, node: Node, children: int) -> None:
    bus, kind = probe.bus, node.kind
    if kind == "group" and node.role != Role.WEB_PAGE and _is_an_editor(node):
        node.role, node.rich, kind = Role.ENTRY, True, "textbox"
    if kind == "textbox":
        await _field(bus, node, children)
    if node.role in (Role.SLIDER, Role.SPIN_BUTTON, Role.PROGRESS_BAR):
        await _number(bus, node)
    if node.role == Role.COMBO_BOX:
        await _options(probe, node)
    elif node.role == Role.WEB_PAGE:
        node.url = await bus.call(node.ref, "Document.GetAttributeValue", "s", "URI") or ""
    elif node.role in (Role.LANDMARK, Role.FOOTER):
        attributes = await _attributes(bus, node.ref)
        node.aside = attributes.get("xml-roles") in _ASIDES
        node.form = "form" in (attributes.get("tag"), attributes.get("xml-roles"))
    elif kind in ("group", "image") and children <= MOST_IN_A_CONTROL and not node.name:
        await _roleless(bus, node, children)
    elif kind in ("button", "link", "tab", "item", "checkbox", "radio") and _is_a_symbol(node.name):
        node.hint = await _tool_tip(bus, node.ref)
    if node.role == Role.TOGGLE_BUTTON:
        node.switch = (await _attributes(bus, node.ref)).get("xml-roles") == "switch"
    if probe.reach.survey and kind in _STYLED and not node.offscreen:
        node.style = (await _attributes(bus, node.ref)).get("class", "")


def _is_an_editor(node: Node) -> bool:
    return node.has(State.EDITABLE) and node.has(State.FOCUSABLE)


def _is_a_symbol(name: str) -> bool:
    """A glyph, a letter or two, or nothing: too little to tell what a control does."""
    return sum(character.isalnum() for character in name) < 3


async def _attributes(bus: Bus, ref: Ref) -> dict[str, str]:
    return await bus.call(ref, "Accessible.GetAttributes") or {}


async def _tool_tip(bus: Bus, ref: Ref) -> str:
    return await bus.get(ref, "Accessible.Description") or ""


async def _field(bus: Bus, node: Node, children: int) -> None:
    if node.role == Role.PASSWORD:
        node.length = await bus.get(node.ref, "Text.CharacterCount") or 0
    elif node.rich or not children:
        node.text = await _text(bus, node.ref)
        if node.text and (node.rich or _EMBEDDED in node.text):
            node.text = (await _with_children(bus, node.ref, node.text)).removesuffix("\n")
    if node.name:
        node.placeholder = (await _attributes(bus, node.ref)).get("name-from") == "placeholder"


async def _with_children(bus: Bus, ref: Ref, text: str) -> str:
    """Formatted text as plain lines."""

    async def child(number: int) -> tuple[str, bool]:
        link = await bus.call(ref, "Hypertext.GetLink", "i", number)
        found = link and await bus.call(Ref(*link), "Hyperlink.GetObject", "i", 0)
        if not found:
            return "", False
        inner, attributes = Ref(*found), await _attributes(bus, Ref(*found))
        if attributes.get("tag", "").startswith("::"):  # a placeholder or a bullet
            return "", False
        words = await _with_children(bus, inner, await _text(bus, inner) or "")
        return words, not attributes.get("display", "inline").startswith("inline")

    whole, *runs = text.split(_EMBEDDED)
    children = await asyncio.gather(*map(child, range(len(runs))))
    for (words, is_a_block), run in zip(children, runs, strict=True):
        if is_a_block:
            whole += "\n" if whole and not whole.endswith("\n") else ""
            words = words.removesuffix("\n") + "\n"
        whole += words + run
    return whole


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


async def _options(probe: Probe, node: Node) -> None:
    items, names = await listed_options(probe.bus, node.ref)
    node.options = tuple(filter(None, names))
    if items:
        states = await asyncio.gather(*map(probe.states, items))
        node.text = next((n for n, s in zip(names, states, strict=True) if s & State.SELECTED), "")
    elif node.has(State.EDITABLE):
        node.text = await _text(probe.bus, node.ref)
    elif shown := await _with_children(probe.bus, node.ref, await _text(probe.bus, node.ref) or ""):
        node.text = shown.strip("\u200b \n")  # a page's own, which shows its choice as text


async def _roleless(bus: Bus, node: Node, children: int) -> None:
    """Whether a box or a picture with no name has a tool tip, or a click handler of its own."""
    if node.role == Role.CANVAS:  # what is drawn on it is read from the picture
        return
    if node.box.area and (not children or max(node.box.width, node.box.height) <= LARGEST_ICON):
        node.hint = await _tool_tip(bus, node.ref)
    if await bus.call(node.ref, "Action.GetName", "i", 0) != "click":
        is_a_line = node.box.height <= LARGEST_ICON  # and no box that takes the focus to scroll
        node.clickable = bool(children) and is_a_line and node.has(State.FOCUSABLE)
        return
    attributes = await _attributes(bus, node.ref)
    node.clickable = attributes.get("tag") not in ("body", "html")  # they hear every click
    node.code_name = attributes.get("id") or attributes.get("class", "")
