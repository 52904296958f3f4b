"""The child process that holds a local model, and speaks JSON lines with `local.py`.

It is a process of its own because llama.cpp can crash, can't be interrupted while it reads, and
writes to standard output. It ends when its standard input does.
"""

import dataclasses
import json
import os
import queue
import sys
import threading
from pathlib import Path
from typing import Any

from desktop_agent.models.base import ContextFull, Message, Request


class _Dropped(Exception):
    """A newer line has arrived, so nobody waits for this reply any more."""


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

    def check() -> None:
        if not inbox.empty():
            raise _Dropped

    threading.Thread(target=listen, daemon=True).start()
    from desktop_agent.models.engine import Engine

    engine = Engine(Path(options.pop("path")), cache=Path(options.pop("cache")), **options)
    send(ready=True, gpu=engine.on_gpu)
    while True:
        line = inbox.get()
        if asked := line.get("request"):
            request = Request(**asked | {"messages": [Message(*m) for m in asked["messages"]]})
            try:
                send(id=line["id"], reply=dataclasses.asdict(engine.complete(request, check)))
            except ContextFull:
                send(id=line["id"], full=True)
            except _Dropped:
                continue


if __name__ == "__main__":
    main(json.loads(sys.argv[1]))
