"""Whose map it is: a site's, or that of one version of an application in one language."""

import datetime
import shutil
import urllib.parse
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from desktop_agent.desktop.base import Application
from desktop_agent.screen.element import Snapshot


class Owner(NamedTuple):
    name: str  # an application's, as `launch` takes it, or a site's host
    version: str = ""
    language: str = ""


def of_application(app: Application, environ: Mapping[str, str]) -> Owner:
    """Few programs tell their version without being run, so their file's date stands for it."""
    program = Path(shutil.which(app.command[0], path=environ.get("PATH")) or app.command[0])
    changed = program.stat().st_mtime if program.exists() else 0
    version = datetime.datetime.fromtimestamp(changed, datetime.UTC).strftime("%Y-%m-%d %H:%M")
    return Owner(app.name, version, _language(environ))


def of_screen(
    snapshot: Snapshot, apps: Iterable[Application], environ: Mapping[str, str]
) -> Owner | None:
    """None for a program that is not installed, and for a page that is no site's."""
    app = next((app for app in apps if app.owns(snapshot.window)), None)
    address = urllib.parse.urlsplit(snapshot.address)
    is_a_browser = not app or "x-scheme-handler/https" in app.opens
    if is_a_browser and address.scheme in ("http", "https"):
        return Owner(address.netloc.rpartition("@")[2])
    is_a_document = is_a_browser and address.scheme in ("file", "data", "blob")
    return of_application(app, environ) if app and not is_a_document else None


def _language(environ: Mapping[str, str]) -> str:
    names = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
    locale = next(filter(None, map(environ.get, names)), "C")
    language = locale.partition(":")[0].partition(".")[0].partition("_")[0]
    return "en" if language in ("C", "POSIX") else language
