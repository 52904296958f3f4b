"""How long keys keep coming after each way of stopping, by the X server's own record.

Run: python -m benchmarks.stopping
"""

import functools
import signal
import statistics
import subprocess
import threading
import time

from benchmarks import harness
from tests.support.desk import finish, until

WAYS = {
    "hotkey": lambda desk, _: desk.tool("xdotool", "key", "--delay", 0, "ctrl+alt+Escape"),
    "corner": lambda desk, _: desk.tool("xdotool", "mousemove", 0, 0),
    "ctrl+c": lambda _, agent: agent.send_signal(signal.SIGINT),
    "command": lambda desk, _: desk.cli("stop"),
}


def lag(way):
    """From just before the stop is sent, so it includes starting xdotool or `desktop-agent`."""
    with harness.desktop() as (desk, _):
        desk.do('launch "mousepad"')
        watcher = subprocess.Popen(
            ["stdbuf", "-oL", "xinput", "test", "Virtual core XTEST keyboard"],
            env=desk.env,
            stdout=subprocess.PIPE,
            text=True,
        )
        keys, lags, requests = [], [], []

        def listen():
            keys.extend(
                time.monotonic() for line in watcher.stdout if line.split()[1:] == ["press", "38"]
            )

        threading.Thread(target=listen, daemon=True).start()
        for _ in range(10):
            desk.tool("xdotool", "mousemove", 600, 400)
            keys.clear()
            agent = desk.spawn(
                "do", "--yes", 'fill textbox with ""', 'type "' + "a a a a\\n" * 5000 + '"'
            )
            until(lambda: len(keys) > 50)
            start = time.monotonic()
            WAYS[way](desk, agent)
            requests.append(time.monotonic() - start)
            assert finish(agent).returncode == 130
            lags.append(max(0, keys[-1] - start))
        watcher.kill()
    return {
        "median_ms": round(statistics.median(lags) * 1000),
        "worst_ms": round(max(lags) * 1000),
        "sending_ms": round(statistics.median(requests) * 1000),
    }


if __name__ == "__main__":
    harness.main("stopping", {way: functools.partial(lag, way) for way in WAYS})
