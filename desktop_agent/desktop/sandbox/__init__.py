"""A private X11 desktop, with its own display, buses, window manager and home folder."""

from __future__ import annotations

import contextlib
import json
import os
import select
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psutil

from desktop_agent import paths
from desktop_agent.cancel import Cancel
from desktop_agent.desktop.sandbox.takeover import is_locked
from desktop_agent.errors import NotReady

PROGRAMS = {"Xvfb": "xvfb", "dbus-daemon": "dbus", "openbox": "openbox"}
MARKER = "DESKTOP_AGENT_SANDBOX"  # a variable that holds the sandbox's runtime folder
HOME_LOCK = ".desktop-agent.lock"
DEFAULT_SIZE = "1280x800"
_OWNER = "DESKTOP_AGENT_HOME"  # in a keeper's environment
_KEEPER = f"{__name__}.keeper"
_STARTING, _ENDING = 60, 10  # seconds


def require() -> None:
    if sys.platform != "linux":
        raise NotReady("The sandbox needs Linux.", hint="Leave --sandbox out to use this desktop.")
    if missing := [package for program, package in PROGRAMS.items() if not shutil.which(program)]:
        raise NotReady(
            "The sandbox needs programs that are not installed.",
            hint=f"Run: sudo apt install {' '.join(missing)} at-spi2-core",
        )


def is_available() -> bool:
    return sys.platform == "linux" and all(map(shutil.which, PROGRAMS))


def is_in_use(home: Path) -> bool:
    return is_locked(home / HOME_LOCK)


def is_running(process: psutil.Process) -> bool:
    with contextlib.suppress(psutil.Error):
        return bool(process.status() != psutil.STATUS_ZOMBIE)
    return False


def _reply(keeper: psutil.Popen, cancel: Cancel) -> dict[str, Any]:
    for _ in cancel.attempts(_STARTING, every=0):
        if select.select([keeper.stdout], [], [], 0.05)[0]:
            return dict(json.loads(keeper.stdout.readline() or '{"error": "its keeper died"}'))
    return {"error": f"its servers were not ready after {_STARTING} s"}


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
        cls,
        home: Path | None = None,
        size: str = DEFAULT_SIZE,
        *,
        keep: bool = False,
        profile: bytes | None = None,
        cancel: Cancel | None = None,
    ) -> Sandbox:
        """With `keep` it outlives this process, and `kept` finds it again. With a packed `profile`
        it shares its home with other sandboxes."""
        require()
        paths.private(paths.data())
        home = paths.private((home or paths.sandbox_home()).absolute())
        command = ["-P", "-m", _KEEPER, str(home), size, str(_record()) if keep else ""]
        with tempfile.TemporaryFile() as packed:
            packed.write(profile or b"")
            packed.flush()
            keeper = psutil.Popen(
                [sys.executable, *command, str(packed.fileno()) if profile else ""],
                pass_fds=[packed.fileno()] if profile else [],
                env=os.environ | {_OWNER: str(paths.data())},
                start_new_session=True,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
            )
        try:
            reply = _reply(keeper, cancel or Cancel())
            if "error" in reply:
                raise NotReady(
                    f"The sandbox did not start: {reply['error']}.",
                    hint="Give it another home with --sandbox-home DIR, "
                    "or run: desktop-agent doctor",
                )
            sandbox = cls(reply["environ"], keeper)
            if keep:
                sandbox._write_record()
        except BaseException:
            _end(keeper)
            raise
        return sandbox

    def _write_record(self) -> None:
        keeper = self.keeper
        record = {"environ": self.environ, "pid": keeper.pid, "started": keeper.create_time()}
        paths.write_atomically(_record(), json.dumps(record).encode())

    @classmethod
    def kept(cls) -> Sandbox | None:
        try:
            record = json.loads(_record().read_bytes())
            keeper, environ = psutil.Process(record["pid"]), record["environ"]
            cookie, _, _ = (Path(environ[name]) for name in ("XAUTHORITY", "HOME", "DISPLAY"))
            same = abs(keeper.create_time() - record["started"]) < 2
        except (FileNotFoundError, psutil.NoSuchProcess):
            return None
        except (ValueError, LookupError, TypeError, OverflowError):
            return cls._found_again()
        return cls(environ, keeper) if same and is_running(keeper) and cookie.exists() else None

    @classmethod
    def _found_again(cls) -> Sandbox | None:
        """Mends a damaged record. Without it an open sandbox could be neither used nor closed."""
        for sandbox in cls.running():
            with contextlib.suppress(psutil.Error):
                if str(_record()) in sandbox.keeper.cmdline():
                    sandbox._write_record()
                    return sandbox
        _record().unlink(missing_ok=True)
        return None

    @classmethod
    def running(cls) -> list[Sandbox]:
        """All that were started with this data folder, kept or not, the oldest first."""
        found = []
        for keeper in psutil.process_iter():
            with contextlib.suppress(psutil.Error):
                if _KEEPER in keeper.cmdline() and keeper.environ().get(_OWNER) == str(
                    paths.data()
                ):
                    managers = (child for child in keeper.children() if child.name() == "openbox")
                    found += [(keeper.create_time(), cls(m.environ(), keeper)) for m in managers]
        return [sandbox for _, sandbox in sorted(found, key=lambda each: each[0])]

    def stop(self) -> None:
        _end(self.keeper)
        for _ in Cancel().attempts(_ENDING):  # after a killed keeper, the sweeper is at work
            if not Path(self.environ["XAUTHORITY"]).exists():
                break


def _end(keeper: psutil.Process) -> None:
    with contextlib.suppress(psutil.NoSuchProcess):
        keeper.terminate()
        keeper.resume()
        for _ in Cancel().attempts(_ENDING, every=0.01):
            if not is_running(keeper):
                break
        else:
            keeper.kill()
        with contextlib.suppress(psutil.TimeoutExpired):
            keeper.wait(timeout=0)  # collects it, if it is our child
