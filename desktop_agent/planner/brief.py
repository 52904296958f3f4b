"""What a planner is given for one goal, and what it must do."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

from desktop_agent.events import Listener
from desktop_agent.models.base import Model
from desktop_agent.planner.goal import Goal
from desktop_agent.planner.options import Situation
from desktop_agent.planner.progress import Progress
from desktop_agent.steps.syntax import Step


@dataclass(frozen=True)
class Background:
    notes: Sequence[str] = ()  # remembered lessons, facts and standing instructions
    earlier: Sequence[str] = ()  # the conversation's earlier goals, each with how it ended
    wishes: Sequence[str] = ()  # those of the notes that are the user's own words


@dataclass(frozen=True)
class Brief:
    model: Model
    goal: Goal
    progress: Progress
    emit: Listener
    redact: Callable[[str], str]
    notes: Sequence[str] = ()
    earlier: Sequence[str] = ()
    wishes: Sequence[str] = ()


class Plans(Protocol):
    def plan(self, now: Situation, feedback: list[str]) -> tuple[Step, ...]:
        """Raises TaskFailed for a reply that must not be acted on."""
