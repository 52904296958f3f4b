"""`read table`: all the rows of a table, a list or a sheet, into a file."""

import dataclasses

from desktop_agent import paths
from desktop_agent.desktop.base import Reach
from desktop_agent.errors import TaskFailed
from desktop_agent.runner import sheets
from desktop_agent.runner.finder import mismatch
from desktop_agent.runner.hands import Hands
from desktop_agent.screen import match
from desktop_agent.screen.element import Element
from desktop_agent.screen.tables import Grid
from desktop_agent.steps import syntax as s

Rows = list[list[str]]
MOST_ROWS = 100_000
_BLOCK = 50  # a sheet's data ends at the first block of this many empty rows
_WIDEST = 100


def export(hands: Hands, step: s.ReadTable) -> None:
    path = paths.expand(str(step.path), hands.desktop.home)
    sheets.check_format(path)
    hands.intent = dataclasses.replace(
        hands.intent, replaces_file=path.exists() and not step.append
    )
    snapshot, table = hands.finder.one(step.target, hands.seconds)
    hands.approve(snapshot, table)
    if table.within("sheet"):
        rows = _sheet(hands, step.target)
    elif table.within("page"):
        rows = _scrolled(hands, step.target)
    else:
        rows = _rows(_read(hands, step.target, Reach(everything=True)))
    hands.before_input()
    try:
        sheets.write(path, rows, append=step.append)
    except OSError as error:
        raise TaskFailed(f"{path} can't be written: {error.strerror}") from None


def _read(hands: Hands, target: s.Target, reach: Reach) -> Element:
    if not (snapshot := hands.finder.look(reach)):
        raise hands.workspace.absence()
    if snapshot.partial:
        raise TaskFailed(snapshot.note)
    if len(found := match.find(target, snapshot)) != 1:
        raise mismatch(target, snapshot, found)
    return found[0]


def _rows(table: Element) -> Rows:
    """The headers, empty if there are none, and then the rows."""
    if not (grid := Grid(table)).width:
        return [[""], *([e.name] for e in table.walk() if e.role == "item")]
    return [grid.headers, *grid.values()]


def _scrolled(hands: Hands, target: s.Target) -> Rows:
    """Pages may make their rows as they are scrolled to, so this goes on until no more appear."""
    table = _read(hands, target, Reach(everything=True))
    rows = last = _rows(table)
    while len(rows) <= MOST_ROWS:
        hands.before_input()
        hands.desktop.reveal([e for e in table.walk() if e.role in ("row", "item", table.role)][-1])
        hands.settle()
        table = _read(hands, target, Reach(everything=True))
        if (now := _rows(table)) == last:
            return rows
        body = now[1:]
        overlap = next(
            n for n in range(min(len(rows), len(body)), -1, -1) if not n or rows[-n:] == body[:n]
        )
        rows, last = rows + body[overlap:], now
    raise TaskFailed(f"The table has more than {MOST_ROWS} rows.")


def _sheet(hands: Hands, target: s.Target) -> Rows:
    def block(top: int, height: int, width: int) -> Rows:
        grid = [[(row, column) for column in range(width)] for row in range(top, top + height)]
        table = _read(hands, target, Reach(cells=tuple(p for line in grid for p in line)))
        values = {e.name: e.value or "" for e in table.walk() if e.role == "cell"}
        return [[values.get(match.cell_address(*p), "") for p in line] for line in grid]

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
