"""A data folder that is thrown away, for commands that try the agent out."""

import contextlib
import os
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

from desktop_agent import config, paths
from desktop_agent.models import checks


@contextlib.contextmanager
def data_folder() -> Iterator[Path]:
    """It has only the user's settings in it. Gives an empty folder for other files."""
    config.load()  # a fault in them is reported under the file's own name
    before = os.environ.get("DESKTOP_AGENT_HOME", "")
    with tempfile.TemporaryDirectory(prefix="scratch-", ignore_cleanup_errors=True) as folder:
        data = paths.private(Path(folder, "data"))
        if paths.config().exists():
            shutil.copy(paths.config(), data)
        if checks.folder().exists():
            shutil.copytree(checks.folder(), data / checks.folder().name)
        os.environ["DESKTOP_AGENT_HOME"] = str(data)
        try:
            yield paths.private(Path(folder, "home"))
        finally:
            os.environ["DESKTOP_AGENT_HOME"] = before
