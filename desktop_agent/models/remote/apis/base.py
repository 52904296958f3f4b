"""What `remote_model.py` needs of a provider's SDK, and what the SDKs have in common."""

import base64
import contextlib
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, Protocol

from desktop_agent.config import ModelSettings
from desktop_agent.models.base import Reply, Request
from desktop_agent.models.remote.endpoint import Endpoint

HIDDEN_THOUGHT = 8192  # tokens that a hosted model may spend before its reply begins
NO_KEY = "none"  # the SDKs insist on a key; `Link` decides what is really sent
_CONNECT_SECONDS = 10
_PLAIN_HEADERS = ("host", "accept", "content-", "user-agent", "anthropic-version")

Write = Callable[[str], None]


@dataclass(frozen=True)
class ModelFacts:
    """What a server says of its model. None is not known."""

    context: int | None = None
    billions: float | None = None
    sees: bool | None = None
    takes_grammar: bool = False


class ServerFault(Exception):
    """A request that gave no whole reply."""


class Rejected(ServerFault):
    def __init__(self, status: int, text: str, headers: Mapping[str, str] | None = None) -> None:
        super().__init__(text)
        self.status, self.headers = status, headers or {}


class Unreachable(ServerFault):
    pass


class TimedOut(ServerFault):
    pass


class Dropped(ServerFault):
    """The stream ended before the model said that it had finished."""


class Garbled(ServerFault):
    """The answer is not in the provider's format."""


class ModelRefused(ServerFault):
    """The model, or a filter in front of it, would not answer."""


@dataclass
class Link:
    endpoint: Endpoint
    key: str | None = field(repr=False)
    name: str  # the server's name for the model
    settings: ModelSettings

    def http_options(self, key_header: str = "authorization") -> dict[str, Any]:
        """The SDKs add keys and headers from the environment, whatever the address, and follow
        redirects with them. So the last word on what is sent is had here."""

        async def sign(request: Any) -> None:
            if not self.endpoint.usual:
                for header in [h for h in request.headers if not h.startswith(_PLAIN_HEADERS)]:
                    del request.headers[header]
            request.headers.pop(key_header, None)
            if self.key:
                scheme = "Bearer " if key_header == "authorization" else ""
                request.headers[key_header] = scheme + self.key

        seconds = self.settings.timeout
        return {
            "event_hooks": {"request": [sign]},
            "follow_redirects": False,
            "trust_env": not self.endpoint.on_this_machine,  # a proxy may be elsewhere
            "timeout": (_CONNECT_SECONDS, seconds, seconds, seconds),
        }


class Api(Protocol):
    async def describe(self) -> ModelFacts: ...

    async def complete(self, request: Request, write: Write) -> Reply: ...

    async def close(self) -> None: ...


def encoded(picture: bytes) -> str:
    return base64.b64encode(picture).decode()


def said(body: object) -> str:
    """The words and the code in an error's body, which each server nests in its own way."""
    if not isinstance(body, dict):
        return str(body or "")
    if inner := body.get("error") or body.get("detail"):
        return said(inner)
    code = next((c for c in (body.get("code"), body.get("type")) if isinstance(c, str)), None)
    return f"{body.get('message', '')} ({code})" if code else str(body.get("message", body))


@contextlib.contextmanager
def transport_faults(http: Any) -> Iterator[None]:
    """`http` is the SDK's HTTP library. Its errors come bare in mid-stream, and wrapped before."""
    try:
        yield
    except ServerFault:
        raise
    except Exception as caught:
        chain = (caught, caught.__cause__, caught.__context__)
        error = next((e for e in chain if isinstance(e, http.RequestError)), None)
        if isinstance(error, http.ConnectError | http.ConnectTimeout | http.ProxyError):
            raise Unreachable(str(error)) from caught
        if isinstance(error, http.TimeoutException):
            raise TimedOut from caught
        if error:
            raise Dropped from caught
        # The SDKs don't validate a response, so one of another shape fails where it is read.
        if isinstance(caught, ValueError | TypeError | AttributeError | LookupError):
            raise Garbled(str(caught)) from caught
        raise
