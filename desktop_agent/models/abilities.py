"""What a model can do: what it or its server tells, what its name implies, and what is set."""

import re
from dataclasses import dataclass

from desktop_agent.config import Coordinates, ModelSettings
from desktop_agent.models import checks
from desktop_agent.models.base import Model

SMALL_CONTEXT, CAPABLE_CONTEXT = 4096, 16384  # tokens, where the size is ours to choose
CAPABLE_BILLIONS = 7  # of parameters
_LEAST_CONTEXT = 6000  # for the capable planner's longer prompt


@dataclass(frozen=True)
class Abilities:
    capable: bool = False  # plans from a full view, with no grammar to hold it
    context: int = SMALL_CONTEXT
    sees: bool = False
    coordinates: Coordinates = "pixels"


def of(model: Model) -> Abilities:
    """It may wait for the model to load, or for its server to answer."""
    return getattr(model, "abilities", Abilities())


def billions(name: str) -> float | None:
    """The number of parameters in a name such as `qwen3:30b-a3b` or `SmolLM2-135M`."""
    found = re.search(r"(?<![a-z\d.])(?:(\d+)x|e)?(\d+(?:\.\d+)?)([bm])(?![a-z\d])", name.lower())
    if not found:
        return None
    size = int(found[1] or 1) * float(found[2])
    if found[3] == "b":
        return size
    return size / 1000 if size >= 50 else None  # "1m" is a million tokens of context


def coordinates(name: str) -> Coordinates:
    """How a family of models was trained to give a position."""
    name = name.lower()
    if re.search(r"gemini|gemma", name):
        return "thousandths-yx"
    if re.search(r"qwen-?(2-vl|[3-9])|glm|internvl", name):
        return "thousandths"
    return "pixels"


def settled(
    settings: ModelSettings, name: str, *, large: bool, context: int, sees: bool
) -> Abilities:
    """The settings have the last word, and then what `model check` found."""
    way = settings.planner or checks.way_for(name)
    return Abilities(
        way == "capable" if way else large and context >= _LEAST_CONTEXT,
        context,
        sees if settings.vision is None else settings.vision,
        settings.coordinates or coordinates(name),
    )
