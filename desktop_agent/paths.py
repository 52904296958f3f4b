"""Where the agent keeps things, and how it writes them."""

import os
import tempfile
from pathlib import Path

import platformdirs

from desktop_agent.errors import BadInput


def given(path: str | Path) -> Path:
    """A path from an argument or a variable, with `~` and `~user` as a shell would take them."""
    path = Path(path)
    if "\0" in str(path):
        raise BadInput(f"A path can't hold a null character: {str(path)!r}")
    try:
        return path.expanduser()
    except RuntimeError:
        first = path.parts[0]
        if first != "~" and (len(path.parts) == 1 or os.path.lexists(first)):
            return path  # a name that merely starts so, as in ~draft.csv
        raise BadInput(
            f"{path}: {first} is not the home folder of any user.",
            hint="Write the path in full, or start it with ~/ for your own home folder.",
        ) from None


def _folder(variable: str, default: Path) -> Path:
    return given(os.environ.get(variable) or default).absolute()


def data() -> Path:
    return _folder("DESKTOP_AGENT_HOME", platformdirs.user_data_path("desktop-agent", False))


def models() -> Path:
    default = platformdirs.user_cache_path("desktop-agent", False) / "models"
    return _folder("DESKTOP_AGENT_MODELS", default)


def config() -> Path:
    return data() / "config.toml"


def sandbox_home() -> Path:
    return data() / "sandbox-home"


def bundled(name: str) -> Path:
    """`prompts` or `skills`: beside the package in a checkout, inside it in a wheel."""
    package = Path(__file__).parent
    return (
        package.parent / name
        if (package.parent / "pyproject.toml").exists()
        else (package / "_data" / name)
    )


def private(folder: Path) -> Path:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def expand(path: str, home: Path) -> Path:
    """An absolute path, with `~` standing for the desktop's home folder."""
    at_home = path == "~" or path.startswith(("~/", f"~{os.sep}"))
    return home / path[2:] if at_home else Path(path).absolute()


def write_atomically(path: Path, content: bytes) -> None:
    """Readers see the old content or the new, never a part. Only the owner can read the file."""
    with tempfile.NamedTemporaryFile(dir=path.parent, prefix=".", delete=False) as file:
        try:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
            file.close()
            Path(file.name).replace(path.resolve())
        finally:
            Path(file.name).unlink(missing_ok=True)


def is_clear(name: str) -> bool:
    """Whether a goal's words say where a file is. A bare name of none in the current folder may as
    well mean one in the folder that a window shows."""
    return name.startswith("~") or Path(name).is_absolute() or os.access(name, os.F_OK)
