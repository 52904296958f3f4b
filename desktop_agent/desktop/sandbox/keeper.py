"""The process that owns a sandbox desktop: it starts the servers and, in the end, kills them all.

Run as `python -m ...keeper HOME SIZE RECORD PROFILE`. It prints one JSON line, with the sandbox's
environment or an error. It ends on SIGTERM, and when its X server dies. RECORD is the file that
tells of a kept sandbox. Where it is empty, the keeper also ends when its standard input closes,
which happens however its parent dies. PROFILE, unless it is empty, is the descriptor of a packed
profile for the applications to use.
"""

import contextlib
import ctypes
import fcntl
import json
import os
import secrets
import select
import signal
import socket
import struct
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from desktop_agent.cancel import Cancel
from desktop_agent.desktop.sandbox import (
    HOME_LOCK,
    MARKER,
    display_lock,
    profiles,
    sweeper,
    unsaved,
)

_INHERITED = ("PATH", "USER", "LOGNAME", "TZ", "XDG_DATA_DIRS", "LANG", "LANGUAGE")
_PR_SET_PDEATHSIG, _PR_SET_CHILD_SUBREAPER = 1, 36
_libc = ctypes.CDLL(None)


def _write_cookie(path: Path, cookie: bytes, display: str) -> None:
    fields = (socket.gethostname().encode(), display.encode(), b"MIT-MAGIC-COOKIE-1", cookie)
    local_family = struct.pack(">H", 256)
    path.write_bytes(local_family + b"".join(struct.pack(">H", len(f)) + f for f in fields))


def _serve(command: list[str], env: dict[str, str]) -> tuple[subprocess.Popen[str], str]:
    """Starts a server that dies with us. Gives it, and the line that it prints when it is ready."""
    with (Path(env["XDG_RUNTIME_DIR"]) / f"{command[0]}.log").open("w+", errors="replace") as log:
        server = subprocess.Popen(
            command,
            env=env,
            cwd=env["HOME"],
            text=True,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=log,
            preexec_fn=lambda: _libc.prctl(_PR_SET_PDEATHSIG, signal.SIGTERM, 0, 0, 0),
        )
        assert server.stdout
        if ready := server.stdout.readline().strip():
            # Services that the server starts share this pipe: a full one would block them.
            subprocess.Popen(["cat"], env=env, stdin=server.stdout, stdout=log, stderr=log)
            return server, ready
        log.seek(0)
        raise OSError(f"{command[0]} did not start: {log.read()[-500:]}")


def _start(
    home: Path, runtime: Path, size: str, profile: int | None
) -> tuple[subprocess.Popen[str], dict[str, str]]:
    """Gives the X server, and the desktop's environment."""
    env = {name: os.environ[name] for name in _INHERITED if name in os.environ}
    if "utf" not in env.get("LANG", "").lower():
        env["LANG"] = "C.UTF-8"
    env |= {
        MARKER: str(runtime),
        "HOME": str(home),
        "XDG_RUNTIME_DIR": str(runtime),
        "XAUTHORITY": str(runtime / "Xauthority"),
        "XDG_SESSION_TYPE": "x11",
        "GTK_USE_PORTAL": "0",
        "GSK_RENDERER": "cairo",
    }
    if profile:
        with os.fdopen(profile, "rb") as packed:
            env |= profiles.unpack(packed, runtime / "profile", home)
    cookie = secrets.token_bytes(16)
    _write_cookie(runtime / "Xauthority", cookie, "")
    xvfb = ["Xvfb", "-displayfd", "1", "-screen", "0", f"{size}x24", "-dpi", "96", "-noreset"]
    x_server, display = _serve([*xvfb, "-nolisten", "tcp", "-auth", env["XAUTHORITY"]], env)
    display_lock.take(display, x_server.pid, runtime)
    _write_cookie(runtime / "Xauthority", cookie, display)
    env["DISPLAY"] = f":{display}"
    bus = ["dbus-daemon", "--session", "--print-address", f"--address=unix:path={runtime}/bus"]
    _, env["DBUS_SESSION_BUS_ADDRESS"] = _serve(bus, env)
    settings = str(Path(__file__).with_name("openbox.xml"))
    _serve(["openbox", "--config-file", settings, "--startup", "echo ready"], env)
    return x_server, env


@contextlib.contextmanager
def _locked(home: Path) -> Iterator[int]:
    """Single-instance applications find each other through the home folder, across displays."""
    with (home / HOME_LOCK).open("w") as lock:
        for _ in Cancel().attempts(8):
            with contextlib.suppress(BlockingIOError):
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
                break
        else:
            raise OSError(f"another sandbox is using {home} as its home")
        yield lock.fileno()


def main(home: Path, size: str, profile: int | None, *, kept: bool) -> None:
    _libc.prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    with contextlib.nullcontext() if profile else _locked(home) as lock:
        runtime = Path(tempfile.mkdtemp(prefix="desktop-agent-"))
        with sweeper.sweeping(runtime, lock):
            x_server, environ = _start(home, runtime, size, profile)
            unsaved.put_aside(environ | {"HOME": environ.get(profiles.MARKER, str(home))})
            print(json.dumps({"environ": environ}), flush=True)
            while x_server.poll() is None:
                if select.select([] if kept else [sys.stdin], [], [], 0.5)[0]:
                    break


if __name__ == "__main__":
    try:
        folder, screen, record, descriptor = sys.argv[1:]
        main(Path(folder), screen, int(descriptor) if descriptor else None, kept=bool(record))
    except OSError as error:
        print(json.dumps({"error": str(error)}))
