"""The embedding model that skills are searched with."""

from desktop_agent.embedding import SEARCH
from desktop_agent.models.pull import Progress, pull_embedding

load = SEARCH.load


def pull(progress: Progress) -> None:
    pull_embedding(SEARCH, progress)
