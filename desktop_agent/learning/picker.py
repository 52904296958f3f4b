"""Has the model pick a skill for a goal that fits no wording."""

from collections.abc import Callable

from desktop_agent.learning.asking import Asker
from desktop_agent.planner.goal import Goal
from desktop_agent.skills.cards import Card
from desktop_agent.skills.search import Index


def pick(
    goal: Goal, index: Index, asker: Asker, usable: Callable[[Card, dict[str, str] | None], bool]
) -> tuple[Card, dict[str, str]] | None:
    return None
