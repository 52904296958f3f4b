"""Makes labels of the lines that OCR finds on a screen: those that only stand side by side come
apart, and what was an icon goes."""

import itertools
import re
from typing import NamedTuple

from PIL import Image, ImageChops

from desktop_agent.screen.element import Box

_SURE, _GUESSED = 0.9, 0.7  # the scores below which a reading is in doubt, and a mere guess
_CONTRAST = 48  # grey levels between ink and its background
# Gaps between two labels, in widths of a character. In a terminal a space is a whole one wide.
_GAP, _GAP_AT_PUNCTUATION = 1.55, 2.2
_ICON = 12  # pixels, at least
_SIGNS = ("+", "-", "×", "=")  # true to their look, be they icons or not
_LOOKALIKES = re.compile(r"\d[OoIl|]|[OIl|]\d")


class Word(NamedTuple):
    text: str
    score: float
    box: Box


class Label(NamedTuple):
    text: str
    box: Box
    unsure: bool = False


def of_lines(picture: Image.Image, lines: list[tuple[Word, list[Word]]]) -> tuple[list[Label], int]:
    """Each line is given whole and in words. Also tells how many icons were left out."""
    grey = picture.convert("L")
    plain = (word for _, words in lines for word in words if word.score >= _SURE)
    is_all_latin = all(_is_latin(word.text) for word in plain if len(word.text) > 2)
    found, icons = [], 0
    for line, words in lines:
        for piece in _pieces(grey, words):
            is_toolbar = is_all_latin and line.score < _SURE and _is_a_jumble(piece)
            if is_toolbar or all(_is_icon(grey, word, is_all_latin) for word in piece):
                icons += len(piece)
            elif _is_icon_before(grey, piece[0], piece[1:]):
                icons += 1
                found.append(_label(line, words, piece[1:]))
            else:
                found.append(_label(line, words, piece))
    return found, icons


def _label(line: Word, words: list[Word], own: list[Word]) -> Label:
    """Cut from the line's text, since not every script has spaces between its words."""
    spans, at = {}, 0
    for word in words:
        start = max(at, line.text.find(word.text, at))
        at = start + len(word.text)
        spans[word] = start, at
    text = line.text[spans[own[0]][0] : spans[own[-1]][1]]
    unsure = line.score < _SURE or bool(_LOOKALIKES.search(text))
    return Label(text, Box.around(word.box for word in own), unsure)


def _pieces(grey: Image.Image, words: list[Word]) -> list[list[Word]]:
    """A line's words, parted at each gap that is wider than a space."""
    box = Box.around(word.box for word in words)
    if len(words) < 2 or not box.area:
        return [words]
    inked = _ink(grey, box).getprojection()[0]
    blanks = [
        (box.x + columns[0], len(columns))
        for is_ink, run in itertools.groupby(range(len(inked)), inked.__getitem__)
        if not is_ink and (columns := list(run))
    ]
    gaps = [
        max((width for x, width in blanks if a.box.centre[0] < x < b.box.centre[0]), default=0)
        for a, b in itertools.pairwise(words)
    ]
    character = (box.width - sum(gaps)) / sum(len(word.text) for word in words)
    pieces = [[words[0]]]
    for (before, word), gap in zip(itertools.pairwise(words), gaps, strict=True):
        widest = _GAP if (before.text[-1] + word.text[0]).isalnum() else _GAP_AT_PUNCTUATION
        if gap > widest * character:
            pieces.append([])
        pieces[-1].append(word)
    return pieces


def _is_icon(grey: Image.Image, word: Word, is_all_latin: bool) -> bool:
    """One that stands alone is read as a character or two: in doubt, or of a stray script."""
    if len(word.text) > 2 or word.text in _SIGNS:
        return False
    ink = _ink_box(grey, word.box)
    if word.score < _SURE:
        return word.score < _GUESSED or max(ink.width, ink.height) >= _ICON
    is_stray = is_all_latin and len(word.text) == 1 and not _is_latin(word.text)
    return is_stray or (len(word.text) == 1 and ink.width > 3 * ink.height and word.text.isalnum())


def _is_a_jumble(words: list[Word]) -> bool:
    """A row of icons is read as a mixture of scripts and signs, with nothing like a word in it."""
    text = "".join(word.text for word in words)
    is_mixed = not _is_latin(text) and any(map(_is_latin, text))
    return is_mixed and not re.search(r"[a-z]{2}|\d{2}", text)


def _is_icon_before(grey: Image.Image, first: Word, rest: list[Word]) -> bool:
    """No character without an accent rises above a capital."""
    if len(first.text) > 2 or not rest or not rest[0].text[0].isupper():
        return False
    if not _is_latin(first.text) and not first.text.isalnum():
        return True
    if first.text.isalpha() and not first.text.isascii():
        return False
    ink, words = _ink_box(grey, first.box), _ink_box(grey, Box.around(word.box for word in rest))
    return ink.height >= _ICON and words.y - ink.y >= max(2, words.height // 6)


def _is_latin(text: str) -> bool:
    return all(character < "\u2190" for character in text)  # arrows and shapes begin here


def _ink(grey: Image.Image, box: Box) -> Image.Image:
    crop = grey.crop((box.x, box.y, box.right, box.bottom))
    counts = crop.histogram()
    background = Image.new("L", crop.size, counts.index(max(counts)))
    return ImageChops.difference(crop, background).point(lambda level: 255 * (level > _CONTRAST))


def _ink_box(grey: Image.Image, box: Box) -> Box:
    left, top, right, bottom = (box.area and _ink(grey, box).getbbox()) or (0, 0, 0, 0)
    return Box(box.x + left, box.y + top, right - left, bottom - top)
