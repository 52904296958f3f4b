import contextlib
import os
import signal
from pathlib import Path

import pytest

from desktop_agent import embedding, paths
from desktop_agent.checkup import small_models
from desktop_agent.models import catalogue
from desktop_agent.models.catalogue import pull
from tests.support import MODEL_PATIENCE
from tests.support.desk import Desk, spawn
from tests.support.office import Office
from tests.support.providers import Provider
from tests.support.site import Site


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="also run the slow tests")
    parser.addoption(
        "--this-desktop", action="store_true", help="on macOS and Windows: use the real desktop"
    )


def pytest_configure():
    # Models are shared between runs, wherever a test moves HOME to.
    os.environ["DESKTOP_AGENT_MODELS"] = str(paths.models())
    # A background job ignores Ctrl+C, and so would the commands that the tests interrupt.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # `stop` reaches every run of one user: under this name, only those of this test process.
    os.environ["LOGNAME"] = f"tests-{Path.home().name}-{os.environ.get('PYTEST_XDIST_WORKER')}"


@pytest.hookimpl(tryfirst=True)  # before -m chooses by the marks
def pytest_collection_modifyitems(config, items):
    for item in items:
        if "real_model" in item.fixturenames:
            item.add_marker(pytest.mark.alone)
            item.add_marker(pytest.mark.timeout(MODEL_PATIENCE))
    if not config.getoption("--all"):
        config.hook.pytest_deselected(items=[i for i in items if i.get_closest_marker("slow")])
        items[:] = [item for item in items if not item.get_closest_marker("slow")]


@pytest.fixture(autouse=True)
def data(tmp_path, monkeypatch):
    """Each test has a data folder of its own, and never reaches the developer's desktop or keys."""
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "XDG_SESSION_TYPE", "DBUS_SESSION_BUS_ADDRESS"):
        monkeypatch.delenv(name, raising=False)
    for name in ("OPENAI_API_KEY", "ANTHROPIC_API_KEY", "OLLAMA_API_KEY"):
        monkeypatch.delenv(name, raising=False)
    for name in ("OPENAI_BASE_URL", "ANTHROPIC_BASE_URL", "OLLAMA_HOST"):
        monkeypatch.setenv(name, "no address in tests")  # an error, before any socket is opened
    for name in ("COLUMNS", "LINES"):  # a parallel worker has them, and they override a terminal's
        monkeypatch.delenv(name, raising=False)
    folder = tmp_path / "data"
    folder.mkdir()
    monkeypatch.setenv("DESKTOP_AGENT_HOME", str(folder))
    return folder


@pytest.fixture
def desk(data, tmp_path):
    opened = Desk(tmp_path / "home")
    yield opened
    opened.close()


@pytest.fixture
def site():
    served = Site()
    yield served
    served.close()


@pytest.fixture
def skill(tmp_path):
    """Writes a skill file from its lines of steps, and whatever stands above them."""

    def write(*steps, head="", name="sample"):
        path = tmp_path / f"{name}.yaml"
        path.write_text(f"{head}\nsteps: |\n" + "".join(f"  {step}\n" for step in steps))
        return path

    return write


@pytest.fixture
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


@pytest.fixture
def provider():
    with contextlib.closing(Provider()) as served:
        yield served


def _pulled(name):
    pull.pull(catalogue.entry(name), lambda *_: None)
    return name


@pytest.fixture(scope="session")
def tiny_model():
    return _pulled("smollm2-135m")


@pytest.fixture(scope="session", autouse=True)
def embedding_models():
    """They decide which skills a model is asked about, and what is risky. So no test may run
    before they are there."""
    for model in embedding.MODELS.values():
        small_models.pull(model, lambda *_: None)


@pytest.fixture(scope="session")
def real_model():
    return _pulled("smollm3-3b")
