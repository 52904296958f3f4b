"""A table's cells by row and column, whichever of them are merged or missing."""

import itertools
from collections.abc import Iterator

from desktop_agent.screen.element import Element, Span

Line = dict[int, Element]  # a row's cells by column, with those that reach into it


def own_rows(table: Element) -> Iterator[Element]:
    """Without those of a table inside one of its cells."""
    for child in table.children:
        if child.role == "row":
            yield child
        elif child.role not in ("table", "cell"):
            yield from own_rows(child)


class Grid:
    def __init__(self, table: Element) -> None:
        rows = list(own_rows(table))
        lines = list(_lines(rows))
        head = list(itertools.takewhile(_is_header, lines))
        if len(head) == len(lines):  # it has only header cells, so all but the first row are data
            head = head[:1]
        self.rows, self._body = rows[len(head) :], lines[len(head) :]
        self.width = max((column + 1 for line in lines for column in line), default=0)
        self._has_head = bool(head)
        self.headers = _headers(head, self.width) if head else self._names()

    def _names(self) -> list[str]:
        """A desktop application's headers are no row. Each cell is named after its own."""
        last = self._body[-1] if self._body else {}
        return [last[column].name if column in last else "" for column in range(self.width)]

    def values(self) -> list[list[str]]:
        """A cell that spans rows has its value in each. One that spans columns has it in the
        first, so that no sum counts it twice."""
        return [[_value(line, column) for column in range(self.width)] for line in self._body]

    def name_cells(self) -> None:
        for line in self._body if self._has_head else ():
            for column, cell in sorted(line.items(), reverse=True):
                cell.name = self.headers[column]


def _lines(rows: list[Element]) -> Iterator[Line]:
    tall: list[tuple[Element, Span]] = []
    for number, row in enumerate(rows):
        cells = [cell for cell in row.children if cell.role == "cell"]
        own = [(cell, cell.span or Span(number, column)) for column, cell in enumerate(cells)]
        here = own[0][1].row if own else number
        tall = [(cell, span) for cell, span in tall if span.row < here < span.row + span.rows]
        yield {
            column: cell
            for cell, span in (*tall, *own)
            for column in range(span.column, span.column + span.columns)
        }
        tall += [(cell, span) for cell, span in own if span.rows > 1]


def _is_header(line: Line) -> bool:
    """A corner, or the cell above a column of buttons, is often a plain one with nothing in it."""
    marked = [cell for cell in line.values() if "header" in cell.states]
    return bool(marked) and all(cell in marked or not cell.value for cell in line.values())


def _headers(head: list[Line], width: int) -> list[str]:
    """Of several rows of headers, the lowest counts. Those above it tell twins apart."""
    stacks = []
    for column in range(width):
        cells = dict.fromkeys(line[column] for line in head if column in line)
        stacks.append([cell.value for cell in cells if cell.value] or [""])
    lowest = [stack[-1] for stack in stacks]
    return [stack[-1] if lowest.count(stack[-1]) == 1 else " ".join(stack) for stack in stacks]


def _value(line: Line, column: int) -> str:
    cell = line.get(column)
    if not cell or cell is line.get(column - 1):
        return ""
    boxes = [e for e in cell.children if e.role in ("checkbox", "radio")]
    if len(boxes) == 1 and (cell.value or "") in ("", boxes[0].name):
        return "yes" if "checked" in boxes[0].states else "no"
    return cell.value or ""
