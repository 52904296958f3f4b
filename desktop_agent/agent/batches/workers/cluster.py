"""Workers on a Ray cluster. An actor starts each one's process on its node, and passes the messages
on as bytes: Ray logs none of them, and nothing that a worker prints."""

import contextlib
import os
import signal
import threading
from collections.abc import Callable, Iterator
from importlib.metadata import version
from typing import Any

from desktop_agent.agent.batches.workers.process import Line, WorkerProcess
from desktop_agent.errors import NotReady

_PACKAGE = "desktop-agent-tui"


class _Relay(WorkerProcess):
    def __init__(self, release: str) -> None:
        if version(_PACKAGE) != release:
            raise RuntimeError(f"The node has desktop-agent {version(_PACKAGE)}, not {release}.")
        super().__init__()


class _OnNode:
    """A `Line`."""

    def __init__(self, ray: Any) -> None:
        self._ray = ray
        # One of the actor's threads is always waiting for the worker.
        options = {"num_cpus": 1, "max_concurrency": 2, "scheduling_strategy": "SPREAD"}
        self._actor = ray.remote(**options)(_Relay).remote(version(_PACKAGE))

    def send(self, message: bytes) -> None:
        self._actor.send.remote(message)

    def receive(self) -> bytes | str:
        try:
            received: bytes | str = self._ray.get(self._actor.receive.remote())
        except self._ray.exceptions.RayError as error:
            return f"Ray says: {str(error).strip().splitlines()[-1].strip()}"
        return received

    def close(self) -> None:
        self._ray.kill(self._actor)


@contextlib.contextmanager
def joined(address: str) -> Iterator[Callable[[], Line]]:
    """Gives the way to start a worker there."""
    os.environ["RAY_USAGE_STATS_ENABLED"] = "0"
    try:
        import ray
    except ImportError:
        raise NotReady("--ray needs Ray.", hint=f"Run: pipx inject {_PACKAGE} ray") from None
    if address == "local":
        raise NotReady("--ray takes a running cluster.", hint="For this machine, leave it out.")
    on_terminate = signal.getsignal(signal.SIGTERM)
    try:
        ray.init(address, log_to_driver=False, logging_level="critical")
    except (OSError, RuntimeError, ValueError, ray.exceptions.RayError) as error:
        raise NotReady(
            f"The Ray cluster at {address} can't be joined: {error}",
            hint="Run this on one of its nodes. See: ray status",
        ) from None
    try:
        if threading.current_thread() is threading.main_thread():
            signal.signal(signal.SIGTERM, on_terminate)  # Ray's own handler exits at once
        yield lambda: _OnNode(ray)
    finally:
        ray.shutdown()
