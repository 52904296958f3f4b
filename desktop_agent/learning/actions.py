"""Tells whether two requests do different things. Embeddings can't: to them, opening a file and
deleting it are much the same."""

import re
import tomllib
from pathlib import Path

_DATA = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
_ACTIONS = [frozenset(line.split()) for line in _DATA["actions"]]
_OPPOSITES = [[frozenset(side.split()) for side in pair] for pair in _DATA["opposites"]]


def words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+(?:['’]t)?", text.casefold())


def of(text: str) -> set[int]:
    """The kinds of action that a text's first verb may mean."""
    verb = next((word for word in words(text) if any(word in kind for kind in _ACTIONS)), None)
    return {n for n, kind in enumerate(_ACTIONS) if verb in kind}


def starts_with_one(text: str) -> bool:
    return bool(of(" ".join(words(text)[:2])))


def opposed(one: str, other: str) -> bool:
    ours, theirs = set(words(one)), set(words(other))
    for a, b in ((ours, theirs), (theirs, ours)):
        if any(prefix + word in b - a for word in a - b for prefix in ("un", "dis", "de")):
            return True
        if any(a & pro and b & con and not a & con and not b & pro for pro, con in _OPPOSITES):
            return True
    return bool(of(one) and of(other) and not of(one) & of(other))
