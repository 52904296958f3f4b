"""`Reply.odds` from a server, which tells the likeliest tokens for every place in a reply."""

import math
import os
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Protocol

ALTERNATIVES = 20  # tokens asked for at each place: the most that Ollama gives


class LikelyToken(Protocol):
    @property
    def token(self) -> str: ...

    @property
    def logprob(self) -> float: ...


class TokenChoices(LikelyToken, Protocol):
    """A written token, as OpenAI's and Ollama's libraries both give it."""

    @property
    def top_logprobs(self) -> Sequence[LikelyToken] | None: ...


def at_the_fork(openings: Sequence[str], places: Iterable[TokenChoices]) -> dict[str, float]:
    """Of the tokens that lead into one of the openings, at the place where those part.
    There are none if the reply begins in another way."""
    shared = os.path.commonprefix(openings).rstrip()  # noqa: RUF071 (they are no paths)
    before = ""

    def leads_into_one(text: str) -> bool:
        fits = any(each.startswith(text) or text.startswith(each) for each in openings)
        return fits and len(text.rstrip()) > len(shared)

    for place in places:
        if leads_into_one(before + place.token):
            weights = defaultdict[str, float](float)
            for other in place.top_logprobs or ():
                if leads_into_one(text := before + other.token):
                    weights[text[len(shared) :].strip()] += math.exp(other.logprob)
            total = sum(weights.values())
            return {token: weight / total for token, weight in weights.items() if total}
        before += place.token
    return {}
