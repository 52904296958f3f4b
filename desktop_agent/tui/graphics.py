"""Pictures for this terminal. It is slow to import, and so is first used on another thread."""

import io
import os
import re
import sys
from collections.abc import Sequence

from PIL import Image, ImageDraw

from desktop_agent.tui.terminal import Terminal

_OUTLINE = "#ff2d87"
Box = Sequence[int]


def load(terminal: Terminal) -> None:
    """On import, textual-image questions the terminal, and would take the running app's keys for
    answers. So it is shown no terminal, and given the size of a cell as a web terminal gives it."""
    if "textual_image.widget" not in sys.modules:
        width, height = map(str, terminal.cell)
        os.environ.update(TEXTUAL_CELL_WIDTH=width, TEXTUAL_CELL_HEIGHT=height)
        real, vars(sys)["__stdout__"] = sys.__stdout__, io.StringIO()
        try:
            import textual_image.widget.sixel as sixel
        finally:
            vars(sys)["__stdout__"] = real
        encode = vars(sixel)["image_to_sixels"]
        vars(sixel)["image_to_sixels"] = lambda *args: _selecting(encode(*args))


def _selecting(sixels: str) -> str:
    """The library takes a colour to be selected once it is defined. xterm does not."""
    return re.sub(r"(#\d+);2;\d+;\d+;\d+", r"\g<0>\1", sixels)


def fitted(
    jpeg: bytes, boxes: Sequence[Box], room: tuple[int, int], terminal: Terminal
) -> tuple[Image.Image, tuple[int, int]]:
    """The picture with its boxes outlined, and the columns and rows that it takes of `room`.

    It is outlined after it is scaled, so that the line shows even in half-blocks.
    """
    picture = Image.open(io.BytesIO(jpeg)).convert("RGB")
    cell, blocks = terminal.cell, terminal.graphics == "blocks"
    scale = min(1, *(room[i] * cell[i] / picture.size[i] for i in (0, 1)))
    columns, rows = (max(1, round(picture.size[i] * scale / cell[i])) for i in (0, 1))
    size = (columns, rows * 2) if blocks else (columns * cell[0], rows * cell[1])
    across, down = size[0] / picture.width, size[1] / picture.height
    picture = picture.resize(size, Image.Resampling.BOX if blocks else Image.Resampling.LANCZOS)
    pen, line = ImageDraw.Draw(picture), 1 if blocks else 3
    for x, y, width, height in boxes:
        left, top = max(0, int(x * across) - line), max(0, int(y * down) - line)
        right = min(size[0] - 1, int((x + width) * across) + line - 1)
        bottom = min(size[1] - 1, int((y + height) * down) + line - 1)
        if left <= right and top <= bottom:
            pen.rectangle((left, top, right, bottom), outline=_OUTLINE, width=line)
    return picture, (columns, rows)
