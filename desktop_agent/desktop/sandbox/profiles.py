"""Copies of the applications' settings and logins, so that sandboxes can share a home folder.

A sandbox with a copy has the same `~` as the others, and its own configuration folders.
"""

import contextlib
import fnmatch
import io
import os
import zipfile
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import BinaryIO

from desktop_agent.errors import NotReady

MARKER = "DESKTOP_AGENT_PROFILE"  # a variable that holds the folder of the copy
_FOLDERS = (".config", ".local/share", ".mozilla", ".thunderbird")
_LEFT_OUT = (
    "Singleton*", ".lock", "lock", ".parentlock",
    "*Cache", "CacheStorage", "cache2", "Crash Reports", "Trash", "desktop-agent",
)  # fmt: skip
_SHARED = ("Downloads", ".local/share/Trash")  # what lands there must outlast the copy
_MOST_MB = 500


def packed(home: Path) -> bytes:
    with zipfile.ZipFile(out := io.BytesIO(), "w", strict_timestamps=False) as archive:
        for file in (file for folder in _FOLDERS for file in _files_in(home / folder)):
            with contextlib.suppress(FileNotFoundError):  # its application is running
                archive.write(file, file.relative_to(home))
            if out.tell() > _MOST_MB * 1_000_000:
                raise NotReady(
                    f"The settings in {home} come to over {_MOST_MB} MB, too much for each worker.",
                    hint="Name a smaller home with --sandbox-home DIR.",
                )
    return out.getvalue()


def _files_in(folder: Path) -> Iterator[Path]:
    def is_wanted(name: str) -> bool:
        return not any(fnmatch.fnmatchcase(name, pattern) for pattern in _LEFT_OUT)

    for above, folders, names in os.walk(folder):
        folders[:] = filter(is_wanted, folders)
        yield from filter(Path.is_file, (Path(above, name) for name in names if is_wanted(name)))


def unpack(profile: BinaryIO, copy: Path, home: Path) -> dict[str, str]:
    """Gives the variables that make applications use the copy."""
    with zipfile.ZipFile(profile) as archive:
        archive.extractall(copy)
    for name in _SHARED:
        (home / name).mkdir(parents=True, exist_ok=True)
        (copy / name).parent.mkdir(parents=True, exist_ok=True)
        (copy / name).symlink_to(home / name)
    return {
        MARKER: str(copy),
        "XDG_CONFIG_HOME": str(copy / ".config"),
        "XDG_CACHE_HOME": str(copy / ".cache"),
        "XDG_DATA_HOME": str(copy / ".local/share"),
        "XDG_STATE_HOME": str(copy / ".local/state"),
    }


def variables(program: Path, environ: Mapping[str, str]) -> dict[str, str]:
    """Mozilla's applications look for their profiles only in the home folder."""
    is_mozillas = program.name.startswith(("firefox", "thunderbird"))
    return {"HOME": environ[MARKER]} if is_mozillas and MARKER in environ else {}
