"""API keys. Each belongs to one address, and is never sent to another."""

import contextlib
import os

from desktop_agent.errors import BadInput, NotReady
from desktop_agent.models.remote.endpoint import PROVIDERS, Endpoint
from desktop_agent.store import keychain

_SERVICE = "desktop-agent-keys"  # apart from the secrets, so that no step can type one


def _variables(endpoint: Endpoint) -> str:
    known = PROVIDERS[endpoint.provider]
    return known.key_variable + ("" if endpoint.usual else f" and {known.url_variable}")


def _keyring(method: str, endpoint: Endpoint, *args: str) -> str | None:
    found: str | None = keychain.call(
        method, _SERVICE, endpoint.origin, *args, instead=_variables(endpoint)
    )
    return found


def _checked(key: str) -> str:
    key = key.strip()
    if not key or not key.isascii() or not key.isprintable() or " " in key:
        raise BadInput("That is not an API key: it is empty, or holds spaces or odd characters.")
    return key


def save(provider: str, key: str, base_url: str | None = None) -> None:
    _keyring("set_password", Endpoint.of(provider, base_url), _checked(key))


def remove(provider: str, base_url: str | None = None) -> None:
    endpoint = Endpoint.of(provider, base_url)
    if _keyring("get_password", endpoint) is None:
        raise BadInput(f"No key is stored for {endpoint.url}")
    _keyring("delete_password", endpoint)


def given(endpoint: Endpoint) -> str | None:
    """The key in the environment, if it is meant for this address."""
    key = os.environ.get(PROVIDERS[endpoint.provider].key_variable)
    return _checked(key) if key and endpoint.usual else None


def stored(endpoint: Endpoint) -> str | None:
    with contextlib.suppress(NotReady):
        return _keyring("get_password", endpoint)
    return None


def advice(endpoint: Endpoint) -> str:
    command = f"desktop-agent model key {endpoint.provider}{endpoint.flag}"
    return f"Run: {command}, or set {_variables(endpoint)}"
