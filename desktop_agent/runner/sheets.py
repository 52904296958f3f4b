"""Writes rows to a file so that a spreadsheet shows them as text, and computes none of them."""

import csv
import io
import json
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from desktop_agent import paths
from desktop_agent.errors import BadInput

FORMATS = (".csv", ".tsv", ".xlsx", ".jsonl")


def would_be_computed(text: str) -> bool:
    plain_number = re.fullmatch(r"-[\d.,]+", text)
    return text.lstrip(" ").startswith(("=", "+", "-", "@", "\t", "\r")) and not plain_number


def check_format(path: Path) -> None:
    if path.suffix.lower() not in FORMATS:
        raise BadInput(f"{path.name}: the name must end in one of {', '.join(FORMATS)}")
    if not path.parent.is_dir() or path.is_dir():
        raise BadInput(f"{path} can't be written: there is no such folder, or it is one itself.")


def write(path: Path, rows: Iterable[Sequence[str]], *, append: bool = False) -> None:
    """The first row holds the headers. They are left out when rows are added to a file."""
    check_format(path)
    before = path.read_bytes() if append and path.exists() else b""
    remaining = iter(rows)
    headers = next(remaining, [])
    suffix = path.suffix.lower()
    if suffix == ".jsonl":
        records = (dict(zip(headers, row, strict=False)) for row in remaining)
        content = (
            before + "".join(json.dumps(r, ensure_ascii=False) + "\n" for r in records).encode()
        )
    else:
        added = list(remaining) if before or not any(headers) else [headers, *remaining]
        content = (
            _workbook(before, added) if suffix == ".xlsx" else _delimited(before, added, suffix)
        )
    paths.write_atomically(path, content)


def _delimited(before: bytes, rows: list[Sequence[str]], suffix: str) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text, delimiter="\t" if suffix == ".tsv" else ",")
    writer.writerows([f"'{c}" if would_be_computed(c) else c for c in row] for row in rows)
    return (before.rstrip(b"\r\n") + b"\r\n" if before else b"") + text.getvalue().encode()


def _workbook(before: bytes, rows: list[Sequence[str]]) -> bytes:
    import openpyxl
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE

    book = openpyxl.load_workbook(io.BytesIO(before)) if before else openpyxl.Workbook()
    sheet = book.worksheets[0]
    for number, row in enumerate(rows, sheet.max_row + 1 if before else 1):
        for column, text in enumerate(row, 1):
            sheet.cell(number, column, ILLEGAL_CHARACTERS_RE.sub("\ufffd", text)).data_type = "s"
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()
