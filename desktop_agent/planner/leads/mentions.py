"""Which of the names on the screen a goal speaks of, and how plainly."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import IntEnum
from typing import TypeVar

from desktop_agent.planner import lexicon
from desktop_agent.planner.leads.scene import NUMBER, Scene, plain
from desktop_agent.screen import view
from desktop_agent.screen.element import FIELDS, Element

T = TypeVar("T")
# Words for working a screen. A control that is called by one of them alone is not named by it.
HOW = view.stems(
    "click press hit tap select choose pick enter type use go open show see want need like put "
    "button link tab field box text textbox input icon list item page dialog menu file value "
    "i you we us can as up out all now here there below above"
)
_CLICKING = re.compile(
    r"\b(click|press|hit|tap|push)(ing)?( on)?( the)?( (button|link|tab|icon))?\W*$", re.I
)
_ENTERING = re.compile(r"\b(enter|type|write|fill in|for|with|to|as|say|says)\W*$", re.I)
_LONGEST_NAME = 80


class Strength(IntEnum):
    WORDS = 1  # all its words are there
    PHRASE = 2
    PART = 3  # a quoted value is some of its words
    TOLD = 4  # after "click", or written as a name
    QUOTED = 5
    EXACT = 6  # quoted, and in the same case


@dataclass(frozen=True)
class Mention:
    start: int
    end: int
    strength: Strength

    @property
    def is_plain(self) -> bool:
        return self.strength >= Strength.PART


def _bounded(text: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w){re.escape(text)}(?!\w)", re.I)


def of(scene: Scene, name: str) -> Mention | None:
    """The first mention that no step has answered yet."""
    name = name.strip().rstrip(":…").removesuffix("...")
    if not name or len(name) > _LONGEST_NAME:
        return None
    answered = scene.acted_on.count(plain(name))
    found = _as_a_value(scene, name) or _as_words(scene, name)
    # "Save it … then save" asks once, but "click Next, then click Next" twice.
    again = [m for m in found[1:] if _CLICKING.search(scene.wording[: m.start].rstrip("\0"))]
    return next(iter([*found[:1], *again][answered:]), None)


def _as_a_value(scene: Scene, name: str) -> list[Mention]:
    found = []
    for start, end, value in scene.goal.spans:
        if name.casefold() in (value.casefold(), lexicon.drawn_as(value).casefold()):
            found.append(Mention(start, end, Strength.EXACT if name == value else Strength.QUOTED))
        elif value in scene.progress.unused and _bounded(value).search(name) and len(value) > 2:
            found.append(Mention(start, end, Strength.PART))
    return found


def _as_words(scene: Scene, name: str) -> list[Mention]:
    wording, telling, found = scene.wording, view.stems(name) - HOW, []
    for phrase in _bounded(name).finditer(wording):
        is_name = any(name in each for each in scene.goal.names) and phrase[0] == name
        told = _CLICKING.search(wording[: phrase.start()]) and name.casefold() not in ("on", "the")
        if (told and view.stems(name) - HOW) or (
            is_name and not (NUMBER.fullmatch(name) and len(name) < 4)
        ):
            found.append(Mention(*phrase.span(), Strength.TOLD))
        elif telling and not NUMBER.fullmatch(name):
            found.append(Mention(*phrase.span(), Strength.PHRASE))
    # One word must be the goal's own: "add" does not name a link "New in".
    own = {word for word in lexicon.words(name) if view.stems(word) and not word.isdigit()}
    worded = (
        telling and own and (len(own) > 1 or (len(name) > 3 and own <= set(lexicon.words(wording))))
    )
    if found or not worded or not view.stems(name) <= view.stems(wording):
        return sorted(found, key=lambda each: -each.strength)
    head = next(view.stems(word) for word in name.split() if view.stems(word))
    word = next(w for w in re.finditer(r"[^\W_]+", wording) if view.stems(w[0]) & head)
    return [Mention(*word.span(), Strength.WORDS)]


def grouped(
    scene: Scene, things: Iterable[T], name: Callable[[T], str]
) -> list[tuple[Mention, list[T]]]:
    """In the goal's order, each with all that it may mean. "Congo" is not named by "Republic of
    the Congo", if that is there too."""
    found: dict[Mention, list[T]] = {}
    for thing in things:
        if mention := of(scene, name(thing)):
            found.setdefault(mention, []).append(thing)

    def rank(mention: Mention) -> tuple[int, int, int]:
        size = max(len(view.stems(name(thing))) for thing in found[mention])
        words = size if mention.strength < Strength.PART else 0
        return words if not mention.is_plain else 99, mention.end - mention.start, mention.strength

    def is_outdone(one: Mention) -> bool:
        return any(o.start < one.end and one.start < o.end and rank(o) > rank(one) for o in found)

    kept = sorted((m for m in found if not is_outdone(m)), key=lambda mention: mention.start)
    return [(mention, found[mention]) for mention in kept]


def is_entered(scene: Scene, value: str) -> bool:
    """The goal says to enter it, so a control of that name is a coincidence."""
    return bool(_ENTERING.search(scene.before(value)))


def records(scene: Scene, candidates: Iterable[Element]) -> list[tuple[Element, Element]]:
    """Those rows or groups of which the goal speaks most, each with the text that shows it."""
    said = view.stems(scene.goal.text) - HOW
    names = view.stems(" ".join([*scene.goal.names, *scene.goal.values]))

    def worth(text: Element, first: bool) -> float:
        own = view.stems(text.words)
        if NUMBER.fullmatch(text.words) and not first:
            return 0
        proper = {stem for stem in own & names if not stem.isdigit()}
        return len(own) * bool(own and own <= said) + len(proper) / (1 + len(own - said) / 8)

    scored = []
    for record in candidates:
        texts = [e for e in record.walk() if e.words and e.role not in ("button", *FIELDS)]
        scores = [(worth(text, text is texts[0]), text) for text in texts]
        if total := sum(score for score, _ in scores):
            scored.append((total, record, max(scores, key=lambda pair: pair[0])[1]))
    most = max((total for total, _, _ in scored), default=0)
    return [(record, text) for total, record, text in scored if total == most]


def is_told(scene: Scene, mention: Mention) -> bool:
    """The goal says in so many words to click it."""
    return bool(_CLICKING.search(scene.wording[: mention.start].rstrip("\0")))
