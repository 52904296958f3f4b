"""How fast the terminal app starts and answers keys, and what it costs when idle.

The command runs on a pseudo-terminal of 140×40, and each time is taken from outside: from the
start or the key to the bytes that show it.

Run: python -m benchmarks.app      (MODEL=smollm2-135m for another model than the 3B)
"""

import contextlib
import fcntl
import itertools
import os
import pty
import re
import select
import signal
import statistics
import struct
import subprocess
import sys
import termios
import time

import psutil

from benchmarks import harness
from desktop_agent import config, paths
from desktop_agent.tui import preferences
from tests.support.desk import COMMAND

MODEL = os.environ.get("MODEL", "smollm3-3b")
EMPTY = [sys.executable, "-c", "from textual.app import App; App().run()"]
STEPS = 5000
PAGE_UP, BACKSPACE, ESCAPE = "\x1b[5~", "\x7f", "\x1b"
_LETTERS = itertools.cycle("αβγδεζηθλμξπσφψω")  # nothing else on the screen has them


class Terminal:
    def __init__(self, command, env):
        self._fd, child = pty.openpty()
        self.resize(140, 40)
        self.shown, self.started = b"", time.perf_counter()
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), child)
        env = env | {"TERM": "xterm-256color", "DESKTOP_AGENT_MODELS": str(paths.models())}
        self.process = subprocess.Popen(command, env=env, start_new_session=True, **streams)
        os.close(child)

    def resize(self, columns, rows):
        fcntl.ioctl(self._fd, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, 0, 0))

    def send(self, keys):
        self.shown, self.started = b"", time.perf_counter()
        os.write(self._fd, keys.encode())

    def read(self, seconds):
        if select.select([self._fd], [], [], seconds)[0]:
            self.shown += (more := os.read(self._fd, 1 << 20))
            if b"\x1b[c" in more:  # as every terminal does, it says what it is
                os.write(self._fd, b"\x1b[?62c")

    def wait_for(self, pattern):
        """Seconds from the start, or from the last keys."""
        while not re.search(pattern.encode(), self.shown):
            assert time.perf_counter() - self.started < 300, self.shown[-2000:]
            self.read(1)
        return time.perf_counter() - self.started

    def rest(self, seconds):
        end = time.perf_counter() + seconds
        while (left := end - time.perf_counter()) > 0:
            self.read(left)

    def keys_until(self, pattern):
        """Types and erases letters until the pattern shows, and gives the time that each took."""
        times = []
        while not re.search(pattern.encode(), self.shown):
            self.send(letter := next(_LETTERS))
            seconds = self.wait_for(f"{letter}|{pattern}")
            if letter.encode() in self.shown:
                times.append(seconds)
            os.write(self._fd, BACKSPACE.encode())
            self.rest(0.1)
        return times

    def close(self):
        self.process.terminate()
        with contextlib.suppress(OSError):
            while self.process.poll() is None:
                self.read(0.05)
        self.process.wait()
        os.close(self._fd)


@contextlib.contextmanager
def opened():
    """The app, with its model loaded."""
    with harness.desktop() as (desk, _):
        preferences.save(welcomed=True)
        command = [*COMMAND, "--sandbox", "--model", MODEL]
        with contextlib.closing(Terminal(command, desk.env)) as terminal:
            terminal.wait_for("all local")
            terminal.rest(5)
            yield desk, terminal


def summary(times):
    times = sorted(round(each * 1000) for each in times)
    return {
        "keys": len(times),
        "median_ms": statistics.median(times),
        "p95_ms": times[int(len(times) * 0.95)],
        "worst_ms": times[-1],
    }


def first_frame():
    """They take turns. The empty app's frame is its first painted row."""
    apps = {
        "empty": (EMPTY, r"\x1b\[48;\d"),
        "app": (COMMAND, "Type / for commands"),
        "app_with_options": ([*COMMAND, "--mode", "auto"], "Type / for commands"),
    }
    times = {name: [] for name in apps}
    with harness.desktop() as (desk, _):
        preferences.save(welcomed=True)
        config.choose_model(MODEL)
        for _ in range(11):
            for name, (command, frame) in apps.items():
                with contextlib.closing(Terminal(command, desk.env)) as terminal:
                    times[name].append(terminal.wait_for(frame))
    medians = {name: statistics.median(each) for name, each in times.items()}
    return {
        name: {"ms": round(seconds * 1000), "ratio": round(seconds / medians["empty"], 2)}
        for name, seconds in medians.items()
    }


def keys_while_thinking():
    times = []
    with opened() as (desk, terminal):
        desk.do('launch "galculator"')
        while len(times) < 100:
            number = 11 + len(times)
            terminal.send(f"With the buttons, get {number} times seven on the display\r")
            terminal.wait_for("Planning")
            times += terminal.keys_until("Stop the task|Done|✗")
            terminal.rest(1)
            terminal.send(ESCAPE)
            terminal.rest(1)
            terminal.send("\x15")  # a letter may be left in the input
    return summary(times)


def idle():
    """After a run, so that the desktop is open and a picture is on the screen."""
    with opened() as (_, terminal):
        terminal.send('/do launch "galculator"\r')
        terminal.wait_for("> 1. Yes")
        terminal.send("y")
        terminal.wait_for("Done")
        terminal.rest(3)
        app = psutil.Process(terminal.process.pid)
        family = [app, *(c for c in app.children() if "models.worker" in " ".join(c.cmdline()))]
        before = sum(sum(each.cpu_times()[:2]) for each in family)
        terminal.rest(seconds := 30)
        used = sum(sum(each.cpu_times()[:2]) for each in family) - before
        return {"percent_of_a_core": round(100 * used / seconds, 2), "processes": len(family)}


def long_conversation():
    """The steps compare two strings, so they come much faster than any that touch a window."""
    with opened() as (desk, terminal):
        steps = "".join(f'  expect "{n}" is "{n}"\n' for n in range(STEPS))
        skill = desk.write("many.yaml", f"steps: |\n{steps}")
        terminal.send(f"/run {skill}\r")
        terminal.wait_for("esc interrupts")
        during = terminal.keys_until(f"{STEPS:,} steps")
        terminal.rest(1)
        after, pages = [], []
        for _ in range(50):
            terminal.send(letter := next(_LETTERS))
            after.append(terminal.wait_for(letter))
            terminal.send(BACKSPACE)
            terminal.rest(0.1)
            terminal.send(PAGE_UP)
            pages.append(terminal.wait_for("expect"))
            terminal.rest(0.1)
        terminal.send("")
        terminal.resize(100, 30)
        terminal.process.send_signal(signal.SIGWINCH)
        return {
            "while_it_runs": summary(during),
            "afterwards": summary(after),
            "page_up": summary(pages),
            "resize_ms": round(terminal.wait_for("expect") * 1000),
        }


if __name__ == "__main__":
    cases = (first_frame, keys_while_thinking, idle, long_conversation)
    harness.main("app", {case.__name__: case for case in cases})
