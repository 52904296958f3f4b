"""Where the cells of a page's table lie, once some of them are merged or missing."""

import asyncio
from collections.abc import Iterator

from desktop_agent.desktop.atspi.bus import Bus, Ref
from desktop_agent.desktop.atspi.node import Node
from desktop_agent.screen.element import Span

_WIDEST = 1000  # as in HTML
_IN_WINDOW = 1


async def add(bus: Bus, table: Node) -> None:
    """Costs one call if every row is whole."""
    rows = [[cell for cell in row.children if cell.kind == "cell"] for row in _rows(table)]
    width = await bus.get(table.ref, "Table.NColumns")
    if all(len(cells) == width for cells in rows):
        return
    for cells in rows:
        await asyncio.gather(*(_place(bus, cell) for cell in cells))
    await _place_by_sight(bus, rows, width)


async def _place_by_sight(bus: Bus, rows: list[list[Node]], width: int | None) -> None:
    """Chromium leaves out a cell that is hidden, and counts the later ones of its row a column too
    early. So where the cells' left edges line up in columns, those decide."""
    edges: dict[Ref, int] = {}
    for cells in rows:
        calls = (bus.call(cell.ref, "Component.GetExtents", "u", _IN_WINDOW) for cell in cells)
        for cell, box in zip(cells, await asyncio.gather(*calls), strict=True):
            if not box or not cell.span:
                return
            edges[cell.ref] = box[0]
    longest = [edges[cell.ref] for cell in max(rows, key=len)]
    columns = sorted(set(edges.values()))
    if len(columns) == width and longest == sorted(longest):  # and not from right to left
        for cell in (cell for cells in rows for cell in cells):
            cell.span = cell.span and cell.span._replace(column=columns.index(edges[cell.ref]))


def _rows(node: Node) -> Iterator[Node]:
    for child in node.children:
        if child.kind == "row":
            yield child
        elif child.kind == "group":
            yield from _rows(child)


async def _place(bus: Bus, cell: Node) -> None:
    answer = await bus.call(cell.ref, "TableCell.GetRowColumnSpan")
    if answer and min(answer[-4:]) >= 0:
        row, column, rows, columns = answer[-4:]
        if column + columns <= _WIDEST:
            cell.span = Span(row, column, max(rows, 1), max(columns, 1))
