"""Reads the rows of a batch from CSV, TSV, xlsx or JSON Lines, and finds each input's column."""

import contextlib
import csv
import io
import json
import re
import unicodedata
import zipfile
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from desktop_agent.errors import BadInput, suggest
from desktop_agent.skills import variables
from desktop_agent.skills.file import Skill

MAX_BYTES = 50_000_000  # of an xlsx file, unpacked: four times that
MAX_ROWS = 100_000
MAX_COLUMNS = 1000
_TOTALS = ("total", "totals", "grandtotal", "sum", "summe", "gesamt", "合计")
_HEADER_WITHIN = 20  # rows; above it may stand a title

# A record's line in the file, and its cells.
Record = tuple[int, list[str]]


@dataclass(frozen=True)
class Row:
    line: int
    cells: list[str]


@dataclass(frozen=True)
class Table:
    path: Path
    headers: list[str]
    rows: list[Row]
    columns: dict[str, int]  # of each input that has one

    @property
    def unmatched(self) -> list[str]:
        return [
            h for index, h in enumerate(self.headers) if h and index not in self.columns.values()
        ]

    def inputs(self, row: Row) -> dict[str, str]:
        """A blank cell gives nothing, and so means the default."""
        return {
            name: cell for name, index in self.columns.items() if (cell := row.cells[index].strip())
        }

    def column(self, name: str) -> int:
        found = [
            i for i, header in enumerate(self.headers) if simplified(header) == simplified(name)
        ]
        if len(found) > 1:
            raise BadInput(f'{self.path.name} has {len(found)} columns named "{name}".')
        if not found:
            listing = f"Its columns are: {', '.join(self.headers)}"
            raise BadInput(
                f'{self.path.name} has no column "{name}".',
                hint=suggest(name, self.headers) or listing,
            )
        return found[0]


def simplified(header: str) -> str:
    """ "First Name:" meets `first_name`, and "Straße" meets `strasse`."""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKD", header).casefold())


def read(path: Path, skill: Skill, mapping: Mapping[str, str]) -> Table:
    """`mapping` names the column of each input that is called otherwise."""
    variables.check_names(skill, mapping)
    wanted = {name: simplified(mapping.get(name, name)) for name in skill.inputs}

    def header_of(records: Iterable[Record]) -> tuple[int, int, int]:
        """How many inputs the best of the first records names, its width, and minus its index."""
        scores = (
            (len(set(map(simplified, cells)) & set(wanted.values())), sum(map(bool, cells)), -index)
            for index, (_, cells) in enumerate(islice(records, _HEADER_WITHIN))
        )
        return max(scores, default=(0, 0, 0))

    records = list(
        islice(
            _filled(_records(path, lambda r: header_of(_filled(r)))), MAX_ROWS + _HEADER_WITHIN + 1
        )
    )
    if not records:
        raise BadInput(f"{path.name} is empty.")
    start = -header_of(records)[2]
    headers = [cell.strip() for cell in records[start][1]]
    if len(records) - start - 1 > MAX_ROWS or len(headers) > MAX_COLUMNS:
        raise BadInput(
            f"{path.name} has more than {MAX_ROWS} rows or {MAX_COLUMNS} columns.",
            hint="Split it up.",
        )
    table = Table(
        path, headers, [_row(path, record, headers) for record in records[start + 1 :]], {}
    )
    last = table.rows[-1] if len(table.rows) > 1 else None
    if last and simplified(next(cell for cell in last.cells if cell.strip())) in _TOTALS:
        hint = "Remove that line or, if it is a row like the others, move it up."
        raise BadInput(f"{path.name}:{last.line}: this looks like a line of totals", hint=hint)
    for name, header in wanted.items():
        if name in mapping or header in map(simplified, headers):
            table.columns[name] = table.column(mapping.get(name, name))
    if not table.columns:
        raise BadInput(
            f"No column of {path.name} matches an input of {skill.name}.",
            hint=f"Columns: {', '.join(headers)}\nInputs: {', '.join(skill.inputs)}\n"
            "Pair them with: --map INPUT=COLUMN",
        )
    return table


def _filled(records: Iterable[Record]) -> Iterator[Record]:
    return (record for record in records if any(cell.strip() for cell in record[1]))


def _row(path: Path, record: Record, headers: list[str]) -> Row:
    line, cells = record
    if any(cell.strip() for cell in cells[len(headers) :]):
        raise BadInput(
            f"{path.name}:{line}: {len(cells)} cells under {len(headers)} headers",
            hint="A cell with the separator in it needs double quotes around it.",
        )
    if [simplified(cell) for cell in cells] == [simplified(header) for header in headers]:
        raise BadInput(
            f"{path.name}:{line}: the headers again, among the rows", hint="Remove that line."
        )
    if control := re.search(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f]", "".join(cells)):
        raise BadInput(f"{path.name}:{line}: a cell holds the control character {control[0]!r}")
    return Row(line, (cells + [""] * len(headers))[: len(headers)])


