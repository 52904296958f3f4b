"""The bubblewrap command that leaves a program no network, and none of the user's files."""

import os
import shutil
import site
import subprocess
import sys
from pathlib import Path

from desktop_agent import paths
from desktop_agent.errors import NotReady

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
_KEPT = ("PATH", "LANG", "TZ", "XDG_DATA_DIRS")


def _own_code() -> list[Path]:
    """Python and this program may well lie in the user's home folder, so only they are shown."""
    package = Path(paths.__file__).parent
    data = [paths.bundled("prompts"), paths.bundled("skills"), package.parent / "pyproject.toml"]
    libraries = [*site.getsitepackages(), *(p for p in sys.path if p.endswith("site-packages"))]
    return [*map(Path, (sys.prefix, sys.base_prefix, *libraries)), package, *data]


def environment(home: str) -> dict[str, str]:
    """No key, no secret and no address of the user's desktop is passed on."""
    own = {"HOME": home, "DESKTOP_AGENT_HOME": f"{home}/data", "LOGNAME": f"practice-{os.getpid()}"}
    return {name: os.environ[name] for name in _KEPT if name in os.environ} | own


def command() -> list[str]:
    """Raises NotReady where there can be no jail."""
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
    raise NotReady(
        f"Practice can't be shut off from your files and the network: {problem}",
        hint="To practise all the same, with risky steps refused, add: --unconfined",
    )
