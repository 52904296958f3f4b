"""What launching is everywhere: finding an application by name, and starting it with no shell."""

import shutil
import subprocess
from abc import ABC, abstractmethod
from collections.abc import Mapping
from pathlib import Path

from desktop_agent.desktop.base import Application, Launched
from desktop_agent.errors import TaskFailed, suggest

_ACCESSIBILITY = {
    "QT_LINUX_ACCESSIBILITY_ALWAYS_ON": "1",
    "GNOME_ACCESSIBILITY": "1",
    "ACCESSIBILITY_ENABLED": "1",
}
_CHROMIUM = (
    "chromium", "chrome", "brave", "microsoft-edge", "microsoft edge", "msedge", "vivaldi", "opera",
    "electron",
)  # fmt: skip
CHROMIUM_TREE = "--force-renderer-accessibility"


def is_chromium(program: Path) -> bool:
    named = any(name in program.name.lower() for name in _CHROMIUM)
    return named or (program.parent / "chrome-sandbox").exists()


class Catalogue(ABC):
    """A platform's applications."""

    def __init__(self, environ: Mapping[str, str]) -> None:
        self._environ = dict(environ)
        self._installed: list[Application] = []

    @abstractmethod
    def _list(self) -> list[Application]: ...

    @abstractmethod
    def start(self, app: Application, argument: str | None) -> Launched: ...

    def installed(self) -> list[Application]:
        self._installed = self._installed or self._list()
        return self._installed

    def find(self, name: str) -> Application:
        apps = self.installed()
        for app in sorted(apps, key=lambda app: app.name.lower() != name.lower()):
            if name.lower() in (app.name.lower(), app.title.lower()):
                return app
        if Path(name).name == name and shutil.which(name, path=self._environ.get("PATH")):
            return Application(name, name, (name,), graphical=False)
        names = sorted(app.name for app in apps)
        raise TaskFailed(
            f'No application named "{name}" is installed.',
            hint=suggest(name, names) or f"Installed: {', '.join(names[:40])}",
        )


def spawn(
    app: Application, command: list[str], environ: Mapping[str, str]
) -> subprocess.Popen[bytes]:
    """Starts a program that outlives the agent, and is told none of its secrets."""
    private = ("DESKTOP_AGENT_SECRET_", "OPENAI_API_KEY", "ANTHROPIC_API_KEY", "OLLAMA_API_KEY")
    env = {name: value for name, value in environ.items() if not name.startswith(private)}
    try:
        return subprocess.Popen(
            command,
            env=env | _ACCESSIBILITY,
            cwd=env.get("HOME") or Path.home(),
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
    except (OSError, ValueError) as error:
        raise TaskFailed(f"{app.name} could not be started: {error}") from None
