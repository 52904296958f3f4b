"""The screen as a model may see it."""

from PIL.Image import Image, new

from desktop_agent.runner.runner import Runner
from desktop_agent.screen.element import Box, Snapshot, family

GREY = (128, 128, 128)


def capture(runner: Runner, snapshot: Snapshot) -> Image:
    """The whole screen, grey but for the working window, which the rules let the agent read.

    Other windows are not read, so nothing tells which of them hold a password or a denied page.
    """
    desktop, redact = runner.desktop, runner.secrets.redact
    before = desktop.windows()
    screen = desktop.screenshot()
    picture = new("RGB", screen.size, GREY)
    members = {window.id: window.box for window in family(snapshot.window, before)}
    popups = [root.box for root in snapshot.roots if "popup" in root.states]
    after = desktop.windows()
    # The snapshot's boxes hold only if it was read whole, and nothing has moved since.
    read = {root.box for root in snapshot.roots}
    if snapshot.partial or [(w.id, w.box) for w in before] != [(w.id, w.box) for w in after]:
        return picture
    for window in reversed(after):
        if not window.hidden:
            shown = window.id in members and window.box in read
            corners = _corners(window.box)
            picture.paste(screen.crop(corners) if shown else GREY, corners)
    for box in popups:
        picture.paste(screen.crop(_corners(box)), _corners(box))
    for element in snapshot.elements:
        words = f"{element.name}\n{element.value or ''}"
        if "password" in element.states or redact(words) != words:
            picture.paste(GREY, _corners(element.box))
    return picture


def _corners(box: Box) -> tuple[int, int, int, int]:
    return box.x, box.y, max(box.x, box.right), max(box.y, box.bottom)
