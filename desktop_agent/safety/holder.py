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
    folder = Path(base, f"desktop-agent.{getpass.getuser()}")
    folder.mkdir(mode=0o700, exist_ok=True)
    if sys.platform != "win32" and folder.lstat().st_uid != os.getuid():
        raise NotReady(f"{folder} belongs to another user.", hint="Have it removed.")
    return folder


@contextlib.contextmanager
def holding(desktop: str, what: str, wait: float, cancel: Cancel) -> Iterator[None]:
    import filelock

    stem = _folder() / re.sub(r"\W", "_", desktop)
    note, request = stem.with_suffix(".holder"), stem.with_suffix(".stop")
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
    ended = threading.Event()

    def listen() -> None:
        while not ended.wait(0.02):
            if request.exists():
                cancel.stop("Stopped with `desktop-agent stop`.")
                request.unlink(missing_ok=True)

    try:
        request.unlink(missing_ok=True)
        note.write_text(f"process {os.getpid()} ({what}, since {time.strftime('%X')})", "utf-8")
        threading.Thread(target=listen, name="stop", daemon=True).start()
        yield
    finally:
        ended.set()
        note.unlink(missing_ok=True)
        lock.release()


def stop_all() -> int:
    """Asks each of this user's running agents to stop, and counts those that took the request."""
    requests = [note.with_suffix(".stop") for note in _folder().glob("*.holder")]
    for request in requests:
        request.touch()
    for _ in Cancel().attempts(1, every=0.005):
        if not any(request.exists() for request in requests):
            break
    unanswered = [request for request in requests if request.exists()]
    for request in unanswered:
        _forget_if_dead(request)
    return len(requests) - len(unanswered)


def _forget_if_dead(request: Path) -> None:
    """A killed agent leaves its note behind, but not its lock."""
    import filelock

    with contextlib.suppress(filelock.Timeout), filelock.FileLock(request.with_suffix(".lock"), 0):
        request.with_suffix(".holder").unlink(missing_ok=True)
        request.unlink(missing_ok=True)
