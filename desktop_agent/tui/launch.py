"""Runs the app on this terminal, and leaves the terminal as it was on every way out."""

import gc
import os
import signal
import sys
from typing import Any

from desktop_agent.tui import terminal


def launch(options: dict[str, Any]) -> int:
    gc.disable()  # until the first frame: loading makes many objects, and no garbage
    with terminal.asking() as answers:
        from desktop_agent.tui.app import AgentApp

        found = answers()
    app = AgentApp(options, found)

    def leave(number: int, _: object) -> None:
        if sys.platform != "win32" and number == signal.SIGHUP:  # nothing can be written any more
            for stream in (1, 2):
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
        app.leave(128 + number)

    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), leave)
    try:
        app.run()
    finally:
        app.agent_thread.close()
    return app.return_code or 0
