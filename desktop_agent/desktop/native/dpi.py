"""On Windows, xa11y keeps each monitor's corner in true pixels and scales the rest by its DPI."""

from typing import NamedTuple

from desktop_agent.screen.element import Box


class Monitor(NamedTuple):
    box: Box  # in true pixels
    scale: float


def physical(logical: Box, monitors: list[Monitor]) -> Box:
    """A box that starts on no monitor, as a maximised window's does, goes by the nearest."""

    def scaled(monitor: Monitor) -> Box:
        corner, scale = monitor.box, monitor.scale
        x, y = ((logical[axis] - corner[axis]) * scale + corner[axis] for axis in (0, 1))
        return Box(*map(round, (x, y, logical.width * scale, logical.height * scale)))

    def distance(monitor: Monitor) -> int:
        (x, y, _, _), box = scaled(monitor), monitor.box
        return max(box.x - x, x + 1 - box.right, 0) + max(box.y - y, y + 1 - box.bottom, 0)

    return scaled(min(monitors, key=distance)) if monitors else logical
