"""Picks the planner that suits a model."""

from desktop_agent.models.abilities import Abilities
from desktop_agent.planner.brief import Brief, Plans
from desktop_agent.planner.capable import CapablePlanner
from desktop_agent.planner.planner import Planner
from desktop_agent.planner.pointing import Pointing
from desktop_agent.planner.sight import Camera


def for_brief(brief: Brief, able: Abilities, camera: Camera) -> Plans:
    if able.capable:
        return CapablePlanner(brief, able, camera)
    return Pointing(Planner(brief), brief, able, camera) if able.sees else Planner(brief)
