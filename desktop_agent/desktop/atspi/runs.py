"""Gives objects of their own to the parts of a text that its toolkit tells as one string."""

import asyncio
import itertools
import re

from desktop_agent.desktop.atspi import details
from desktop_agent.desktop.atspi.node import Node, Role, State
from desktop_agent.desktop.atspi.probe import Context, Probe

EMBEDDED = "\ufffc"  # stands in an object's text for each of its children


async def add_between_children(probe: Probe, node: Node, text: str, context: Context) -> None:
    runs = [run for run in re.finditer(f"[^{EMBEDDED}]+", text) if run[0].strip()]
    if not runs:
        return
    places = [match.start() for match in re.finditer(EMBEDDED, text)]
    placed = [
        *zip((run.start() for run in runs), await _nodes(probe, node, runs, context), strict=True),
        *zip(itertools.chain(places, itertools.repeat(len(text))), node.children, strict=False),
    ]
    node.children = [child for _, child in sorted(placed, key=lambda pair: pair[0])]


async def add_lines(probe: Probe, page: Node, context: Context) -> None:
    """Of a page in a document viewer. A scan has none, and so is read from its pixels."""
    lines = list(re.finditer(r"\S[^\n]*", await details.text(probe.bus, page.ref) or ""))
    if not lines:
        page.children = [child for child in page.children if child.kind != "image"]
    page.children += await _nodes(probe, page, lines, context)


async def _nodes(
    probe: Probe, holder: Node, parts: list[re.Match[str]], context: Context
) -> list[Node]:
    """Each has its holder's reference, and counts as moved when that has."""
    whole = holder.whole or await probe.extents(holder.ref)
    states = holder.states & ~(State.FOCUSED | State.SELECTED | State.CHECKED | State.EXPANDABLE)

    async def node(part: re.Match[str]) -> Node:
        box = whole
        if holder.in_page or not context.offscreen:
            extents = probe.bus.call(holder.ref, "Text.GetRangeExtents", "iiu", *part.span(), 0)
            box = probe.geometry.box(await extents)
        visible = box.clip(context.viewport)
        offscreen = context.offscreen or (box.area > 0 and not visible.area)
        return Node(
            holder.ref,
            Role.STATIC,
            states,
            part[0],
            box=box if offscreen else visible,
            whole=whole,
            offscreen=offscreen,
            in_page=holder.in_page,
        )

    return list(await asyncio.gather(*map(node, parts)))
