"""A page that draws its own switch hides the real checkbox, and lets the label take the clicks."""

from desktop_agent.desktop.atspi.bus import Ref
from desktop_agent.desktop.atspi.node import Node, Role, State
from desktop_agent.desktop.atspi.probe import Probe

_TOO_SMALL = 4  # pixels
_LOWEST = 12  # of a checkbox that is really drawn
_TRACK = 20  # the usual height of a switch
_FAR_OFF = -5000


async def find_stand_in(probe: Probe, node: Node) -> None:
    """Gives such a checkbox the box of the label around it, and shows it if that is shown."""
    own = await probe.extents(node.ref, in_page=True)
    is_flat = own.height < _LOWEST and own.width > 2 * own.height
    if node.has(State.SHOWING) and min(own.width, own.height) >= _TOO_SMALL and not is_flat:
        return
    if not (found := await probe.bus.get(node.ref, "Accessible.Parent")):
        return
    parent = Ref(*found)
    witness: Ref | None = parent
    if await probe.bus.call(parent, "Accessible.GetRole") == Role.LABEL:
        node.box = await probe.extents(parent, in_page=True)
    elif own.x < _FAR_OFF and await probe.bus.get(parent, "Accessible.ChildCount") == 1:
        line = await probe.extents(parent, in_page=True)  # the label is not in the tree
        node.box = line._replace(width=min(line.width, line.height))
    elif own.width > 2 * own.height > 0:
        # Nor is it here, and Chromium has given the checkbox the label's lower right part.
        height = max(own.height, min(own.width // 2, _TRACK))
        node.box = own._replace(y=own.bottom - height, height=height)
        witness = await _level_sibling(probe, node, parent)
    node.hidden = node.box.area > 0
    if node.hidden and witness:
        node.states = node.states & ~State.SHOWING | await probe.states(witness) & State.SHOWING


async def _level_sibling(probe: Probe, node: Node, parent: Ref) -> Ref | None:
    index = await probe.bus.call(node.ref, "Accessible.GetIndexInParent") or 0
    for place in (index - 1, index + 1) if index else (1,):
        found = await probe.bus.call(parent, "Accessible.GetChildAtIndex", "i", place)
        box = found and await probe.extents(Ref(*found), in_page=True)
        if box and box.y < node.box.bottom and node.box.y < box.bottom:
            return Ref(*found)
    return None
