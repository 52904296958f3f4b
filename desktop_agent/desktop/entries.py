"""The applications of a Linux desktop, from their desktop entries."""

import configparser
import contextlib
import dataclasses
import os
import shlex
import shutil
from collections.abc import Mapping
from pathlib import Path

from desktop_agent.desktop import apps, bridges
from desktop_agent.desktop.base import Application, Launched
from desktop_agent.desktop.sandbox import MARKER, profiles
from desktop_agent.screen.element import Window

# A sandbox has nobody to welcome, no keyring to unlock, and no reason to call home.
_CHROMIUM_IN_SANDBOX = (
    "--no-first-run", "--no-default-browser-check", "--password-store=basic", "--test-type",
    "--hide-crash-restore-bubble", "--disable-background-networking", "--disable-sync",
    "--disable-component-update", "--disable-smooth-scrolling", "--disable-gpu",
)  # fmt: skip


class Entries(apps.Catalogue):
    def _list(self) -> list[Application]:
        return _installed(self._environ)

    def start(self, app: Application, argument: str | None) -> Launched:
        command, sandbox = list(app.command), self._environ.get(MARKER)
        found = shutil.which(command[0], path=self._environ.get("PATH"))
        program = Path(found or command[0]).resolve()
        if apps.is_chromium(program):
            command.append(apps.CHROMIUM_TREE)
            command += ["--no-sandbox"] if os.geteuid() == 0 else []
            command += _CHROMIUM_IN_SANDBOX if sandbox else ()
        environ = self._environ | bridges.variables(program, self._environ)
        environ |= profiles.variables(program, self._environ)
        process = apps.spawn(app, [*command, argument] if argument else command, environ)
        if sandbox:  # so that its keeper ends this too, whatever becomes of us
            Path(sandbox, f"{process.pid}.launched").touch()

        def owns(window: Window) -> bool:
            """By its process or, since a running instance may open the window, by its class."""
            with contextlib.suppress(ProcessLookupError):
                if window.pid and os.getsid(window.pid) == process.pid:
                    return True
            names = (app.name, app.window_class, Path(app.command[0]).name)
            return any(name and window.app.lower().startswith(name.lower()) for name in names)

        return Launched(process.poll, owns)


def _installed(environ: Mapping[str, str]) -> list[Application]:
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
    window_class = entry.get("StartupWMClass", file.stem)  # on Wayland, windows bear the entry's id
    opens = tuple(filter(None, entry.get("MimeType", "").split(";")))
    return [Application(name, entry["Name"], command, about, True, window_class, opens)]
