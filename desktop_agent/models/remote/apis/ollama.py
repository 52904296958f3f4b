"""Ollama's own API. Its OpenAI-compatible one can't set the context, which is 4,096 by default."""

import contextlib
from collections.abc import Iterator

import httpx
import ollama

from desktop_agent.models import abilities
from desktop_agent.models.base import ContextFull, Reply, Request, estimate
from desktop_agent.models.remote import odds
from desktop_agent.models.remote.apis import base
from desktop_agent.models.remote.apis.base import Link, ModelFacts, Write


@contextlib.contextmanager
def _faults() -> Iterator[None]:
    with base.transport_faults(httpx):
        try:
            yield
        except ollama.ResponseError as error:  # in mid-stream it has no status
            status = error.status_code if error.status_code > 0 else 500
            raise base.Rejected(status, base.said(error.error)) from None


class OllamaApi:
    def __init__(self, link: Link) -> None:
        self._link, self._context, self._thinks = link, abilities.CAPABLE_CONTEXT, False
        self._client = ollama.AsyncClient(link.endpoint.url, **link.http_options())

    async def describe(self) -> ModelFacts:
        with _faults():
            shown = await self._client.show(self._link.name)
        info, able = shown.modelinfo or {}, shown.capabilities or []
        trained = info.get(f"{info.get('general.architecture')}.context_length") or self._context
        self._context = self._link.settings.context or min(trained, self._context)
        self._thinks = "thinking" in able
        size = info.get("general.parameter_count", 0) / 1e9
        return ModelFacts(self._context, size or None, "vision" in able)

    async def complete(self, request: Request, write: Write) -> Reply:
        # Ollama drops the start of a prompt that is too long, and says nothing.
        room = self._context - estimate(request.messages)
        if room < request.max_tokens:
            raise ContextFull
        think = self._thinks and not request.grammar
        most = min(room, request.max_tokens + base.HIDDEN_THOUGHT * think)
        options = {"num_ctx": self._context, "num_predict": most}
        messages = [
            {"role": m.role, "content": m.content, "images": [m.picture] if m.picture else []}
            for m in request.messages
        ]
        text, last = "", None
        places: list[odds.TokenChoices] = []
        with _faults():
            stream = await self._client.chat(
                self._link.name,
                messages,
                stream=True,
                think=think if self._thinks else None,
                logprobs=True if request.openings else None,
                top_logprobs=odds.ALTERNATIVES if request.openings else None,
                options=options | ({"temperature": 0} if request.grammar else {}),
            )
            async for last in stream:
                text += last.message.content or ""
                places += last.logprobs or ()
                write(last.message.content or "")
        if not last or not last.done:
            raise base.Dropped
        return Reply(
            text,
            last.done_reason != "stop",
            last.prompt_eval_count or 0,
            last.eval_count or 0,
            odds=odds.at_the_fork(request.openings, places),
        )

    async def close(self) -> None:
        await self._client.close()  # type: ignore[no-untyped-call]
