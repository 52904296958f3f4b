"""Picks the planner that suits a model."""

from desktop_agent.planner.brief import Brief, Plans
from desktop_agent.planner.planner import Planner


def for_brief(brief: Brief) -> Plans:
    return Planner(brief)
