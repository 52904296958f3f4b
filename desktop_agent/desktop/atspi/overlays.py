"""Finds the veil that a page lays over itself behind a dialog of its own making."""

import itertools
from collections.abc import Iterator

from desktop_agent.desktop.atspi import hits
from desktop_agent.desktop.atspi.bus import Ref
from desktop_agent.desktop.atspi.node import Node, Role
from desktop_agent.desktop.atspi.probe import Probe

_MOST_TESTS = 3  # of what follows a veil in the tree, and may lie above it or below
_NEARLY_ALL = 0.95  # of a page's area; a scroll bar may be left free


async def mark(probe: Probe, page: Node) -> None:
    """A box as large as the page may as well be a backdrop or let clicks through, so it counts
    only if the browser finds it on top of something else."""
    for path in reversed(list(_large_boxes([page], page))):
        veil, (before, after) = path[-1], _around(path)
        # The dialog is in the veil, or stands right after or before it.
        dialog = veil if _first_shown(veil) else None
        if before and await _is_on_top(probe, page, veil, before[0]):
            under = before
            if not dialog and after and not await _is_on_top(probe, page, veil, after[0]):
                dialog = after[0]
            elif not dialog and not await _is_on_top(probe, page, veil, before[-1]):
                dialog = under.pop()
            later = [node for node in after[:_MOST_TESTS] if node is not dialog]
            under += [node for node in later if await _is_on_top(probe, page, veil, node)]
        elif dialog and after and await _is_on_top(probe, page, veil, after[0]):
            under = after
        else:
            continue
        veil.overlay = True
        if dialog and dialog.kind == "group":
            dialog.overlay = True
        for node in under:
            node.covered = True
        return


def _around(path: list[Node]) -> tuple[list[Node], list[Node]]:
    """The branches with something in view that precede the end of a path, and that follow it."""
    before: list[Node] = []
    after: list[Node] = []
    for outer, inner in itertools.pairwise(path):
        place = outer.children.index(inner)
        before += filter(_first_shown, outer.children[:place])
        after[:0] = filter(_first_shown, outer.children[place + 1 :])
    return before, after


def _large_boxes(path: list[Node], page: Node) -> Iterator[list[Node]]:
    """The path to each, in the order of the tree."""
    for node in path[-1].children:
        if node.kind not in ("group", "dialog") or node.role in (0, Role.WEB_PAGE):
            continue
        if not node.offscreen and node.box.area >= page.box.area * _NEARLY_ALL > 0:
            yield [*path, node]
        yield from _large_boxes([*path, node], page)


def _first_shown(node: Node) -> Node | None:
    """The first words or control in view."""
    if not node.role or node.offscreen:
        return None
    if node.kind not in ("group", "dialog", "image") and node.box.area and not node.children:
        return node
    return next(filter(None, map(_first_shown, node.children)), None)


async def _is_on_top(probe: Probe, page: Node, veil: Node, other: Node) -> bool:
    shown = _first_shown(other)
    assert shown
    hit = await hits.object_at(probe.bus, page.ref, probe.geometry.of_page(), shown.box.centre)
    while hit not in (page.ref, veil.ref):
        if not (parent := await probe.bus.get(hit, "Accessible.Parent")):
            break
        hit = Ref(*parent)
    return hit == veil.ref
