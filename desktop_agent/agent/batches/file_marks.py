"""Tells a file from others, and from what it was, and notices one that is still being written."""

import contextlib
import hashlib
import os
import time
from collections.abc import Collection
from pathlib import Path

import psutil

from desktop_agent.cancel import Cancel
from desktop_agent.errors import BadInput

_LONGEST_WRITING = 600  # seconds
_UNFINISHED = (".part", ".partial", ".crdownload", ".download", ".filepart", ".tmp")


def stamp(path: str) -> str | None:
    """It survives a new name. None if there is no such file."""
    try:
        found = Path(path).stat()
    except OSError:
        return None
    return f"{found.st_size} {found.st_mtime_ns}"


def inode(path: str) -> int | None:
    with contextlib.suppress(OSError, ValueError):
        return Path(path).stat().st_ino
    return None


def content(path: str) -> str | None:
    """It survives a new date, which a backup or a sync may give."""
    try:
        with Path(path).open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()[:20]
    except OSError:
        return None


def settled(files: Collection[str], seconds: float) -> set[str]:
    """Those that have been left alone for so long, and that no program has open for writing."""
    quiet = {path for path in files if _is_quiet(Path(path), seconds)}
    writing = _open_for_writing() if quiet else set()
    return {path for path in quiet if os.path.realpath(path) not in writing}


def wait_until_settled(path: Path, seconds: float, cancel: Cancel) -> None:
    """For a file of rows. One that could never count as settled is left to its reader."""
    for _ in cancel.attempts(_LONGEST_WRITING + seconds, every=0.2):
        if not _is_quiet(path, 0) or settled([str(path)], seconds):
            return
    raise BadInput(f"{path} is still being written, after {_LONGEST_WRITING // 60} minutes.")


def _is_quiet(path: Path, seconds: float) -> bool:
    """A browser makes an empty file when a download begins. A copy may be given the date of its
    original, so the time at which that was done counts too."""
    try:
        found = path.stat()
    except OSError:
        return False
    is_temporary = path.suffix.lower() in _UNFINISHED or path.name.startswith("~$")
    is_recent = any(abs(time.time() - at) < seconds for at in (found.st_mtime, found.st_ctime))
    return bool(found.st_size) and not is_temporary and not is_recent


def _open_for_writing() -> set[str]:
    """Only Linux tells how a file was opened, and only of the user's own programs."""
    found: set[str] = set()
    for process in psutil.process_iter() if psutil.LINUX else ():
        with contextlib.suppress(psutil.Error, OSError):
            found |= {f.path for f in process.open_files() if getattr(f, "mode", "r") != "r"}
    return found
