"""Reads a sheet of an Excel 97 to 2003 file."""

import io
from pathlib import Path
from typing import Any

import xlrd

from desktop_agent.skills.rows.grid import SHORT_DATE, SheetGrid

_SHORT_DATE_FORMAT = 14
_DAYS_FROM_1900_TO_1904 = 1462


def read(path: Path, asked: str | None) -> SheetGrid:
    quiet = io.StringIO()  # xlrd writes its warnings to standard output
    with xlrd.open_workbook(path, quiet, formatting_info=True, ragged_rows=True) as book:
        sheets = sorted(book.sheets(), key=lambda sheet: sheet.visibility)
        front = next((sheet.name for sheet in sheets if sheet.sheet_visible), "")
        grid = SheetGrid(path, [sheet.name for sheet in sheets], front, asked)
        sheet = book.sheet_by_name(grid.name)
        for row in range(sheet.nrows):
            for column, cell in enumerate(sheet.row(row)):
                _put(grid, book, row + 1, column, cell)
        grid.hidden = {row + 1 for row, info in sheet.rowinfo_map.items() if info.hidden}
        grid.merge_down([(top + 1, bottom, left) for top, bottom, left, _ in sheet.merged_cells])
    return grid


def _put(grid: SheetGrid, book: Any, line: int, column: int, cell: Any) -> None:
    if cell.ctype == xlrd.XL_CELL_TEXT:
        grid.put(line, column, cell.value)
    elif cell.ctype == xlrd.XL_CELL_ERROR:
        error = xlrd.error_text_from_code[cell.value]
        grid.put(line, column, error, error)
    elif cell.ctype == xlrd.XL_CELL_BOOLEAN:
        grid.put_value(line, column, bool(cell.value), "General")
    elif cell.ctype in (xlrd.XL_CELL_NUMBER, xlrd.XL_CELL_DATE):
        key, value = book.xf_list[cell.xf_index].format_key, cell.value
        code = SHORT_DATE if key == _SHORT_DATE_FORMAT else book.format_map[key].format_str
        is_day = cell.ctype == xlrd.XL_CELL_DATE and "[h" not in (code or "").lower()
        if is_day and book.datemode:
            value += _DAYS_FROM_1900_TO_1904
        grid.put_value(line, column, value, code or (SHORT_DATE if is_day else "General"))
