"""Shows a sandbox through TigerVNC. Its server listens only on a socket in the sandbox's runtime
folder, which no other user can enter."""

import contextlib
import ctypes
import os
import shutil
import signal
import subprocess
from collections.abc import Iterator
from pathlib import Path

from desktop_agent.cancel import Cancel
from desktop_agent.desktop.sandbox import MARKER, Sandbox
from desktop_agent.desktop.sandbox.takeover import Takeover
from desktop_agent.errors import NotReady

_SERVERS = ("X0tigervnc", "x0vncserver")  # on Debian, the second is a script around the first
_VIEWERS = ("xtigervncviewer", "vncviewer")
_STARTING, _ENDING = 10, 2  # seconds
_LAST_INPUT = 0.3  # seconds for the run to hear of the user's last keys, while it is still paused
_PR_SET_PDEATHSIG = 1


def require(*, viewer: bool) -> None:
    _program(_SERVERS)
    if viewer:
        _program(_VIEWERS)


def _program(names: tuple[str, ...]) -> str:
    if found := next(filter(None, map(shutil.which, names)), None):
        return found
    raise NotReady(
        "Looking into the sandbox needs TigerVNC.",
        hint="Run: sudo apt install tigervnc-scraping-server tigervnc-viewer",
    )


@contextlib.contextmanager
def _child(command: list[str], environ: dict[str, str]) -> Iterator[subprocess.Popen[bytes]]:
    """It ends with this process, also if that is killed."""
    libc = ctypes.CDLL(None)
    with subprocess.Popen(
        command,
        env=environ,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        preexec_fn=lambda: libc.prctl(_PR_SET_PDEATHSIG, signal.SIGTERM, 0, 0, 0),
    ) as process:
        try:
            yield process
        finally:
            process.terminate()
            with contextlib.suppress(subprocess.TimeoutExpired):
                process.wait(_ENDING)
            process.kill()  # TigerVNC's server may miss a signal that comes while it is busy


@contextlib.contextmanager
def serving(sandbox: Sandbox, *, watch: bool) -> Iterator[tuple[Path, subprocess.Popen[bytes]]]:
    """Gives the socket, and its server. Unless only to `watch`, the sandbox is taken over."""
    runtime = Path(sandbox.environ[MARKER])
    socket, takeover = runtime / f"view-{os.getpid()}", Takeover(runtime)
    if not watch and takeover.is_on():
        raise NotReady("Another viewer has taken this sandbox over.", hint="Add: --watch")
    command = [_program(_SERVERS), "-display", sandbox.environ["DISPLAY"], "-rfbport=-1"]
    command += [f"-rfbunixpath={socket}", "-rfbunixmode=0600", "-SecurityTypes=None"]
    command += ["-AcceptSetDesktopSize=0", "-AlwaysShared"]
    command += ["-AcceptKeyEvents=0", "-AcceptPointerEvents=0"] if watch else []
    with contextlib.ExitStack() as opened:
        if not watch:
            opened.enter_context(takeover.held())
            opened.callback(Cancel().sleep, _LAST_INPUT)
        opened.callback(socket.unlink, missing_ok=True)
        server = opened.enter_context(_child(command, sandbox.environ))
        if not any(socket.exists() for _ in Cancel().attempts(_STARTING)):
            raise NotReady(f"{command[0]} did not start.")
        yield socket, server


def show(socket: Path, server: subprocess.Popen[bytes]) -> None:
    """Until the user closes the window, or the sandbox ends."""
    options = ["-RemoteResize=0", "-Shared", "-DotWhenNoCursor", "-AlertOnFatalError=0"]
    with _child([_program(_VIEWERS), *options, str(socket)], dict(os.environ)) as viewer:
        while viewer.poll() is None and server.poll() is None:
            Cancel().sleep(0.1)
        if viewer.returncode and server.poll() is None:
            raise NotReady(
                f"The viewer ended with status {viewer.returncode}.",
                hint="To use a viewer of your own, add: --no-viewer",
            )
