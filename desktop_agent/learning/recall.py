"""Finds the skill for the next part of a goal. The wrong skill is worse than none."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from desktop_agent.learning import lexicon, picker, wording
from desktop_agent.learning.asking import Asker
from desktop_agent.learning.goal import Goal
from desktop_agent.learning.shortlist import shortlist
from desktop_agent.skills.cards import Card
from desktop_agent.skills.search import Index

# With one of these, a part of a goal may not be meant on its own, or in its written order.
_TIES = re.compile(
    r"\b(if|unless|but|except|only|before|first|without|not|each|every)\b|n['’]t\b", re.I
)
_MOST_PARTS = 8


@dataclass(frozen=True)
class Pick:
    card: Card
    inputs: dict[str, str]
    by: Literal["wording", "model"]


@dataclass(frozen=True)
class Leg:
    """A stretch of a goal with the skill for it, if there is one, and what is left after it."""

    goal: Goal
    pick: Pick | None
    rest: Goal | None = None


def _stretches(goal: Goal) -> list[tuple[Goal, Goal | None]]:
    """The whole goal, then ever shorter beginnings. "Tom and Jerry" is not cut."""
    cuts = [] if _TIES.search(goal.wording) else goal.cuts[:_MOST_PARTS]
    clean = [c for c in cuts if "then" in c[1].casefold() or lexicon.starts_with_one(c[2])]
    return [(goal, None), *((Goal(head), Goal(rest)) for head, _, rest in reversed(clean))]


def is_worded(goal: Goal, index: Index) -> bool:
    """Whether it may begin with no model."""
    return any(wording.matches(head, index.cards.current()) for head, _ in _stretches(goal))


@dataclass(frozen=True)
class Recall:
    index: Index
    asker: Asker
    usable: Callable[[Card, dict[str, str] | None], bool]  # here and now, with these inputs
    apps: set[str]  # those that the goal is about
    is_at_work: bool = False  # there is a working window
    is_left_to_planner: Callable[[Card], bool] = lambda _: False

    def next_leg(self, goal: Goal) -> Leg:
        stretches = _stretches(goal)
        for head, rest in stretches:
            if pick := self._by_wording(head):
                return Leg(head, pick, rest)
        for head, rest in dict.fromkeys([stretches[0], stretches[-1]]):
            if pick := self._by_model(head, goal):
                return Leg(head, pick, rest)
        for head, rest in reversed(stretches[1:]):
            assert rest
            cards = [card for card in self.index.cards.current() if card.app in self.apps]
            if any(wording.matches(part, cards) for part, _ in _stretches(rest)):
                return Leg(head, None, rest)
        return Leg(goal, None)

    def _by_model(self, goal: Goal, whole: Goal) -> Pick | None:
        """A small model finds some skill for most goals. Where there is a working window, the
        planner is the safer bet against another application's skill, or a loose fit."""
        listed = shortlist(goal, whole, self.index, self.usable)
        if not listed or self.is_left_to_planner(listed[0].card):
            return None
        if self.is_at_work:
            listed = [each for each in listed if each.card.app in {"", *self.apps}]
        found = picker.pick(listed, goal, self.asker, self.usable, wary=self.is_at_work)
        return Pick(*found, "model") if found else None

    def _by_wording(self, goal: Goal) -> Pick | None:
        """Of skills that fit equally well, the only one for the application in hand."""
        found = wording.matches(goal, self.index.cards.current())
        usable = [each for each in found if self.usable(each.card, each.values)]
        best = {each.card: each.values for each in usable if each.fixed == usable[0].fixed}
        if len(best) > 1:
            best = {card: values for card, values in best.items() if card.app in self.apps}
        return Pick(*best.popitem(), "wording") if len(best) == 1 else None
