"""The first start, with the machine's real checks and real downloads."""

import dataclasses

import keyring
import pytest
from keyring.backend import KeyringBackend

from desktop_agent import config, embedding, paths
from desktop_agent.models import catalogue
from desktop_agent.models.catalogue import pull
from desktop_agent.tui import preferences
from tests.tui.user import using

pytestmark = [pytest.mark.anyio, pytest.mark.usefixtures("no_models")]


@pytest.fixture(autouse=True)
def never_started(welcomed):
    preferences.save(welcomed=False)


class Keyring(KeyringBackend):
    priority = 0

    def __init__(self):
        self.stored = {}

    def get_password(self, service, username):
        return self.stored.get(username)

    def set_password(self, service, username, password):
        self.stored[username] = password


@pytest.mark.slow
async def test_it_checks_the_machine_and_goes_on_with_skills_only_once():
    async with using(model=None) as user:
        await user.sees("✓ store", "✗ desktop", "✓ sandbox", "No model")
        await user.answer("escape")
        await user.sees("There is no desktop", "no model")
        await user.answer("escape")
        await user.enter("Do something new")
        await user.sees("✗ No model yet")
    async with using(model=None) as user:
        await user.sees("There is no desktop", "/model sets one up")


async def test_a_remote_model_s_key_goes_to_the_keyring_and_nowhere_else(
    healthy, data, site, monkeypatch
):
    monkeypatch.setattr(keyring.core, "_keyring_backend", ring := Keyring())
    address = site.page("").rpartition("/")[0]
    async with using(model=None) as user:
        await user.asked()
        options = [option.value for option in user.app.focused.options]
        await user.answer(str(options.index("openai") + 1))
        await user.sees("keyring")
        await user.enter("big-one", "no address", "sk-telltale")
        await user.sees("not the address of a server")
        assert not ring.stored and not paths.config().exists() and "telltale" not in user.screen
        await user.press("up")
        user.app.focused.clear()
        await user.enter(address, "")
        await user.sees("big-one · all local")
    assert ring.stored == {address: "sk-telltale"}
    assert (config.load().model.name, config.load().model.base_url) == ("openai:big-one", address)
    assert not [f for f in data.rglob("*") if f.is_file() and b"telltale" in f.read_bytes()]


async def test_a_download_that_fails_says_so_and_offers_the_choice_again(healthy, monkeypatch):
    def refuse(entry, _):
        raise pull.Unavailable(f"The hub does not serve {entry.name}.")

    monkeypatch.setattr(pull, "pull", refuse)
    async with using(model=None) as user:
        await user.answer("1")
        await user.sees("The hub does not serve", "Which model")
        await user.answer("escape")
        await user.sees("no model")
    assert not config.load().model.name


@pytest.mark.slow
@pytest.mark.timeout(900)
async def test_a_local_model_is_downloaded_with_a_bar_and_then_used(healthy, monkeypatch):
    tiny = dataclasses.replace(catalogue.entry("smollm2-135m"), planner=True)
    monkeypatch.setattr(catalogue, "entries", lambda: {tiny.name: tiny})
    async with using(model=None) as user:
        await user.sees("0.3 GB to get", "fits")
        await user.answer("enter")
        await user.sees("Downloading", "%")
        await user.until(lambda: "smollm2-135m · all local" in user.screen, 600)
    assert tiny.path.exists() and config.load().model.name == tiny.name
    assert all(model.load() for model in embedding.MODELS.values())
