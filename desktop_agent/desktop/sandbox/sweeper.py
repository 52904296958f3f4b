"""Ends a sandbox's processes.

The keeper does that itself. In case it is killed, it leaves a process waiting, which then runs
`python -m ...sweeper RUNTIME`.
"""

import contextlib
import os
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Collection, Iterator
from pathlib import Path

import psutil

from desktop_agent.desktop.sandbox import MARKER, display_lock, is_running

_CHROMIUM_FLAG = "--force-renderer-accessibility"  # the agent starts each one with it
_BROWSER_CLOSES = 3  # seconds


@contextlib.contextmanager
def sweeping(runtime: Path, lock: int | None) -> Iterator[None]:
    """After this the sandbox is swept, however this process ends. `lock` stays open until then."""
    # A shell waits for its input to close: it takes a tenth of an interpreter's memory.
    waiting = ["/bin/sh", "-c", 'read -r line; exec "$@"', "sh"]
    with subprocess.Popen(
        [*waiting, sys.executable, "-P", "-m", __name__, str(runtime)],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        pass_fds=[lock] if lock else [],
        start_new_session=True,
    ) as standby:
        try:
            yield
        finally:
            signal.signal(signal.SIGTERM, signal.SIG_IGN)
            _sweep(runtime, spared=[standby.pid])
            standby.kill()


def _members(runtime: Path) -> set[psutil.Process]:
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
    return found


def _is_an_application(process: psutil.Process) -> bool:
    """The servers share the keeper's session, and each application has one of its own."""
    try:
        return os.getsid(process.pid) != os.getsid(0)
    except OSError:
        return False


def _wait_for(processes: Collection[psutil.Process], seconds: float) -> None:
    deadline = time.monotonic() + seconds
    while any(map(is_running, processes)) and time.monotonic() < deadline:
        time.sleep(0.01)


def _close_browsers(runtime: Path) -> None:
    """On SIGTERM Chromium loses the cookies of its last half minute, and with them a fresh login.
    On SIGHUP it stores them first."""
    browsers = []
    for process in _members(runtime):
        with contextlib.suppress(psutil.Error):
            words = " ".join(process.cmdline())
            if _CHROMIUM_FLAG in words and "--type=" not in words:
                process.send_signal(signal.SIGHUP)
                process.resume()
                browsers.append(process)
    _wait_for(browsers, _BROWSER_CLOSES)


def _sweep(runtime: Path, spared: Collection[int] = ()) -> None:
    """Asks first, so that Xvfb removes its socket and applications their locks. Applications are
    asked before the servers: one that loses its display ends without keeping unsaved work."""
    if not (runtime / "profile").exists():  # a worker's copy of the logins is thrown away
        _close_browsers(runtime)
    display_lock.release(runtime)  # before the number is free for the next sandbox
    for attempt in range(6):
        members = [p for p in _members(runtime) if is_running(p) and p.pid not in spared]
        if not members:
            break
        members = members if attempt else list(filter(_is_an_application, members))
        for process in members:
            with contextlib.suppress(psutil.Error):
                process.send_signal(signal.SIGKILL if attempt > 1 else signal.SIGTERM)
                process.resume()  # a suspended one would not hear the request
        _wait_for(members, 1)
    shutil.rmtree(runtime, ignore_errors=True)


if __name__ == "__main__":
    _sweep(Path(sys.argv[1]))
