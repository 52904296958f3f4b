"""What search and recall need of each skill, cached so that a large library opens at once."""

import dataclasses
import json
import os
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from desktop_agent.skills import file, library
from desktop_agent.skills.file import Skill
from desktop_agent.steps.text import Text, Variable
from desktop_agent.store import Store

# Plain text and inputs' names in turn: ("save it as ", "filename", "").
Wording = tuple[str, ...]
_LAYOUT = 2  # raised when a card's fields or `texts` change, to have the cache rebuilt


@dataclass(frozen=True)
class Slot:
    type: str
    example: str
    required: bool
    options: Sequence[str] = ()


@dataclass(frozen=True, eq=False)
class Card:
    path: Path
    app: str
    description: str
    wordings: list[Wording]
    inputs: dict[str, Slot]

    @cached_property
    def name(self) -> str:
        return self.path.stem

    @cached_property
    def texts(self) -> list[str]:
        """Each way in which the skill says what it does, with nothing in place of its inputs."""
        said = [" ".join(" ".join(wording[::2]).split()) for wording in self.wordings]
        return [text for text in dict.fromkeys([*said, self.description]) if text] or [self.name]


def wording(text: Text) -> Wording:
    pieces = [""]
    for part in text.parts:
        if isinstance(part, Variable):
            pieces += [part.name, ""]
        else:
            pieces[-1] += str(Text.of(part))
    return tuple(pieces)


def _encoded(skill: Skill) -> str | None:
    slots = {
        name: dataclasses.astuple(Slot(spec.type, spec.example, spec.default is None, spec.options))
        for name, spec in skill.inputs.items()
    }
    fields = skill.app, skill.description, [wording(goal) for goal, _ in skill.goals], slots
    return None if skill.errors else json.dumps(fields)


def _decoded(path: Path, encoded: str) -> Card:
    app, description, wordings, slots = json.loads(encoded)
    inputs = {name: Slot(*fields) for name, fields in slots.items()}
    return Card(path, app, description, list(map(tuple, wordings)), inputs)


class Cards:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._stamps: dict[str, str] = {}
        self._cards: list[Card] = []

    def current(self) -> list[Card]:
        """The very same list for as long as no file has changed. Broken skills are left out."""
        stamps = {entry.path: _stamp(entry) for entry in library.entries()}
        if stamps != self._stamps:
            self._stamps, self._cards = stamps, self._load(stamps)
        return self._cards

    def _load(self, stamps: dict[str, str]) -> list[Card]:
        query, cards = self._store.query, []
        with self._store.transaction():
            kept = {row[0]: row[1:] for row in query("SELECT path, stamp, card FROM skill_cards")}
            for path, stamp in stamps.items():
                old, encoded = kept.pop(path, (None, None))
                if old != stamp:
                    encoded = _encoded(file.read(Path(path)))
                    values = path, stamp, encoded
                    query("REPLACE INTO skill_cards VALUES (?, ?, ?, NULL)", *values)
                cards += [_decoded(Path(path), encoded)] if encoded else []
            for gone in kept:
                query("DELETE FROM skill_cards WHERE path = ?", gone)
        return cards


def _stamp(entry: os.DirEntry[str]) -> str:
    try:
        stat = entry.stat()
    except OSError:  # a link to nowhere
        return ""
    return f"{_LAYOUT} {stat.st_mtime_ns} {stat.st_size} {stat.st_ino}"
