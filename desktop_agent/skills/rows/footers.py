"""Finds lines under the headers that are no rows: totals, notes and a second table.

These are guesses, so they only ever stop a batch before it starts. No line is dropped.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from desktop_agent.skills.rows.records import Record
from desktop_agent.steps.typed import simplified

_TOTAL = re.compile(
    r"(grand|sub|sous)?(total|totals|totale|totaal|totalt|totaux)|sum|summa|suma|soma|somme|razem"
    r"|(zwischen|gesamt|end)?summe|(ins)?gesamt|(gesamt|teil)?ergebnis|итого|всего|[合小总總][计計]"
)
_AMOUNT = re.compile(
    r"(?:[A-Z]{3})?\W{0,4}(\d[\d.,'\s]{0,24}?)(?:[.,](\d\d?))?\W{0,4}(?:[A-Z]{3})?"
)


@dataclass
class _Column:
    """What the rows so far have in one column."""

    filled: int = 0
    numbers: int = 0
    total: float = 0
    most_words: int = 0
    has_digits: bool = False  # or colons, which names lack as well

    def add(self, cell: str) -> None:
        if not cell:
            return
        self.filled += 1
        self.most_words = max(self.most_words, len(cell.split()))
        self.has_digits = self.has_digits or _has_digits(cell)
        if (number := _number(cell)) is not None:
            self.numbers += 1
            self.total += number

    def adds_up_to(self, cell: str) -> bool:
        number = _number(cell)
        return bool(number and abs(number - self.total) < 0.011)


def first(rows: Sequence[Record], width: int) -> tuple[Record, str] | None:
    """The first such line, and what it looks like."""
    above = [_Column() for _ in range(width)]
    solid = full = True  # no empty line so far, and no row with a single cell
    for count, row in enumerate(rows):
        following = rows[count + 1] if count + 1 < len(rows) else None
        if count and row.filled:
            cells = [(column, row.cell(index)) for index, column in enumerate(above)]
            if _is_total(cells, count, last=not following):
                return row, "a line of totals"
            if row.after_gap and following and any(_changes_of_kind(above, row, following)):
                return row, "the headers of a second table"
            if len(row.filled) == 1 and (full or width == 1) and (row.after_gap or not following):
                set_apart = row.after_gap and solid and count > 1 and width > 1
                column = next((column for column, cell in cells if cell), _Column())
                if set_apart or _is_sentence(row.filled[0], column, row.after_gap):
                    return row, "a note or a title"
            solid = solid and not row.after_gap
        full = full and len(row.filled) > 1
        for index, column in enumerate(above):
            column.add(row.cell(index))
    return None


def _is_total(cells: list[tuple[_Column, str]], count: int, *, last: bool) -> bool:
    filled = [cell for _, cell in cells if cell]
    if last and filled and _TOTAL.fullmatch(simplified(filled[0])):
        return True
    labels = [cell for cell in filled if _number(cell) is None]
    if len(labels) > 1 or len(labels) == len(filled):
        return False
    adds_up = any(column.adds_up_to(cell) for column, cell in cells)
    has_hole = any(not cell and column.filled == count for column, cell in cells)
    label = re.sub(r"\(.*?\)|\b[A-Z]{3}$", "", labels[0]) if labels else ""  # less its currency
    if _TOTAL.fullmatch(simplified(label)):
        return adds_up or has_hole or last
    if any(_TOTAL.fullmatch(simplified(word)) for word in re.findall(r"\w+", "".join(labels))):
        return adds_up and (has_hole or count > 1)
    return last and adds_up and has_hole and count > 2


def _changes_of_kind(above: list[_Column], row: Record, following: Record) -> Iterator[bool]:
    """For each column, whether words in `row` stand between numbers and something else."""
    if len(row.filled) < 2 or any(map(_has_digits, row.filled)):
        return
    for index, column in enumerate(above):
        if row.cell(index) and column.filled > 1:
            numbers_start = not column.has_digits and _number(following.cell(index)) is not None
            yield column.numbers == column.filled or numbers_start


def _is_sentence(text: str, column: _Column, after_gap: bool) -> bool:
    words = len(text.split())
    odd_digits = _has_digits(text) and not column.has_digits
    if after_gap:
        return words > column.most_words + 1 or (odd_digits and words > 1)
    return words > column.most_words + 1 and (odd_digits or text.startswith(("*", "#")))


def _has_digits(cell: str) -> bool:
    return bool(re.search(r"[\d:]", cell))


def _number(cell: str) -> float | None:
    """An amount in any country's spelling, near enough to check a sum by."""
    if not (found := _AMOUNT.fullmatch(cell)):
        return None
    size = float(re.sub(r"\D", "", found[1]) + "." + (found[2] or "0"))
    return -size if re.search("[-−(]", cell) else size
