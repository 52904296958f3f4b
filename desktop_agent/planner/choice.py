"""Picks the planner that suits a model."""

from collections.abc import Callable

from desktop_agent.models.abilities import Abilities
from desktop_agent.planner.base import Assignment, Planner
from desktop_agent.planner.capable import CapablePlanner
from desktop_agent.planner.pointing import Pointing
from desktop_agent.planner.questions.narrow import NarrowPlanner
from desktop_agent.planner.sight import Camera
from desktop_agent.planner.situation import Situation


def for_assignment(
    assignment: Assignment, able: Abilities, camera: Camera, observe: Callable[[], Situation]
) -> Planner:
    if able.capable:
        return CapablePlanner(assignment, able, camera, observe)
    small = NarrowPlanner(assignment)
    return Pointing(small, assignment, able, camera) if able.sees else small
