"""The addresses of a spreadsheet's cells, and ranges of them. Positions count from 0."""

import re
from typing import NamedTuple

from desktop_agent.errors import BadInput

ADDRESS = re.compile(r"\$?([A-Za-z]{1,3})\$?([1-9]\d{0,6})")


def cell_position(address: str) -> tuple[int, int] | None:
    """The row and column of "B7"."""
    if not (found := ADDRESS.fullmatch(address)):
        return None
    column = sum((ord(c) - 64) * 26**i for i, c in enumerate(reversed(found[1].upper())))
    return int(found[2]) - 1, column - 1


def column_letters(column: int) -> str:
    letters = ""
    while column >= 0:
        letters, column = chr(65 + column % 26) + letters, column // 26 - 1
    return letters


def cell_address(row: int, column: int) -> str:
    return f"{column_letters(column)}{row + 1}"


class Range(NamedTuple):
    rows: range
    columns: range

    @property
    def first(self) -> str:
        return cell_address(self.rows[0], self.columns[0])

    @property
    def last(self) -> str:
        return cell_address(self.rows[-1], self.columns[-1])

    def __str__(self) -> str:
        return self.first if self.first == self.last else f"{self.first}:{self.last}"


def parse(text: str) -> Range:
    """Two corners, or one cell."""
    corners = [cell_position(part.strip()) for part in text.split(":")]
    if len(corners) > 2 or not all(corners):
        raise BadInput(f'"{text[:60]}" is not a range of cells', hint='Write it as "A1:C9".')
    rows, columns = zip(*filter(None, corners), strict=True)
    return Range(range(min(rows), max(rows) + 1), range(min(columns), max(columns) + 1))
