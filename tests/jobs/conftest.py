import contextlib

import pytest

from tests.support.desk import spawn
from tests.support.office import Office


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_RUNTIME_DIR", str(tmp_path))  # so no notification reaches the developer


@pytest.fixture
def office():
    with contextlib.ExitStack() as opened:
        yield lambda **options: opened.enter_context(contextlib.closing(Office(**options)))


@pytest.fixture
def started():
    """Starts a command that is ended with the test."""
    with contextlib.ExitStack() as opened:

        def start(*words, **options):
            process = opened.enter_context(spawn(*words, **options))
            opened.callback(process.terminate)
            return process

        yield start
