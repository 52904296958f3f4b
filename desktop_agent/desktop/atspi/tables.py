"""Tables that make their cells on demand: GTK and Qt lists, and spreadsheets.

They can report billions of children, so cells are asked for by row and column.
"""

import asyncio
from dataclasses import replace

from desktop_agent.desktop.atspi import details
from desktop_agent.desktop.atspi.bus import NULL_PATH, Ref
from desktop_agent.desktop.atspi.node import Node, State
from desktop_agent.desktop.atspi.probe import MANY, Context, Probe
from desktop_agent.screen.element import Box
from desktop_agent.steps.ranges import cell_address, cell_position

_ROW, _CELL = 90, 56
_SHEET_ROWS = 2**20  # a table this long is a spreadsheet
_FEW_ROWS = 12


async def read_table(probe: Probe, table: Node, context: Context) -> None:
    rows = await probe.bus.get(table.ref, "Table.NRows") or 0
    columns = await probe.bus.get(table.ref, "Table.NColumns") or 0
    if rows >= _SHEET_ROWS:
        await _Sheet(probe, table).read()
    elif rows and columns:
        await _List(probe, table, context, rows, columns).read()


class _Grid:
    def __init__(self, probe: Probe, table: Node) -> None:
        self.probe, self.bus, self.table = probe, probe.bus, table

    async def cell(self, row: int, column: int) -> Ref:
        found = await self.bus.call(self.table.ref, "Table.GetAccessibleAt", "ii", row, column)
        return Ref(*found) if found else Ref(self.table.ref.app, NULL_PATH)

    async def hit(self, x: int, y: int) -> Ref | None:
        point = self.probe.geometry.point(x, y)
        found = await self.bus.call(self.table.ref, "Component.GetAccessibleAtPoint", "iiu", *point)
        return Ref(*found) if found and found[1] != NULL_PATH else None


class _Sheet(_Grid):
    async def read(self) -> None:
        box = self.table.box
        first = await self._position(box.x + 2, box.y + 2)
        last = await self._position(box.right - 3, box.bottom - 3)
        rows = range(first[0], min(last[0] + 1, first[0] + 2 * MANY))
        columns = range(first[1], min(last[1] + 1, first[1] + MANY))
        # Cells line up, so one row and one column give every box.
        across = await asyncio.gather(*(self._box(rows[0], column) for column in columns))
        down = await asyncio.gather(*(self._box(row, columns[0]) for row in rows))
        boxes = {
            (row, column): Box(x.x, y.y, x.width, y.height).clip(box)
            for row, y in zip(rows, down, strict=True)
            for column, x in zip(columns, across, strict=True)
            if x.width > 1 and y.height > 1
        }
        boxes = {position: Box() for position in self.probe.reach.cells} | boxes
        positions = sorted(boxes)
        cells = await asyncio.gather(*(self._node(p, boxes[p]) for p in positions))
        lines: dict[int, Node] = {}
        for (row, _), cell in zip(positions, cells, strict=True):
            line = lines.setdefault(row, Node(cell.ref, _ROW, cell.states, str(row + 1)))
            line.children.append(cell)
        self.table.children = list(lines.values())

    async def _position(self, x: int, y: int) -> tuple[int, int]:
        cell = await self.hit(x, y)
        name = cell and await self.bus.get(cell, "Accessible.Name")
        return (name and cell_position(name.split()[-1])) or (0, 0)

    async def _box(self, row: int, column: int) -> Box:
        return await self.probe.extents(await self.cell(row, column))

    async def _node(self, position: tuple[int, int], box: Box) -> Node:
        ref = await self.cell(*position)
        text = await self.bus.call(ref, "Text.GetText", "ii", 0, -1) or ""
        role = 0 if ref.path == NULL_PATH else _CELL
        hidden = min(box.width, box.height) < 6
        return Node(ref, role, State.ENABLED, cell_address(*position), text, box, offscreen=hidden)


