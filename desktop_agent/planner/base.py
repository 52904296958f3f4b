"""What a planner is given for one goal, and what it must do."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from desktop_agent.desktop.base import Application
from desktop_agent.events import Listener
from desktop_agent.models.base import Model
from desktop_agent.planner.outcomes import Outcome
from desktop_agent.planner.situation import Situation
from desktop_agent.steps import printer
from desktop_agent.steps.syntax import Step


@dataclass(frozen=True)
class SkillOffer:
    """A skill that a plan may use."""

    described: str  # in one line, with its name and its inputs
    purpose: str
    app: str
    inputs: Sequence[str]  # those that have no default
    paths: Sequence[str] = ()  # of those, the ones that take a path


@dataclass(frozen=True)
class PlaceOffer:
    """A control that is out of view, as a map has it."""

    role: str
    name: str
    target: str
    labels: Sequence[str]  # of what stands around it
    trail: Sequence[str]
    steps: Sequence[Step]  # that lead to it from here
    score: float


@dataclass(frozen=True)
class Assignment:
    model: Model
    goal: str
    steps: Sequence[Step]  # those that have run; it grows
    emit: Listener
    redact: Callable[[str], str]
    notes: Sequence[str] = ()
    earlier: Sequence[str] = ()
    skills: Mapping[str, SkillOffer] = field(default_factory=dict)  # by name, the likeliest first
    named_apps: Sequence[Application] = ()  # those whose names stand in the goal
    # Searches the map of what is in front, for some ways of saying what is wanted.
    places: Callable[[Situation, Sequence[str]], list[PlaceOffer]] = lambda *_: []

    @property
    def lines(self) -> list[str]:
        return [printer.line(step) for step in self.steps]


class Planner(Protocol):
    def plan(self, now: Situation, outcomes: list[Outcome]) -> tuple[Step, ...]:
        """Raises TaskFailed for a reply that must not be acted on."""

    def left(self) -> list[str]:
        """The parts of the goal that it knows to be open."""
