"""Writes rows to a file so that a spreadsheet shows them as text, and computes none of them."""

import contextlib
import csv
import datetime
import io
import json
import re
import tempfile
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal
from itertools import chain, count, islice
from pathlib import Path

from desktop_agent import paths
from desktop_agent.errors import BadInput
from desktop_agent.steps import numbers
from desktop_agent.steps.typed import Quantity, simplified

FORMATS = (".csv", ".tsv", ".xlsx", ".jsonl")
SEPARATORS = ",;\t|"
_MOST_DIGITS = 15
_HEADER_WITHIN = 20  # rows of a file that is added to

Cell = str | Quantity
Rows = Sequence[Sequence[Cell]]
Top = Sequence[Sequence[str]]  # the first rows of a file


def would_be_computed(text: str) -> bool:
    plain_number = re.fullmatch(r"-[\d.,]+", text)
    return text.lstrip(" ").startswith(("=", "+", "-", "@", "\t", "\r")) and not plain_number


def protected(cell: str) -> str:
    """As it is written to a CSV file. One that has the apostrophe already gets another, so that
    `unprotected` always gives back what was written."""
    return f"'{cell}" if would_be_computed(cell.lstrip("'")) else cell


def unprotected(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and would_be_computed(cell.lstrip("'")) else cell


def check_format(path: Path) -> None:
    if path.suffix.lower() not in FORMATS:
        raise BadInput(f"{path.name}: the name must end in one of {', '.join(FORMATS)}")
    if not path.parent.is_dir() or path.is_dir():
        raise BadInput(f"{path} can't be written: there is no such folder, or it is one itself.")


def check_writable(path: Path) -> None:
    """Tries what `write` will need, and changes nothing."""
    try:
        check_format(path)
        tempfile.TemporaryFile(dir=path.resolve().parent).close()
        if path.exists():  # on Windows, this fails while a spreadsheet has it open
            path.open("r+b").close()
    except OSError as error:
        raise BadInput(f"{path} can't be written: {error.strerror}") from None


def write(path: Path, rows: Iterable[Sequence[str]], *, append: bool = False) -> None:
    """The first row holds the headers. Rows that are added to a file go under its own headers."""
    check_format(path)
    before = path.read_bytes() if append and path.exists() else b""
    headers, *body = list(rows) or [[]]
    headers = [*headers, *[""] * (max(map(len, body), default=0) - len(headers))]
    paths.write_atomically(path.resolve(), _writer(path)(path, before, headers, body))


def with_row(path: Path, cells: Sequence[Cell]) -> bytes:
    """The file's content with one more row. In a workbook, numbers and dates are stored as such."""
    before = path.read_bytes() if path.exists() else b""
    if path.suffix.lower() == ".xlsx" and b"xl/drawings/drawing" in before:  # the name of a part
        raise BadInput(
            f"{path.name} has charts, pictures or shapes, which adding a row would damage.",
            hint="Write the rows to a file of their own.",
        )
    return _writer(path)(path, before, [""] * len(cells), [cells])


def _writer(path: Path) -> Callable[[Path, bytes, list[str], Rows], bytes]:
    return {".jsonl": _json_lines, ".xlsx": _workbook}.get(path.suffix.lower(), _delimited)


def _plain(cell: Cell) -> str:
    return numbers.plain(cell) if isinstance(cell, Decimal) else str(cell)


def _first_keys(text: str) -> list[str]:
    with contextlib.suppress(ValueError):
        if isinstance(first := json.loads(text.lstrip("\ufeff").partition("\n")[0]), dict):
            return list(first)
    return []


def _json_lines(path: Path, before: bytes, headers: list[str], body: Rows) -> bytes:
    """Rows with no headers take the keys of the file's first line."""
    text = _text(path, before)
    keys = _keys(headers if any(headers) else [*_first_keys(text), *headers][: len(headers)])
    if text.lstrip("\ufeff") and not text.endswith("\n"):
        text += "\n"
    records = (dict(zip(keys, map(_plain, row), strict=False)) for row in body)
    return (text + "".join(json.dumps(r, ensure_ascii=False) + "\n" for r in records)).encode()


def _keys(headers: list[str]) -> list[str]:
    """A name of its own for each column: "Amount", "Amount 2", and "column 3" for a blank one."""
    keys: list[str] = []
    for number, header in enumerate(headers, 1):
        key = name = header if header.strip() else f"column {number}"
        copies = count(2)
        while key in keys or (key != header and key in headers):
            key = f"{name} {next(copies)}"
        keys.append(key)
    return keys


def _text(path: Path, before: bytes) -> str:
    try:
        return before.decode()
    except UnicodeDecodeError:
        raise BadInput(
            f"Rows can't be added to {path.name}: it is not UTF-8 text.",
            hint="Save it as UTF-8, or write to another file.",
        ) from None


def _delimited(path: Path, before: bytes, headers: list[str], body: Rows) -> bytes:
    text = _text(path, before).rstrip("\r\n")
    content = text.removeprefix("\ufeff")
    newline = "\n" if b"\n" in before and b"\r\n" not in before else "\r\n"
    usual = "\t" if path.suffix.lower() == ".tsv" else ","
    names = set(map(simplified, headers)) - {""}

    def top(separator: str) -> Top:
        reader = csv.reader(io.StringIO(content, newline=None), delimiter=separator)
        return list(islice(reader, _HEADER_WITHIN))

    def merit(separator: str) -> tuple[int, int]:
        """How many of the headers it brings out, and then how many cells."""
        rows = top(separator) or [[]]
        return max(len(names & set(map(simplified, row))) for row in rows), len(rows[0])

    try:
        separator = max(usual + SEPARATORS, key=merit)
        rows = _arranged(path, top(separator), headers, body)
    except csv.Error as error:
        raise BadInput(f"Rows can't be added to {path.name}: {error}") from None
    lines = [text + newline if content else text]
    for row in rows:
        line = io.StringIO()  # its usual line ending makes the writer quote both \r and \n
        csv.writer(line, delimiter=separator).writerow(protected(_plain(c)) for c in row)
        lines.append(line.getvalue().removesuffix("\r\n") + newline)
    return "".join(lines).encode()


def _arranged(path: Path, top: Top, headers: list[str], body: Rows) -> Rows:
    """What to add to a file that starts with the rows `top`."""
    top = [row for row in top if any(row)]
    if not any(headers):
        return body
    if not top:
        return [headers, *body]
    for existing in top:
        padded = _numbered(chain(existing, [""] * (len(headers) - len(existing))))
        if set(ours := _numbered(headers)) <= set(padded):
            by_header = (dict(zip(ours, row, strict=False)) for row in body)
            return [[cells.get(header, "") for header in padded] for cells in by_header]
    raise BadInput(
        f"Rows can't be added to {path.name}: its columns are not those of the table.",
        hint=f"The file has: {', '.join(top[0])}\nThe table has: {', '.join(headers)}",
    )


def _numbered(headers: Iterable[str]) -> list[tuple[str, int]]:
    """Equal headers are told apart by their order."""
    seen: Counter[str] = Counter()
    numbered = []
    for name in map(simplified, headers):
        seen[name] += 1
        numbered.append((name, seen[name]))
    return numbered


def _format_of(value: Cell) -> str | None:
    """None for what has to be text, as a number with more digits than a cell keeps."""
    if isinstance(value, datetime.date):
        return "yyyy-mm-dd"
    if isinstance(value, Decimal) and len(value.as_tuple().digits) <= _MOST_DIGITS:
        return ("0." + "0" * -int(value.as_tuple().exponent)).rstrip(".")
    return None


def _workbook(path: Path, before: bytes, headers: list[str], body: Rows) -> bytes:
    import openpyxl
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE

    try:
        book = openpyxl.load_workbook(io.BytesIO(before)) if before else openpyxl.Workbook()
        sheet = book.worksheets[0]
    except Exception as error:  # openpyxl raises whatever the damage happens to lead to
        raise BadInput(
            f"Rows can't be added to {path.name}: it is damaged, encrypted, or not an xlsx file."
        ) from error
    # Cells that have a style and no value count towards a sheet's size, but are free.
    filled = [place for place, cell in sheet._cells.items() if cell.value is not None]
    last, width = (max((place[axis] for place in filled), default=0) for axis in (0, 1))
    top = [
        [str(sheet.cell(line, column).value or "") for column in range(1, width + 1)]
        for line in range(1, min(last, _HEADER_WITHIN) + 1)
    ]
    for line, row in enumerate(_arranged(path, top, headers, body), last + 1):
        for column, value in enumerate(row, 1):
            if code := _format_of(value):
                sheet.cell(line, column, value).number_format = code
            else:  # unescaped, _x000D_ would read as a code
                text = re.sub(r"_(?=x[0-9A-Fa-f]{4}_)", "_x005F_", _plain(value))
                sheet.cell(line, column, ILLEGAL_CHARACTERS_RE.sub("\ufffd", text)).data_type = "s"
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()
