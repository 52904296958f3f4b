"""A `Model` that runs on this machine, in a child process."""

import contextlib
import json
import os
import queue
import subprocess
import sys
import tempfile
import threading
from pathlib import Path
from typing import Any

from desktop_agent import paths
from desktop_agent.cancel import Cancel
from desktop_agent.config import ModelSettings
from desktop_agent.errors import NotReady, Stopped
from desktop_agent.models import catalogue
from desktop_agent.models.base import ContextFull, Reply, Request


class LocalModel:
    def __init__(self, path: Path, settings: ModelSettings, cancel: Cancel) -> None:
        """Returns at once; the model loads while the caller looks at the screen."""
        catalogue.require_engine()
        self.name, self.on_gpu = path.stem, False
        self.destination: str | None = None
        self._path, self._cancel = path, cancel
        self._asked, self._loaded = 0, False
        self._lines: queue.SimpleQueue[dict[str, Any] | None] = queue.SimpleQueue()
        self._log = tempfile.TemporaryFile("w+", errors="replace")  # noqa: SIM115 (see close)
        options = {
            "path": str(path),
            "cache": str(paths.models() / "prefixes"),
            "context": settings.context,
            "gpu_layers": settings.gpu_layers,
            "threads": settings.threads,
        }
        self._child = subprocess.Popen(
            [sys.executable, "-P", "-m", "desktop_agent.models.worker", json.dumps(options)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._log,
            text=True,
            env=os.environ | ({} if settings.gpu_layers else {"CUDA_VISIBLE_DEVICES": ""}),
            start_new_session=True,  # Ctrl+C stops the run, and leaves the model loaded
        )
        threading.Thread(target=self._listen, name="model", daemon=True).start()

    def _listen(self) -> None:
        assert self._child.stdout
        with self._child.stdout as lines:
            for line in lines:
                self._lines.put(json.loads(line))
        self._lines.put(None)

    def _send(self, **fields: object) -> None:
        with contextlib.suppress(BrokenPipeError):  # the reply says why
            print(json.dumps(fields), file=self._child.stdin, flush=True)

    def _next(self) -> dict[str, Any]:
        while True:
            self._cancel.check()
            with contextlib.suppress(queue.Empty):
                if (line := self._lines.get(timeout=0.02)) is None:
                    self._lines.put(None)
                    raise self._death()
                return line

    def wait_until_loaded(self) -> None:
        if not self._loaded:
            self.on_gpu, self._loaded = self._next()["gpu"], True

    def complete(self, request: Request) -> Reply:
        self.wait_until_loaded()
        self._asked += 1
        self._send(
            id=self._asked, request={k: v for k, v in vars(request).items() if k != "on_text"}
        )
        try:
            while True:
                line = self._next()
                if line["id"] != self._asked:
                    continue
                if "full" in line:
                    raise ContextFull
                return Reply(**line["reply"])
        except Stopped:
            self._send()
            raise

    def _death(self) -> NotReady:
        status = self._child.wait()
        self._log.seek(0)
        last = self._log.read().strip().rpartition("\n")[2]
        if status < 0:
            return NotReady(
                f"The model process died (signal {-status}). {last}".strip(),
                hint="It may have run out of memory: close other programs, or pick a smaller "
                "model from: desktop-agent model list",
            )
        if self._loaded:
            return NotReady(f"The model process failed: {last}", hint="Run: desktop-agent doctor")
        if "Failed to load model" not in last:
            return NotReady(f"{self._path} could not be loaded: {last}")
        name = next((e.name for e in catalogue.downloaded() if e.path == self._path), None)
        again = f"Run: desktop-agent model remove {name} && desktop-agent model pull {name}"
        return NotReady(
            f"{self._path} is cut short, damaged, or not a model that llama.cpp can load.",
            hint=again if name else "Download it again, or run: desktop-agent model pull",
        )

    def close(self) -> None:
        self._child.kill()
        self._child.wait()
        self._log.close()
        with contextlib.suppress(BrokenPipeError):
            assert self._child.stdin
            self._child.stdin.close()