def _records(
    path: Path, merit: Callable[[Iterable[Record]], tuple[int, int, int]]
) -> Iterator[Record]:
    suffix = path.suffix.lower()
    try:
        if path.stat().st_size > MAX_BYTES:
            raise BadInput(
                f"{path.name} is larger than {MAX_BYTES // 1_000_000} MB.", hint="Split it up."
            )
        if suffix in (".xlsx", ".xlsm"):
            yield from _workbook(path)
        elif suffix in (".jsonl", ".ndjson"):
            yield from _json_lines(path)
        elif suffix in (".csv", ".tsv", ".txt"):
            text = path.read_text("utf-8-sig")
            separator = max(
                ",;\t|", key=lambda each: merit(_delimited(path, text, each, strict=False))
            )
            yield from _delimited(
                path, text, "\t" if suffix == ".tsv" and "\t" in text else separator, strict=True
            )
        else:
            raise BadInput(f"{path.name}: rows come from .csv, .tsv, .xlsx or .jsonl files.")
    except OSError as error:
        raise BadInput(f"{path} can't be read: {error.strerror}") from None
    except UnicodeDecodeError:
        raise BadInput(
            f"{path.name} is not UTF-8 text.", hint='Save it as "CSV UTF-8", or as xlsx.'
        ) from None


def _delimited(path: Path, text: str, separator: str, *, strict: bool) -> Iterator[Record]:
    reader = csv.reader(
        io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=strict
    )
    line = 1
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        if strict:
            raise BadInput(
                f"{path.name}:{line}: {error}", hint='Look for an unclosed or a stray ".'
            ) from None


def _json_lines(path: Path) -> Iterator[Record]:
    objects = []
    for line, text in enumerate(path.read_text("utf-8-sig").split("\n"), 1):
        try:
            value = json.loads(text.strip() or "{}", parse_int=str, parse_float=str)
        except (ValueError, RecursionError) as error:
            raise BadInput(
                f"{path.name}:{line}: not valid JSON: {getattr(error, 'msg', 'too deep')}"
            ) from None
        if not isinstance(value, dict) or any(isinstance(v, list | dict) for v in value.values()):
            raise BadInput(f"{path.name}:{line}: expected one object, with no list or object in it")
        objects.append(
            (line, {k: json.dumps(v) if isinstance(v, bool) else v for k, v in value.items()})
        )
    headers = list(dict.fromkeys(key for _, value in objects for key in value))
    yield 0, headers
    for line, value in objects:
        yield line, [str(value.get(key) or "") for key in headers]


def _workbook(path: Path) -> Iterator[Record]:
    """The sheet that was in front when the file was saved, each cell as its format shows it."""
    import openpyxl
    from ssf import SSF

    formats = SSF(locale_support=False, errors="raise")

    def shown(value: object, code: str) -> str:
        if value is None or isinstance(value, str):
            return value or ""
        if code == "General" and type(value) is int:  # a long one would turn into 1.23E+13
            return str(value)
        if code == "mm-dd-yy":  # "short date", which each computer shows in its own way
            code = "yyyy-mm-dd"
        dated = re.sub(r"(?<=[dmy])\.", r"\\.", code, flags=re.I)  # ssf takes no bare dot there
        try:
            return str(formats.format(dated, value)).strip()
        except ValueError:
            hint = "Give those cells a plainer format, or save the sheet as CSV."
            raise BadInput(f"{path.name}: the cell format {code} is unknown.", hint=hint) from None

    try:
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > 4 * MAX_BYTES:
                raise BadInput(f"{path.name} unpacks to more than {4 * MAX_BYTES // 1_000_000} MB.")
        books = [
            openpyxl.load_workbook(path, read_only=True, data_only=only) for only in (True, False)
        ]
    except (zipfile.BadZipFile, KeyError, ValueError, SyntaxError):
        raise BadInput(f"{path.name} is damaged, encrypted, or not an xlsx file.") from None
    with contextlib.closing(books[0]), contextlib.closing(books[1]):
        sheets = [book.active or book.worksheets[0] for book in books]
        for line, (cells, sources) in enumerate(
            zip(*(sheet.iter_rows() for sheet in sheets), strict=True), 1
        ):
            for cell, source in zip(cells, sources, strict=True):
                if cell.data_type == "e" or (
                    source.data_type == "f" and cell.value is None and cell.data_type == "n"
                ):
                    what = cell.value or "a formula that was never computed"
                    raise BadInput(
                        f"{path.name}: cell {source.coordinate} holds {what}.",
                        hint="Open the file, correct it and save it.",
                    )
            yield line, [shown(cell.value, cell.number_format) for cell in cells]
