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
_MNEMONIC = re.compile(r"\([&_]?[A-Z]\)(?=(\.\.\.|…|:)?$)|(?<!\S)[&_](?=\w)|(?<=\w)&(?=[a-z])")
_TRAILER = re.compile(r"(?<=.)(\.\.\.|:)$")
# Roles whose elements a target of another role also finds.
_ALSO = {"item": ("row", "menu"), "list": ("table",), "window": ("dialog",)}
_ALSO_BY_STATE = {"group": "rich", "button": "switch"}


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
    if _ALSO_BY_STATE.get(role) in element.states:
        return True
    if role == "item" and "ocr" in element.states:
        return True
    return element.role == role or element.role in _ALSO.get(role, ())


def names_of(element: Element, role: str) -> tuple[str, ...]:
    if role == "text":
        return (element.words,)
    if element.role == "cell" and element.value and not element.within("sheet"):
        return element.name, element.value
    return (element.name,)


def find(target: Target, snapshot: Snapshot, this_row: Element | None = None) -> list[Element]:
    """The matches in reading order. Those behind a modal dialog or under a page's overlay count
    only if no other does."""
    found = _find(target, snapshot.reachable, this_row)
    return uppermost(found or _find(target, snapshot.elements, this_row))


def uppermost(found: list[Element]) -> list[Element]:
    """A browser's tab yields as well, to the page whose title it repeats."""
    found = [element for element in found if "covered" not in element.states] or found
    if any(element.role != "tab" and element.within("page") for element in found):
        return [e for e in found if e.role != "tab" or e.within("page")]
    return found


def among(target: Target, pool: list[Element]) -> list[Element]:
    """The matches among some elements, whatever lies over them."""
    return _find(target, pool, None)


def _find(target: Target, pool: list[Element], this_row: Element | None) -> list[Element]:
    if target.this:
        return [element for element in pool if element is this_row]
    scope = pool
    if target.inside:
        outer = set(_find(target.inside, pool, this_row))
        scope = [e for e in pool if not outer.isdisjoint(e.ancestors())]
    found = [element for element in scope if has_role(element, target.role)]
    if target.name:
        named = best(target.name, found, lambda element: names_of(element, target.role))
        if target.role == "combobox":
            found += [element for element in scope if "drop-down" in element.states]
        found = named or best(target.name, (e for e in found if e.alias), lambda e: (e.alias,))
    else:  # these are only sought by name, so they would shift the count of the others
        found = [element for element in found if "swatch" not in element.states]
    if target.containing:
        inner = _find(target.containing, [e for f in found for e in f.walk()], this_row)
        holders = {holder for e in inner for holder in (e, *e.ancestors())}
        found = [e for e in found if e in holders]
    if target.role == "text":
        whole = set(found)
        found = [e for e in found if not ("piece" in e.states and e.parent in whole)]
    if target.containing or target.role == "text":
        outer = {ancestor for e in found for ancestor in e.ancestors()}
        found = [e for e in found if e not in outer]
    if target.after:
        return _following(found, _find(target.after, scope, this_row), scope, target.index or 1)
    return found[target.index - 1 : target.index] if target.index else found


def _following(
    found: list[Element], anchors: list[Element], pool: list[Element], number: int
) -> list[Element]:
    """For each anchor, the match that comes so many places behind it and all that is in it."""
    order = {element: place for place, element in enumerate(pool)}
    ends = [max(order.get(inner, 0) for inner in anchor.walk()) for anchor in anchors]
    later = ([e for e in found if order[e] > end][number - 1 : number] for end in ends)
    return list(dict.fromkeys(element for one in later for element in one))


def parts(target: Target | None) -> list[Target]:
    """A target and the targets nested in it."""
    if not target:
        return []
    return [target, *parts(target.containing), *parts(target.after), *parts(target.inside)]
