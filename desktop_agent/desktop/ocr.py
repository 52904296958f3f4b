"""Text from pixels, for the places where the accessibility tree has holes, and for scans."""

import dataclasses
import math
import os
from collections.abc import Callable
from functools import cache
from typing import Any

from PIL import Image

from desktop_agent.desktop import labels
from desktop_agent.desktop.labels import Label, Word
from desktop_agent.desktop.still import changed
from desktop_agent.screen.element import Box, Element, Snapshot
from desktop_agent.screen.layout import in_reading_order

_MARGIN, _BORDER, _GRID = 8, 16, 32  # pixels
_LARGEST_SCALE, _MOST_PIXELS = 1.5, 1_200_000
_THUMBNAIL = 200  # pixels each way
_REMEMBERED = 24


@cache
def _engine() -> Any:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # onnxruntime would report to its maker
    from rapidocr import RapidOCR

    # Screen text is upright and sharp: no turning, and no scaling by the library.
    return RapidOCR(
        params={
            "Global.log_level": "critical",
            "Global.use_cls": False,
            "Global.max_side_len": 4000,
            "Global.use_vertical_padding": False,
            "Det.limit_type": "max",
        }
    )


def _lines(picture: Image.Image, area: Box, scale: float = 1) -> list[tuple[Word, list[Word]]]:
    """Each line in an area of a picture, with its words."""
    crop = picture.crop((area.x, area.y, area.right, area.bottom))
    darkest, lightest = crop.convert("L").getextrema()
    if lightest - darkest < 24:  # type: ignore[operator]
        return []
    background = _background(crop)
    crop = crop.resize((round(crop.width * scale), round(crop.height * scale)))
    # Text that touches an edge is missed, and the model would stretch any other size to its grid.
    width, height = (math.ceil((side + 2 * _BORDER) / _GRID) * _GRID for side in crop.size)
    padded = Image.new("RGB", (width, height), background)
    padded.paste(crop, (_BORDER, _BORDER))
    result = _engine()(padded, return_word_box=True)

    def word(text: str, score: float, corners: Any) -> Word:
        xs, ys = ([round((point[n] - _BORDER) / scale) for point in corners] for n in (0, 1))
        box = Box(area.x + min(xs), area.y + min(ys), max(xs) - min(xs), max(ys) - min(ys))
        return Word(text.strip(), score, box.clip(area))

    if not result.txts:
        return []
    lines = map(word, result.txts, result.scores, result.boxes)
    words = ([word(*each) for each in line if each[0].strip()] for line in result.word_results)
    return [
        (line, parts if len(parts) > 1 else [line])
        for line, parts in zip(lines, words, strict=True)
        if line.text
    ]


def _background(picture: Image.Image) -> Any:
    sample = picture.resize((32, 32), Image.Resampling.NEAREST)
    return max(sample.getcolors(32 * 32) or [], key=lambda counted: counted[0])[1]


def _labels(picture: Image.Image, area: Box) -> list[Label]:
    """Of a screen, whose letters are so small that some are missed unless they are enlarged."""
    scale = min(_LARGEST_SCALE, max(1, math.sqrt(_MOST_PIXELS / max(1, area.area))))
    found, icons = labels.of_lines(picture, _lines(picture, area, scale))
    scraps = icons + sum(label.unsure for label in found)
    is_illustration = max(picture.size) <= _THUMBNAIL and scraps >= max(4, len(found) / 3)
    return [] if is_illustration else found


def page_text(picture: Image.Image) -> str:
    """Of a scanned page. What stands side by side is one line, as it would be in a PDF's text."""
    rows: list[list[Word]] = []
    found = (line for line, _ in _lines(picture, Box(0, 0, *picture.size)))
    for line in sorted(found, key=lambda line: line.box.centre[1]):
        box, above = line.box, rows[-1][-1].box if rows else None
        if not above or box.centre[1] - above.centre[1] > min(box.height, above.height) / 2:
            rows.append([])
        rows[-1].append(line)
    return "\n".join(
        "\t".join(line.text for line in sorted(row, key=lambda line: line.box.x)) for row in rows
    )


class Ocr:
    """Remembers each hole's last picture, and reads again only the lines that changed."""

    def __init__(self) -> None:
        self._last: dict[tuple[int, Box], tuple[Image.Image, list[Label]]] = {}

    def read(self, key: tuple[int, Box], picture: Image.Image) -> list[Label]:
        area = Box(0, 0, *picture.size)
        lines: list[Label] = []
        if key in self._last:
            before, lines = self._last[key]
            if not (change := changed(before, picture)):
                return lines
            band = Box(0, change.y, picture.width, change.height)
            near = Box(change.x - 40, band.y, change.width + 80, band.height)
            touched = [e.box for e in lines if e.box.clip(near).area * 4 > e.box.height]
            hull = Box.around([change, *touched])
            area = Box(
                hull.x - _MARGIN, hull.y - 2, hull.width + 2 * _MARGIN, hull.height + 4
            ).clip(area)
            lines = [line for line in lines if line.box not in touched]
        fresh = _labels(picture, area)
        lines = lines + [new for new in fresh if not any(_overlap(new.box, e.box) for e in lines)]
        self._last[key] = picture, lines
        if len(self._last) > _REMEMBERED:
            del self._last[next(iter(self._last))]
        return lines

    def fill(
        self, snapshot: Snapshot, capture: Callable[[Box], Image.Image], covered: list[Box]
    ) -> Snapshot:
        """Adds the text of each hole, apart from what the tree has and what lies over it."""
        reachable = set(snapshot.reachable)
        for place, root in enumerate(snapshot.roots):
            above = [*covered, *(later.box for later in snapshot.roots[place + 1 :])]
            inside = [e for e in root.walk() if e in reachable and "offscreen" not in e.states]
            known = [e.box for e in inside if e.words]
            for hole in (e for e in inside if "opaque" in e.states and e.box.area):
                found = self._texts(snapshot.window.id, hole.box, capture, above)
                if hole.role == "combobox":
                    _give_value(hole, found)
                    continue
                new = [e for e in found if not any(box.holds(*e.box.centre) for box in known)]
                hole.children = in_reading_order([[e] for e in new])
                known += [e.box for e in new]  # holes may lie on one another
        return dataclasses.replace(snapshot)  # which lists its elements anew

    def _texts(
        self, window_id: int, hole: Box, capture: Callable[[Box], Image.Image], above: list[Box]
    ) -> list[Element]:
        picture = capture(hole)
        for box in (other.clip(hole) for other in above):
            x, y = box.x - hole.x, box.y - hole.y
            picture.paste("gray", (x, y, x + box.width, y + box.height))
        return [
            Element(
                "text",
                text,
                box._replace(x=box.x + hole.x, y=box.y + hole.y),
                states={"ocr", "unsure"} if unsure else {"ocr"},
            )
            for text, box, unsure in self.read((window_id, hole), picture)
        ]


def _overlap(one: Box, other: Box) -> bool:
    return one.holds(*other.centre) or other.holds(*one.centre)


def _give_value(combobox: Element, texts: list[Element]) -> None:
    """Its arrow stands in a square at its right end."""
    box = combobox.box
    shown = [text for text in texts if text.box.x < box.right - box.height]
    combobox.value = " ".join(text.name for text in sorted(shown, key=lambda text: text.box.x))
    combobox.states |= {state for text in shown for state in text.states}
