"""Compares two requests word by word. Embeddings can't: to them, opening a file and deleting it
are much the same."""

import itertools
import re
import tomllib
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

_DATA = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
_DESCRIBING = re.compile(r"\b(an?|the|this|new) (empty|clear|drop[- ]down)\b", re.I)
_ROOT = 5  # letters that make "select" and "selection" one word, but not "note" and "notebook"


@lru_cache(maxsize=8192)
def _stem(word: str) -> str:
    stem = re.sub(r"(?<=...)(ing|ed|es|e|(?<!s)s|ly)$", "", word)
    return re.sub(r"(?<=..)([^sl])\1$", r"\1", stem)


def words(text: str) -> list[str]:
    return [_stem(word) for word in re.findall(r"[^\W_]+", text.casefold())]


def _set(line: str) -> frozenset[str]:
    return frozenset(words(line))


_ACTIONS = [*map(_set, _DATA["actions"])]
_ALIKE = [*_ACTIONS, *map(_set, _DATA["things"])]
_OPPOSITES = [(_set(pro), _set(con)) for pro, con in _DATA["opposites"]]
_LIGHT, _GRAVE, _FILLER = (_set(_DATA[key]) for key in ("light", "grave", "filler"))
_VERBS = _LIGHT.union(*_ACTIONS)


def of(text: str) -> set[int]:
    """The kinds of action that a text's first verb may mean; none if that is a light one."""
    verb = next((word for word in words(text) if word in _VERBS), "")
    return {n for n, kind in enumerate(_ACTIONS) if verb in kind and verb not in _LIGHT}


def is_light(text: str) -> bool:
    """It has only a light verb, or none."""
    return not of(text)


def is_verb(word: str) -> bool:
    return word in _VERBS


def starts_with_one(text: str) -> bool:
    return not _VERBS.isdisjoint(words(text)[:2])


def opposed(one: str, other: str) -> bool:
    """On against off, lock against unlock, or removing against anything else."""
    ours, theirs = set(words(one)), set(words(other))
    for a, b in ((ours, theirs), (theirs, ours)):
        undone = (prefix + word for word in a - b for prefix in ("un", "dis", "de"))
        if any(word in b - a for word in undone):
            return True
        if any(a & pro and b & con and not a & con and not b & pro for pro, con in _OPPOSITES):
            return True
    if _turns(one) & {(b, a) for a, b in _turns(other)} or _ends(one, theirs) or _ends(other, ours):
        return True
    return is_grave(one) != is_grave(other) and not ours & theirs & _GRAVE


def _turns(text: str) -> set[tuple[str, str]]:
    """Each "tabs to spaces"."""
    return {
        (_stem(a), _stem(b)) for a, b in re.findall(r"(\w+) (?:to|into) (\w+)", text.casefold())
    }


def _ends(text: str, other: set[str]) -> bool:
    """It says to stop what the other says to do."""
    doing = re.findall(r"\b(?:stop|quit) (\w+ing)\b", text.casefold())
    return not other & _OPPOSITES[0][1] and any(_stem(word) in other for word in doing)


def is_grave(text: str) -> bool:
    """It speaks of removing something, as "empty the list" does and "the empty list" does not."""
    return not _GRAVE.isdisjoint(words(_DESCRIBING.sub("", text)))


def differ(one: str, other: str) -> bool:
    """Each names an action, and neither has a word for the other's."""
    ours, theirs = of(one), of(other)
    shared = any(
        _ACTIONS[n] & set(words(text))
        for kinds, text in ((ours, other), (theirs, one))
        for n in kinds
    )
    return bool(ours and theirs) and not shared


def telling(text: str) -> list[str]:
    return [word for word in dict.fromkeys(words(text)) if word not in _FILLER | _LIGHT]


def unmatched(own: Sequence[str], other: str) -> list[str]:
    """Those of some telling words for which another text has nothing."""
    plain = words(other)
    joined = map(
        "".join, itertools.pairwise(re.findall(r"\w+", other))
    )  # "home page" has "homepage"
    theirs = {*plain, *words(" ".join(joined))}
    meant = theirs - (_FILLER - {"on", "new"})
    theirs |= {word for kind in _ALIKE if kind & meant for word in kind}
    theirs |= {word for pair in itertools.pairwise(own) if "".join(pair) in plain for word in pair}
    longer = [word for word in plain if len(word) >= _ROOT]

    def has(word: str) -> bool:
        shares_root = (each.startswith(word) or word.startswith(each) for each in longer)
        return word in theirs or (len(word) >= _ROOT and any(shares_root))

    return [word for word in own if not has(word)]
