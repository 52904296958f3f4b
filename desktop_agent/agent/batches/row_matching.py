"""Recognises the rows of a file among the records of a batch, which hold only hashes of cells."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from operator import itemgetter
from sqlite3 import Row as Stored

from desktop_agent.runner.files.sheets import protected
from desktop_agent.skills.rows import Table
from desktop_agent.steps.typed import simplified

Hashes = dict[str, str]  # by simplified header
Identity = Callable[[Hashes], Hashable]
_INPUTS = ""  # in place of a header: all that the skill takes from the row


def _hash(cell: str) -> str:
    return hashlib.sha256(cell.strip().encode(errors="replace")).hexdigest()[:20]


def has_run(record: Stored) -> bool:
    """Whether running its row again could repeat an effect."""
    return bool(record["acted"]) or record["status"] == "done"


def rekeyed(
    records: Sequence[Stored], rows: Mapping[int, Hashes], key: str
) -> dict[int, list[Stored]]:
    """For each row that has any, the records that differ from it in nothing but the key."""
    stored = [json.loads(record["cells"]) for record in records]
    columns = sorted(set(stored[0]) & set(next(iter(rows.values()))) - {key, _INPUTS})
    by_cells = defaultdict(list)
    for record, cells in zip(records, stored, strict=True):
        by_cells[tuple(cells.get(name) for name in columns)].append(record)
    found = {index: by_cells[tuple(row[name] for name in columns)] for index, row in rows.items()}
    return {index: same for index, same in found.items() if same}


def share_a_column(records: Sequence[Stored], rows: Sequence[Hashes]) -> bool:
    """As a file does with itself, once a spreadsheet has rewritten another column's numbers."""
    stored = [json.loads(record["cells"]) for record in records]
    columns = set(stored[0]) & set(rows[0]) if stored and rows else set()
    return any(
        sorted(cells.get(name, "") for cells in stored) == sorted(row[name] for row in rows)
        for name in columns
    )


@dataclass
class Pairs:
    records: dict[int, Stored]  # by the index of the row
    left_over: list[Stored]


class RowMatcher:
    """A row is known by its key column or, with none, by its cells. So the order of the file never
    matters, and neither does a column that was added to it or that the skill has come to take."""

    def __init__(self, table: Table) -> None:
        self._headers = [simplified(header) for header in table.headers]
        self._used = {self._headers[index] for index in table.columns.values()}
        self.hashes = [
            dict(zip(self._headers, map(_hash, row.cells), strict=True))
            | {_INPUTS: _hash(json.dumps(sorted(table.inputs(row).items())))}
            for row in table.rows
        ]
        # Stores of formats 1 and 2 hashed a CSV cell together with its protecting apostrophe.
        self._respelled = {
            _hash(protected(cell)): _hash(cell)
            for row in table.rows
            for cell in row.cells
            if protected(cell) != cell
        }

    def pair(self, records: Sequence[Stored], key: str | None) -> Pairs:
        by_columns: dict[frozenset[str], list[tuple[Stored, Hashes]]] = defaultdict(list)
        # Records of rows that ran choose first, so that none is passed over for a pending twin.
        for record in sorted(records, key=has_run, reverse=True):
            cells = json.loads(record["cells"])
            if record["line"] is None:
                cells = {name: self._respelled.get(cell, cell) for name, cell in cells.items()}
            by_columns[frozenset(cells)].append((record, cells))
        paired: dict[int, Stored] = {}
        left_over = []
        for columns, free in by_columns.items():
            for identity in self._identities(columns, key):
                free = self._match(free, identity, paired) if free else []
            left_over += [record for record, _ in free]
        return Pairs(self._in_order(paired), left_over)

    def _match(
        self, free: list[tuple[Stored, Hashes]], identity: Identity, paired: dict[int, Stored]
    ) -> list[tuple[Stored, Hashes]]:
        """Adds to `paired`, and returns the records that are still free."""
        rows: dict[Hashable, list[int]] = defaultdict(list)
        for index in reversed(range(len(self.hashes))):
            if index not in paired:
                rows[identity(self.hashes[index])].append(index)
        still_free = []
        for record, cells in free:
            if same := rows.get(identity(cells)):
                paired[same.pop()] = record
            else:
                still_free.append((record, cells))
        return still_free

    def _identities(self, columns: frozenset[str], key: str | None) -> Iterator[Identity]:
        """The ways to know a row among records that have these columns, the strictest first."""
        stored, here = columns - {_INPUTS}, set(self._headers) - {_INPUTS}
        if key and simplified(key) in stored & here:
            yield itemgetter(simplified(key))
            return
        comparable = self._used & stored and (self._used <= stored or stored <= here)
        if comparable:
            yield itemgetter(*stored & here)
        yield itemgetter(_INPUTS)
        if comparable:
            yield itemgetter(*self._used & stored)

    def _in_order(self, paired: dict[int, Stored]) -> dict[int, Stored]:
        """Rows that are equal in every cell keep their order, so each keeps its line."""
        twins: dict[Hashable, list[int]] = defaultdict(list)
        for index in sorted(paired):
            twins[tuple(self.hashes[index].values())].append(index)
        for indexes in twins.values():
            records = sorted((paired[index] for index in indexes), key=lambda r: r["id"])
            paired.update(zip(indexes, records, strict=True))
        return paired