class _List(_Grid):
    def __init__(
        self, probe: Probe, table: Node, context: Context, rows: int, columns: int
    ) -> None:
        super().__init__(probe, table)
        self.context, self.rows, self.columns = context, rows, min(columns, MANY)
        self.headers: list[str] = []
        self.found: dict[int, Node] = {}

    async def read(self) -> None:
        await self._headers()
        reach = self.probe.reach
        if self.rows <= _FEW_ROWS or (reach.everything and not reach.wanted):
            await self._add(list(range(self.rows)))
            return
        start = await self._first_visible()
        while start < self.rows and await self._add(
            list(range(start, min(self.rows, start + _FEW_ROWS)))
        ):
            start += _FEW_ROWS
        if reach.everything:
            await self._add(await self._search())
        else:
            self.probe.clipped |= len(self.found) < self.rows

    async def _headers(self) -> None:
        """Also takes the header bar out of the area in which rows can be clicked."""
        top = self.table.box.y
        for column in range(self.columns):
            found = await self.bus.call(self.table.ref, "Table.GetColumnHeader", "i", column)
            header = Ref(*found) if found and found[1] != NULL_PATH else None
            self.headers.append((header and await self.bus.get(header, "Accessible.Name")) or "")
            if header and column == 0 and await self.probe.states(header) & State.SHOWING:
                box = await self.probe.extents(header)
                top = box.bottom if self.table.box.holds(*box.centre) else top
        body = self.table.box._replace(y=top, height=self.table.box.bottom - top)
        self.context = replace(self.context, viewport=body)

    async def _first_visible(self) -> int:
        body = self.context.viewport
        cell = await self.hit(body.x + 8, body.y + 4)
        index = cell and await self.bus.call(cell, "Accessible.GetIndexInParent")
        row = index and await self.bus.call(self.table.ref, "Table.GetRowAtIndex", "i", index)
        return max(0, (row or 0) - 2)

    async def _add(self, rows: list[int]) -> bool:
        """Reads rows. True if the last of them is on screen."""
        for start in range(0, len(rows), MANY):
            new = [row for row in rows[start : start + MANY] if row not in self.found]
            self.found.update(zip(new, await asyncio.gather(*map(self._row, new)), strict=True))
            self.table.children = [self.found[row] for row in sorted(self.found)]
        return bool(rows) and not self.found[rows[-1]].offscreen

    async def _row(self, row: int) -> Node:
        cells = await asyncio.gather(*(self._node(row, column) for column in range(self.columns)))
        line = Node(cells[0].ref, _ROW, cells[0].states & ~State.FOCUSED, children=list(cells))
        line.offscreen = all(cell.offscreen for cell in cells)
        return line

    async def _node(self, row: int, column: int) -> Node:
        node = Node(await self.cell(row, column), name=self.headers[column])
        node.states = await self.probe.states(node.ref)
        node.whole = whole = await self.probe.extents(node.ref)
        node.role, node.text = _CELL, await self._text(node.ref)
        visible = whole.clip(self.context.viewport)
        node.offscreen = min(visible.width, visible.height) < 6
        node.box = whole if node.offscreen else visible
        return node

    async def _text(self, cell: Ref) -> str:
        """A GTK cell with an icon keeps its text in one of its children."""
        if name := await self.bus.get(cell, "Accessible.Name"):
            return str(name)
        for child in reversed(await self.bus.children(cell)):
            if name := await self.bus.get(child, "Accessible.Name"):
                return str(name)
        return await details.text(self.bus, cell) or ""

    async def _search(self) -> list[int]:
        """The rows with a wanted cell, in the first column that has any."""
        wanted = self.probe.reach.wanted
        assert wanted

        async def text(row: int, column: int) -> str:
            return await self._text(await self.cell(row, column))

        for column in range(self.columns):
            rows: list[int] = []
            for start in range(0, self.rows, MANY):
                batch = range(start, min(self.rows, start + MANY))
                texts = await asyncio.gather(*(text(row, column) for row in batch))
                rows += [row for row, found in zip(batch, texts, strict=True) if wanted(found)]
            if rows:
                return rows
        return []
