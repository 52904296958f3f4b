"""Finds skills by name, and keeps every version of the user's own."""

from __future__ import annotations

import contextlib
import os
import re
import shutil
import sys
import time
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from desktop_agent import paths
from desktop_agent.errors import BadInput, suggest
from desktop_agent.skills import file
from desktop_agent.skills.file import Skill

if TYPE_CHECKING:
    from sqlite3 import Row

    from desktop_agent.store import Store

ENDINGS = (".yaml", ".yml")


def own_folder() -> Path:
    return paths.data() / "skills"


def _entries(*folders: Path) -> dict[str, os.DirEntry[str]]:
    """By name; an earlier folder hides a later one. Search lists them all for each query."""
    found = {}
    for folder in reversed(folders):
        with contextlib.suppress(OSError), os.scandir(folder) as listing:
            for entry in sorted(listing, key=lambda entry: entry.name, reverse=True):
                if entry.name.endswith(ENDINGS) and not entry.name.startswith("."):
                    found[entry.name.rpartition(".")[0]] = entry
    return found


def _files(*folders: Path) -> dict[str, Path]:
    return {name: Path(entry) for name, entry in _entries(*folders).items()}


def is_path(name: str) -> bool:
    return name.endswith(ENDINGS) or "/" in name


def locate(name: str, beside: Path | None = None) -> Path:
    """A path, or a name: beside the calling file, then among the user's, then the bundled ones."""
    if is_path(name):
        path = (beside or Path.cwd()) / Path(name).expanduser()
        for candidate in (path, path.with_name(path.name + ".yaml")):
            if candidate.is_file():
                return candidate.resolve()
        raise BadInput(f"There is no skill file {path}")
    known = _files(*filter(None, (beside, own_folder(), paths.bundled("skills"))))
    if name not in known:
        raise BadInput(
            f'There is no skill "{name}".',
            hint=suggest(name, known) or "Run: desktop-agent skill list",
        )
    return known[name].resolve()


def name_of(path: Path) -> str:
    """What its versions are kept under: a name for a library's skill, else the path."""
    listed = _files(own_folder(), paths.bundled("skills")).get(path.stem)
    bundled = path.parent == paths.bundled("skills").resolve()
    return path.stem if bundled or (listed and listed.resolve() == path) else str(path)


def installed(skill: Skill) -> bool:
    """On macOS and Windows only the desktop can tell, so there it is taken to be."""
    return not skill.app or sys.platform != "linux" or _is_installed(skill.app)


@cache
def _is_installed(app: str) -> bool:
    return bool(shutil.which(app)) or app in _application_names()


def _application_names() -> set[str]:
    folders = (
        Path.home() / ".local/share",
        Path("/usr/share"),
        Path("/var/lib/flatpak/exports/share"),
    )
    return {entry.stem for folder in folders for entry in folder.glob("applications/*.desktop")}


def entries() -> list[os.DirEntry[str]]:
    return list(_entries(own_folder(), paths.bundled("skills")).values())


def files() -> list[Path]:
    return list(map(Path, entries()))


def everything() -> list[Skill]:
    """Those whose application is installed come first. Broken ones are included."""
    skills = map(file.read, files())
    return sorted(skills, key=lambda skill: (not installed(skill), skill.name))


class Versions:
    """The user's skills, by name or path: each write is atomic, and what it replaces is kept."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def path(self, name: str) -> Path:
        if is_path(name):
            return Path(name).expanduser().resolve()
        if not re.fullmatch(r"\w[\w-]*", name):
            raise BadInput(f'"{name}" is no name for a skill: use letters, digits, _ and -.')
        return _files(own_folder()).get(name, own_folder() / f"{name}.yaml")

    def require_free(self, name: str) -> None:
        if is_path(name):
            raise BadInput(f'"{name}" is no name for a skill: use letters, digits, _ and -.')
        if self.path(name).exists():
            hint = f"Choose another name, or run: desktop-agent skill remove {name}"
            raise BadInput(f"There is a skill {name} already.", hint=hint)

    def notice(self, name: str, note: str = "edited outside") -> None:
        """Keeps the file as it is now, if that is not the newest version already."""
        if not (path := self.path(name) if is_path(name) else _files(own_folder()).get(name)):
            return
        if not path.is_file():
            return
        content = path.read_bytes()
        with self._store.transaction():
            kept = self._all(name)
            if not kept or kept[-1]["content"] != content:
                values = (self._key(name), len(kept) + 1, time.time(), note, content)
                self._store.query("INSERT INTO skill_versions VALUES (?, ?, ?, ?, ?)", *values)

    def save(self, name: str, content: bytes, note: str) -> Path:
        path = self.path(name)
        self.notice(name)
        paths.private(path.parent)
        mode = path.stat().st_mode if path.exists() else 0o600
        paths.write_atomically(path, content)
        path.chmod(mode)
        self.notice(name, note)
        return path

    def remove(self, name: str) -> None:
        if is_path(name):
            raise BadInput("Only a skill of the library can be removed: give its name.")
        if not (path := self.path(name)).exists():
            locate(name)
            raise BadInput(f"{name} comes with desktop-agent, and can't be removed.")
        self.notice(name)
        path.unlink()
        self._store.query("DELETE FROM skill_runs WHERE skill = ?", name)
        self._store.purge()

    def history(self, name: str) -> Sequence[Row]:
        self.notice(name)
        if not (kept := self._all(name)):
            locate(name)
            raise BadInput(f"{name} comes with desktop-agent, and has no history of its own.")
        return kept

    def version(self, name: str, number: int) -> bytes:
        kept = self.history(name)
        if not 1 <= number <= len(kept):
            raise BadInput(
                f"{name} has no version {number}.", hint=f"Run: desktop-agent skill history {name}"
            )
        return bytes(kept[number - 1]["content"])

    def revert(self, name: str, number: int | None) -> int:
        """With no number: to the version before, or to the last one if the skill was removed."""
        if number is None:
            number = len(self.history(name)) - self.path(name).exists()
        self.save(name, self.version(name, number), f"reverted to {number}")
        return number

    def _key(self, name: str) -> str:
        return name_of(self.path(name)) if is_path(name) else name

    def _all(self, name: str) -> Sequence[Row]:
        return self._store.query(
            "SELECT * FROM skill_versions WHERE name = ? ORDER BY version", self._key(name)
        )
