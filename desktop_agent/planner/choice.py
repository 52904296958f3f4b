"""Picks the planner that suits a model."""

from collections.abc import Callable

from desktop_agent.models.abilities import Abilities
from desktop_agent.planner.brief import Brief, Plans
from desktop_agent.planner.capable import CapablePlanner
from desktop_agent.planner.leads.guide import Guide
from desktop_agent.planner.options import Situation
from desktop_agent.planner.planner import Planner
from desktop_agent.planner.pointing import Pointing
from desktop_agent.planner.sight import Camera


def for_brief(
    brief: Brief, able: Abilities, camera: Camera, observe: Callable[[], Situation]
) -> Plans:
    if able.capable:
        return CapablePlanner(brief, able, camera, observe)
    small = Planner(brief, Guide(brief) if able.led else None)
    return Pointing(small, brief, able, camera) if able.sees else small
