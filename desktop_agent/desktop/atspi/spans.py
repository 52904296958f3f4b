"""Where the cells of a page's table lie, once some of them are merged or missing."""

import asyncio
from collections.abc import Iterator

from desktop_agent.desktop.atspi.bus import Bus
from desktop_agent.desktop.atspi.node import Node
from desktop_agent.screen.element import Span

_WIDEST = 1000  # as in HTML


async def add(bus: Bus, table: Node) -> None:
    """Costs one call if every row is whole."""
    rows = [[cell for cell in row.children if cell.kind == "cell"] for row in _rows(table)]
    width = await bus.get(table.ref, "Table.NColumns")
    if all(len(cells) == width for cells in rows):
        return
    for cells in rows:
        await asyncio.gather(*(_place(bus, cell) for cell in cells))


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
