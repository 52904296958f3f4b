"""The lock file that tells other servers that a display's number is taken.

Xvfb writes none when it picks the number itself. A Wayland compositor goes by these files alone,
so it would take the same number for its Xwayland, and delete the sandbox's socket.
"""

import contextlib
from pathlib import Path

import psutil

_LOCKS = Path("/tmp")  # X11 has them here, wherever TMPDIR points


def take(display: str, server: int, runtime: Path) -> None:
    """A copy in `runtime` says later which lock is ours."""
    lock, owner = _LOCKS / f".X{display}-lock", f"{server:10}\n"
    (runtime / lock.name).write_text(owner)
    with contextlib.suppress(OSError, ValueError):
        if not psutil.pid_exists(int(lock.read_text())):
            lock.unlink()
    # The display works without it, so somebody else's file is no reason to fail.
    with contextlib.suppress(OSError), lock.open("x") as new:
        new.write(owner)


def release(runtime: Path) -> None:
    for copy in runtime.glob(".X*-lock"):
        with contextlib.suppress(OSError):
            if (lock := _LOCKS / copy.name).read_bytes() == copy.read_bytes():
                lock.unlink()
