"""A worker's process on this machine, and the line to it."""

import contextlib
import multiprocessing
import subprocess
import sys
import tempfile
from typing import Protocol

_ENDING = 15  # seconds for a worker to close its sandbox


class Line(Protocol):
    def send(self, message: bytes) -> None:
        """To a worker that has died, it sends nothing."""

    def receive(self) -> bytes | str:
        """Waits for a message. Once the worker has gone, it gives the reason, as text."""

    def close(self) -> None:
        """Tells the worker to end."""


class WorkerProcess:
    """A `Line`. The worker also ends when this process does, however that comes about."""

    def __init__(self) -> None:
        self._pipe, theirs = multiprocessing.Pipe()
        self._errors = tempfile.TemporaryFile("w+", errors="replace")  # noqa: SIM115 (see receive)
        with theirs:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", f"{__package__}.worker", str(theirs.fileno())],
                pass_fds=[theirs.fileno()],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=self._errors,
                start_new_session=True,  # Ctrl+C is for the command
            )

    def send(self, message: bytes) -> None:
        with contextlib.suppress(OSError):
            self._pipe.send_bytes(message)

    def receive(self) -> bytes | str:
        with contextlib.suppress(EOFError, OSError):
            return self._pipe.recv_bytes()
        try:
            status = self._process.wait(_ENDING)
        except subprocess.TimeoutExpired:
            self._process.kill()
            status = self._process.wait()
        with self._errors:
            self._errors.seek(0)
            last_words = self._errors.read().strip().rpartition("\n")[2]
        return (
            "Its process was killed." if status < 0 else f"Its process ended. {last_words}".strip()
        )

    def close(self) -> None:
        self._process.terminate()
