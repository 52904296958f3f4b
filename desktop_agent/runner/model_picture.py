"""The screen as a model may see it."""

from typing import NamedTuple

from PIL.Image import Image, new

from desktop_agent.runner.runner import Runner
from desktop_agent.screen.element import Box, Snapshot, family

_GREY = (128, 128, 128)
_TITLE_BAR = 80  # pixels above a window's own box: enough for a tall one at 200%


class Shot(NamedTuple):
    image: Image
    area: Box  # with several monitors, it may start left of or above 0 0

    def corners(self, box: Box) -> tuple[int, int, int, int]:
        """Where a box of the screen lies in the image."""
        x, y = box.x - self.area.x, box.y - self.area.y
        return x, y, x + max(0, box.width), y + max(0, box.height)


def capture(runner: Runner, snapshot: Snapshot) -> Shot:
    """The whole screen, grey but for the working window, which the rules let the agent read.

    Other windows are not read, so nothing tells which of them hold a password or a denied page.
    """
    desktop, redact = runner.desktop, runner.secrets.redact
    area, before = desktop.screen(), desktop.windows()
    screen, after = desktop.screenshot(area), desktop.windows()
    shot = Shot(new("RGB", screen.size, _GREY), area)

    def paint(box: Box, *, shown: bool) -> None:
        corners = shot.corners(box)
        shot.image.paste(screen.crop(corners) if shown else _GREY, corners)

    # The snapshot's boxes hold only if it was read whole, and nothing has moved since.
    if snapshot.partial or [(w.id, w.box) for w in before] != [(w.id, w.box) for w in after]:
        return shot
    members, read = family(snapshot.window, after), {root.box for root in snapshot.roots}
    for window in reversed([window for window in after if not window.hidden]):
        if window in members and window.box in read:
            paint(window.box, shown=True)
        else:
            x, y, width, height = window.box
            paint(Box(x, y - _TITLE_BAR, width, height + _TITLE_BAR), shown=False)
    for root in snapshot.roots:
        if "popup" in root.states:
            paint(root.box, shown=True)
    for element in snapshot.elements:
        words = f"{element.name}\n{element.value or ''}"
        if element.states & {"password", "denied"} or redact(words) != words:
            paint(element.box, shown=False)
    return shot
