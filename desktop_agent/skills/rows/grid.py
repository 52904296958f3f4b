"""What the three kinds of workbook share: choosing a sheet, number formats and merged cells."""

import datetime
import math
import re
import zipfile
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from decimal import Decimal
from functools import cache
from pathlib import Path
from typing import Any

from openpyxl.styles.numbers import is_date_format, is_timedelta_format
from openpyxl.utils.datetime import from_excel

from desktop_agent.errors import BadInput, suggest
from desktop_agent.skills.rows.records import (
    HEADER_WITHIN,
    MAX_BYTES,
    MAX_CELLS,
    Record,
    check_size,
    without_empty,
)
from desktop_agent.steps.typed import Quantity

SHORT_DATE = "yyyy-mm-dd"  # for the format that each computer shows in its own way
NEVER_COMPUTED = "a formula that was never computed"


class SheetGrid:
    """One sheet. Only the cells that hold something are kept, wherever they lie. Lines count
    from 1 and columns from 0."""

    def __init__(self, path: Path, sheets: Sequence[str], front: str, asked: str | None) -> None:
        self._path = path
        if not sheets:
            raise BadInput(f"{path.name} has no sheet with cells.")
        self.name = self._named(asked, sheets) if asked else front if front in sheets else sheets[0]
        self.others = [name for name in sheets if name != self.name]
        self.hidden: set[int] = set()
        self._records: dict[int, Record] = {}
        self._width = self._merged = 0

    def _named(self, asked: str, sheets: Sequence[str]) -> str:
        for name in sheets:
            if name.strip().casefold() == asked.strip().casefold():
                return name
        raise BadInput(
            f'{self._path.name} has no sheet "{asked}".',
            hint=suggest(asked, sheets) or f"Its sheets are: {', '.join(sheets)}",
        )

    def put(
        self,
        line: int,
        column: int,
        text: str,
        fault: str | None = None,
        quantity: Quantity | None = None,
    ) -> None:
        if not text.strip() and not fault:
            return
        self._width = max(self._width, column + 1)
        if line not in self._records:
            self._records[line] = Record(line, [])
        check_size(self._path, len(self._records) - HEADER_WITHIN, self._width)
        record = self._records[line]
        record.cells += [""] * (column + 1 - len(record.cells))
        record.cells[column] = text.replace("\r\n", "\n").replace("\r", "\n")
        if fault:
            record.faults[column] = fault
        if quantity is not None:
            record.quantities[column] = quantity

    def put_value(self, line: int, column: int, value: object, code: str) -> None:
        """A number, a date or a truth value, as the format `code` shows it."""
        try:
            self.put(line, column, _shown(value, code), quantity=_quantity(value, code))
        except (ValueError, OverflowError):
            self.put(line, column, str(value), f"a value in the unknown format {code}")

    def merge_down(self, ranges: Sequence[tuple[int, int, int]]) -> None:
        """A cell that is merged over several rows belongs to each. A range is its first line, its
        last line and its column. Merging makes no row of an empty line."""
        lines = sorted(self._records)
        for first, last, column in ranges:
            if top := self._records.get(first):
                for line in lines[bisect_left(lines, first + 1) : bisect_right(lines, last)]:
                    fault, quantity = top.faults.get(column), top.quantities.get(column)
                    self.put(line, column, top.cell(column), fault, quantity)
                    self._merged += 1
            if self._merged > MAX_CELLS:
                raise ValueError("merged ranges overlap")

    def records(self) -> list[Record]:
        records = without_empty(self._path, (self._records[n] for n in sorted(self._records)))
        for record in records:
            record.cells += [""] * (self._width - len(record.cells))
            record.hidden = record.line in self.hidden
            record.after_gap = record.line - 1 not in self._records
        return records


def check_unpacked_size(path: Path) -> None:
    with zipfile.ZipFile(path) as archive:
        if sum(member.file_size for member in archive.infolist()) > 4 * MAX_BYTES:
            raise BadInput(f"{path.name} unpacks to more than {4 * MAX_BYTES // 1_000_000} MB.")


def _quantity(value: object, code: str) -> Quantity | None:
    if isinstance(value, int | float) and is_date_format(code):
        value = None if is_timedelta_format(code) else from_excel(value)
    if isinstance(value, datetime.datetime):
        return value.date()
    if isinstance(value, datetime.date):
        return value
    is_number = isinstance(value, int | float) and not isinstance(value, bool)
    return Decimal(f"{value:.15g}") if is_number else None


def _shown(value: object, code: str) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if not isinstance(value, int | float):
        return _formatted(value, code)
    if code.lower() in ("general", "@"):
        return _all_digits(value)
    # 1.005 is stored as a little less, and a spreadsheet rounds it up all the same.
    exact = value if value == int(value) else value + math.copysign(2 * math.ulp(value), value)
    text = _formatted(exact, code)
    if not text or (value == 0 and "-" in text and "0" not in text):  # hidden, or a dash for zero
        return _all_digits(value)
    return _signed(text, _formatted(-exact, code)) if value < 0 else text


def _all_digits(number: float) -> str:
    """The 15 that a spreadsheet keeps, where a narrow column would show 1.23E+13."""
    return str(number) if isinstance(number, int) else f"{Decimal(f'{number:.15g}'):f}"


def _signed(negative: str, positive: str) -> str:
    """Adds the minus where only a colour tells a negative number from a positive one."""

    def marks(text: str) -> set[str]:
        return set(re.sub(r"[\d.,\s]", "", text))

    unmarked = re.search("[1-9]", negative) and marks(negative) <= marks(positive)
    return f"-{negative}" if unmarked and not negative.startswith("-") else negative


def _formatted(value: object, code: str) -> str:
    dated = re.sub(r"(?<=[dmy])\.", r"\\.", code, flags=re.I)  # ssf takes no bare dot there
    return str(_formats().format(dated, value)).strip()


@cache
def _formats() -> Any:
    from ssf import SSF

    return SSF(locale_support=False, errors="raise")
