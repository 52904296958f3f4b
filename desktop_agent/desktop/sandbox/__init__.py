"""A private X11 desktop, with its own display, buses, window manager and home folder."""

from __future__ import annotations

import contextlib
import json
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import psutil

from desktop_agent import paths
from desktop_agent.errors import NotReady

PROGRAMS = {"Xvfb": "xvfb", "dbus-daemon": "dbus", "openbox": "openbox"}
MARKER = "DESKTOP_AGENT_SANDBOX"  # a variable that holds the sandbox's runtime folder
DEFAULT_SIZE = "1280x800"


def require() -> None:
    if sys.platform != "linux":
        raise NotReady("The sandbox needs Linux.", hint="Leave --sandbox out to use this desktop.")
    if missing := [package for program, package in PROGRAMS.items() if not shutil.which(program)]:
        raise NotReady(
            "The sandbox needs programs that are not installed.",
            hint=f"Run: sudo apt install {' '.join(missing)} at-spi2-core",
        )


def _record() -> Path:
    return paths.data() / "sandbox.json"


@dataclass
class Sandbox:
    environ: dict[str, str]
    keeper: psutil.Process

    @property
    def home(self) -> Path:
        return Path(self.environ["HOME"])

    @classmethod
    def start(
        cls, home: Path | None = None, size: str = DEFAULT_SIZE, *, keep: bool = False
    ) -> Sandbox:
        """With `keep` it outlives this process, and `kept` finds it again."""
        require()
        paths.private(paths.data())
        home = paths.private((home or paths.sandbox_home()).absolute())
        command = ["-P", "-m", f"{__name__}.keeper", str(home), size, "keep" if keep else "once"]
        keeper = psutil.Popen(
            [sys.executable, *command],
            start_new_session=True,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        assert keeper.stdout
        reply = json.loads(keeper.stdout.readline() or '{"error": "its keeper process died"}')
        if "error" in reply:
            keeper.wait()
            raise NotReady(
                f"The sandbox did not start: {reply['error']}.",
                hint="Give it another home with --sandbox-home DIR, or run: desktop-agent doctor",
            )
        if keep:
            record = reply | {"pid": keeper.pid, "started": keeper.create_time()}
            paths.write_atomically(_record(), json.dumps(record).encode())
        return cls(reply["environ"], keeper)

    @classmethod
    def kept(cls) -> Sandbox | None:
        with contextlib.suppress(FileNotFoundError, psutil.NoSuchProcess):
            record = json.loads(_record().read_bytes())
            keeper = psutil.Process(record["pid"])
            same = abs(keeper.create_time() - record["started"]) < 2
            if same and Path(record["environ"]["XAUTHORITY"]).exists():
                return cls(record["environ"], keeper)
        return None

    def stop(self) -> None:
        with contextlib.suppress(psutil.NoSuchProcess, psutil.TimeoutExpired):
            self.keeper.terminate()
            self.keeper.wait(timeout=10)
