"""A real virtual desktop, and the means to play its user and to judge it from outside."""

import contextlib
import json
import os
import subprocess
import sys
import time
from pathlib import Path

import psutil

from desktop_agent import Agent
from desktop_agent.desktop.sandbox import Sandbox

COMMAND = [sys.executable, "-m", "desktop_agent"]
_DESKTOP_VARIABLES = ("DISPLAY", "WAYLAND_DISPLAY", "DBUS_SESSION_BUS_ADDRESS", "XDG_SESSION_TYPE")


def until(condition, seconds=15):
    """The condition's first true value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "the condition never held"
        time.sleep(0.02)
    return value


def server(home, word):
    """The process of the desktop with this home that has a word in its command line."""
    for process in psutil.process_iter():
        with contextlib.suppress(psutil.Error):  # those of other tests come and go
            if word in " ".join(process.cmdline()) and process.environ().get("HOME") == str(home):
                return process
    raise AssertionError(f"no process has {word}")


def below(pid, word):
    """Its descendants with a word in their command lines, but for a browser's helpers."""
    found = []
    for process in psutil.Process(pid).children(recursive=True):
        with contextlib.suppress(psutil.Error):
            line = " ".join(process.cmdline())
            found += [process] if word in line and "--type=" not in line else []
    return found


def headless():
    return {name: value for name, value in os.environ.items() if name not in _DESKTOP_VARIABLES}


def spawn(*args, env=None, command=COMMAND, **options):
    """The command as cron would run it: with no terminal, and nothing on standard input."""
    streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen(
        [*command, *map(str, args)],
        env=env or headless(),
        text=True,
        start_new_session=True,
        **streams | options,
    )


def finish(process, feed=None):
    out, err = process.communicate(feed)
    assert "Traceback" not in err, err
    return subprocess.CompletedProcess(process.args, process.returncode, out, err)


def cli(*args, feed=None, **options):
    return finish(spawn(*args, **options | ({"stdin": subprocess.PIPE} if feed else {})), feed)


def events(completed):
    return [json.loads(line) for line in completed.stdout.splitlines()]


class Desk:
    def __init__(self, home: Path, size="1280x800", keep=True):
        self.sandbox = Sandbox.start(home, size, keep=keep)
        self.home = home
        self._opened = contextlib.ExitStack()
        self._opened.callback(self.sandbox.stop)

    def close(self):
        self._opened.close()

    @property
    def env(self):
        """That of a program which the user starts on this desktop."""
        return headless() | self.sandbox.environ

    def agent(self, **options):
        return self._opened.enter_context(Agent(sandbox=True, **{"yes": True} | options))

    def do(self, *steps, **options):
        """Steps that must work."""
        result = self.attempt(*steps, **options)
        assert result.ok, result.error
        return result

    def attempt(self, *steps, **options):
        with Agent(sandbox=True, **{"yes": True} | options) as agent:
            return agent.do(*steps)

    def look(self, window=None):
        with Agent(sandbox=True) as agent:
            return agent.look(window)

    def cli(self, *args, **options):
        return cli(*args, **{"env": self.env} | options)

    def spawn(self, *args, **options):
        return spawn(*args, **{"env": self.env} | options)

    def tool(self, *command, check=True):
        done = subprocess.run(
            list(map(str, command)), env=self.env, capture_output=True, text=True, check=check
        )
        return done.stdout.strip()

    def start(self, *command, title, **variables):
        """Starts a program as its user would, and waits until its window is the active one."""
        quiet = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
        env = self.env | variables
        process = subprocess.Popen(list(map(str, command)), env=env, cwd=self.home, **quiet)
        self._opened.callback(process.wait)
        self._opened.callback(process.kill)
        until(lambda: title in self.title(), 60)
        return process

    def title(self):
        return self.tool("xdotool", "getactivewindow", "getwindowname", check=False)

    def active(self):
        """While the focus passes from one window to another, none is active for a moment."""
        return until(lambda: self.tool("xdotool", "getactivewindow", check=False))

    def move_window(self, x, y, width, height):
        window = self.active()
        self.tool("xdotool", "windowmove", "--sync", window, x, y)
        self.tool("xdotool", "windowsize", "--sync", window, width, height)

    def remove_portal(self):
        """Applications then show their own file dialogs, whatever this machine has installed."""
        name, bus = "org.freedesktop.portal.Desktop", "org.freedesktop.DBus"
        folder = Path(self.env["XDG_RUNTIME_DIR"], "dbus-1/services")
        folder.mkdir(parents=True, exist_ok=True)
        (folder / f"{name}.service").write_text(f"[D-BUS Service]\nName={name}\nExec=/bin/false\n")
        self.tool("dbus-send", "--print-reply", f"--dest={bus}", "/", f"{bus}.ReloadConfig")

    def start_keyring(self):
        daemon = ["gnome-keyring-daemon", "--daemonize", "--unlock", "--components=secrets"]
        subprocess.run(daemon, env=self.env, input=b"test", stdout=subprocess.DEVNULL, check=True)

    def browse(self, url):
        self.do(f'launch "chromium" with "{url}"')

    def write(self, name, text=""):
        path = self.home / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path

    def read(self, name):
        return (self.home / name).read_text()
