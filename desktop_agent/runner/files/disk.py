"""Changes a user's files so that a kill at any moment leaves each one whole."""

import contextlib
import errno
import hashlib
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from desktop_agent import paths
from desktop_agent.cancel import Cancel

_TRASH_SECONDS = 120


@contextlib.contextmanager
def alone(cancel: Cancel) -> Iterator[None]:
    """Runs take turns. Of two rows that were added to a file at once, one would be lost."""
    import filelock

    lock = filelock.FileLock(paths.private(paths.data()) / "files.lock")
    while not lock.is_locked:
        cancel.check()
        with contextlib.suppress(filelock.Timeout):
            lock.acquire(timeout=0.2, poll_interval=0.01)
    try:
        yield
    finally:
        lock.release()


@contextlib.contextmanager
def _replacing(path: Path) -> Iterator[Path]:
    """Gives a hidden file to fill, which takes the name once it is on the disk."""
    digest = hashlib.sha256(os.fsencode(path.name)).hexdigest()
    draft = path.with_name(f".{digest[:16]}.part")
    try:
        draft.unlink(missing_ok=True)  # left by a run that was killed
        draft.touch(exist_ok=False)
        with draft.open("r+b") as file:  # opened first, since it may be made read-only
            yield draft
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def write(path: Path, content: bytes) -> None:
    """A file that is replaced keeps its permissions."""
    with _replacing(path) as draft:
        if path.exists():
            shutil.copymode(path, draft)
        draft.write_bytes(content)


def copy(source: Path, destination: Path) -> None:
    with _replacing(destination) as draft:
        draft.chmod(0o600)
        shutil.copy2(source, draft)


def move(source: Path, destination: Path) -> None:
    """To another disk, the file is copied whole before it is taken away."""
    try:
        source.replace(destination)
    except OSError as error:
        if error.errno != errno.EXDEV:
            raise
        copy(source, destination)
        _flush(destination.parent)
        source.unlink()


def _flush(folder: Path) -> None:
    with contextlib.suppress(OSError):  # Windows opens no folder, and some disks flush none
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def trash(path: Path, home: Path) -> None:
    """send2trash settles on a trash when it is imported, and a sandbox has one of its own. So it
    runs in a process of its own."""
    own = {} if home == Path.home() else {"XDG_DATA_HOME": str(home / ".local/share")}
    command = [sys.executable, "-P", "-m", "send2trash", str(path)]
    try:
        done = subprocess.run(
            command,
            env=os.environ | own,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=_TRASH_SECONDS,
            check=False,
        )
    except subprocess.TimeoutExpired:
        raise OSError(errno.ETIMEDOUT, "The trash does not answer", str(path)) from None
    if done.returncode:
        reason = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise OSError(errno.EIO, f"It could not be put in the trash ({reason})", str(path))
