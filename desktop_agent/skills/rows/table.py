"""Makes a table of a file's lines: finds the headers, and checks what stands under them."""

import contextlib
import dataclasses
import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple

from desktop_agent.errors import AgentError, BadInput, suggest
from desktop_agent.runner.files.sheets import SEPARATORS
from desktop_agent.skills import variables
from desktop_agent.skills.file import Skill
from desktop_agent.skills.rows import footers, text
from desktop_agent.skills.rows.records import (
    HEADER_WITHIN,
    MAX_BYTES,
    STDIN,
    Record,
    check_size,
    too_large,
    without_empty,
)
from desktop_agent.steps import numbers
from desktop_agent.steps.text import Text
from desktop_agent.steps.typed import Cells, Quantity, Typed, simplified, typed

if TYPE_CHECKING:
    from desktop_agent.skills.rows.grid import SheetGrid

Hidden = Literal["skip", "run"]

_WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
_JSON_LINES = (".jsonl", ".ndjson")
_DELIMITED = (".csv", ".tsv", ".txt")
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f]")
# What a spreadsheet exports for a formula that failed, or for a number too wide for its column.
_ERROR = re.compile(
    r"#(N/A|N/D|N/B|NV|Н/Д)|###+|Err:\d{3}|NaN|#[¡¿]?(DIV/0|NAME|NOM|NOME|NOMBRE|NULL|NUM|ZAHL"
    r"|REF|RIF|BEZUG|VALUE|VALEUR|VALOR|VALORE|WERT|SPILL|CALC|ERROR) ?[!?]"
)


@dataclass(frozen=True)
class Reading:
    """How to read a file. Each field is an option of `skill run`."""

    map: Mapping[str, str] = dataclasses.field(default_factory=dict)  # input: column
    sheet: str | None = None
    encoding: str | None = None
    hidden: Hidden | None = None
    every_line: bool = False


@dataclass(frozen=True)
class Row:
    line: int
    cells: list[str]
    quantities: Mapping[int, Quantity] = dataclasses.field(default_factory=dict)

    def value(self, column: int) -> Text:
        """As the cell shows it. Sums and formats use the number or the date that it holds, unless
        it is shown as a code, such as 01234."""
        shown, quantity = self.cells[column].strip(), self.quantities.get(column)
        if quantity is None or re.fullmatch(r"0\d+", shown):
            return Text.of(shown)
        if isinstance(quantity, Decimal):
            with contextlib.suppress(BadInput):
                if (as_shown := numbers.read(shown, "1,234.56")) == quantity:
                    quantity = as_shown  # with its zeros at the end
        return Typed((shown,), meaning=quantity)


@dataclass
class Table:
    path: Path
    headers: list[str]
    sheet: str | None = None
    other_sheets: list[str] = dataclasses.field(default_factory=list)
    rows: list[Row] = dataclasses.field(default_factory=list)
    columns: dict[str, int] = dataclasses.field(default_factory=dict)  # of each input that has one
    of_files: bool = False  # each row is the path of a file, and `path` is their pattern
    left_out: int = 0  # rows that a condition did not choose

    @property
    def unmatched(self) -> list[str]:
        return [
            h for index, h in enumerate(self.headers) if h and index not in self.columns.values()
        ]

    @property
    def sheet_advice(self) -> str:
        if not self.other_sheets:
            return ""
        others = ", ".join(f'"{name}"' for name in self.other_sheets)
        return f'The sheet "{self.sheet}" was read. Choose another with --sheet: {others}'

    def inputs(self, row: Row) -> dict[str, str]:
        """A blank cell gives nothing, and so means the default."""
        return {
            name: cell for name, index in self.columns.items() if (cell := row.cells[index].strip())
        }

    def cells(self, row: Row) -> Typed:
        return typed(Cells(tuple(self.headers), tuple(map(row.value, range(len(row.cells))))))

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


class _Merit(NamedTuple):
    """Of a line as the headers. The best one is the greatest."""

    inputs_named: int
    width: int
    earliness: int


def read(path: Path, skill: Skill, how: Reading) -> Table:
    """The rows of a batch."""
    variables.check_names(skill, how.map)
    return _read(path, {name: how.map.get(name, name) for name in skill.inputs}, how, skill)


def read_columns(path: Path, columns: Iterable[str], how: Reading) -> Table:
    """The rows of a loop, whose steps use these columns."""
    return _read(path, {name: name for name in columns}, how, None)


def _read(path: Path, wanted: Mapping[str, str], how: Reading, skill: Skill | None) -> Table:
    if how.hidden not in (None, "skip", "run"):
        raise BadInput(f'--hidden is "skip" or "run", not "{how.hidden}".')
    names = set(map(simplified, wanted.values()))
    table = Table(path, [])
    records, may_have_footers = _records(table, how, names)
    try:
        records = _under_headers(table, records, names)
        for name, header in wanted.items():
            if name in how.map or simplified(header) in map(simplified, table.headers):
                table.columns[name] = table.column(header)
        if skill and not table.columns:
            raise BadInput(
                f"No column of {path.name} matches an input of {skill.name}.",
                hint=f"Columns: {', '.join(table.headers)}\nInputs: {', '.join(skill.inputs)}\n"
                "Pair them with: --map INPUT=COLUMN",
            )
    except BadInput as error:
        error.hint = f"{error.hint}\n{table.sheet_advice}".strip()
        raise
    records = _meant(path, records, how.hidden)
    if may_have_footers and not how.every_line:
        _refuse_footers(table, records)
    table.rows = [_row(table, record) for record in records]
    return table


