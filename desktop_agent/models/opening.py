"""Opens the model that a `--model` value means."""

from collections.abc import Callable

from desktop_agent.cancel import Cancel
from desktop_agent.config import Config, ModelSettings
from desktop_agent.errors import BadInput
from desktop_agent.models import catalogue
from desktop_agent.models.base import Model
from desktop_agent.models.local.local_model import LocalModel
from desktop_agent.models.remote import endpoint
from desktop_agent.models.remote.endpoint import Endpoint


def open_model(
    spec: str | None,
    base_url: str | None,
    config: Config,
    cancel: Cancel,
    notify: Callable[[str], None],
) -> Model:
    settings = settings_for(spec, config.model)
    if server := served(settings.name, base_url or settings.base_url):
        from desktop_agent.models.remote.remote_model import RemoteModel

        return RemoteModel(*server, settings, cancel, notify)
    return LocalModel(catalogue.locate(settings.name), settings, cancel, notify)


def served(spec: str | None, base_url: str | None) -> tuple[Endpoint, str] | None:
    """The server, and its name for the model. None for a model in a file."""
    if parts := endpoint.split(spec):
        return Endpoint.of(parts[0], base_url), parts[1]
    if base_url:
        raise BadInput(
            "A base URL is for a model behind a server.",
            hint="Add: --model openai:NAME, --model anthropic:NAME or --model ollama:NAME",
        )
    return None


def settings_for(spec: str | None, settings: ModelSettings) -> ModelSettings:
    """What is set for one model does not hold for another. Its address holds for others of the
    same provider, so that a change of name never sends the screen somewhere new."""
    if not spec:
        return settings
    changes: dict[str, object] = {"name": spec}
    if settings.name and settings.name != spec:
        changes |= dict.fromkeys(("planner", "coordinates"))
        changes["vision"] = False if settings.vision is False else None  # a ban on pictures holds
    ours, theirs = endpoint.split(spec), endpoint.split(settings.name or spec)
    if not ours or not theirs or ours[0] != theirs[0]:
        changes["base_url"] = None
    return settings.model_copy(update=changes)
