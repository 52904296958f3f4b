"""Opens the model that a `--model` value means."""

from collections.abc import Callable

from desktop_agent.cancel import Cancel
from desktop_agent.config import Config
from desktop_agent.models import catalogue
from desktop_agent.models.base import Model
from desktop_agent.models.local import LocalModel


def open_model(
    spec: str | None,
    base_url: str | None,
    config: Config,
    cancel: Cancel,
    notify: Callable[[str], None],
) -> Model:
    return LocalModel(catalogue.locate(spec or config.model.name), config.model, cancel)
