"""desktop-agent's Python API: what this file exports, and nothing else. Imports are lazy."""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from desktop_agent.agent.api import Agent, ModelInfo
    from desktop_agent.agent.batches import Each
    from desktop_agent.agent.looking import Element, Screen
    from desktop_agent.agent.replay.debugger import Debug
    from desktop_agent.errors import AgentError, BadInput, NotReady, Refused, Stopped, TaskFailed
    from desktop_agent.events import (
        Aimed,
        DryRun,
        Event,
        Explored,
        Learned,
        Notice,
        Outlined,
        Paused,
        Planned,
        Practised,
        Reached,
        Recalled,
        Repaired,
        Result,
        RowEnded,
        Started,
        StepEnded,
        StepStarted,
        Thinking,
        Writing,
    )
    from desktop_agent.maps.places import Place
    from desktop_agent.safety.approver import Answer, Approval, Approver, ShownStep

__all__ = [
    "Agent", "AgentError", "Aimed", "Answer", "Approval", "Approver", "BadInput", "Debug", "DryRun",
    "Each", "Element", "Event", "Explored", "Learned", "ModelInfo", "NotReady", "Notice",
    "Outlined", "Paused", "Place", "Planned", "Practised", "Reached", "Recalled", "Refused",
    "Repaired", "Result", "RowEnded", "Screen", "ShownStep", "Started", "StepEnded", "StepStarted",
    "Stopped", "TaskFailed", "Thinking", "Writing",
]  # fmt: skip

_MODULES = (
    "errors",
    "events",
    "safety.approver",
    "agent.looking",
    "maps.places",
    "agent.batches",
    "agent.api",
)


def __getattr__(name: str) -> object:
    for module in _MODULES if name in __all__ else ():
        if found := getattr(importlib.import_module(f"{__name__}.{module}"), name, None):
            return found
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
