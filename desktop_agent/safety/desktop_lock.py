"""One agent to a desktop, and the way `desktop-agent stop` reaches it."""

import contextlib
import getpass
import os
import re
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from pathlib import Path

from desktop_agent.cancel import Cancel
from desktop_agent.errors import NotReady


def _folder() -> Path:
    """The same for a login, cron and every data folder, so that they all see each other."""
    base = tempfile.gettempdir() if sys.platform == "win32" else "/tmp"
    try:
        user = getpass.getuser()
    except (KeyError, OSError):  # in a container, a user may have only a number
        user = ""
        if sys.platform != "win32":
            user = str(os.getuid())
    folder = Path(base, f"desktop-agent.{user}")
    folder.mkdir(mode=0o700, exist_ok=True)
    if sys.platform != "win32" and folder.lstat().st_uid != os.getuid():
        raise NotReady(f"{folder} belongs to another user.", hint="Have it removed.")
    return folder


@contextlib.contextmanager
def holding(desktop: str, what: str, wait: float, cancel: Cancel) -> Iterator[None]:
    import filelock

    stem = _folder() / re.sub(r"\W", "_", desktop)
    note = stem.with_suffix(".who")
    lock = filelock.FileLock(stem.with_suffix(".lock"), blocking=False)
    for _ in cancel.attempts(wait, every=0.1):
        with contextlib.suppress(filelock.Timeout):
            lock.acquire()
            break
    else:
        holder = "another agent"
        with contextlib.suppress(FileNotFoundError):
            holder = note.read_text("utf-8")
        raise NotReady(
            f"This desktop is in use by {holder}.",
            hint="Wait for it with --wait SECONDS, or end it with: desktop-agent stop",
        )
    try:
        note.write_text(f"process {os.getpid()} ({what}, since {time.strftime('%X')})", "utf-8")
        yield
    finally:
        note.unlink(missing_ok=True)
        lock.release()


@contextlib.contextmanager
def stoppable(cancel: Cancel) -> Iterator[None]:
    """Within this `desktop-agent stop` reaches us, whether or not we hold a desktop yet."""
    import filelock

    request = _folder() / f"run-{os.urandom(8).hex()}.stop"
    ended = threading.Event()

    def listen() -> None:
        while not ended.wait(0.02):
            if request.exists():
                cancel.stop("Stopped with `desktop-agent stop`.")
                request.unlink(missing_ok=True)

    try:
        with filelock.FileLock(request.with_suffix(".lock")):
            request.with_suffix(".holder").touch()
            threading.Thread(target=listen, name="stop", daemon=True).start()
            yield
    finally:
        ended.set()
        _forget(request)


def _forget(request: Path) -> None:
    for suffix in (".holder", ".stop", ".lock"):
        with contextlib.suppress(OSError):
            request.with_suffix(suffix).unlink()


def stop_all() -> tuple[int, int]:
    """Asks each of this user's running agents to stop.

    Counts those that took the request, and those that are alive but have not yet.
    """
    requests = [note.with_suffix(".stop") for note in _folder().glob("*.holder")]
    for request in requests:
        request.touch()
    for _ in Cancel().attempts(1, every=0.005):
        if not any(request.exists() for request in requests):
            break
    unanswered = [request for request in requests if request.exists()]
    dead = [request for request in unanswered if not _is_alive(request)]
    for request in dead:
        _forget(request)
    return len(requests) - len(unanswered), len(unanswered) - len(dead)


def _is_alive(request: Path) -> bool:
    """A killed agent leaves its note behind, but not its lock."""
    import filelock

    with contextlib.suppress(filelock.Timeout), filelock.FileLock(request.with_suffix(".lock"), 0):
        return False
    return True
