"""Ranks skills against some words: by full text and, once its model is pulled, by meaning."""

import contextlib
import re
import sqlite3
from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING, NamedTuple

from desktop_agent import embedding
from desktop_agent.skills import file, library
from desktop_agent.skills.cards import Card, Cards
from desktop_agent.skills.file import Skill
from desktop_agent.store import Store

if TYPE_CHECKING:
    from desktop_agent.embedding.encoder import Vectors

_BY_WORDS = 0.2  # the share of full-text search in a score
_UNRELATED = 0.2  # a score below this is noise


class Hit(NamedTuple):
    card: Card
    score: float  # from 0 to 1


class SkillIndex:
    def __init__(self, store: Store) -> None:
        self._store, self.cards = store, Cards(store)
        self._indexed: list[Card] | None = None
        self._words = sqlite3.connect(":memory:", check_same_thread=False)
        self._words.execute(
            "CREATE VIRTUAL TABLE s USING fts5(name, says, app, tokenize = 'porter unicode61')"
        )
        self._vectors: Vectors | None = None

    def close(self) -> None:
        self._words.close()

    def ranked(self, query: str, count: int, apps: Collection[str] = ()) -> list[Hit]:
        """With `apps`, only their skills and those of no application."""
        cards, embed = self._refreshed(), embedding.embedder()
        terms = " OR ".join(f'"{word}"' for word in re.findall(r"[^\W_]+", query)) or '""'
        found = dict(self._words.execute("SELECT rowid, -bm25(s) FROM s(?)", [terms]))
        best = max(found.values(), default=1)
        scores = [found.get(n, 0) / best for n in range(len(cards))]
        if embed:
            likeness = iter(embedding.likeness(self._matrix(cards, embed), embed([query])[0]))
            meanings = [max(next(likeness) for _ in card.texts) for card in cards]
            scores = [
                _BY_WORDS * words + (1 - _BY_WORDS) * meaning
                for words, meaning in zip(scores, meanings, strict=True)
            ]
        hits = (Hit(*pair) for pair in zip(cards, scores, strict=True) if pair[1] >= _UNRELATED)
        wanted = (hit for hit in hits if not apps or hit.card.app in ("", *apps))
        return sorted(wanted, key=lambda hit: -hit.score)[:count]

    def likeness(self, query: str, texts: Sequence[str]) -> list[float]:
        """Without the embedding model, they are all alike."""
        embed = embedding.embedder()
        return embedding.likeness(embed(texts), embed([query])[0]) if embed else [0.0] * len(texts)

    def _refreshed(self) -> list[Card]:
        if (cards := self.cards.current()) is not self._indexed:
            self._indexed, self._vectors = cards, None
            self._words.execute("DELETE FROM s")
            self._words.executemany(
                "INSERT INTO s (rowid, name, says, app) VALUES (?, ?, ?, ?)",
                ((n, c.name, " ".join(c.texts), c.app) for n, c in enumerate(cards)),
            )
        return cards

    def _matrix(self, cards: list[Card], embed: embedding.Embed) -> "Vectors":
        """A row for each text of each card."""
        import numpy as np

        if self._vectors is None:
            query = self._store.query
            kept = {row[0]: row[1] for row in query("SELECT path, vectors FROM skill_cards")}
            row = embed([""])[0]
            for card in cards:  # their size tells which models made the vectors
                if len(kept.get(path := str(card.path)) or b"") != row.nbytes * len(card.texts):
                    kept[path] = embed(card.texts).tobytes()
                    query("UPDATE skill_cards SET vectors = ? WHERE path = ?", kept[path], path)
            rows = np.frombuffer(b"".join(kept[str(card.path)] for card in cards), np.float32)
            self._vectors = rows.reshape(-1, len(row))
        return self._vectors


def scored(query: str, count: int = 10) -> list[tuple[Skill, float]]:
    """Those whose application is installed come first."""
    with contextlib.closing(Store()) as store, contextlib.closing(SkillIndex(store)) as index:
        found = [(file.read(hit.card.path), hit.score) for hit in index.ranked(query, count)]
    return sorted(found, key=lambda pair: not library.installed(pair[0]))


def search(query: str) -> list[Skill]:
    return [skill for skill, _ in scored(query)]
