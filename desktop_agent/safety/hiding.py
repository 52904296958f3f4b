"""Takes secret values, and pieces of them, out of text."""

import json
import re
from collections.abc import Callable
from urllib.parse import quote, quote_plus

from desktop_agent.steps import printer

HIDDEN = "•••"
SHORTEST = 3  # a shorter value would be found in every text
_PIECE = 8  # characters in a row that give a part of a secret away
_LONGEST_WORD = 11  # a piece that is one plain word, such as "password", gives nothing away
_SCHEME = re.compile(r"^https?(://|%3a%2f%2f)(www\.)?")


def _lowered(text: str) -> str:
    """Of the same length, so that positions hold."""
    lower = text.lower()
    return lower if len(lower) == len(text) else "".join(c.lower()[0] for c in text)


class Hider:
    def __init__(self) -> None:
        self._forms: dict[str, str] = {}  # each way to write a value, and the value's name
        self._pieces: dict[str, str] = {}

    def __bool__(self) -> bool:
        return bool(self._forms)

    def add(self, value: str, name: str = "") -> bool:
        """True if the value is new."""
        if len(value) < SHORTEST or _lowered(value) in self._forms:
            return False
        escaped = printer.quote(value)[1:-1], json.dumps(value)[1:-1]
        for form in map(_lowered, (value, *escaped, quote(value), quote_plus(value))):
            self._forms[form] = name
            telling = _SCHEME.sub("", form)
            starts = range(len(telling) - _PIECE + 1)
            self._pieces |= {telling[at : at + _PIECE]: name for at in starts}
        return True

    def replace(self, text: str, stand_in: Callable[[str], str] = lambda _: HIDDEN) -> str:
        """`stand_in` gives the text for a value, from its name."""
        if not self._forms:
            return text
        lower = _lowered(text)
        out, done = [], 0
        for start, end, name in _merged(self._wholes(lower) + self._parts(lower)):
            out += [text[done:start], stand_in(name)]
            done = end
        return "".join([*out, text[done:]])

    def _wholes(self, text: str) -> list[tuple[int, int, str]]:
        return [
            (*found.span(), name)
            for form, name in self._forms.items()
            for found in re.finditer(re.escape(form), text)
        ]

    def _parts(self, text: str) -> list[tuple[int, int, str]]:
        starts = range(len(text) - _PIECE + 1) if self._pieces else ()
        found = ((at, self._pieces.get(text[at : at + _PIECE])) for at in starts)
        runs = _merged([(at, at + _PIECE, name) for at, name in found if name is not None])
        return [run for run in runs if not _is_a_plain_word(text, run[0], run[1])]


def _is_a_plain_word(text: str, start: int, end: int) -> bool:
    word, edges = text[start:end], text[max(0, start - 1) : start] + text[end : end + 1]
    stands_alone = not any(c.isalnum() or c == "…" for c in edges)
    return word.isalpha() and len(word) <= _LONGEST_WORD and stands_alone


def _merged(spans: list[tuple[int, int, str]]) -> list[tuple[int, int, str]]:
    merged: list[tuple[int, int, str]] = []
    for start, end, name in sorted(spans):
        if merged and start < merged[-1][1]:
            merged[-1] = merged[-1][0], max(end, merged[-1][1]), merged[-1][2]
        else:
            merged.append((start, end, name))
    return merged
