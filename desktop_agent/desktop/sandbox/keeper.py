"""The process that owns a sandbox desktop: it starts the servers and, in the end, kills them all.

Run as `python -m ...keeper HOME SIZE LIFETIME`. It prints one JSON line, with the sandbox's
environment or an error. It ends on SIGTERM and, when LIFETIME is `once`, when its standard input
closes, which happens however its parent dies.
"""

import contextlib
import ctypes
import json
import os
import secrets
import signal
import socket
import struct
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import filelock
import psutil

from desktop_agent.desktop.sandbox import MARKER

_INHERITED = ("PATH", "USER", "LOGNAME", "TZ", "XDG_DATA_DIRS", "LANG", "LANGUAGE")
_PR_SET_CHILD_SUBREAPER = 36


def _write_cookie(path: Path, cookie: bytes, display: str) -> None:
    fields = (socket.gethostname().encode(), display.encode(), b"MIT-MAGIC-COOKIE-1", cookie)
    local_family = struct.pack(">H", 256)
    path.write_bytes(local_family + b"".join(struct.pack(">H", len(f)) + f for f in fields))


def _serve(command: list[str], env: dict[str, str]) -> str:
    """Starts a server, and returns the line that it prints when it is ready."""
    with (Path(env["XDG_RUNTIME_DIR"]) / f"{command[0]}.log").open("w+") as log:
        server = subprocess.Popen(
            command,
            env=env,
            cwd=env["HOME"],
            text=True,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=log,
        )
        assert server.stdout
        if ready := server.stdout.readline().strip():
            # Services that the server starts share this pipe: a full one would block them.
            subprocess.Popen(["cat"], stdin=server.stdout, stdout=log, stderr=log)
            return str(ready)
        log.seek(0)
        raise OSError(f"{command[0]} did not start: {log.read()[-500:]}")


def _start(home: Path, runtime: Path, size: str) -> dict[str, str]:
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
    cookie = secrets.token_bytes(16)
    _write_cookie(runtime / "Xauthority", cookie, "")
    xvfb = ["Xvfb", "-displayfd", "1", "-screen", "0", f"{size}x24", "-dpi", "96", "-noreset"]
    display = _serve([*xvfb, "-nolisten", "tcp", "-auth", env["XAUTHORITY"]], env)
    _write_cookie(runtime / "Xauthority", cookie, display)
    env["DISPLAY"] = f":{display}"
    bus = ["dbus-daemon", "--session", "--print-address", f"--address=unix:path={runtime}/bus"]
    env["DBUS_SESSION_BUS_ADDRESS"] = _serve(bus, env)
    settings = str(Path(__file__).with_name("openbox.xml"))
    _serve(["openbox", "--config-file", settings, "--startup", "echo ready"], env)
    return env


def _members(runtime: Path) -> list[psutil.Process]:
    """Our descendants, and the applications that others started on this desktop.

    Chromium overwrites its environment, so the sessions of launched programs count as well.
    """
    sessions = set()
    for note in runtime.glob("*.launched"):
        with contextlib.suppress(psutil.NoSuchProcess):
            if psutil.Process(int(note.stem)).create_time() > note.stat().st_mtime + 2:
                continue  # the number has since gone to another process
        sessions.add(int(note.stem))
    found = set(psutil.Process().children(recursive=True))
    for process in psutil.process_iter():
        with contextlib.suppress(psutil.Error, OSError):
            if os.getsid(process.pid) in sessions or process.environ().get(MARKER) == str(runtime):
                found |= {process, *process.children(recursive=True)}
    return [process for process in found if _running(process)]


def _running(process: psutil.Process) -> bool:
    with contextlib.suppress(psutil.Error):
        return bool(process.status() != psutil.STATUS_ZOMBIE)
    return False


def _end_all(runtime: Path) -> None:
    """Asks first, so that Xvfb removes its socket and applications their locks."""
    for attempt in range(5):
        members = _members(runtime)
        if not members:
            return
        for process in members:
            with contextlib.suppress(psutil.Error):
                process.send_signal(signal.SIGKILL if attempt else signal.SIGTERM)
        deadline = time.monotonic() + 1
        while any(map(_running, members)) and time.monotonic() < deadline:
            time.sleep(0.01)


def main(home: Path, size: str, lifetime: str) -> None:
    ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    # Single-instance applications find each other through the home folder, across displays.
    with (
        filelock.FileLock(home / ".desktop-agent.lock", timeout=8),
        tempfile.TemporaryDirectory(prefix="desktop-agent-", ignore_cleanup_errors=True) as runtime,
    ):
        try:
            print(json.dumps({"environ": _start(home, Path(runtime), size)}), flush=True)
            if lifetime == "once":
                sys.stdin.read()
            while lifetime != "once":
                time.sleep(3600)
        finally:
            signal.signal(signal.SIGTERM, signal.SIG_IGN)
            _end_all(Path(runtime))


if __name__ == "__main__":
    try:
        main(Path(sys.argv[1]), sys.argv[2], sys.argv[3])
    except filelock.Timeout:
        print(json.dumps({"error": f"another sandbox is using {sys.argv[1]} as its home"}))
    except OSError as error:
        print(json.dumps({"error": str(error)}))
