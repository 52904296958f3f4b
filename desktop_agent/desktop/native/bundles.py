"""The applications of a Mac, from their bundles."""

import contextlib
import plistlib
from collections.abc import Mapping
from pathlib import Path
from xml.parsers.expat import ExpatError

import psutil

from desktop_agent.desktop import apps
from desktop_agent.desktop.base import Application, Launched
from desktop_agent.screen.element import Window

_FOLDERS = ("~/Applications", "/Applications", "/System/Applications")
_FINDER = Path("/System/Library/CoreServices/Finder.app")
_OPEN = ("/usr/bin/open", "-a")


class Bundles(apps.Catalogue):
    def __init__(self, environ: Mapping[str, str], folders: tuple[str, ...] = _FOLDERS) -> None:
        super().__init__(environ)
        self._folders = [Path(folder).expanduser() for folder in folders]

    def _list(self) -> list[Application]:
        patterns = ("*.app", "*/*.app")
        bundles = [b for folder in self._folders for p in patterns for b in sorted(folder.glob(p))]
        found: dict[str, Application] = {}
        for bundle in (*bundles, _FINDER):
            with contextlib.suppress(OSError, ValueError, ExpatError):
                found.setdefault(bundle.stem, _application(bundle))
        return list(found.values())

    def start(self, app: Application, argument: str | None) -> Launched:
        command = [*app.command, *filter(None, [argument])]
        bundle = Path(app.command[-1])
        if app.graphical and (apps.is_chromium(bundle) or _is_electron(bundle)):
            command += ["--args", apps.CHROMIUM_TREE]
        process = apps.spawn(app, command, self._environ)

        def owns(window: Window) -> bool:
            """`open` has the system start the program, whose name may be translated."""
            with contextlib.suppress(psutil.Error):
                if window.pid and Path(psutil.Process(window.pid).exe()).is_relative_to(
                    bundle.resolve()
                ):
                    return True
            return window.pid == process.pid or window.app in (app.title, app.window_class)

        return Launched(process.poll, owns)


def _application(bundle: Path) -> Application:
    info = plistlib.loads((bundle / "Contents/Info.plist").read_bytes())
    kinds = [str(kind) for each in info.get("CFBundleDocumentTypes", []) for kind in each.values()]
    about = str(info.get("LSApplicationCategoryType", "")).rpartition(".")[2].replace("-", " ")
    runs_scripts = any("Shell" in kind for kind in kinds)  # its role for a type of document
    return Application(
        bundle.stem.lower(),
        bundle.stem,
        (*_OPEN, str(bundle)),
        f"{about} TerminalEmulator" if runs_scripts else about,
        window_class=str(info.get("CFBundleName", "")),
    )


def _is_electron(bundle: Path) -> bool:
    return (bundle / "Contents/Frameworks/Electron Framework.framework").exists()
