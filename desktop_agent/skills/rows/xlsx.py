"""Reads a sheet of an xlsx file.

It uses openpyxl's own sheet parser, which is private. The public ways either trust the size that a
sheet states and don't tell hidden rows or merged cells, or build every cell of every sheet.
"""

import contextlib
import re
import warnings
from pathlib import Path
from typing import Any

import openpyxl
from openpyxl.cell.read_only import ReadOnlyCell
from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser

from desktop_agent.skills.rows.grid import (
    NEVER_COMPUTED,
    SHORT_DATE,
    SheetGrid,
    check_unpacked_size,
)

_ESCAPE = re.compile(r"_x(00[01][0-9A-F]|005F)_", re.I)  # a control character, or the _ itself


class _Parser(WorkSheetParser):
    def parse_cell(self, element: Any) -> Any:
        cell: Any = super().parse_cell(element)
        empty = cell["value"] is None and cell["data_type"] == "n"
        if empty and element.find(FORMULA_TAG) is not None:
            cell["data_type"] = "f"
        return cell


def read(path: Path, asked: str | None) -> SheetGrid:
    check_unpacked_size(path)
    with warnings.catch_warnings(action="ignore"):  # of features that openpyxl would not save
        book = openpyxl.load_workbook(path, read_only=True, data_only=True, keep_links=False)
        with contextlib.closing(book):
            sheets = sorted(book.worksheets, key=lambda sheet: sheet.sheet_state != "visible")
            front = book.active.title if book.active else ""
            grid = SheetGrid(path, [sheet.title for sheet in sheets], front, asked)
            _fill(grid, book, book[grid.name])
    return grid


def _fill(grid: SheetGrid, book: Any, sheet: Any) -> None:
    with sheet._get_source() as source:
        parser: Any = _Parser(
            source,
            sheet._shared_strings,
            data_only=True,
            epoch=book.epoch,
            date_formats=book._date_formats,
            timedelta_formats=book._timedelta_formats,
        )
        for _, cells in parser.parse():
            for cell in cells:
                _put(grid, ReadOnlyCell(sheet, **cell))
    for line, row in parser.row_dimensions.items():
        if row.get("hidden") in ("1", "true") or float(row.get("ht", 1)) == 0:
            grid.hidden.add(int(line))
    merged = parser.merged_cells.mergeCell if parser.merged_cells else ()
    grid.merge_down([(cells.min_row, cells.max_row, cells.min_col - 1) for cells in merged])


def _put(grid: SheetGrid, cell: Any) -> None:
    place = cell.row, cell.column - 1
    if cell.data_type == "f":
        grid.put(*place, "", NEVER_COMPUTED)
    elif cell.data_type == "e":
        grid.put(*place, cell.value or "", cell.value)
    elif isinstance(cell.value, str):
        grid.put(*place, _ESCAPE.sub(lambda found: chr(int(found[1], 16)), cell.value))
    elif cell.value is not None:
        code = SHORT_DATE if cell.number_format == "mm-dd-yy" else cell.number_format
        grid.put_value(*place, cell.value, code)
