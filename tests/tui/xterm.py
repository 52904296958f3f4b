"""The app in a real xterm, on the desktop that it controls."""

import re
import shlex

from desktop_agent.tui import history
from tests.support.desk import COMMAND, until

YES = "> 1. Yes"  # the mark appears when keys start to count


class Xterm:
    """`script` keeps all that the terminal was sent, and all that was typed into it."""

    def __init__(self, desk, *args, command=COMMAND, flags=(), **variables):
        self._desk, self._read = desk, 0
        self._logs = desk.home.parent
        record = ["script", "-qf", "-O", self._logs / "shown", "-I", self._logs / "typed", "-c"]
        line = shlex.join(map(str, [*command, *args]))
        flags = ["-T", "desktop-agent", "-tn", "xterm-256color", *flags]
        variables = {"LC_ALL": "C.UTF-8"} | variables
        self.process = desk.start(
            "xterm", *flags, "-e", *record, line, title="desktop-agent", **variables
        )
        self.window = desk.active()

    def _log(self, name):
        path = self._logs / name
        return path.read_bytes().decode(errors="replace") if path.exists() else ""

    @property
    def shown(self):
        return self._log("shown")

    @property
    def typed(self):
        """Without the log's heading, and without the terminal's own reports."""
        return re.sub(
            r"\x1b\].*?\x1b\\|\x1b\[[0-?]*\$?[@-~]", "", self._log("typed").partition("]\n")[2]
        )

    def wait_for(self, *words, seconds=60):
        """Whichever of them is sent first, after the last keys and the last words waited for."""
        pattern = re.compile("|".join(map(re.escape, words)))
        found = until(lambda: pattern.search(self.shown, self._read), seconds)
        self._read = found.start()
        return found[0]

    def type(self, keys):
        """As its user would: the terminal is brought forward first."""
        self._desk.tool("xdotool", "windowactivate", "--sync", self.window)
        self._read = len(self.shown)
        self._desk.tool("xdotool", "type", keys)

    def approve(self):
        self.type("y")
        self.wait_for("esc interrupts")

    def approve_until_ended(self, goal, seconds=60):
        """The run log says when that is: the screen may repeat the end of an earlier run."""

        def ended():
            return any(run["status"] and run["title"] == goal for run in history.runs())

        def asks():
            return re.search(f"{YES}|> 2. No", self.shown[self._read :])

        while until(lambda: asks() or ended(), seconds) is not True:
            self.approve()

    def achieve(self, goal, seconds=60):
        self.type(f"{goal}\r")
        self.approve_until_ended(goal, seconds)
