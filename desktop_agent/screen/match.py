"""Finds the elements that a target means."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import TypeVar

from desktop_agent.screen.element import Element, Snapshot
from desktop_agent.steps.syntax import Name, Target
from desktop_agent.steps.text import Mark, Text

T = TypeVar("T")
ADDRESS = re.compile(r"\$?([A-Za-z]{1,3})\$?([1-9]\d{0,6})")
_MNEMONIC = re.compile(r"\([&_]?[A-Z]\)(?=(\.\.\.|…|:)?$)|(?<!\S)[&_](?=\w)|(?<=\w)&(?=[a-z])")
_TRAILER = re.compile(r"(?<=.)(\.\.\.|:)$")
# Roles whose elements a target of another role also finds.
_ALSO = {"item": ("row", "menu"), "list": ("table",), "window": ("dialog",)}


def _fold(text: str) -> str:
    text = unicodedata.normalize("NFKC", text).casefold()
    return re.sub(r"[\s\u200b-\u200f\u202a-\u202e\u2066-\u2069]+", "", text)


@lru_cache(maxsize=8192)
def loose(name: str) -> str:
    """A name without case, spacing, mnemonics, or a trailing colon or ellipsis."""
    return _TRAILER.sub("", _fold(_MNEMONIC.sub("", name.strip())))


def pieces(pattern: Text) -> list[str]:
    """The plain runs between a pattern's wildcards."""
    found = [""]
    for part in pattern.parts:
        if part is Mark.WILDCARD:
            found.append("")
        else:
            found[-1] += str(Text.of(part))
    return found


def captures(runs: Sequence[str], text: str) -> list[str] | None:
    """What lies under each wildcard between the runs; None if the text does not fit."""
    if len(runs) == 1:
        return [] if text == runs[0] else None
    at, end = len(runs[0]), len(text) - len(runs[-1])
    if at > end or not text.startswith(runs[0]) or not text.endswith(runs[-1]):
        return None
    found = []
    for run in runs[1:-1]:
        start = text.find(run, at, end)
        if start < 0:
            return None
        found.append(text[at:start])
        at = start + len(run)
    return [*found, text[at:end]]


def best(name: Name, candidates: Iterable[T], names: Callable[[T], Iterable[str]]) -> list[T]:
    """The candidates that match exactly or, when there are none, those that match loosely."""
    pool = list(candidates)
    exact = [pieces(option) for option in name]
    found = [c for c in pool if any(captures(r, n) is not None for n in names(c) for r in exact)]
    if found:
        return found
    near = [[*map(_fold, runs[:-1]), loose(runs[-1])] for runs in exact]
    return [
        c for c in pool if any(captures(r, loose(n)) is not None for n in names(c) for r in near)
    ]


def fits(name: Name, text: str) -> bool:
    return bool(best(name, [text], lambda only: (only,)))


def has_role(element: Element, role: str) -> bool:
    if role == "text":
        return bool(element.words)
    if role == "item" and "ocr" in element.states:
        return True
    return element.role == role or element.role in _ALSO.get(role, ())


def names_of(element: Element, role: str) -> tuple[str, ...]:
    if role == "text":
        return (element.words,)
    if element.role == "cell" and element.value and not element.within("sheet"):
        return element.name, element.value
    return (element.name,)


def find(target: Target, snapshot: Snapshot) -> list[Element]:
    """The matches in reading order. Those behind a modal dialog count only if no other does."""
    return _find(target, snapshot.reachable) or _find(target, snapshot.elements)


def _find(target: Target, pool: list[Element]) -> list[Element]:
    found = [element for element in pool if has_role(element, target.role)]
    if target.inside:
        outer = set(_find(target.inside, pool))
        found = [e for e in found if not outer.isdisjoint(e.ancestors())]
    if target.name:
        found = best(target.name, found, lambda element: names_of(element, target.role))
    if target.containing:
        inner = _find(target.containing, [e for f in found for e in f.walk()])
        holders = {holder for e in inner for holder in (e, *e.ancestors())}
        found = [e for e in found if e in holders]
    if target.containing or target.role == "text":
        outer = {ancestor for e in found for ancestor in e.ancestors()}
        found = [e for e in found if e not in outer]
    return found[target.index - 1 : target.index] if target.index else found


def parts(target: Target | None) -> list[Target]:
    """A target and the targets nested in it."""
    return [target, *parts(target.containing), *parts(target.inside)] if target else []


def cell_position(address: str) -> tuple[int, int] | None:
    """The row and column of "B7", counted from 0."""
    if not (found := ADDRESS.fullmatch(address)):
        return None
    column = sum((ord(c) - 64) * 26**i for i, c in enumerate(reversed(found[1].upper())))
    return int(found[2]) - 1, column - 1


def cell_address(row: int, column: int) -> str:
    letters = ""
    while column >= 0:
        letters, column = chr(65 + column % 26) + letters, column // 26 - 1
    return f"{letters}{row + 1}"
