"""The applications of Windows: registered programs, and whatever else the Start menu has."""

import contextlib
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from desktop_agent.desktop import apps
from desktop_agent.desktop.base import Application, Launched
from desktop_agent.errors import TaskFailed
from desktop_agent.screen.element import Window

assert sys.platform == "win32"
import winreg  # noqa: E402

_APP_PATHS = r"SOFTWARE\Microsoft\Windows\CurrentVersion\App Paths"
_BUILT_IN = {
    "notepad": "Notepad",
    "calc": "Calculator",
    "mspaint": "Paint",
    "explorer": "File Explorer",
}
_LIST = "[Console]::OutputEncoding = [Text.Encoding]::UTF8; ConvertTo-Json @(Get-StartApps)"
_SHELLS = re.compile(
    r"powershell|pwsh|terminal|\b(cmd|wt|wsl|bash|python\w*)\b|shell\.rundialog", re.I
)
_FOLDER = "shell:AppsFolder\\"


class StartMenu(apps.Catalogue):
    def _list(self) -> list[Application]:
        programs = _programs()
        known = {name.lower() for app in programs for name in (app.name, app.title)}
        return programs + [app for app in _start_apps() if app.name not in known]

    def find(self, name: str) -> Application:
        """Listing the Start menu takes a second or two, so a program's own name goes first."""
        named = (app for app in _programs() if name.lower() in (app.name, app.title.lower()))
        return next(named, None) or super().find(name)

    def start(self, app: Application, argument: str | None) -> Launched:
        program = Path(shutil.which(app.command[0]) or app.command[0])
        by_explorer = app.command[-1].startswith(_FOLDER)
        if (
            program.suffix.lower() != ".exe"
        ):  # Windows would hand a script and its argument to a shell
            raise TaskFailed(f"{app.name} is a script, and `launch` starts only programs.")
        if by_explorer and argument:
            raise TaskFailed(
                f"{app.title} is started through the Start menu, which can't hand it a file.",
                hint="Launch it alone, and open the file from its own menu.",
            )
        flags = [apps.CHROMIUM_TREE] if apps.is_chromium(program) else []
        command = [str(program), *app.command[1:], *flags, *filter(None, [argument])]
        process = apps.spawn(app, command, self._environ)

        def status() -> int | None:
            """Explorer ends with 1 when all is well."""
            ended = process.poll()
            return 0 if ended and program.stem.lower() == "explorer" else ended

        def owns(window: Window) -> bool:
            """A Store application's window belongs to a host process, and bears its title."""
            titled = window.title == app.title or window.title.endswith(f" {app.title}")
            return window.pid == process.pid or titled or window.app.lower() == app.name

        return Launched(status, owns)


def _application(name: str, title: str, command: tuple[str, ...]) -> Application:
    shell = _SHELLS.search(f"{name} {command[-1].removeprefix(_FOLDER)}")
    return Application(name.lower(), title, command, "TerminalEmulator" if shell else "")


def _programs() -> list[Application]:
    paths = {name: shutil.which(f"{name}.exe") for name in _BUILT_IN}
    for root in (winreg.HKEY_LOCAL_MACHINE, winreg.HKEY_CURRENT_USER):
        with contextlib.suppress(OSError), winreg.OpenKey(root, _APP_PATHS) as key:
            for index in range(winreg.QueryInfoKey(key)[0]):
                with (
                    contextlib.suppress(OSError),
                    winreg.OpenKey(key, name := winreg.EnumKey(key, index)) as entry,
                ):
                    path = os.path.expandvars(winreg.QueryValueEx(entry, "")[0]).strip('"')
                    stem = Path(name).stem.lower()
                    paths[stem] = paths.get(stem) or path
    return [
        _application(name, _BUILT_IN.get(name, name), (path,))
        for name, path in paths.items()
        if path and os.path.exists(path)  # noqa: PTH110 (no error for a folder that is closed to us)
    ]


def _start_apps() -> list[Application]:
    command = ["powershell.exe", "-NoProfile", "-NonInteractive", "-Command", _LIST]
    try:
        listing = subprocess.check_output(
            command, stdin=subprocess.DEVNULL, timeout=30, creationflags=subprocess.CREATE_NO_WINDOW
        )
        entries = json.loads(listing)
    except (OSError, ValueError, subprocess.SubprocessError):  # a policy may forbid PowerShell
        return []
    return [
        _application(entry["Name"], entry["Name"], ("explorer.exe", _FOLDER + entry["AppID"]))
        for entry in entries
    ]
