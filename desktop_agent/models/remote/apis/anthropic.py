"""Anthropic's Messages API. Its newer models take no temperature and no prefilled reply."""

import contextlib
import os
from collections.abc import Iterator
from typing import Any

import anthropic
import httpx2

from desktop_agent.models.base import Message, Reply, Request
from desktop_agent.models.remote.apis import base
from desktop_agent.models.remote.apis.base import Link, ModelFacts, Write

# An error in mid-stream comes under the stream's own status, 200.
_STATUS = {"overloaded_error": 529, "rate_limit_error": 429, "invalid_request_error": 400}


@contextlib.contextmanager
def _faults() -> Iterator[None]:
    with base.transport_faults(httpx2):
        try:
            yield
        except anthropic.APIStatusError as error:
            text, status = base.said(error.body), error.status_code
            if status == 200:
                status = next((code for kind, code in _STATUS.items() if kind in text), 500)
            raise base.Rejected(status, text, error.response.headers) from None


def _blocks(message: Message, *, cached: bool) -> list[Any]:
    text: dict[str, Any] = {"type": "text", "text": message.content.strip() or "…"}
    if cached:
        text["cache_control"] = {"type": "ephemeral"}
    if not message.picture:
        return [text]
    source = {"type": "base64", "media_type": "image/png", "data": base.encoded(message.picture)}
    return [{"type": "image", "source": source}, text]


class AnthropicApi:
    def __init__(self, link: Link) -> None:
        self._link, self._longest_reply = link, base.HIDDEN_THOUGHT
        workspace = os.environ.get("ANTHROPIC_WORKSPACE_ID")  # for a key that spans several
        http = httpx2.AsyncClient(**link.http_options("x-api-key"))
        self._client = anthropic.AsyncAnthropic(
            api_key=base.NO_KEY,
            base_url=link.endpoint.url,
            max_retries=0,
            timeout=http.timeout,
            http_client=http,
            default_headers={"anthropic-workspace-id": workspace} if workspace else None,
        )

    async def describe(self) -> ModelFacts:
        try:
            with _faults():
                model = await self._client.models.retrieve(self._link.name)
                self._longest_reply = model.max_tokens or self._longest_reply
                sees = model.capabilities.image_input.supported if model.capabilities else None
                return ModelFacts(model.max_input_tokens, sees=sees)
        except base.Rejected as error:
            if error.status == 404 and not self._link.endpoint.official:
                return ModelFacts()  # a server that has the Messages API alone
            raise

    async def complete(self, request: Request, write: Write) -> Reply:
        """The cache is marked after the fixed messages, for other runs, and after the last one,
        for the next turn of this run."""
        marks = (request.fixed - 1, len(request.messages) - 1)
        turns = [(m.role, _blocks(m, cached=n in marks)) for n, m in enumerate(request.messages)]
        system = [block for role, blocks in turns if role == "system" for block in blocks]
        messages: list[Any] = [{"role": r, "content": b} for r, b in turns if r != "system"]
        text, stop, why, whole = "", None, "", False
        usage: dict[str, Any] = {}
        with _faults():
            stream = await self._client.messages.create(
                model=self._link.name,
                max_tokens=min(request.max_tokens + base.HIDDEN_THOUGHT, self._longest_reply),
                system=system or anthropic.omit,
                messages=messages,
                stream=True,
            )
            async with stream:
                async for event in stream:
                    if event.type == "message_start":
                        usage |= event.message.usage.to_dict(exclude_none=True)
                    elif event.type == "content_block_delta" and event.delta.type == "text_delta":
                        text += event.delta.text
                        write(event.delta.text)
                    elif event.type == "message_delta":
                        stop = event.delta.stop_reason
                        if details := event.delta.stop_details:
                            why = details.explanation or details.category or ""
                        usage |= event.usage.to_dict(exclude_none=True)
                    whole = whole or event.type == "message_stop"
        if stop == "refusal":
            raise base.ModelRefused(why or text)
        if not whole:
            raise base.Dropped
        return Reply(
            text,
            stop != "end_turn",
            usage.get("input_tokens", 0) + usage.get("cache_creation_input_tokens", 0),
            usage.get("output_tokens", 0),
            usage.get("cache_read_input_tokens", 0),
        )

    async def close(self) -> None:
        await self._client.close()
