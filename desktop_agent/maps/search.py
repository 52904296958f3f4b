"""Finds the places of a map that some words may mean."""

import re
import sqlite3
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from desktop_agent import embedding
from desktop_agent.maps.screens import MappedControl, MappedScreen
from desktop_agent.maps.stored import Kept, Map

if TYPE_CHECKING:
    from desktop_agent.embedding.encoder import Vectors

_BY_WORDS = 0.12  # the share of full-text search in a score
_BY_NAME = 0.5  # of the meaning; the rest goes by the name with its surroundings
_UNRELATED = 0.2


@dataclass(frozen=True)
class MapHit:
    screen: MappedScreen
    control: MappedControl
    score: float  # from 0 to 1

    @property
    def is_a_command(self) -> bool:
        """Of the menu bar: its step runs it, where other steps only bring a control into view."""
        return not self.screen.way and self.control.role == "item"

    @property
    def steps(self) -> list[str]:
        return [self.control.target] if self.is_a_command else list(self.screen.way)

    @property
    def trail(self) -> list[str]:
        return list(self.control.labels if self.is_a_command else self.screen.trail)


def _surroundings(screen: MappedScreen, control: MappedControl) -> str:
    labels = [*screen.trail[-2:], *control.labels]
    return " ".join([*dict.fromkeys(labels), *control.options, control.tip]).strip()


def _texts(screen: MappedScreen) -> Iterator[str]:
    """Two for each control."""
    for control in screen.controls:
        yield control.name
        yield f"{control.name}: {_surroundings(screen, control)}"


class MapIndex:
    """Of one map. It follows the map's changes."""

    def __init__(self, mapped: Map) -> None:
        self.map = mapped
        self._words = sqlite3.connect(":memory:", check_same_thread=False)
        self._words.execute(
            "CREATE VIRTUAL TABLE c USING fts5(name, around, tokenize = 'porter unicode61')"
        )
        self._ids: list[int] = []
        self._places: list[tuple[MappedScreen, MappedControl]] = []
        self._vectors: Vectors | None = None

    @cached_property
    def _embed(self) -> embedding.Embed | None:
        """Not loaded for an empty map, which is what most goals meet."""
        return embedding.embedder()

    def close(self) -> None:
        self._words.close()

    def ranked(self, query: str) -> Iterator[MapHit]:
        """The best first."""
        self.load()
        terms = " OR ".join(f'"{word}"' for word in re.findall(r"[^\W_]+", query)) or '""'
        found = dict(self._words.execute("SELECT rowid, -bm25(c, 2, 1) FROM c(?)", [terms]))
        best = max(found.values(), default=1)
        scores = [found.get(n, 0) / best for n in range(len(self._places))]
        if self._vectors is not None and self._embed:
            alike = embedding.likeness(self._vectors, self._embed([query])[0])
            scores = [
                _BY_WORDS * words + (1 - _BY_WORDS) * (_BY_NAME * name + (1 - _BY_NAME) * whole)
                for words, name, whole in zip(scores, alike[::2], alike[1::2], strict=True)
            ]
        for n in sorted(range(len(scores)), key=lambda n: -scores[n]):
            if scores[n] >= _UNRELATED:
                yield MapHit(*self._places[n], scores[n])

    def load(self) -> None:
        if self.map.ids() == self._ids:
            return
        kept = self.map.screens()
        self._ids = [each.id for each in kept]
        self._places = [(each.screen, c) for each in kept for c in each.screen.controls]
        self._words.execute("DELETE FROM c")
        self._words.executemany(
            "INSERT INTO c (rowid, name, around) VALUES (?, ?, ?)",
            ((n, c.name, _surroundings(screen, c)) for n, (screen, c) in enumerate(self._places)),
        )
        self._vectors = self._matrix(kept)

    def _matrix(self, kept: Sequence[Kept]) -> "Vectors | None":
        """They are stored at half precision. Their size tells which models made them."""
        if not self._places or not self._embed:
            return None
        import numpy as np

        width, parts = len(self._embed([""])[0]), []
        for number, screen, vectors in kept:
            texts = list(_texts(screen))
            if vectors is None or len(vectors) != 2 * width * len(texts):
                vectors = self._embed(texts).astype(np.float16).tobytes()
                self.map.keep_vectors(number, vectors)
            parts.append(vectors)
        return np.frombuffer(b"".join(parts), np.float16).astype(np.float32).reshape(-1, width)
