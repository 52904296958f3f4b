"""Picks the planner that suits a model."""

from collections.abc import Callable

from desktop_agent.models.abilities import Abilities
from desktop_agent.planner.brief import Brief, Plans
from desktop_agent.planner.capable import CapablePlanner
from desktop_agent.planner.pointing import Pointing
from desktop_agent.planner.questions.narrow import NarrowPlanner
from desktop_agent.planner.sight import Camera
from desktop_agent.planner.situation import Situation


def for_brief(
    brief: Brief, able: Abilities, camera: Camera, observe: Callable[[], Situation]
) -> Plans:
    if able.capable:
        return CapablePlanner(brief, able, camera, observe)
    small = NarrowPlanner(brief)
    return Pointing(small, brief, able, camera) if able.sees else small
