"""What launching is everywhere: finding an application by name, and starting it with no shell."""

import shutil
import subprocess
from collections.abc import Mapping
from pathlib import Path

from desktop_agent.desktop.base import Application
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


def find(name: str, apps: list[Application], environ: Mapping[str, str]) -> Application:
    for app in sorted(apps, key=lambda app: app.name.lower() != name.lower()):
        if name.lower() in (app.name.lower(), app.title.lower()):
            return app
    if Path(name).name == name and shutil.which(name, path=environ.get("PATH")):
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
    private = ("DESKTOP_AGENT_SECRET_", "OPENAI_API_KEY", "ANTHROPIC_API_KEY")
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


def is_named_after(app: Application, window_app: str) -> bool:
    """A running instance may open the window, so its process does not always tell."""
    names = (app.name, app.window_class, Path(app.command[0]).name)
    return any(name and window_app.lower().startswith(name.lower()) for name in names)
