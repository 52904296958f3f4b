"""A process of our own with no network and none of the user's files, through bubblewrap."""

import contextlib
import json
import os
import queue
import shutil
import site
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Self

from desktop_agent import paths
from desktop_agent.cancel import Cancel
from desktop_agent.desktop import entries, sandbox
from desktop_agent.desktop.base import Application
from desktop_agent.errors import BadInput, NotReady, TaskFailed
from desktop_agent.safety import desktop_lock

HOME = "/tmp/home"
_SYSTEM = (
    "/usr",
    "/bin",
    "/sbin",
    "/lib",
    "/lib32",
    "/lib64",
    "/etc",
    "/opt",
    "/var/cache/fontconfig",
    "/var/lib/dbus",
)
_APPARMOR = Path("/proc/sys/kernel/apparmor_restrict_unprivileged_userns")  # on from Ubuntu 24.04
_ALLOW_BUBBLEWRAP = """AppArmor keeps bubblewrap from it. Ubuntu has a profile that allows it. Run:
  sudo apt install apparmor-profiles
  sudo cp /usr/share/apparmor/extra-profiles/bwrap-userns-restrict /etc/apparmor.d/
  sudo apparmor_parser -r /etc/apparmor.d/bwrap-userns-restrict"""
_KEPT = ("PATH", "LANG", "LANGUAGE", "TZ", "XDG_DATA_DIRS")


def _own_code() -> list[Path]:
    """Python and this program may well lie in the user's home folder, so only they are shown."""
    package = Path(paths.__file__).parent
    data = [paths.bundled("prompts"), paths.bundled("skills"), package.parent / "pyproject.toml"]
    libraries = [*site.getsitepackages(), *(p for p in sys.path if p.endswith("site-packages"))]
    return [*map(Path, (sys.prefix, sys.base_prefix, *libraries)), package, *data]


def _environment(home: str) -> dict[str, str]:
    """No key, no secret and no address of the user's desktop is passed on."""
    own = {"HOME": home, "DESKTOP_AGENT_HOME": f"{home}/data", "LOGNAME": f"practice-{os.getpid()}"}
    return {name: os.environ[name] for name in _KEPT if name in os.environ} | own


def command() -> list[str]:
    """Raises NotReady where nothing can be confined."""
    words = ["bwrap", "--unshare-all", "--die-with-parent", "--new-session", "--cap-drop", "ALL"]
    words += ["--proc", "/proc", "--dev", "/dev", "--tmpfs", "/tmp", "--dir", HOME, "--chdir", HOME]
    words += ["--dir", "/tmp/.X11-unix"]
    for folder in dict.fromkeys(map(str, (*_SYSTEM, *_own_code()))):
        words += ["--ro-bind-try", folder, folder]
    problem = "bubblewrap is not installed. Run: sudo apt install bubblewrap"
    if shutil.which("bwrap"):
        trial = subprocess.run([*words, "true"], capture_output=True, text=True, check=False)
        if not trial.returncode:
            return words
        problem = trial.stderr.strip()
    hint = "To go on all the same, with risky steps refused, add: --unconfined"
    if _APPARMOR.exists() and _APPARMOR.read_text("ascii").strip() == "1":
        hint = f"{_ALLOW_BUBBLEWRAP}\n{hint}"
    raise NotReady(
        f"The application can't be shut off from your files and the network: {problem}", hint=hint
    )


def application(name: str, minutes: float) -> Application:
    """Raises if it can't be run on a desktop of its own for so long."""
    sandbox.require()
    try:
        program = entries.Entries(os.environ).find(name)
    except TaskFailed as error:
        raise BadInput(error.message, hint=error.hint) from None
    if not program.graphical or "TerminalEmulator" in program.about or minutes <= 0:
        raise BadInput("This takes some minutes, and an application that is no terminal.")
    return program


class ConfinedProcess:
    """Runs a module, and exchanges lines of JSON with it. With no `bubblewrap`, it only has a
    home folder of its own. `purpose` is the command that it works for."""

    def __init__(self, bubblewrap: list[str], module: str, purpose: str, cancel: Cancel) -> None:
        self._purpose, self._cancel = purpose, cancel
        self._lines: queue.SimpleQueue[str] = queue.SimpleQueue()
        with contextlib.ExitStack() as opened:
            name = f"desktop-agent {purpose}"
            opened.enter_context(desktop_lock.holding(f"{purpose}{os.getpid()}", name, 0, cancel))
            folder = opened.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))
            self._log = opened.enter_context(tempfile.TemporaryFile("w+", errors="replace"))
            home, scratch = (HOME, "/tmp") if bubblewrap else (folder, folder)
            self._process = opened.enter_context(
                subprocess.Popen(
                    [*bubblewrap, sys.executable, "-P", "-m", module],
                    env=_environment(home) | {"TMPDIR": scratch},
                    cwd=folder,
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=self._log,
                    text=True,
                    start_new_session=True,
                )
            )
            opened.callback(self._process.kill)
            threading.Thread(target=self._listen, name=purpose, daemon=True).start()
            self._opened = opened.pop_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._opened.close()

    def _listen(self) -> None:
        with contextlib.suppress(ValueError):  # the pipe is closed when the work ends
            for line in self._process.stdout or ():
                self._lines.put(line)
        self._process.wait()
        self._lines.put("")

    def send(self, message: object) -> None:
        """Past the buffer, which would fail again as it is closed. A process that has died is
        reported once its output ends."""
        assert self._process.stdin
        unsent = f"{json.dumps(message)}\n".encode()
        with contextlib.suppress(BrokenPipeError):
            while unsent:
                unsent = unsent[os.write(self._process.stdin.fileno(), unsent) :]

    def messages(self, seconds: float) -> Iterator[dict[str, Any]]:
        """Until it ends, or the time is up. An error that it tells of is raised here."""
        for _ in self._cancel.attempts(seconds, every=0):
            try:
                line = self._lines.get(timeout=0.05)
            except queue.Empty:
                continue
            if not line:
                break
            if failed := (said := json.loads(line)).get("error"):
                kind = {2: BadInput, 4: NotReady}.get(failed[0], TaskFailed)
                raise kind(failed[1], hint=failed[2])
            yield said
        if self._process.poll():
            self._log.seek(0)
            last = self._log.read().strip().rpartition("\n")[2]
            raise NotReady(f"The {self._purpose} process died: {last}")
