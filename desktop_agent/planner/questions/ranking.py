"""Puts things in order of how much they bear on what is wanted. It never rules one out."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING

from desktop_agent import embedding
from desktop_agent.screen import view

if TYPE_CHECKING:
    from desktop_agent.embedding.encoder import Vectors

_LONGEST = 160  # characters of a label that count


@dataclass(frozen=True)
class Clues:
    """The model's guesses at what the wanted control, and the page that holds it, are called."""

    controls: Sequence[str] = ()
    pages: Sequence[str] = ()


@lru_cache(maxsize=8192)
def _vector(encoder: embedding.Encoder, label: str) -> "Vectors":
    return encoder([label])


class Ranking:
    """By shared words, and by meaning if the search model is there."""

    def __init__(self, goal: str, task: str, clues: Clues, found: Iterable[str] = ()) -> None:
        """`found` are the names of what has been opened. Their words no longer draw."""
        used = view.stems(" ".join(found))
        rest = " ".join(word for word in task.split() if not view.stems(word) & used)
        self.goal, self._task, self._clues = goal, rest or task or goal, clues
        self._encoder = embedding.SEARCH.load()

    @property
    def wishes(self) -> list[str]:
        """What is wanted, in the user's words and in the model's."""
        return list(dict.fromkeys([self.goal, self._task]))

    def __call__(self, label: str) -> float:
        """About 0.1 for a label that has nothing to do with it, and 1 for one that it spells."""
        return 0.7 * self._likeness(label, self._task) + 0.3 * self._likeness(label, self.goal)

    def spells(self, name: str) -> float:
        """A little more for a name whose every word is wanted."""
        own = view.stems(name)
        return sum(0.1 for wish in (self._task, self.goal) if own and own <= view.stems(wish))

    def as_control(self, name: str) -> float:
        return max((self._likeness(name, clue) for clue in self._clues.controls), default=0)

    def as_page(self, name: str) -> float:
        return max((self._likeness(name, clue) for clue in self._clues.pages), default=0)

    def _likeness(self, label: str, wish: str) -> float:
        label = label[:_LONGEST]
        words = min(view.overlap(label, wish), 4) / 6
        if not (self._encoder and label):
            return words
        return words + float((_vector(self._encoder, label) * _vector(self._encoder, wish)).sum())
