"""The text of a PDF's page as it stands there, whatever order it was drawn in.

What stands side by side is one line, with a tab at each wide gap. So a label stays with its amount,
and the numbers of two columns stay apart.
"""

import re
from dataclasses import dataclass
from typing import Any


@dataclass
class _Run:
    text: str
    left: float
    bottom: float
    right: float
    top: float

    def is_level_with(self, other: "_Run") -> bool:
        apart = abs(self.top + self.bottom - other.top - other.bottom) / 2
        return apart < min(self.top - self.bottom, other.top - other.bottom) / 2

    def take(self, word: "_Run") -> bool:
        """Adds the word if it follows after no more than a space, in either direction."""
        gap = max(word.left - self.right, self.left - word.right)
        if not self.is_level_with(word) or gap > word.top - word.bottom:
            return False
        self.text += f" {word.text}"
        self.left, self.right = min(self.left, word.left), max(self.right, word.right)
        return True


def of(page: Any) -> str:
    characters = page.get_textpage()
    # PDFium joins a word that a hyphen broke over two lines, and leaves a mark of its own.
    text: str = re.sub("[\x02\ufffe]", "-", characters.get_text_range())
    if page.get_rotation() or len(text) != characters.count_chars():
        return text.replace("\r\n", "\n").strip()
    runs: list[_Run] = []
    for found in re.finditer(r"[^ \t\r\n]+", text):
        first, last = (
            characters.get_charbox(i, loose=True) for i in (found.start(), found.end() - 1)
        )
        word = _Run(found[0], min(first[0], last[0]), first[1], max(first[2], last[2]), first[3])
        if not (runs and runs[-1].take(word)):
            runs.append(word)
    lines: list[list[_Run]] = []
    for run in sorted(runs, key=lambda run: -(run.top + run.bottom)):
        if not (lines and lines[-1][0].is_level_with(run)):
            lines.append([])
        lines[-1].append(run)
    return "\n".join(
        "\t".join(r.text for r in sorted(line, key=lambda r: r.left)) for line in lines
    )
