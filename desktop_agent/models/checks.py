"""What `model check` has found: for each model, the way of asking that suits it."""

import json
from pathlib import Path
from typing import Literal, get_args
from urllib.parse import quote

from desktop_agent import paths
from desktop_agent.errors import BadInput

Way = Literal["small", "capable"]
WAYS: tuple[Way, ...] = get_args(Way)


def folder() -> Path:
    return paths.data() / "model-checks"


def _file(model: str) -> Path:
    return folder() / f"{quote(model, safe='')}.json"


def way_for(model: str) -> Way | None:
    """None for a model that has not been checked."""
    if not (file := _file(model)).exists():
        return None
    try:
        return WAYS[WAYS.index(json.loads(file.read_bytes())["planner"])]
    except (ValueError, KeyError, TypeError):
        hint = "Delete it, or run: desktop-agent model check"
        raise BadInput(f"{file} is damaged.", hint=hint) from None


def save(model: str, way: Way) -> None:
    paths.private(paths.data())
    paths.private(folder())
    paths.write_atomically(_file(model), json.dumps({"planner": way}).encode())
