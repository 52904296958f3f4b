"""What a server's faults mean: which pass with time, and what to tell the user of the others."""

import contextlib
import random
import re

from desktop_agent.errors import AgentError, NotReady
from desktop_agent.models.base import ContextFull, ModelFailed
from desktop_agent.models.remote import keys
from desktop_agent.models.remote.apis import base
from desktop_agent.models.remote.apis.base import Link, ServerFault

_BUSY = {429: "is limiting requests", 503: "is busy", 529: "is overloaded"}
_BUSY_TRIES, _OTHER_TRIES = 8, 3
_LONGEST_WAIT = 300  # seconds
_OVERFLOW = re.compile(
    r"context[ _](length|size|window|limit)|prompt is too long|too many tokens"
    r"|maximum model length|request too large",
    re.I,
)
_UNPAID = re.compile(r"insufficient_quota|credit balance|billing_error", re.I)
_UNKNOWN_MODEL = re.compile(r"model_not_found|not a valid model|model .*not found", re.I)
_FILTERED = re.compile(r"content_filter|content_policy|invalid_prompt", re.I)


def pause(fault: ServerFault, tries: int) -> float | None:
    """Seconds until the next try, or None to give up. Asking again repeats no step, since a reply
    is acted on only when it is whole."""
    most, seconds = _OTHER_TRIES, min(2.0 ** (tries - 1), 60) * random.uniform(0.75, 1)
    if isinstance(fault, base.Rejected):
        lasting = _OVERFLOW.search(str(fault)) or _UNPAID.search(str(fault))
        if lasting or (fault.status < 500 and fault.status not in (408, 429)):
            return None
        most = _BUSY_TRIES if fault.status in _BUSY else most
        with contextlib.suppress(KeyError, ValueError):
            seconds = float(fault.headers["retry-after"])
    elif not isinstance(fault, base.Dropped | base.Unreachable):
        return None
    return seconds if tries < most and 0 <= seconds <= _LONGEST_WAIT else None


def summary(fault: ServerFault, link: Link) -> str:
    host = link.endpoint.host
    if isinstance(fault, base.Rejected):
        return f"{host} {_BUSY.get(fault.status, 'failed')} (HTTP {fault.status})."
    if isinstance(fault, base.Unreachable):
        return f"{link.endpoint.url} can't be reached."
    return f"The connection to {host} dropped before the reply was whole."


def explained(fault: ServerFault, link: Link) -> AgentError | ContextFull:
    host, words = link.endpoint.host, " ".join(str(fault).split())
    words = (words.replace(link.key, "•••") if link.key else words)[:400]
    match fault:
        case base.Rejected():
            return _rejection(fault, words, link)
        case base.TimedOut():
            return ModelFailed(
                f"{host} sent nothing for {link.settings.timeout:g} s.",
                hint="Try again, or raise model.timeout in config.toml.",
            )
        case base.ModelRefused():
            return _refusal(words, link)
        case base.Garbled():
            return _wrong_server(words, link)
        case base.Unreachable():
            ollama = link.endpoint.provider == "ollama" and link.endpoint.on_this_machine
            return NotReady(
                f"{summary(fault, link)} {words}".strip(),
                hint="Run: ollama serve" if ollama else "Check the address and the connection.",
            )
    return ModelFailed(summary(fault, link), hint="Nothing of that reply was run. Try again.")


def _rejection(fault: base.Rejected, words: str, link: Link) -> AgentError | ContextFull:
    endpoint, status = link.endpoint, fault.status
    if status == 413 or _OVERFLOW.search(words):
        return ContextFull()
    if status == 401:
        problem = "rejected the API key" if link.key else "needs an API key"
        return NotReady(f"{endpoint.host} {problem}.", hint=keys.advice(endpoint))
    if status == 402 or _UNPAID.search(words):
        return NotReady(f"The account at {endpoint.host} is out of credit: {words}")
    if _UNKNOWN_MODEL.search(words) or (status == 404 and "model" in words.lower()):
        pull = f"Run: ollama pull {link.name}" if endpoint.provider == "ollama" else ""
        return NotReady(
            f'{endpoint.host} has no model "{link.name}".',
            hint=pull or "Check the name against the provider's list of models.",
        )
    if _FILTERED.search(words):
        return _refusal(words, link)
    if status in (404, 405) or status < 400:
        return _wrong_server(f"HTTP {status}", link)
    if status == 403:
        return NotReady(f"{endpoint.host} does not allow this key to use {link.name}: {words}")
    if status in _BUSY or status >= 500:
        return ModelFailed(f"{summary(fault, link)} {words}".strip(), hint="Try again later.")
    return ModelFailed(f"{endpoint.host} rejected the request (HTTP {status}): {words}")


def _refusal(words: str, link: Link) -> AgentError:
    return ModelFailed(
        f"{link.name} declined to answer. {words}".strip(),
        hint="Reword the goal, or close what it may have objected to on the screen.",
    )


def _wrong_server(words: str, link: Link) -> AgentError:
    provider = link.endpoint.provider
    return NotReady(
        f"{link.endpoint.url} does not answer like a server for {provider}: models ({words}).",
        hint="Check --base-url." + (" It usually ends in /v1" if provider == "openai" else ""),
    )
