"""Compares the meanings of texts, with both embedding models if both are there."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from desktop_agent.embedding.catalogue import MULTILINGUAL, SEARCH
from desktop_agent.embedding.encoder import WIDTH

if TYPE_CHECKING:
    from desktop_agent.embedding.encoder import Vectors

Embed = Callable[[Sequence[str]], "Vectors"]


def embedder() -> Embed | None:
    """The English model is the finer one, and the other knows other languages."""
    if not (english := SEARCH.load()) or not (other := MULTILINGUAL.load()):
        return english
    import numpy as np

    return lambda texts: np.hstack([english(texts), other(texts)])


def likeness(texts: "Vectors", query: "Vectors") -> list[float]:
    """The mean over the models, unless the multilingual one finds them more alike."""
    import numpy as np

    parts = (slice(at, at + WIDTH) for at in range(0, len(query), WIDTH))
    by_model = np.array([texts[:, part] @ query[part] for part in parts])
    return list(map(float, np.maximum(by_model.mean(axis=0), by_model[-1])))
