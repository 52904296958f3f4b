"""How each toolkit counts positions, and the way from there to screen pixels."""

from dataclasses import dataclass, replace

from desktop_agent.screen.element import Box

_UNPLACED = -(2**30)  # GTK's position for a widget that isn't laid out


@dataclass(frozen=True)
class Geometry:
    """Turns a toolkit's coordinates into screen pixels."""

    scale: float = 1
    origin: tuple[int, int] = (0, 0)
    gtk4: bool = False  # positions are relative to the window, and nothing is marked as showing
    chromium: bool = False  # its pages are in the monitor's pixels, unlike the window around them
    page_scale: float | None = 1  # of such a page; none until it has been measured
    gecko: bool = False  # of Firefox or Thunderbird
    qt: bool = False  # its scroll area is a plain box that can take the focus
    gtk2_menus: tuple[Box, ...] = ()  # the open ones, whose entries it does not mark as showing

    def of_page(self) -> "Geometry":
        return replace(self, scale=self.page_scale or 1) if self.chromium else self

    def box(self, extents: list[int] | None) -> Box:
        if not extents or extents[0] < _UNPLACED:
            return Box()
        x, y, width, height = (round(n * self.scale) for n in extents)
        return Box(x + self.origin[0], y + self.origin[1], width, height)

    def point(self, x: int, y: int) -> tuple[int, int, int]:
        """The arguments of a hit test at a screen position."""
        x, y = x - self.origin[0], y - self.origin[1]
        return int(x // self.scale), int(y // self.scale), self.gtk4
