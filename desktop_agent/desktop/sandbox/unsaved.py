"""What Mousepad left unsaved when the last sandbox in a home folder ended.

To Mousepad that end is a crash. It would open with an offer to restore the session, which stands in
the way of every later run. So the texts become ordinary files, and the session is forgotten.
"""

import contextlib
import itertools
import subprocess
import time
from collections.abc import Mapping
from pathlib import Path

FOLDER = "Unsaved texts"


def put_aside(environ: Mapping[str, str]) -> None:
    """If a text can't be moved the session is left alone, since Mousepad would then delete it."""
    home = Path(environ["HOME"])
    with contextlib.suppress(OSError, RuntimeError, subprocess.TimeoutExpired):
        if home.resolve() == Path.home().resolve():  # the user's own Mousepad may be open
            return
        for text in sorted(home.glob(".local/share/Mousepad/autosave-*")):
            (home / FOLDER).mkdir(exist_ok=True)
            when = time.strftime("%Y-%m-%d %H.%M.%S", time.localtime(text.stat().st_mtime))
            names = (home / FOLDER / f"{when} ({n}).txt" for n in itertools.count(1))
            text.rename(next(name for name in names if not name.exists()))
        settings = (home / ".config/dconf/user").read_bytes()
        if b"mousepad" in settings and b"session" in settings:  # spares most starts the command
            forget = ["gsettings", "reset", "org.xfce.mousepad.state.application", "session"]
            subprocess.run(forget, env=environ, capture_output=True, timeout=10, check=False)
