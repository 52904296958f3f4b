"""Reads a sheet of an OpenDocument spreadsheet.

The file holds each cell's text as it is shown, so it is read as plain XML. python-calamine gives
neither that text, nor hidden rows, nor a cell's error.
"""

import datetime
import re
import zipfile
from collections.abc import Iterator
from decimal import Decimal
from pathlib import Path
from xml.etree.ElementTree import Element, iterparse, parse

from desktop_agent.skills.rows.grid import NEVER_COMPUTED, SheetGrid, check_unpacked_size
from desktop_agent.skills.rows.records import MAX_COLUMNS
from desktop_agent.steps.typed import Quantity

_TABLE, _TEXT, _OFFICE, _CONFIG = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("table", "text", "office", "config")
)
_CALC = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}"
_MOST_SPACES = 1000


def read(path: Path, asked: str | None) -> SheetGrid:
    check_unpacked_size(path)
    with zipfile.ZipFile(path) as archive:
        names = list(dict.fromkeys(name for name, _ in _rows(archive)))
        grid = SheetGrid(path, names, _front(archive), asked)
        line = 1
        merged: list[tuple[int, int, int]] = []
        for name, row in _rows(archive):
            if name != grid.name:
                continue
            count = int(row.get(f"{_TABLE}number-rows-repeated", 1))
            cells = list(_cells(row))
            for each in range(line, line + count) if cells else ():
                if row.get(f"{_TABLE}visibility", "visible") != "visible":
                    grid.hidden.add(each)
                for column, text, fault, quantity, height in cells:
                    grid.put(each, column, text, fault, quantity)
                    if height > 1:
                        merged.append((each, each + height - 1, column))
            line += count
    grid.merge_down(merged)
    return grid


def _front(archive: zipfile.ZipFile) -> str:
    if "settings.xml" not in archive.namelist():
        return ""
    with archive.open("settings.xml") as settings:
        return parse(settings).findtext(f".//*[@{_CONFIG}name='ActiveTable']", "")


def _rows(archive: zipfile.ZipFile) -> Iterator[tuple[str, Element]]:
    """Each row of each sheet, with the sheet's name. Only one is in memory at a time."""
    name = ""
    with archive.open("content.xml") as content:
        for event, element in iterparse(content, ("start", "end")):
            if event == "start" and element.tag == f"{_TABLE}table":
                name = element.get(f"{_TABLE}name", "")
            elif event == "end" and element.tag == f"{_TABLE}table-row":
                yield name, element
                element.clear()


def _cells(row: Element) -> Iterator[tuple[int, str, str | None, Quantity | None, int]]:
    """For each cell that holds something: its column, text, fault, value and the rows it spans."""
    column = 0
    for cell in row:
        count = int(cell.get(f"{_TABLE}number-columns-repeated", 1))
        text, fault = _shown(cell), None
        if cell.get(f"{_CALC}value-type") == "error":
            fault = text
        elif cell.get(f"{_TABLE}formula") and not len(cell) and not text:
            fault = NEVER_COMPUTED
        if cell.tag == f"{_TABLE}table-cell" and (text.strip() or fault):
            height = int(cell.get(f"{_TABLE}number-rows-spanned", 1))
            for each in range(column, column + min(count, MAX_COLUMNS + 1)):
                yield each, text, fault, _quantity(cell), height
        column += count


def _quantity(cell: Element) -> Quantity | None:
    if day := cell.get(f"{_OFFICE}date-value"):
        return datetime.date.fromisoformat(day[:10])
    number = cell.get(f"{_OFFICE}value")
    return None if number is None else Decimal(f"{float(number):.15g}")


def _shown(cell: Element) -> str:
    text = "\n".join(map(_text, cell.findall(f"{_TEXT}p")))
    number = cell.get(f"{_OFFICE}value")
    if number is None:
        kinds = ("string", "date", "time", "boolean")
        return text or "".join(cell.get(f"{_OFFICE}{kind}-value", "") for kind in kinds)
    text = text.strip()
    if not text or (float(number) == 0 and "-" in text and "0" not in text):
        return number
    only_coloured = float(number) < 0 and re.search("[1-9]", text) and not re.search("[-−(]", text)
    return f"-{text}" if only_coloured else text


def _text(element: Element) -> str:
    if element.tag == f"{_TEXT}s":
        return " " * min(int(element.get(f"{_TEXT}c", 1)), _MOST_SPACES)
    if element.tag in (f"{_TEXT}tab", f"{_TEXT}line-break"):
        return "\t" if element.tag.endswith("tab") else "\n"
    return (element.text or "") + "".join(_text(child) + (child.tail or "") for child in element)
