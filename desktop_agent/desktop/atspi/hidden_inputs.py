"""A page that draws its own switch hides the real checkbox, and lets the label take the clicks."""

from __future__ import annotations

from typing import TYPE_CHECKING

from desktop_agent.desktop.atspi.bus import Ref
from desktop_agent.desktop.atspi.node import Node, Role, State

if TYPE_CHECKING:
    from desktop_agent.desktop.atspi.walk import Walk

_TOO_SMALL = 4  # pixels
_FAR_OFF = -5000


async def find_stand_in(walk: Walk, node: Node) -> None:
    """Gives such a checkbox the box of the label around it, and shows it if that is shown."""
    own = await walk.extents(node.ref, in_page=True)
    if node.has(State.SHOWING) and min(own.width, own.height) >= _TOO_SMALL:
        return
    if not (found := await walk.bus.get(node.ref, "Accessible.Parent")):
        return
    parent = Ref(*found)
    if await walk.bus.call(parent, "Accessible.GetRole") == Role.LABEL:
        node.box = await walk.extents(parent, in_page=True)
    elif own.x < _FAR_OFF and await walk.bus.get(parent, "Accessible.ChildCount") == 1:
        line = await walk.extents(parent, in_page=True)  # the label is not in the tree
        node.box = line._replace(width=min(line.width, line.height))
    if node.box.area:
        node.states = node.states & ~State.SHOWING | await walk.states(parent) & State.SHOWING
