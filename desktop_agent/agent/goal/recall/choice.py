"""Finds the skill for the next part of a goal. The wrong skill is worse than none."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Literal

from desktop_agent.agent.goal.recall import model_choice
from desktop_agent.agent.goal.recall.shortlist import Candidate, Usable, shortlist
from desktop_agent.errors import BadInput, TaskFailed
from desktop_agent.planner.base import Assignment
from desktop_agent.planner.questions import parts
from desktop_agent.planner.questions import question as questions
from desktop_agent.planner.short_question import Asker
from desktop_agent.skills import wording
from desktop_agent.skills.cards import Card
from desktop_agent.skills.goal_text import Goal
from desktop_agent.skills.search import SkillIndex

_MOST_CUTS = 8


@dataclass(frozen=True)
class Pick:
    card: Card
    inputs: dict[str, str]
    by: Literal["wording", "model"]


@dataclass(frozen=True)
class Part:
    """A stretch of a goal with the skill for it, if there is one, and what is left after it."""

    goal: Goal
    pick: Pick | None
    rest: Goal | None = None
    doubted: Pick | None = None  # where there is no pick: one that the model is not sure of


def is_worded(goal: Goal, index: SkillIndex) -> bool:
    """Whether it is a wording, or several in a row, so that it may need no model."""
    cards = index.cards.current()
    return bool(wording.matches(goal, cards)) or any(
        wording.matches(head, cards) and is_worded(rest, index) for head, rest in _cuts(goal)
    )


def _cuts(goal: Goal) -> list[tuple[Goal, Goal]]:
    return [(Goal(head), Goal(rest)) for head, rest in reversed(goal.cuts[:_MOST_CUTS])]


@dataclass(frozen=True)
class Recall:
    index: SkillIndex
    asker: Asker
    usable: Usable
    apps: set[str]  # those that the goal is about
    is_at_work: bool = False  # there is a working window
    is_left_to_planner: Callable[[Card], bool] = lambda _: False

    def next_part(self, goal: Goal) -> Part:
        if pick := self._by_wording(goal):
            return Part(goal, pick)
        for head, rest in _cuts(goal):
            if (pick := self._by_wording(head)) and is_worded(rest, self.index):
                return Part(head, pick, rest)
        listed = self._shortlist(goal, goal)
        if not listed or self.is_left_to_planner(listed[0].card):
            return Part(goal, None)
        found = model_choice.pick(listed, goal, self.asker, self.usable)
        pick = Pick(found.card, found.values, "model") if found else None
        if found and found.is_sure:
            return Part(goal, pick)
        return self._first_part(goal) or Part(goal, None, doubted=pick)

    def _first_part(self, goal: Goal) -> Part | None:
        """The parts are the planner's own, so a skill does only what the planner would do first."""
        first, *others = self._parts(goal) or [""]
        if not others:
            return None
        head, rest = Goal(first), Goal(". ".join(others))
        if pick := self._by_wording(head):
            return Part(head, Pick(pick.card, pick.inputs, "model"), rest)
        found = model_choice.pick(self._shortlist(head, goal), head, self.asker, self.usable)
        if found and found.is_sure:
            return Part(head, Pick(found.card, found.values, "model"), rest)
        return None

    def _parts(self, goal: Goal) -> list[str]:
        """None if they have lost a value of the goal, or something that it forbids."""
        assignment = Assignment(
            self.asker.model(), goal.text, [], self.asker.emit, self.asker.redact
        )
        try:
            outline = parts.outline(
                goal.text, partial(questions.ask, assignment, "parts", said=[], history=[])
            )
        except (TaskFailed, BadInput, questions.OwnSteps):
            return []
        joined = Goal(". ".join(outline.parts))
        is_whole = all(value in joined.text for value in goal.values)
        is_true = all(value in goal.text for value in joined.values)
        return outline.parts if is_whole and is_true and not outline.forbids else []

    def _shortlist(self, goal: Goal, whole: Goal) -> list[Candidate]:
        """Where there is a working window, the planner is the safer bet against the skill of an
        application that the goal does not name."""

        def usable(card: Card, inputs: dict[str, str] | None) -> bool:
            is_here = not self.is_at_work or card.app in {"", *self.apps}
            return is_here and self.usable(card, inputs)

        return shortlist(goal, whole, self.index, usable)

    def _by_wording(self, goal: Goal) -> Pick | None:
        """Of skills that fit equally well, the only one for the application in hand."""
        found = wording.matches(goal, self.index.cards.current())
        usable = [each for each in found if self.usable(each.card, each.values)]
        best = {each.card: each.values for each in usable if each.fixed == usable[0].fixed}
        if len(best) > 1:
            best = {card: values for card, values in best.items() if card.app in self.apps}
        return Pick(*best.popitem(), "wording") if len(best) == 1 else None
