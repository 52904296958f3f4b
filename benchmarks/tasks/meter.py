"""One model that stays loaded, with a count of what it reads and writes, and of memory."""

import contextlib
import functools
import sys
import threading
import time

import psutil

from desktop_agent.cancel import Cancel
from desktop_agent.config import Config
from desktop_agent.models.base import Message, Request
from desktop_agent.models.opening import open_model


class MeteredModel:
    """A `Model`. Every call is counted here, whatever part of the agent makes it."""

    def __init__(self, model, processes, cancel):
        self._model, self._cancel = model, cancel
        self.processes, self.calls = list(processes), []

    def __getattr__(self, name):
        return getattr(self._model, name)

    def complete(self, request):
        start = time.monotonic()
        reply = self._model.complete(request)
        self.calls.append(
            {
                "read": reply.tokens_read,
                "written": reply.tokens_written,
                "seconds": round(time.monotonic() - start, 3),
                "turn": request.messages[-1].content,
                "reply": reply.text,
            }
        )
        return reply

    def reset(self):
        self.calls = []
        self._cancel.reset()

    def interrupt(self):
        self._cancel.stop()


@contextlib.contextmanager
def loaded(spec, base_url=None, threads=None):
    """The model as the product opens it, with the default settings."""
    config = Config(model={"threads": threads} if threads else {})
    me, cancel = psutil.Process(), Cancel()
    before = set(me.children())
    tell = functools.partial(print, file=sys.stderr)
    with contextlib.closing(open_model(spec, base_url, config, cancel, tell)) as model:
        greeting = Request([Message("user", "Say ok")], 0, 'root ::= "ok"', 16)
        model.complete(greeting)  # returns once the model has loaded
        yield MeteredModel(model, set(me.children()) - before, cancel)


class PeakMemory:
    """Of this process, which holds the agent, and the model's. Not of the applications."""

    def __init__(self, model):
        self._processes = [psutil.Process(), *model.processes]
        self._over, self._thread = threading.Event(), threading.Thread(target=self._watch)
        self.bytes = 0

    def __enter__(self):
        self._thread.start()
        return self

    def __exit__(self, *_):
        self._over.set()
        self._thread.join()

    def _watch(self):
        while True:
            with contextlib.suppress(psutil.NoSuchProcess):
                self.bytes = max(self.bytes, sum(p.memory_info().rss for p in self._processes))
            if self._over.wait(0.1):
                return
