"""Installed applications, from their desktop entries, and starting one with no shell."""

import configparser
import contextlib
import dataclasses
import os
import shlex
import shutil
import subprocess
from collections.abc import Mapping
from pathlib import Path

from desktop_agent.desktop.base import Application, Launched
from desktop_agent.desktop.sandbox import MARKER
from desktop_agent.errors import TaskFailed, suggest
from desktop_agent.screen.element import Window

_ACCESSIBILITY = {
    "QT_LINUX_ACCESSIBILITY_ALWAYS_ON": "1",
    "GNOME_ACCESSIBILITY": "1",
    "ACCESSIBILITY_ENABLED": "1",
}
_CHROMIUM = ("chromium", "chrome", "brave", "microsoft-edge", "vivaldi", "opera", "electron")
# A sandbox has nobody to welcome, no keyring to unlock, and no reason to call home.
_CHROMIUM_IN_SANDBOX = (
    "--no-first-run", "--no-default-browser-check", "--password-store=basic", "--test-type",
    "--hide-crash-restore-bubble", "--disable-background-networking", "--disable-sync",
    "--disable-component-update", "--disable-smooth-scrolling", "--disable-gpu",
)  # fmt: skip


def installed(environ: Mapping[str, str]) -> list[Application]:
    home = environ.get("XDG_DATA_HOME") or f"{environ.get('HOME')}/.local/share"
    folders = [home, *(environ.get("XDG_DATA_DIRS") or "/usr/local/share:/usr/share").split(":")]
    entries = {
        file.name: file
        for folder in reversed(folders)
        for file in sorted(Path(folder, "applications").glob("*.desktop"))
    }
    found = []
    for file in entries.values():
        with contextlib.suppress(configparser.Error, OSError, KeyError, IndexError, ValueError):
            found += _from_entry(file, environ)
    found.sort(key=lambda app: len(app.command))
    names: set[str] = set()
    for index, app in enumerate(found):  # several entries may share one program
        if app.name in names:
            found[index] = dataclasses.replace(app, name=app.title.lower())
        names.add(app.name)
    return found


def _from_entry(file: Path, environ: Mapping[str, str]) -> list[Application]:
    lines = file.read_text("utf-8", errors="replace").splitlines()
    parser = configparser.ConfigParser(interpolation=None, strict=False, delimiters="=")
    parser.read_file(line for line in lines if "]=" not in line)  # translations are most of it
    entry = parser["Desktop Entry"]
    command = tuple(word for word in shlex.split(entry["Exec"]) if word[:1] not in "%@")
    unlisted = any(entry.get(key) == "true" for key in ("NoDisplay", "Hidden", "Terminal"))
    if unlisted or not shutil.which(command[0], path=environ.get("PATH")):
        return []
    name = Path(command[0]).name if len(command) == 1 else file.stem
    about = " ".join(
        entry.get(key, "") for key in ("GenericName", "Comment", "Keywords", "Categories")
    )
    return [
        Application(
            name, entry["Name"], command, about, window_class=entry.get("StartupWMClass", "")
        )
    ]


def find(name: str, apps: list[Application], environ: Mapping[str, str]) -> Application:
    for app in sorted(apps, key=lambda app: app.name.lower() != name.lower()):
        if name.lower() in (app.name.lower(), app.title.lower()):
            return app
    if "/" not in name and shutil.which(name, path=environ.get("PATH")):
        return Application(name, name, (name,), graphical=False)
    names = sorted(app.name for app in apps)
    raise TaskFailed(
        f'No application named "{name}" is installed.',
        hint=suggest(name, names) or f"Installed: {', '.join(names[:40])}",
    )


def start(app: Application, argument: str | None, environ: Mapping[str, str]) -> Launched:
    command = list(app.command)
    program = Path(shutil.which(command[0], path=environ.get("PATH")) or command[0]).resolve()
    if any(n in program.name for n in _CHROMIUM) or (program.parent / "chrome-sandbox").exists():
        command.append("--force-renderer-accessibility")
        command += ["--no-sandbox"] if os.geteuid() == 0 else []
        command += _CHROMIUM_IN_SANDBOX if MARKER in environ else ()
    private = ("DESKTOP_AGENT_SECRET_", "OPENAI_API_KEY", "ANTHROPIC_API_KEY")
    env = {name: value for name, value in environ.items() if not name.startswith(private)}
    try:
        process = subprocess.Popen(
            [*command, argument] if argument else command,
            env=env | _ACCESSIBILITY,
            cwd=env.get("HOME"),
            start_new_session=True,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
    except (OSError, ValueError) as error:
        raise TaskFailed(f"{app.name} could not be started: {error}") from None

    if sandbox := environ.get(MARKER):  # so that its keeper ends this too, whatever becomes of us
        Path(sandbox, f"{process.pid}.launched").touch()

    def owns(window: Window) -> bool:
        """By its process or, since a running instance may open the window, by its class."""
        with contextlib.suppress(ProcessLookupError):
            if window.pid and os.getsid(window.pid) == process.pid:
                return True
        names = (app.name, app.window_class, Path(app.command[0]).name)
        return any(name and window.app.lower().startswith(name.lower()) for name in names)

    return Launched(process.poll, owns)
