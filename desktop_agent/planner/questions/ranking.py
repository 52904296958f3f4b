"""Puts things in order of how much they bear on what is wanted. It never rules one out."""

from functools import lru_cache
from typing import TYPE_CHECKING

from desktop_agent import embedding
from desktop_agent.screen import view

if TYPE_CHECKING:
    from desktop_agent.embedding.encoder import Vectors

_LONGEST = 160  # characters of a label that count


@lru_cache(maxsize=8192)
def _vector(encoder: embedding.Encoder, label: str) -> "Vectors":
    return encoder([label])


class Ranking:
    """By shared words, and by meaning if the search model is there."""

    def __init__(self, goal: str, left: str) -> None:
        self._wishes = goal, left or goal
        self._encoder = embedding.SEARCH.load()

    def __call__(self, label: str) -> float:
        """About 0.1 for a label that has nothing to do with it, and 1 for one that it spells."""
        return sum(self._likeness(label[:_LONGEST], wish) for wish in self._wishes) / 2

    def spells(self, name: str) -> float:
        """A little more for a name whose every word is wanted."""
        own = view.stems(name)
        return sum(0.15 for wish in self._wishes if own and own <= view.stems(wish))

    def _likeness(self, label: str, wish: str) -> float:
        words = min(view.overlap(label, wish), 4) / 6
        if not self._encoder:
            return words
        return words + float((_vector(self._encoder, label) * _vector(self._encoder, wish)).sum())
