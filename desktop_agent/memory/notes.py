"""What the agent remembers between runs: its own lessons, and what the user told it."""

import time
from dataclasses import dataclass
from typing import Literal

from desktop_agent.errors import BadInput
from desktop_agent.screen import view
from desktop_agent.store import Store

Kind = Literal["lesson", "fact", "instruction"]
LONGEST = 300  # characters
MOST_LESSONS, MOST_TOLD = 300, 200
_HALF_LIFE = 30 * 86400  # seconds after which a note's recency counts half
_SAME = 0.8  # the share of their words that makes two lessons one


@dataclass(frozen=True)
class Note:
    id: int
    kind: Kind
    app: str
    text: str
    importance: float  # from 0 to 1
    updated: float

    def weight(self, now: float) -> float:
        return float(self.importance + 0.5 ** ((now - self.updated) / _HALF_LIFE))

    def says(self, text: str) -> bool:
        """The user's own notes must agree in full: one other word may be the point of them."""
        if self.kind != "lesson":
            return self.text.casefold().rstrip(".") == text.casefold().rstrip(".")
        own, other = view.stems(self.text), view.stems(text)
        return len(own & other) >= _SAME * len(own | other)


class Notes:
    def __init__(self, store: Store) -> None:
        self._store = store

    def all(self) -> list[Note]:
        return [Note(*row) for row in self._store.query("SELECT * FROM memories ORDER BY id")]

    def add(self, kind: Kind, text: str, app: str = "", importance: float = 1) -> int:
        """A note that is there already takes the new words, and grows in importance."""
        text, app, now = " ".join(text.split()), app.casefold(), time.time()
        if not text or len(text) > LONGEST:
            raise BadInput(f"A note has from 1 to {LONGEST} characters, and this has {len(text)}.")
        query = self._store.query
        with self._store.transaction():
            peers = [note for note in self.all() if (note.kind == "lesson") == (kind == "lesson")]
            if twin := next((note for note in peers if note.app == app and note.says(text)), None):
                values = twin.id, kind, app, text, min(1, max(importance, twin.importance + 0.2))
                query("REPLACE INTO memories VALUES (?, ?, ?, ?, ?, ?)", *values, now)
                return twin.id
            if kind != "lesson" and len(peers) >= MOST_TOLD:
                raise BadInput(
                    f"There are {MOST_TOLD} facts and instructions, which is the limit.",
                    hint="Make room with: desktop-agent memory forget ID",
                )
            if len(peers) >= MOST_LESSONS:
                weakest = min(peers, key=lambda note: note.weight(now))
                query("DELETE FROM memories WHERE id = ?", weakest.id)
            insert = "INSERT INTO memories VALUES (NULL, ?, ?, ?, ?, ?) RETURNING id"
            return int(query(insert, kind, app, text, importance, now)[0][0])

    def forget(self, ids: list[int]) -> None:
        if unknown := set(ids) - {note.id for note in self.all()}:
            hint = "Nothing was forgotten. Run: desktop-agent memory list"
            raise BadInput(f"There is no note {min(unknown)}.", hint=hint)
        with self._store.transaction():
            for each in ids:
                self._store.query("DELETE FROM memories WHERE id = ?", each)
        self._store.purge()

    def bearing_on(self, goal: str, apps: set[str], budget: int) -> list[Note]:
        """Standing instructions, then the best of what shares words with the goal, in `budget`
        tokens."""
        now, places = time.time(), {"", *(app.casefold() for app in apps)}
        wish = view.stems(goal) - view.stems(" ".join(apps))

        def worth(note: Note) -> float:
            relevance = len(view.stems(note.text) & wish) / (len(wish) or 1)
            if note.kind == "instruction":
                return 10 + relevance
            return relevance and 3 * relevance + note.weight(now)

        kept = []
        for note in sorted((n for n in self.all() if n.app in places), key=worth, reverse=True):
            if worth(note) and view.tokens(note.text) <= budget:
                kept.append(note)
                budget -= view.tokens(note.text)
        return kept
