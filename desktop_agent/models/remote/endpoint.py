"""Where a served model is: its provider's own address, or another."""

import contextlib
import ipaddress
import os
from dataclasses import dataclass
from typing import NamedTuple
from urllib.parse import urlsplit

from desktop_agent.errors import BadInput, suggest


class Provider(NamedTuple):
    url: str
    url_variable: str
    key_variable: str


PROVIDERS = {
    "openai": Provider("https://api.openai.com/v1", "OPENAI_BASE_URL", "OPENAI_API_KEY"),
    "anthropic": Provider("https://api.anthropic.com", "ANTHROPIC_BASE_URL", "ANTHROPIC_API_KEY"),
    "ollama": Provider("http://127.0.0.1:11434", "OLLAMA_HOST", "OLLAMA_API_KEY"),
}


def split(spec: str | None) -> tuple[str, str] | None:
    """The provider and its name for the model. None for a model that is not served."""
    provider, colon, name = (spec or "").partition(":")
    if not colon or provider not in PROVIDERS:
        return None
    if not name.strip():
        raise BadInput(f'"{spec}" names no model.', hint=f"Write it as {provider}:NAME")
    return provider, name


@dataclass(frozen=True)
class Endpoint:
    provider: str
    url: str

    @classmethod
    def of(cls, provider: str, base_url: str | None = None) -> "Endpoint":
        """With no address: the one in the provider's environment variable, else its own."""
        if provider not in PROVIDERS:
            hint = suggest(provider, PROVIDERS) or f"The providers are: {', '.join(PROVIDERS)}"
            raise BadInput(f'Unknown provider "{provider}".', hint=hint)
        known = PROVIDERS[provider]
        url = (base_url or os.environ.get(known.url_variable) or known.url).strip().rstrip("/")
        if provider == "ollama":  # its own tools take a bare host, and its /v1 is another API
            if "://" not in url:
                url = f"http://{url}" + (":11434" if not url.rpartition(":")[2].isdigit() else "")
            url = url.removesuffix("/v1")
        elif provider == "anthropic":  # the SDK adds it
            url = url.removesuffix("/v1")
        _check(url)
        return cls(provider, url)

    @property
    def host(self) -> str:
        return urlsplit(self.url).hostname or ""

    @property
    def origin(self) -> str:
        """What a key belongs to: the scheme, the host and the port."""
        parts = urlsplit(self.url)
        return f"{parts.scheme}://{self.host}:{parts.port or _PORTS[parts.scheme]}"

    @property
    def official(self) -> bool:
        return self.origin == Endpoint(self.provider, PROVIDERS[self.provider].url).origin

    @property
    def usual(self) -> bool:
        """The address that the provider's environment variables are meant for."""
        with contextlib.suppress(BadInput):
            return self.origin == Endpoint.of(self.provider).origin
        return False

    @property
    def on_this_machine(self) -> bool:
        try:
            address = ipaddress.ip_address(self.host)
        except ValueError:
            return self.host == "localhost"
        return address.is_loopback or address.is_unspecified

    def destination(self, model: str) -> str | None:
        """The host that prompts for a model go to, unless they stay on this machine."""
        if not self.on_this_machine:
            return self.host
        if self.provider != "ollama":
            return None
        return "ollama.com" if model.endswith((":cloud", "-cloud")) else self._passed_on_to(model)

    def _passed_on_to(self, model: str) -> str | None:
        """A model that was made from one of Ollama's cloud models has a name like any other."""
        import httpx

        with contextlib.suppress(httpx.HTTPError, ValueError, AttributeError):
            shown = httpx.post(f"{self.url}/api/show", json={"model": model}, trust_env=False)
            if remote := shown.json().get("remote_host"):
                return urlsplit(remote).hostname or str(remote)
        return None

    @property
    def flag(self) -> str:
        """What a command in a hint needs in order to mean this address."""
        return "" if self.usual else f" --base-url {self.url}"


_PORTS = {"http": 80, "https": 443}


def _check(url: str) -> None:
    example = "For example: --base-url http://127.0.0.1:8080/v1"
    try:
        parts = urlsplit(url)
        valid = parts.scheme in _PORTS and parts.hostname and parts.port != 0
    except ValueError:
        valid = False
    if valid and (parts.username or parts.query):
        hint = "Store a key with: desktop-agent model key PROVIDER --base-url URL"
        raise BadInput("A server's address takes no user name, password or query.", hint=hint)
    if not valid or " " in url or not url.isprintable():
        raise BadInput(f'"{url}" is not the address of a server.', hint=example)
