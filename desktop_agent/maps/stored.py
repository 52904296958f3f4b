"""The maps in the store."""

import dataclasses
import json
from typing import Literal, NamedTuple

from desktop_agent.maps.owners import Owner
from desktop_agent.maps.screens import MappedControl, MappedScreen, Way
from desktop_agent.store import Store

Explored = Literal["no", "partly", "wholly"]
MOST_SCREENS = 2000  # of one map
_MOST_MISSES = 2  # one may only mean that a command was greyed out


class Summary(NamedTuple):
    owner: Owner
    explored: Explored
    screens: int
    controls: int


class Kept(NamedTuple):
    id: int  # a screen that changes gets a new one
    screen: MappedScreen
    vectors: bytes | None


def _joined(way: Way) -> str:
    return "\n".join(way)


def _split(text: str) -> Way:
    return tuple(filter(None, text.split("\n")))


def summaries(store: Store) -> list[Summary]:
    rows = store.query(
        "SELECT name, version, language, explored, count(way), total(json_array_length(controls)) "
        "FROM maps LEFT JOIN map_screens ON map = maps.id GROUP BY maps.id ORDER BY name, version"
    )
    return [Summary(Owner(*row[:3]), row[3], row[4], int(row[5])) for row in rows]


def forget(store: Store, name: str) -> None:
    """In every version and language."""
    store.query("DELETE FROM maps WHERE name = ?", name)
    store.purge()


class Map:
    """It is put into the store with its first change."""

    def __init__(self, store: Store, owner: Owner) -> None:
        self._store, self.owner = store, owner

    @property
    def _id(self) -> int | None:
        query = "SELECT id FROM maps WHERE name = ? AND version = ? AND language = ?"
        return next((row[0] for row in self._store.query(query, *self.owner)), None)

    def _made(self) -> int | None:
        insert = "INSERT OR IGNORE INTO maps (name, version, language) VALUES (?, ?, ?)"
        self._store.query(insert, *self.owner)
        return self._id

    @property
    def explored(self) -> Explored:
        rows = self._store.query("SELECT explored FROM maps WHERE id = ?", self._id)
        found: Explored = rows[0][0] if rows else "no"
        return found

    def set_explored(self, state: Explored) -> None:
        self._store.query("UPDATE maps SET explored = ? WHERE id = ?", state, self._made())

    def ids(self) -> list[int]:
        query = "SELECT id FROM map_screens WHERE map = ? ORDER BY id"
        return [row[0] for row in self._store.query(query, self._id)]

    def screens(self) -> list[Kept]:
        found = []
        for row in self._store.query(
            "SELECT * FROM map_screens WHERE map = ? ORDER BY id", self._id
        ):
            controls = [MappedControl(*fields) for fields in json.loads(row["controls"])]
            screen = MappedScreen(
                _split(row["way"]), json.loads(row["trail"]), row["structure"], controls
            )
            found.append(Kept(row["id"], screen, row["vectors"]))
        return found

    def put(self, screen: MappedScreen) -> None:
        """In the place of the one with the same way."""
        if len(self.ids()) < MOST_SCREENS:
            self._store.query(
                "REPLACE INTO map_screens (map, way, trail, structure, controls) "
                "VALUES (?, ?, ?, ?, ?)",
                self._made(),
                _joined(screen.way),
                json.dumps(screen.trail),
                screen.structure,
                json.dumps([dataclasses.astuple(control) for control in screen.controls]),
            )

    def keep_vectors(self, screen: int, vectors: bytes) -> None:
        self._store.query("UPDATE map_screens SET vectors = ? WHERE id = ?", vectors, screen)

    def passed_through(self, screen: MappedScreen) -> None:
        """A run has reached it. Where the map's own way to it has missed, the run's replaces it."""
        query = "SELECT id, way, misses FROM map_screens WHERE map = ? AND structure = ?"
        known = self._store.query(query, self._id, screen.structure)
        if same := [row for row in known if _split(row["way"]) == screen.way]:
            self._store.query("UPDATE map_screens SET misses = 0 WHERE id = ?", same[0]["id"])
        elif missed := [row for row in known if row["misses"]]:
            self._store.query(
                "REPLACE INTO map_screens (map, way, trail, structure, controls) "
                "SELECT map, ?, ?, structure, controls FROM map_screens WHERE id = ?",
                _joined(screen.way),
                json.dumps(screen.trail),
                missed[0]["id"],
            )
            self._store.query("DELETE FROM map_screens WHERE id = ?", missed[0]["id"])
        elif not known and not self._has_explored(screen.way):
            self.put(screen)

    def _has_explored(self, way: Way) -> bool:
        """What exploring found there is fuller than what a run may keep."""
        query = "SELECT 1 FROM map_tries WHERE map = ? AND way = ?"
        return bool(self._store.query(query, self._id, _joined(way)))

    def missed(self, way: Way) -> None:
        """Its last step did not fit. What lies behind it is dropped if that happens again, and is
        then open to exploring once more."""
        behind = "map = ?1 AND substr(way || char(10), 1, length(?2) + 1) = ?2 || char(10)"
        values = self._id, _joined(way)
        with self._store.transaction():
            self._store.query(f"UPDATE map_screens SET misses = misses + 1 WHERE {behind}", *values)
            gone = f"DELETE FROM map_screens WHERE {behind} AND misses >= ?3 RETURNING id"
            if self._store.query(gone, *values, _MOST_MISSES):
                first = _joined(way[:1])
                self._store.query(
                    f"DELETE FROM map_tries WHERE {behind} OR (map = ?1 AND way = ?3)",
                    *values,
                    first,
                )
                if self.explored == "wholly":
                    self.set_explored("partly")

    def tries(self) -> list[Way]:
        rows = self._store.query("SELECT way FROM map_tries WHERE map = ?", self._id)
        return [_split(row[0]) for row in rows]

    def tried(self, way: Way) -> None:
        insert = "INSERT OR IGNORE INTO map_tries VALUES (?, ?)"
        self._store.query(insert, self._made(), _joined(way))
