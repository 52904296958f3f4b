"""What `doctor` says about the model in use. Each function raises NotReady with the fix."""

import contextlib
from importlib.metadata import version

from desktop_agent import config
from desktop_agent.cancel import Cancel
from desktop_agent.models import abilities, catalogue
from desktop_agent.models.local import gpu
from desktop_agent.models.local.local_model import LocalModel
from desktop_agent.models.opening import open_model
from desktop_agent.models.remote import endpoint


def engine() -> str:
    if endpoint.split(config.load().model.name):
        return "not needed for a model behind a server"
    catalogue.require_engine()
    return f"llama-cpp-python {version('llama-cpp-python')}"


def model() -> str:
    """Loads a local model. Of a server it only asks what it knows of the model."""
    settings, notes = config.load(), list[str]()
    with contextlib.closing(open_model(None, None, settings, Cancel(), notes.append)) as opened:
        able = abilities.of(opened)
    if isinstance(opened, LocalModel):
        state = f"loads, on the {'GPU' if opened.on_gpu else 'CPU'}"
        unused = not opened.on_gpu and settings.model.gpu_layers and not notes
        if unused and (card := gpu.detect()):
            notes.append(f"This build of llama.cpp does not use the {card.name}. {gpu.FIX}")
    else:
        state = (
            f"answers, {f'at {opened.destination}' if opened.destination else 'on this machine'}"
        )
    kind = f"{'capable' if able.capable else 'small'} planner{(', sees' if able.sees else '')}"
    return " ".join([f"{opened.name} {state} ({kind}, {able.context:,} tokens).", *notes])
