"""`click cells`, `fill cells` and `read cells`. A range is selected through the name box."""

from desktop_agent.errors import BadInput, TaskFailed
from desktop_agent.runner.finder import in_the_way
from desktop_agent.runner.input.entering import read_back
from desktop_agent.runner.input.hands import Hands
from desktop_agent.runner.input.name_boxes import go_to_cells, name_box
from desktop_agent.runner.verbs import cells, tables
from desktop_agent.screen.element import Element, Snapshot
from desktop_agent.steps import printer, ranges
from desktop_agent.steps import syntax as s
from desktop_agent.steps.text import Text
from desktop_agent.steps.typed import Typed, list_of, row_of, typed

_MOST_READ = 20_000  # cells
_AT_ONCE = 1000


def _range(text: Text) -> ranges.Range:
    try:
        return ranges.parse(str(text))
    except BadInput as error:
        raise TaskFailed(error.message, hint=error.hint) from None


def _sheet(snapshot: Snapshot) -> Element:
    if not (sheet := next((e for e in snapshot.reachable if "sheet" in e.states), None)):
        raise TaskFailed(f'"{snapshot.window.title}" shows no spreadsheet{in_the_way(snapshot)}')
    return sheet


def select(hands: Hands, text: Text) -> Element:
    """Returns the sheet."""
    wanted, snapshot = str(_range(text)), hands.approved_view(_sheet)
    if not (box := name_box(snapshot)):
        raise TaskFailed("The sheet has no name box, through which a range is selected.")
    go_to_cells(hands, box, wanted)
    if (now := read_back(hands, box, lambda now: now.shown == wanted)).shown != wanted:
        raise TaskFailed(f"{now.shown} is selected instead of {wanted}")
    return _sheet(hands.look())  # which fails if the sheet has answered with a dialog


def fill(hands: Hands, step: s.FillCells, *, given: bool) -> None:
    area, text = _range(step.cells), hands.typable(step.value)
    cells.check_text(text)
    cells.fill_selection(hands, select(hands, step.cells), area.first, text, given=given)
    ends = (area.rows[:1], area.columns[:1]), (area.rows[-1:], area.columns[-1:])
    first, last = (tables.cells(hands, *end)[0][0] for end in ends)
    is_formula = text.startswith("=") and not given  # whose results differ
    if not is_formula and (
        bool(last) != bool(first) or not (last == first or cells.shows(last, text))
    ):
        raise TaskFailed(
            f'cell "{area.last}" shows {printer.brief(last)} instead of {printer.brief(first)}'
        )


def read(hands: Hands, step: s.ReadCells) -> Typed:
    rows, columns = _range(step.cells)
    if len(rows) * len(columns) > _MOST_READ:
        raise TaskFailed(f"At most {_MOST_READ:,} cells are read at once.")
    height = max(1, _AT_ONCE // len(columns))
    blocks = (rows[top : top + height] for top in range(0, len(rows), height))
    lines = [line for block in blocks for line in tables.cells(hands, block, columns)]
    return as_value(lines, columns)


def as_value(lines: list[list[str]], columns: range) -> Typed:
    """One row or one column is a list of values. More is a list of rows."""
    if 1 in (len(lines), len(columns)):
        return list_of(cell for line in lines for cell in line)
    letters = list(map(ranges.column_letters, columns))
    return typed(tuple(row_of(letters, line) for line in lines))
