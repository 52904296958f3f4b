"""Whether the user has taken a sandbox over through a viewer."""

import contextlib
from collections.abc import Iterator
from pathlib import Path


class Takeover:
    """It is a lock in the sandbox's runtime folder, which the system frees if the viewer dies."""

    def __init__(self, runtime: Path) -> None:
        self._file = runtime / "takeover"

    @contextlib.contextmanager
    def held(self) -> Iterator[None]:
        import fcntl

        with self._file.open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            yield

    def is_on(self) -> bool:
        return is_locked(self._file)


def is_locked(file: Path) -> bool:
    """Those who ask share the lock, so they don't mistake each other for its holder."""
    try:
        lock = file.open()
    except OSError:
        return False
    import fcntl

    with lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_SH | fcntl.LOCK_NB)
        except BlockingIOError:
            return True
    return False
