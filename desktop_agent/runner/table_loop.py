"""`for … in table`: the rows as they were at the start, and the way back to each."""

from collections.abc import Callable, Hashable

from desktop_agent.desktop.base import Reach
from desktop_agent.errors import TaskFailed
from desktop_agent.runner.input.hands import Hands
from desktop_agent.runner.verbs import tables
from desktop_agent.screen.element import Element, Snapshot
from desktop_agent.screen.rows import KnownRows, rows_of
from desktop_agent.steps import syntax as s


class TableLoop:
    def __init__(self, hands: Hands, target: s.Target) -> None:
        self._hands, self._target = hands, target
        self._find_table: Callable[[Snapshot], list[Element]] = hands.finder.fixed(target)
        (self.headers, *self.values), self._is_virtual = tables.contents(hands, target)
        self._rows = KnownRows([tuple(row) for row in self.values])
        self._objects = [] if self._is_virtual else self._objects_of_twins()
        self.index = 0
        self._sought = -1

    def turn_to(self, index: int) -> None:
        self.index = index

    def _objects_of_twins(self) -> list[Hashable]:
        """Rows that read the same are told apart by their objects, for as long as those live."""
        if not self._rows.has_twins or not (snapshot := self._look()):
            return []
        rows = [row for table in self._find_table(snapshot) for row, _ in rows_of(table)[1]]
        return [row.identity for row in rows] if len(rows) == len(self.values) else []

    def row_in(self, snapshot: Snapshot) -> Element | None:
        found = self._find_table(snapshot)
        twins = self._rows.has_twin(self.index)
        if len(found) != 1 or (twins and snapshot.clipped):
            return None
        if twins and self._is_virtual:
            raise TaskFailed(
                f"Row {self.index + 1} reads the same as another, in a table that shows only a "
                "part of its rows at a time. So they can't be told apart."
            )
        _, live = rows_of(found[0])
        for row, values in live if twins and self._objects else ():
            is_the_object = row.identity is not None and row.identity == self._objects[self.index]
            if is_the_object and self._rows.place_of(values) == self._rows.place_of(self._own):
                return row
        place = self._rows.pick(self.index, [values for _, values in live])
        return None if place is None else live[place][0]

    @property
    def _own(self) -> tuple[str, ...]:
        return tuple(self.values[self.index])

    def bring_up(self, *, needed: bool) -> None:
        """Scrolls a table that makes its rows as they come into view, until it has this one. Unless
        the row is `needed`, that is tried once: the step may be there to see that it has gone."""
        if not self._is_virtual or (self._sought == self.index and not needed):
            return
        self._sought = self.index
        if not (snapshot := self._look()) or self.row_in(snapshot):
            return
        if len(found := self._find_table(snapshot)) != 1:
            return
        places = (self._rows.place_of(values) for _, values in rows_of(found[0])[1])
        is_above = self.index < min((p for p in places if p is not None), default=0)
        for upwards in (is_above, not is_above):
            for snapshot, _ in tables.scrolling(self._hands, self._target, upwards=upwards):
                if self.row_in(snapshot):
                    return

    def _look(self) -> Snapshot | None:
        return self._hands.finder.look(Reach(everything=True))
