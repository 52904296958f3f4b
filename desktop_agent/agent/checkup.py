"""Whether this machine is ready: each check, with what fixes it."""

import contextlib
import os
import shutil
import tempfile
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path

from desktop_agent import config, paths
from desktop_agent.cancel import Cancel
from desktop_agent.desktop import open_desktop, sandbox
from desktop_agent.errors import AgentError, NotReady
from desktop_agent.models import catalogue
from desktop_agent.models.local import LocalModel
from desktop_agent.store import Store


@dataclass(frozen=True)
class Check:
    name: str
    ok: bool
    detail: str
    fix: str


def _settings() -> str:
    config.load()
    return str(paths.config()) if paths.config().exists() else "the defaults"


def _store() -> str:
    with contextlib.closing(Store()) as store:
        if (verdict := store.query("PRAGMA quick_check")[0][0]) != "ok":
            raise NotReady(
                f"The store is damaged: {verdict}",
                hint=f"Move it away: mv {store.path} {store.path}.damaged",
            )
        return str(store.path)


def _desktop() -> str:
    with contextlib.closing(open_desktop(os.environ, Cancel())) as desktop:
        return f"X11 display {desktop.identity}, with an accessibility bus"


def _sandbox() -> str:
    with tempfile.TemporaryDirectory() as home:
        trial = sandbox.Sandbox.start(Path(home))
        try:
            open_desktop(trial.environ, Cancel()).close()
        finally:
            trial.stop()
    return "starts"


def _engine() -> str:
    catalogue.require_engine()
    return f"llama-cpp-python {version('llama-cpp-python')}"


def _model() -> str:
    settings = config.load().model
    with contextlib.closing(
        LocalModel(catalogue.locate(settings.name), settings, Cancel())
    ) as model:
        model.wait_until_loaded()
    if not model.on_gpu and settings.gpu_layers and shutil.which("nvidia-smi"):
        return f"{model.name} loads, on the CPU: this build can't use the GPU (see docs/models.md)"
    return f"{model.name} loads, on the {'GPU' if model.on_gpu else 'CPU'}"


_CHECKS: dict[str, Callable[[], str]] = {
    "settings": _settings,
    "store": _store,
    "desktop": _desktop,
    "sandbox": _sandbox,
    "engine": _engine,
    "model": _model,
}


def checks(only: Collection[str] | None = None) -> Iterator[Check]:
    """Runs the checks one at a time, since some take seconds. `only` picks them by name."""
    for name, check in _CHECKS.items():
        if only is None or name in only:
            try:
                yield Check(name, True, check(), "")
            except AgentError as error:
                yield Check(name, False, error.message, error.hint)
