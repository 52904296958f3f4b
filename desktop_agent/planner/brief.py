"""What a planner is given for one goal, and what it must do."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from desktop_agent.events import Listener
from desktop_agent.models.base import Model
from desktop_agent.planner.goal import Goal
from desktop_agent.planner.options import Situation
from desktop_agent.planner.outcomes import Outcome
from desktop_agent.planner.progress import Progress
from desktop_agent.steps.syntax import Step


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
    skills: Mapping[str, str] = field(default_factory=dict)  # that a plan may use, described


class Plans(Protocol):
    def plan(self, now: Situation, outcomes: list[Outcome]) -> tuple[Step, ...]:
        """Raises TaskFailed for a reply that must not be acted on."""

    def left(self) -> list[str]:
        """The parts of the goal that it knows to be open."""
