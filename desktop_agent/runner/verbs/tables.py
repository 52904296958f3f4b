"""`read table`: all the rows of a table, a list or a sheet, into a file."""

import dataclasses
from collections.abc import Iterator

from desktop_agent import paths
from desktop_agent.desktop.base import Height, Reach
from desktop_agent.errors import TaskFailed
from desktop_agent.runner.files import sheets
from desktop_agent.runner.finder import Resolved, in_the_way, mismatch
from desktop_agent.runner.input.hands import Hands
from desktop_agent.screen.element import Element
from desktop_agent.screen.rows import rows_of
from desktop_agent.steps import ranges
from desktop_agent.steps import syntax as s

Rows = list[list[str]]
MOST_ROWS = 100_000
_BLOCK = 50  # a sheet's data ends at the first block of this many empty rows
_WIDEST = 100
_SCROLL_SHOWS = 1.0  # seconds that a page may take to tell of a scroll


def export(hands: Hands, step: s.ReadTable) -> None:
    path = paths.expand(str(step.path), hands.desktop.home)
    sheets.check_format(path)
    hands.intent = dataclasses.replace(
        hands.intent, replaces_file=path.exists() and not step.append
    )
    snapshot, table = hands.finder.one(step.target, hands.seconds)
    hands.approve(snapshot, table)
    rows, _ = contents(hands, step.target)
    hands.before_input()
    try:
        sheets.write(path, rows, append=step.append)
    except OSError as error:
        raise TaskFailed(f"{path} can't be written: {error.strerror}") from None


def contents(hands: Hands, target: s.Target) -> tuple[Rows, bool]:
    """The headers, empty if there are none, and then the rows. Also whether the table is one that
    holds only some of its rows at a time."""
    table = hands.finder.one(target, hands.seconds).element
    if table.within("sheet"):
        return _sheet(hands) or [[]], False
    if not table.within("page"):
        return _rows(_read(hands, target, Reach(everything=True)).element), False
    for _ in scrolling(hands, target, upwards=True):
        continue
    rows: Rows = []
    for _, part in scrolling(hands, target, upwards=False):
        headers, *body = _rows(part)
        overlap = next(
            n for n in range(min(len(rows), len(body)), -1, -1) if not n or rows[-n:] == body[:n]
        )
        if rows and body and not overlap:
            raise TaskFailed("The table's rows changed while they were being read.")
        rows += body[overlap:]
        if len(rows) > MOST_ROWS:
            raise TaskFailed(f"The table has more than {MOST_ROWS} rows.")
    return [headers, *rows], len(body) < len(rows)


def scrolling(
    hands: Hands, target: s.Target, *, upwards: bool, leaping: bool = False
) -> Iterator[Resolved]:
    """The table as it is, and then after each scroll for as long as that brings other rows. Pages
    may make their rows as they are scrolled to. When `leaping`, two readings may have only a row
    in common."""
    far_side: Height = "bottom" if upwards else "top"
    found = _read(hands, target, Reach(everything=True))
    while True:
        yield found
        last, edge = _rows(found.element), _edge(found.element, upwards)
        if upwards and "offscreen" not in edge.states:
            return
        hands.before_input()
        hands.desktop.reveal(edge, far_side if leaping else None)
        hands.settle()
        for _ in hands.cancel.attempts(_SCROLL_SHOWS):
            found = _read(hands, target, Reach(everything=True))
            if (
                _rows(found.element) != last
                or "offscreen" not in _edge(found.element, upwards).states
            ):
                break
        if _rows(found.element) == last:
            return


def _edge(table: Element, top: bool) -> Element:
    rows = [row for row, _ in rows_of(table)[1]] or [table]
    return rows[0] if top else rows[-1]


def _read(hands: Hands, target: s.Target, reach: Reach) -> Resolved:
    snapshot = hands.look(reach)
    if len(found := hands.finder.find(target, snapshot)) != 1:
        raise mismatch(target, snapshot, found)
    return Resolved(snapshot, found[0])


def _rows(table: Element) -> Rows:
    headers, rows = rows_of(table)
    return [headers, *(list(values) for _, values in rows)]


def cells(hands: Hands, rows: range, columns: range) -> Rows:
    """What the cells of the sheet in front show."""
    grid = [[(row, column) for column in columns] for row in rows]
    snapshot = hands.look(Reach(cells=tuple(place for line in grid for place in line)))
    in_sheet = (e for e in snapshot.elements if e.role == "cell" and e.within("sheet"))
    if not (shown := {cell.name: cell.value or "" for cell in in_sheet}):
        raise TaskFailed(f'"{snapshot.window.title}" shows no spreadsheet{in_the_way(snapshot)}')
    return [[shown.get(ranges.cell_address(*place), "") for place in line] for line in grid]


def _sheet(hands: Hands) -> Rows:
    def block(top: int, height: int, width: int) -> Rows:
        return cells(hands, range(top, top + height), range(width))

    used = (column + 1 for row in block(0, 10, _WIDEST) for column, text in enumerate(row) if text)
    width = max(used, default=1)
    rows: Rows = []
    while any(map(any, more := block(len(rows), _BLOCK, width))):
        rows += more
        if len(rows) > MOST_ROWS:
            raise TaskFailed(f"The sheet has more than {MOST_ROWS} rows.")
    while rows and not any(rows[-1]):
        rows.pop()
    return rows
