"""Which runs are still at work. Each holds a file lock, which the system frees if it is killed."""

import contextlib
from collections.abc import Iterator
from pathlib import Path

from desktop_agent import paths


def _file(run: str) -> Path:
    return paths.private(paths.data() / "running") / f"{run}.lock"


@contextlib.contextmanager
def at_work(run: str) -> Iterator[None]:
    import filelock

    try:
        with filelock.FileLock(_file(run)):
            yield
    finally:
        _forget(run)


def is_at_work(run: str) -> bool:
    """Two that ask at the same moment may be told yes of a run that has ended, but nobody is told
    no of one that has not."""
    import filelock

    if not _file(run).exists():
        return False
    try:
        with filelock.FileLock(_file(run), blocking=False):
            pass
    except filelock.Timeout:
        return True
    _forget(run)
    return False


def _forget(run: str) -> None:
    with contextlib.suppress(OSError):  # on Windows, while another process asks
        _file(run).unlink()
