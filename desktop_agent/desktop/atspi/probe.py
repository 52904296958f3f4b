"""What all parts of one reading share: the bus, the window's geometry, and how far to read."""

from dataclasses import dataclass

from desktop_agent.desktop.atspi.bus import Bus, Ref
from desktop_agent.desktop.atspi.geometry import Geometry
from desktop_agent.desktop.base import Reach
from desktop_agent.screen.element import Box

MANY = 100  # with more children than this, only the visible range is read
EVERYWHERE = Box(-(2**15), -(2**15), 2**17, 2**17)


@dataclass(frozen=True)
class Context:
    viewport: Box
    scrolling: bool = False
    in_page: bool = False
    offscreen: bool = False
    whole: bool = False  # what is scrolled out of view is read too


class Probe:
    def __init__(self, bus: Bus, geometry: Geometry, reach: Reach) -> None:
        self.bus, self.geometry, self.reach = bus, geometry, reach
        self.clipped = False  # something was left unread

    async def states(self, ref: Ref) -> int:
        low, high = await self.bus.call(ref, "Accessible.GetState") or (0, 0)
        return int(low | high << 32)

    async def extents(self, ref: Ref, in_page: bool = False) -> Box:
        geometry = self.geometry.of_page() if in_page else self.geometry
        return geometry.box(await self.bus.call(ref, "Component.GetExtents", "u", geometry.gtk4))
