"""What each reader of a file format gives: lines of cells, before any is known to be a header."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from desktop_agent.errors import BadInput
from desktop_agent.steps.typed import Quantity

MAX_BYTES = 50_000_000  # of a workbook, unpacked: four times that
STDIN = Path("standard input")  # stands for it, and names it in messages
MAX_ROWS = 100_000
MAX_COLUMNS = 1000
MAX_CELLS = 20_000_000
HEADER_WITHIN = 20  # rows; above it may stand a title


@dataclass
class Record:
    line: int
    cells: list[str]
    hidden: bool = False
    after_gap: bool = False  # an empty line stands above it
    # By column: what a cell holds in place of a value. It matters only if the column is used.
    faults: dict[int, str] = field(default_factory=dict)
    # By column: the number or the date that a workbook's cell holds, however it shows it.
    quantities: dict[int, Quantity] = field(default_factory=dict)

    @property
    def filled(self) -> list[str]:
        return [text for cell in self.cells if (text := cell.strip())]

    def cell(self, column: int) -> str:
        return self.cells[column].strip() if column < len(self.cells) else ""


def too_large(path: Path) -> BadInput:
    return BadInput(f"{path.name} is larger than {MAX_BYTES // 1_000_000} MB.", hint="Split it up.")


def check_size(path: Path, rows: int, columns: int) -> None:
    if rows > MAX_ROWS or columns > MAX_COLUMNS:
        raise BadInput(
            f"{path.name} has more than {MAX_ROWS} rows or {MAX_COLUMNS} columns.",
            hint="Split it up.",
        )
    if rows * columns > MAX_CELLS:
        raise BadInput(f"{path.name} has more than {MAX_CELLS} cells.", hint="Split it up.")


def without_empty(path: Path, records: Iterable[Record]) -> list[Record]:
    """Leaves out the empty lines, and marks the record that follows one."""
    kept: list[Record] = []
    gap = False
    for record in records:
        if record.filled or record.faults:
            record.after_gap, gap = gap, False
            kept.append(record)
            check_size(path, len(kept) - HEADER_WITHIN, 0)
        else:
            gap = True
    return kept
