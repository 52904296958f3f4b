"""Recognises a row of a table again, after rows have been removed, reordered or changed.

A page may draw its table anew at any time, so a row is known by its values alone.
"""

import itertools
import statistics
from collections import Counter
from collections.abc import Sequence

from desktop_agent.screen.element import Element
from desktop_agent.screen.tables import Grid

Values = tuple[str, ...]


def rows_of(table: Element) -> tuple[list[str], list[tuple[Element, Values]]]:
    """The headers, and each row with its values. A list is a table of one column."""
    if not (grid := Grid(table)).width:
        return [""], [(e, (e.name,)) for e in table.walk() if e.role == "item"]
    rows = list(zip(grid.rows, map(tuple, grid.values()), strict=True))
    if table.within("page") and all(row.box.area for row in grid.rows):
        rows.sort(key=lambda row: row[0].box.y)  # a grid that recycles rows keeps them in any order
        if stray := _kept_for_its_focus([row for row, _ in rows]):
            rows = [row for row in rows if row[0] is not stray]
    return grid.headers, rows


def _kept_for_its_focus(rows: list[Element]) -> Element | None:
    """Such a grid holds on to the row that has the focus, however far away that is scrolled."""
    gaps = [below.box.y - above.box.bottom for above, below in itertools.pairwise(rows)]
    for end in (0, -1) if len(gaps) > 2 else ():
        row = rows[end]
        is_apart = gaps[end] > statistics.median(gaps) + row.box.height / 2
        if (
            is_apart
            and "offscreen" in row.states
            and any("focused" in e.states for e in row.walk())
        ):
            return row
    return None


def _counts(column: Sequence[str]) -> bool:
    """Such a column may only number the rows, and is then renumbered when one goes."""
    numbers = [int(n) for cell in column if (n := cell.rstrip(".")).isdecimal() and len(n) < 10]
    steps = {b - a for a, b in itertools.pairwise(numbers)}
    return len(numbers) == len(column) and steps in ({1}, {-1})


class KnownRows:
    """The rows of a table as they were when a loop began."""

    def __init__(self, rows: Sequence[Values]) -> None:
        columns = list(itertools.zip_longest(*rows, fillvalue=""))
        telling = [n for n, column in enumerate(columns) if not _counts(column)]
        if len({tuple(columns[n][i] for n in telling) for i in range(len(rows))}) == 1:
            telling = list(range(len(columns)))  # the rows differ in nothing else
        self._telling = telling
        self._rows = [self._key(row) for row in rows]
        self._times = [Counter(columns[n]) for n in telling]
        self._places = {row: place for place, row in enumerate(self._rows)}
        self._twins_seen: dict[int, int] = {}

    def _key(self, row: Values) -> Values:
        return tuple(row[n] if n < len(row) else "" for n in self._telling)

    def place_of(self, row: Values) -> int | None:
        """Where it stood, if it is unchanged."""
        return self._places.get(self._key(row))

    @property
    def has_twins(self) -> bool:
        return len(self._places) < len(self._rows)

    def has_twin(self, index: int) -> bool:
        return self._rows.count(self._rows[index]) > 1

    def pick(self, index: int, live: Sequence[Values]) -> int | None:
        """Which of the live rows is the one that stood at `index`. In doubt, none."""
        wanted, keys = self._rows[index], [self._key(row) for row in live]
        same = [place for place, key in enumerate(keys) if key == wanted]
        # Of rows that read the same, no step has touched the later ones.
        from_the_end = self._rows[index:].count(wanted)
        if len(same) >= max(from_the_end, self._twins_seen.get(index, 0)):
            self._twins_seen[index] = len(same)
            return same[-from_the_end] if len(same) == 1 or self._is_in_order(keys) else None
        changed = [p for p, key in enumerate(keys) if self._came_from(key, wanted)]
        return changed[0] if len(changed) == 1 else None

    def _is_in_order(self, keys: list[Values]) -> bool:
        """Rows may have gone or changed, and none has moved."""
        earlier = iter(self._rows)
        return all(key in earlier for key in keys if key in self._places)

    def _came_from(self, key: Values, wanted: Values) -> bool:
        """It has kept most of what set that row apart, and is less like any other."""
        if key in self._places:
            return False
        likeness, copies = self._likeness(key, wanted), self._rows.count(wanted)
        kept = (t[a] for t, a, b in zip(self._times, key, wanted, strict=True) if a and a == b)
        if copies not in kept or 2 * likeness < self._likeness(wanted, wanted):
            return False
        return all(self._likeness(key, row) < likeness for row in self._places if row != wanted)

    def _likeness(self, one: Values, other: Values) -> float:
        """A value that many rows share says little."""
        return sum(1 / t[a] for t, a, b in zip(self._times, one, other, strict=True) if a == b)
