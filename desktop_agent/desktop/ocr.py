"""Text from pixels, for the places where the accessibility tree has holes, and for scans."""

import os
from collections.abc import Callable
from functools import cache
from typing import Any

from PIL import Image, ImageOps

from desktop_agent.desktop.still import changed
from desktop_agent.screen.element import Box, Element, Snapshot
from desktop_agent.screen.layout import in_reading_order

Line = tuple[str, Box]
_MARGIN = 8
_REMEMBERED = 8


@cache
def _engine() -> Any:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # onnxruntime would report to its maker
    from rapidocr import RapidOCR

    # Screen text is upright and sharp: no turning, and no scaling a small crop up.
    return RapidOCR(
        params={
            "Global.log_level": "critical",
            "Global.use_cls": False,
            "Global.max_side_len": 4000,
            "Global.use_vertical_padding": False,
            "Det.limit_type": "max",
        }
    )


def _recognise(picture: Image.Image, area: Box) -> list[Line]:
    crop = picture.crop((area.x, area.y, area.right, area.bottom))
    darkest, lightest = crop.convert("L").getextrema()
    if lightest - darkest < 24:  # type: ignore[operator]
        return []
    border = 2 * _MARGIN  # text that touches an edge is missed
    result = _engine()(ImageOps.expand(crop, border, crop.getpixel((crop.width - 1, 0))))  # type: ignore[arg-type]
    lines = []
    for text, corners in zip(result.txts, result.boxes, strict=True) if result.txts else ():
        (left, top), (right, bottom) = corners.min(axis=0), corners.max(axis=0)
        x, y = area.x + int(left) - border, area.y + int(top) - border
        lines.append((text.strip(), Box(x, y, int(right - left), int(bottom - top)).clip(area)))
    return [line for line in lines if line[0]]


def page_text(picture: Image.Image) -> str:
    """Of a scanned page. What stands side by side is one line, as it would be in a PDF's text."""
    rows: list[list[Line]] = []
    found = _recognise(picture, Box(0, 0, *picture.size))
    for text, box in sorted(found, key=lambda line: line[1].centre[1]):
        above = rows[-1][-1][1] if rows else None
        if not above or box.centre[1] - above.centre[1] > min(box.height, above.height) / 2:
            rows.append([])
        rows[-1].append((text, box))
    return "\n".join(
        "\t".join(text for text, _ in sorted(row, key=lambda line: line[1].x)) for row in rows
    )


class Ocr:
    """Remembers each hole's last picture, and reads again only the lines that changed."""

    def __init__(self) -> None:
        self._last: dict[tuple[int, int, int], tuple[Image.Image, list[Line]]] = {}

    def read(self, window_id: int, picture: Image.Image) -> list[Line]:
        key = (window_id, *picture.size)
        area = Box(0, 0, *picture.size)
        lines: list[Line] = []
        if key in self._last:
            before, lines = self._last[key]
            if not (change := changed(before, picture)):
                return lines
            band = Box(0, change.y, picture.width, change.height)
            near = Box(change.x - 40, band.y, change.width + 80, band.height)
            touched = [box for _, box in lines if box.clip(near).area * 4 > box.height]
            hull = Box.around([change, *touched])
            area = Box(
                hull.x - _MARGIN, hull.y - 2, hull.width + 2 * _MARGIN, hull.height + 4
            ).clip(area)
            lines = [line for line in lines if line[1] not in touched]
        fresh = _recognise(picture, area)
        lines = lines + [new for new in fresh if not any(b.holds(*new[1].centre) for _, b in lines)]
        self._last[key] = picture, lines
        if len(self._last) > _REMEMBERED:
            del self._last[next(iter(self._last))]
        return lines

    def fill(
        self, snapshot: Snapshot, capture: Callable[[Box], Image.Image], covered: list[Box]
    ) -> Snapshot:
        """Adds the text of each hole, apart from what the tree has and what other windows cover."""
        for hole in [e for e in snapshot.reachable if "opaque" in e.states]:
            known = [e.box for e in snapshot.reachable if e.words and "offscreen" not in e.states]
            picture = capture(hole.box)
            for box in (other.clip(hole.box) for other in covered):
                x, y = box.x - hole.box.x, box.y - hole.box.y
                picture.paste("gray", (x, y, x + box.width, y + box.height))
            found = [
                Element(
                    "text",
                    text,
                    box._replace(x=box.x + hole.box.x, y=box.y + hole.box.y),
                    states={"ocr"},
                )
                for text, box in self.read(snapshot.window.id, picture)
            ]
            new = [[e] for e in found if not any(box.holds(*e.box.centre) for box in known)]
            hole.children = in_reading_order(new)
        return Snapshot(
            snapshot.window, snapshot.roots, snapshot.partial, snapshot.clipped, snapshot.note
        )
