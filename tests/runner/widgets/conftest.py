import pytest

from tests.support.libraries import Browser


@pytest.fixture(scope="package")
def shared_browser(tmp_path_factory):
    opened = Browser(tmp_path_factory.mktemp("widgets"))
    yield opened
    opened.close()


@pytest.fixture
def browser(shared_browser, data, monkeypatch):
    monkeypatch.setenv("DESKTOP_AGENT_HOME", str(shared_browser.data))
    yield shared_browser
    (shared_browser.data / "config.toml").unlink(missing_ok=True)
