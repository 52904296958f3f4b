"""Matches a goal to a skill's wording, with no model. When in doubt, it does not match."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from desktop_agent import paths
from desktop_agent.skills.cards import Card, Slot, Wording
from desktop_agent.skills.goal_text import Goal, is_file_name
from desktop_agent.steps.ranges import ADDRESS

_HELD = 0xF0000  # from here on, a private-use character stands for each quoted value
_COURTESY = ("the", "a", "an", "my", "please", "now")
_TRAILING = re.compile(f"( ({'|'.join(_COURTESY)}))+$", re.I)
_VAGUE = re.compile(
    r"it|this|that|them|these|those|there|here|all|both|nothing|everything|anything|something"
    r"|one|me|again|instead|too|up|down|not|what|which",
    re.I,
)
_PROPER = re.compile(r"[^\sa-z]\S*( [^\sa-z]\S*)*")  # no word starts with a small letter
_KINDS = {
    "address": re.compile(r"[a-z][a-z0-9+]+://\S+|www\.\S+"),
    "email": re.compile(r"[\w.+-]+@[\w.-]+"),
    "cell": ADDRESS,
    "number": re.compile(r"[-+$€£]?\d[\d.,]*\s?(%|px|pt)?"),
    "path": re.compile(r"(~|\.{1,2}|[A-Za-z]:)?[/\\].*|~"),
}
_BY_NAME = {"url": "address", "email": "email", "cell": "cell", "file": "file", "filename": "file"}
_TAKES = {
    "address": ("address", "file", "path"),  # example.org looks like a file's name
    "email": ("email",),
    "cell": ("cell",),
    "number": ("number",),
    "path": ("path", "file"),
    "file": ("path", "file"),
}


def kind_of(value: str) -> str:
    found = (kind for kind, pattern in _KINDS.items() if pattern.fullmatch(value))
    return next(found, "file" if is_file_name(value) else "text")


def suits(name: str, slot: Slot, value: str, goal: Goal) -> bool:
    """Whether code alone can take some words of a goal for this input's value."""
    quoted = value in goal.quoted
    if not quoted and _VAGUE.fullmatch(value):
        return False
    if (
        not quoted
        and value.islower()
        and kind_of(value) == "text"
        and _describes(value, slot, goal)
    ):
        return False
    return is_of_its_kind(name, slot, value, goal)


def is_of_its_kind(name: str, slot: Slot, value: str, goal: Goal) -> bool:
    """In quotes, any text may name a file."""
    quoted = value in goal.quoted
    if slot.type not in ("text", "path"):  # the input's own type is checked when it is given
        return True
    if name in ("folder", "directory") and is_file_name(value):
        return False
    if slot.type == "path":
        return paths.is_clear(value)
    wanted = kind_of(slot.example) if slot.example else _BY_NAME.get(name, "text")
    only_looks_like_a_cell = wanted == "cell" and "cell" not in name  # as MP4 does
    if wanted == "text" or only_looks_like_a_cell or (quoted and wanted in ("path", "file")):
        return True
    is_dotted = wanted in ("file", "address") and re.fullmatch(r"[\w-]+(\.[^\W\d]+)+", value)
    return kind_of(value) in _TAKES[wanted] or bool(is_dotted)


def _describes(words: str, slot: Slot, goal: Goal) -> bool:
    """Whether plain words may say what is wanted, as in "write a poem", and not be the value."""
    if re.search(rf"\b(called|named|titled|saying|says) {re.escape(words)}", goal.text):
        return False
    usual = slot.example[:1].islower() and not any(map(str.isdigit, slot.example))
    after_article = re.search(rf"\b(an?|some) {re.escape(words)}", goal.text)
    return bool(after_article) or (words.isalpha() and not usual)


def _tokens(text: str) -> list[str]:
    return re.sub(r"[,;:.!?]+(?=\s|$)", " ", text).split()


@lru_cache(maxsize=8192)
def _shape(wording: Wording) -> tuple[frozenset[str], str]:
    """The words that a goal must have, and a pattern with \\0 for each input."""
    plain = re.sub(r"[\"“”`]|(?<![\w\0])['‘]|['’](?!\w)", "", "\0".join(wording[::2]))
    words = [word for word in _tokens(plain) if word.casefold() not in _COURTESY or word == "A"]
    gap = f"(?:(?:{'|'.join(_COURTESY)}) )*"
    small = f"(?-i:{gap}+)"  # before a value, "The" may be a part of it
    pattern = "".join(f"{small if word[0] == chr(0) else gap}{re.escape(word)} " for word in words)
    pattern += gap
    return frozenset(word.casefold() for word in words if "\0" not in word), pattern


def _values(wording: Wording, goal: Goal) -> dict[str, str] | None:
    needed, pattern = _shape(wording)
    fixed = " ".join(wording[::2])
    held = {chr(_HELD + n): value for n, value in enumerate(goal.quoted) if value not in fixed}
    marks = {value: mark for mark, value in held.items()}
    text = " ".join(_tokens(goal.with_quoted(lambda value: marks.get(value, value)))) + " "
    if not needed or not needed <= set(text.casefold().split()):
        return None
    lazy, greedy = (
        re.fullmatch(pattern.replace("\0", f"({each})"), text, re.I) for each in (".+?", ".+")
    )
    if not lazy or not greedy:
        return None
    if lazy.groups() != tuple(_TRAILING.sub("", each) for each in greedy.groups()):
        return None  # the values could be cut apart in two ways
    values: dict[str, str] = {}
    for name, found in zip(wording[1::2], lazy.groups(), strict=True):
        value = held.get(found, found)
        if values.setdefault(name, value) != value or not (found in held or _whole(found, goal)):
            return None
    return values


def _whole(value: str, goal: Goal) -> bool:
    """An unquoted value has clear ends only as one word, a name, or figures."""
    if value not in goal.text or (value.casefold() in _COURTESY[:-1] and value != "A"):
        return False
    if " " not in value:
        return True
    return bool(_PROPER.fullmatch(value)) and not any(each in value for each in goal.values)


class Match(NamedTuple):
    card: Card
    values: dict[str, str]
    fixed: int  # how many words of the goal are the wording's own


def matches(goal: Goal, cards: Iterable[Card]) -> list[Match]:
    """The skills that fit with their inputs, those with the most fixed words first."""
    words = set(_tokens(goal.with_quoted(str).casefold()))
    found = []
    for card in cards:
        for wording in card.wordings:
            needed = _shape(wording)[0]
            values = _values(wording, goal) if needed <= words else None
            if values is not None and complete(card, values, goal):
                found.append(Match(card, values, len(needed)))
    return sorted(found, key=lambda each: -each.fixed)


def complete(card: Card, values: dict[str, str], goal: Goal) -> bool:
    """Each input that needs a value has one, and each value suits its input."""
    return values.keys() <= card.inputs.keys() and all(
        suits(name, slot, values[name], goal) if name in values else not slot.required
        for name, slot in card.inputs.items()
    )
