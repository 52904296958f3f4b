"""Pairs the panels that GNOME Shell has for its windows with the applications' own objects."""

from typing import NamedTuple

from desktop_agent.desktop.atspi.bus import Ref
from desktop_agent.desktop.atspi.node import State
from desktop_agent.desktop.atspi.tops import Top
from desktop_agent.screen.element import Box

_WIDEST_SHADOWS = 140  # pixels, of both sides together
_SHADOW_DROP = 4  # pixels by which GTK draws a shadow lower than its window


class ShellPanel(NamedTuple):
    ref: Ref
    box: Box  # with the window's shadow
    showing: bool


def pair(panels: list[ShellPanel], tops: list[Top], last: dict[Ref, Ref]) -> dict[ShellPanel, Top]:
    """By size. `panels` are in order from the front, and `last` has each top's panel of last time.

    Of windows of one size, the active one is in front, and the others stay as they were. So does
    one that fits nothing, since a panel shrinks and grows in animations.
    """
    pairs: dict[ShellPanel, Top] = {}
    waiting = sorted(tops, key=lambda top: not top.node.has(State.ACTIVE))
    while waiting:
        top = waiting.pop(0)
        active, promised = top.node.has(State.ACTIVE), {last.get(t.node.ref) for t in waiting}
        before = next(
            (p for p in panels if p.ref == last.get(top.node.ref) and p not in pairs), None
        )
        ranked = [
            (misfit, not panel.showing, not active and panel != before, place)
            for place, panel in enumerate(panels)
            if panel not in pairs and (misfit := _misfit(panel.box, top)) is not None
            if panel.ref not in promised or (active and before and panel.box[2:] == before.box[2:])
        ]
        if best := panels[min(ranked)[-1]] if ranked else before:
            pairs[best] = top
    return pairs


def _misfit(panel: Box, top: Top) -> int | None:
    """By how much a panel is larger than a top. None if it can't be that one's."""
    wider, taller = panel.width - top.extents.width, panel.height - top.extents.height
    most = 2 if top.content != top.extents else _WIDEST_SHADOWS
    return wider + taller if -2 <= wider <= most and -2 <= taller <= most else None


def without_shadow(panel: Box, top: Top) -> Box:
    """GTK 3 counts its shadow in its extents. Around the others' it is guessed to be even."""
    extents, content = top.extents, top.content
    wider, taller = panel.width - extents.width, panel.height - extents.height
    above = taller // 2 - _SHADOW_DROP if top.gtk4 and wider > 20 else taller - wider // 2
    x, y = panel.x + wider // 2, panel.y + (above if wider >= 0 else taller // 2)
    return Box(x + content.x - extents.x, y + content.y - extents.y, content.width, content.height)
