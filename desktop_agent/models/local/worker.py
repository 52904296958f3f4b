"""The child process that holds a local model, and speaks JSON lines with `local_model.py`.

It is a process of its own because llama.cpp can crash, can't be interrupted while it reads, and
writes to standard output. It ends when its standard input does.
"""

import base64
import dataclasses
import json
import os
import queue
import sys
import threading
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from desktop_agent.models.base import ContextFull, Message, Request


class _Dropped(Exception):
    """A newer line has arrived, so nobody waits for this reply any more."""


def _request(asked: dict[str, Any], on_text: Callable[[str], None]) -> Request:
    messages = [Message(r, text, p and base64.b64decode(p)) for r, text, p in asked["messages"]]
    return Request(messages, asked["fixed"], asked["grammar"], asked["max_tokens"], on_text)


def main(options: dict[str, Any]) -> None:
    replies = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    inbox: queue.SimpleQueue[dict[str, Any]] = queue.SimpleQueue()

    def listen() -> None:
        for line in sys.stdin:
            inbox.put(json.loads(line))
        os._exit(0)

    def send(**fields: object) -> None:
        print(json.dumps(fields), file=replies, flush=True)

    def write(request: int, piece: str) -> None:
        send(id=request, text=piece)

    def check() -> None:
        if not inbox.empty():
            raise _Dropped

    from desktop_agent.models.local import survey
    from desktop_agent.models.local.engine import Engine

    # Only now: on Windows, importing numpy hangs while a thread reads from a pipe.
    threading.Thread(target=listen, daemon=True).start()
    path = Path(options["path"])
    fit = survey.fit(path, options["context"], options["gpu_layers"])
    send(fit=fit)
    engine = Engine(path, fit, options["threads"], Path(options["cache"]))
    send(ready=True)
    while True:
        line = inbox.get()
        if asked := line.get("request"):
            try:
                reply = engine.complete(_request(asked, partial(write, line["id"])), check)
                send(id=line["id"], reply=dataclasses.asdict(reply))
            except ContextFull:
                send(id=line["id"], full=True)
            except _Dropped:
                continue


if __name__ == "__main__":
    main(json.loads(sys.argv[1]))
