"""Whether this machine is ready: each check, with what fixes it."""

import contextlib
import os
import platform
import sys
import tempfile
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path

from desktop_agent import config, paths
from desktop_agent.cancel import Cancel
from desktop_agent.checkup import small_models
from desktop_agent.desktop import open_desktop, sandbox
from desktop_agent.errors import AgentError, BadInput, NotReady
from desktop_agent.models import report
from desktop_agent.safety import rule_check
from desktop_agent.steps import keys
from desktop_agent.store import Store


@dataclass(frozen=True)
class Finding:
    name: str
    ok: bool
    detail: str
    fix: str


def _settings() -> str:
    config.load()
    return str(paths.config()) if paths.config().exists() else "the defaults"


def _rules() -> str:
    try:
        rules = config.load().rules
    except BadInput:
        return "not read"  # the check of the settings says why
    if problems := rule_check.problems(rules):
        first, _, rest = "\n".join(map(str, problems)).partition("\n")
        raise BadInput(first, hint=rest)
    return f"{len(rules)}, and each can match" if rules else "none"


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
        return desktop.describe()


def _sandbox() -> str:
    with tempfile.TemporaryDirectory() as home:
        trial = sandbox.Sandbox.start(Path(home))
        try:
            open_desktop(trial.environ, Cancel()).close()
        finally:
            trial.stop()
    return "starts"


def _stop() -> tuple[str, str]:
    with contextlib.suppress(AgentError):  # which the other checks report
        hotkey = keys.chord(config.load().stop_key)
        with contextlib.closing(open_desktop(os.environ, Cancel())) as desktop:
            if advice := desktop.stop_advice(hotkey):
                return (
                    f"Ctrl+C and `desktop-agent stop`; this desktop keeps {hotkey} to itself",
                    advice,
                )
            return f"{hotkey}, Ctrl+C and `desktop-agent stop`", ""
    return "Ctrl+C and `desktop-agent stop`", ""


def _system() -> str:
    parts = [f"Python {platform.python_version()}", platform.platform()]
    if sys.platform == "linux":
        with contextlib.suppress(OSError):
            parts.append(platform.freedesktop_os_release()["PRETTY_NAME"])
        parts += filter(None, map(os.environ.get, ("XDG_CURRENT_DESKTOP", "XDG_SESSION_TYPE")))
    libraries = ("dbus-fast" if sys.platform == "linux" else "xa11y", "mss", "textual")
    parts += [f"{name} {version(name)}" for name in libraries]
    return ", ".join([f"desktop-agent {version('desktop-agent-tui')}", *parts])


# Each gives what it found, or that and some advice, and raises if all is not well.
_CHECKS: dict[str, Callable[[], str | tuple[str, str]]] = {
    "settings": _settings,
    "rules": _rules,
    "store": _store,
    "desktop": _desktop,
    "sandbox": _sandbox,
    "engine": report.engine,
    "model": report.model,
    "risk": small_models.check_risk,
    "stop": _stop,
    "system": _system,
}


def checks(only: Collection[str] | None = None) -> Iterator[Finding]:
    """Runs the checks one at a time, since some take seconds. `only` picks them by name."""
    for name, check in _CHECKS.items():
        if only is None or name in only:
            try:
                found = check()
            except AgentError as error:
                yield Finding(name, False, error.message, error.hint)
            else:
                yield Finding(name, True, *((found, "") if isinstance(found, str) else found))
