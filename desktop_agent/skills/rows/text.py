"""Rows in text files: CSV and its kin, and JSON Lines."""

import csv
import io
import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from desktop_agent.errors import BadInput
from desktop_agent.runner.files import sheets
from desktop_agent.skills.rows.records import MAX_BYTES, STDIN, Record, check_size, too_large

_ENCODING_HINT = (
    'Save it as "CSV UTF-8", or name its encoding: --encoding cp1252 for Excel\'s "CSV" in '
    'Western languages, --encoding utf-16 for its "Unicode Text".'
)


def read(path: Path, encoding: str | None) -> str:
    content = sys.stdin.buffer.read(MAX_BYTES + 1) if path == STDIN else path.read_bytes()
    if len(content) > MAX_BYTES:
        raise too_large(path)
    try:
        stream = io.TextIOWrapper(io.BytesIO(content), encoding or "utf-8")
        text = stream.read().removeprefix("\ufeff")
    except LookupError:
        raise BadInput(f'There is no text encoding "{encoding}".', hint=_ENCODING_HINT) from None
    except UnicodeError:
        problem = f"{path.name} is not {encoding or 'UTF-8'} text."
        raise BadInput(problem, hint=_ENCODING_HINT) from None
    return text


def delimited(path: Path, text: str, separator: str, *, strict: bool) -> Iterator[Record]:
    """Unless `strict`, this is only a trial of the separator, and ends quietly at a mistake."""
    lines = io.StringIO(text)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
    line, start = 1, 0
    try:
        for cells in reader:
            if strict and _swallows_rows(text[start : lines.tell()], cells, separator):
                raise csv.Error(f"one quoted cell holds the rows down to line {reader.line_num}")
            yield Record(line, [sheets.unprotected(cell) for cell in cells])
            line, start = reader.line_num + 1, lines.tell()
    except csv.Error as error:
        if strict:
            raise BadInput(
                f"{path.name}:{line}: {error}", hint='Look for an unclosed or a stray ".'
            ) from None


def _swallows_rows(written: str, cells: list[str], separator: str) -> bool:
    """Two stray quotes make one cell of all between them. Each of those lines is a whole row, while
    in a real cell of several lines, such as an address, a comma has a space after it."""
    lines = [line for line in written.split("\n") if line]
    if len(lines) < 2 or len({line.count(separator) for line in lines}) > 1:
        return False
    bare = re.compile(re.escape(separator) + r"(?! )")
    return any("\n" in cell and bare.search(cell) for cell in cells)


def json_lines(path: Path, text: str) -> list[Record]:
    """The first record holds the headers: every key, in the order in which they appear."""
    columns: dict[str, int] = {}
    objects = []
    for line, written in enumerate(io.StringIO(text), 1):
        if written.strip():
            objects.append((line, value := _object(f"{path.name}:{line}", written)))
            for key in value:
                columns.setdefault(key, len(columns))
            check_size(path, len(objects), len(columns))
    records = [Record(0, list(columns))]
    for line, value in objects:
        records.append(record := Record(line, [""] * len(columns)))
        for key, cell in value.items():
            if cell is not None:
                record.cells[columns[key]] = cell if isinstance(cell, str) else json.dumps(cell)
            if isinstance(cell, list | dict):
                record.faults[columns[key]] = "a list or an object"
            elif isinstance(cell, float):  # every real number was kept as the text that it is
                record.faults[columns[key]] = json.dumps(cell)
    return records


def _object(where: str, written: str) -> dict[str, object]:
    def pairs_once(pairs: list[tuple[str, object]]) -> dict[str, object]:
        if len(value := dict(pairs)) < len(pairs):
            raise BadInput(f"{where}: a key is given twice")
        return value

    try:
        value = json.loads(written, parse_int=str, parse_float=str, object_pairs_hook=pairs_once)
        json.dumps(value, ensure_ascii=False).encode()
    except UnicodeEncodeError:
        raise BadInput(
            f"{where}: a text holds half of a character", hint=r"Look for a lone \ud800 to \udfff."
        ) from None
    except (ValueError, RecursionError) as error:
        raise BadInput(f"{where}: not valid JSON: {getattr(error, 'msg', 'too deep')}") from None
    if not isinstance(value, dict):
        raise BadInput(f"{where}: expected one object on each line")
    return value
