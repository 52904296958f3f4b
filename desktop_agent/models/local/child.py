"""One life of the process in `worker.py`: starting it, its lines, and how it ended."""

import contextlib
import json
import math
import os
import queue
import subprocess
import sys
import tempfile
import threading
import time
from typing import Any

from desktop_agent.cancel import Cancel

_FIRST_LINE = 180  # seconds. It comes before the weights are read.


class Died(Exception):
    """`status` is negative for a signal. `words` are the last that the process wrote."""

    def __init__(self, status: int, words: str) -> None:
        super().__init__(words)
        self.status, self.words = status, words


class ModelProcess:
    def __init__(self, options: dict[str, Any], cancel: Cancel) -> None:
        self._cancel, self._has_spoken = cancel, False
        self._lines: queue.SimpleQueue[dict[str, Any] | None] = queue.SimpleQueue()
        self._log = tempfile.TemporaryFile("w+", errors="replace")  # noqa: SIM115 (see close)
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "desktop_agent.models.local.worker", json.dumps(options)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._log,
            text=True,
            env=os.environ | ({} if options["gpu_layers"] else {"CUDA_VISIBLE_DEVICES": ""}),
            start_new_session=True,  # Ctrl+C stops the run, and leaves the model loaded
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),  # the same on Windows
        )
        threading.Thread(target=self._listen, name="model", daemon=True).start()

    def _listen(self) -> None:
        assert self._process.stdout
        with self._process.stdout as lines:
            for line in lines:
                self._lines.put(json.loads(line))
        self._lines.put(None)

    def send(self, **fields: object) -> None:
        with contextlib.suppress(BrokenPipeError):  # the reply says why
            print(json.dumps(fields), file=self._process.stdin, flush=True)

    def next(self) -> dict[str, Any]:
        deadline = math.inf if self._has_spoken else time.monotonic() + _FIRST_LINE
        while True:
            self._cancel.check()
            if time.monotonic() > deadline:
                self._process.kill()
                raise Died(1, f"it did not start within {_FIRST_LINE} s")
            with contextlib.suppress(queue.Empty):
                if (line := self._lines.get(timeout=0.02)) is not None:
                    self._has_spoken = True
                    return line
                self._lines.put(None)
                status = self._process.wait()
                self._log.seek(0)
                raise Died(status, self._log.read().strip().rpartition("\n")[2])

    def close(self) -> None:
        self._process.kill()
        self._process.wait()
        self._log.close()
        with contextlib.suppress(BrokenPipeError):
            assert self._process.stdin
            self._process.stdin.close()
