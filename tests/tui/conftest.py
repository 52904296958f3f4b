import pytest

from desktop_agent.checkup import machine
from desktop_agent.checkup.machine import Finding
from desktop_agent.tui import preferences


def pytest_configure(config):
    # Without --all the large snapshots go unused, which would fail the run.
    if not config.getoption("--all"):
        config.option.warn_unused_snapshots = True


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture(autouse=True)
def welcomed(data, monkeypatch):
    """Past its first start, in colour, and on the machine that it runs on."""
    preferences.save(welcomed=True)
    for name in ("NO_COLOR", "SSH_CONNECTION", "TMUX", "DESKTOP_AGENT_PICTURES"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def no_models(tmp_path, monkeypatch):
    monkeypatch.setenv("DESKTOP_AGENT_MODELS", str(tmp_path / "models"))


@pytest.fixture
def healthy(monkeypatch):
    """For tests that need no desktop: the machine's checks pass, in words that never vary."""
    found = [
        Finding("settings", True, "the defaults", ""),
        Finding("desktop", True, "X11 display :0, with an accessibility bus", ""),
        Finding(
            "sandbox",
            False,
            "It needs programs that are not installed.",
            "Run: sudo apt install xvfb",
        ),
        Finding("model", False, "No model yet.", "Run: desktop-agent model pull"),
    ]
    monkeypatch.setattr(
        machine, "checks", lambda only=None: (c for c in found if not only or c.name in only)
    )