def _records(table: Table, how: Reading, names: Collection[str]) -> tuple[list[Record], bool]:
    """And whether the file is of a kind in which people write totals and notes."""
    path, suffix = table.path, table.path.suffix.lower()
    if path != STDIN and suffix not in (*_WORKBOOKS, *_JSON_LINES, *_DELIMITED):
        raise BadInput(
            f"{path.name}: rows come from .csv, .tsv, .xlsx, .xls, .ods or .jsonl files.",
            hint=f"For each file to be a row, give a pattern in quotes: '*{suffix}'",
        )
    if how.sheet and suffix not in _WORKBOOKS:
        raise BadInput(f"--sheet is for workbooks, and {path.name} is a text file.")
    try:
        if path != STDIN and path.stat().st_size > MAX_BYTES:
            raise too_large(path)
        if suffix in _WORKBOOKS:
            grid = _workbook(path, how.sheet)
            table.sheet, table.other_sheets = grid.name, grid.others
            return grid.records(), True
        content = text.read(path, how.encoding)
    except OSError as error:
        raise BadInput(f"{path} can't be read: {error.strerror}") from None
    if suffix in _JSON_LINES or (path == STDIN and content.lstrip().startswith("{")):
        return without_empty(path, text.json_lines(path, content)), False

    def merit(separator: str) -> _Merit:
        trial = text.delimited(path, content, separator, strict=False)
        return max(_merits((r for r in trial if r.filled), names), default=_Merit(0, 0, 0))

    separator = "\t" if suffix == ".tsv" and "\t" in content else max(SEPARATORS, key=merit)
    return without_empty(path, text.delimited(path, content, separator, strict=True)), True


def _workbook(path: Path, sheet: str | None) -> "SheetGrid":
    suffix = path.suffix.lower()
    if suffix == ".ods":
        from desktop_agent.skills.rows.ods import read
    elif suffix == ".xls":
        from desktop_agent.skills.rows.xls import read
    else:
        from desktop_agent.skills.rows.xlsx import read
    try:
        return read(path, sheet)
    except (AgentError, PermissionError):
        raise
    except Exception as error:  # the libraries raise whatever the damage happens to lead to
        raise BadInput(
            f"{path.name} is damaged, encrypted, or not an {suffix[1:]} file.",
            hint="Open it in a spreadsheet, and save it again with no password.",
        ) from error


def _merits(records: Iterable[Record], names: Collection[str]) -> list[_Merit]:
    return [
        _Merit(len({simplified(c) for c in record.filled} & {*names}), len(record.filled), -index)
        for index, record in enumerate(islice(records, HEADER_WITHIN))
    ]


def _under_headers(table: Table, records: list[Record], names: Collection[str]) -> list[Record]:
    """Gives the table its headers, and returns the records that follow them."""
    if not records:
        raise BadInput(f"{table.path.name} is empty.")
    merits = _merits(records, names)
    best = max(merits)
    start = -best.earliness
    first = [merit.inputs_named for merit in merits].index(best.inputs_named)
    if best.inputs_named and start - first > 1 and not records[start].after_gap:
        raise BadInput(
            f"{table.path.name}: line {records[first].line} and line {records[start].line} "
            "could both be the headers.",
            hint="Give every column a header, or remove the lines above the headers.",
        )
    headers = [cell.strip() for cell in records[start].cells]
    used = max(len(r.cells) - _blanks_at_end(r.cells) for r in records[start:])
    table.headers = headers[:used]
    check_size(table.path, len(records) - start - 1, len(table.headers))
    return records[start + 1 :]


def _blanks_at_end(cells: list[str]) -> int:
    return next((n for n, cell in enumerate(reversed(cells)) if cell.strip()), len(cells))


def _meant(path: Path, records: list[Record], hidden: Hidden | None) -> list[Record]:
    lines = [str(record.line) for record in records if record.hidden]
    if lines and not hidden:
        raise BadInput(
            f"{path.name} has rows that are hidden or filtered out: {len(lines)} of "
            f"{len(records)}, on line {', '.join(lines[:10])}{' and more' if lines[10:] else ''}.",
            hint="Say which are meant: --hidden skip for those that show, or --hidden run for all.",
        )
    return [record for record in records if hidden == "run" or not record.hidden]


def _refuse_footers(table: Table, records: list[Record]) -> None:
    if found := footers.first(records, len(table.headers)):
        record, kind = found
        raise BadInput(
            f'{table.path.name}:{record.line}: "{record.filled[0][:60]}" looks like {kind}',
            hint="Remove what is not a row. If every line is one, add --every-line.",
        )


def _row(table: Table, record: Record) -> Row:
    where, width = f"{table.path.name}:{record.line}", len(table.headers)
    if any(cell.strip() for cell in record.cells[width:]):
        raise BadInput(
            f"{where}: {len(record.cells)} cells under {width} headers",
            hint="A cell with the separator in it needs double quotes around it.",
        )
    cells = (record.cells + [""] * width)[:width]
    if all(simplified(c) == simplified(h) for c, h in zip(cells, table.headers, strict=True)):
        raise BadInput(f"{where}: the headers again, among the rows", hint="Remove that line.")
    for index in table.columns.values():
        cell, fault = record.cell(index), record.faults.get(index)
        if control := _CONTROL.search(cells[index]):
            fault = f"the control character {control[0]!r}"
        if fault or _ERROR.fullmatch(cell):
            raise BadInput(
                f'{where}: the cell under "{table.headers[index]}" holds {fault or cell}',
                hint="Open the file, correct the cell and save it.",
            )
    return Row(record.line, cells, record.quantities)
