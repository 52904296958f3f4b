"""The small models that turn a text into a vector, so that meanings can be compared."""

from desktop_agent.embedding.catalogue import MODELS, MULTILINGUAL, SEARCH, EmbeddingModel
from desktop_agent.embedding.encoder import WIDTH, Encoder
from desktop_agent.embedding.meaning import Embed, embedder, likeness

__all__ = [
    "MODELS",
    "MULTILINGUAL",
    "SEARCH",
    "WIDTH",
    "Embed",
    "EmbeddingModel",
    "Encoder",
    "embedder",
    "likeness",
]
