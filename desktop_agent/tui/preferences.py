"""What the app remembers between starts. It works without the file, too."""

import contextlib
import json

from desktop_agent import paths

_FILE = "app.json"


def load() -> dict[str, object]:
    with contextlib.suppress(OSError, ValueError):
        if isinstance(stored := json.loads((paths.data() / _FILE).read_bytes()), dict):
            return stored
    return {}


def save(**changes: object) -> None:
    with contextlib.suppress(OSError):
        content = json.dumps(load() | changes).encode()
        paths.write_atomically(paths.private(paths.data()) / _FILE, content)
