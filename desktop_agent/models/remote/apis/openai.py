"""OpenAI's Chat Completions, which llama-server, vLLM, LM Studio and OpenRouter also speak."""

import contextlib
import hashlib
import re
from collections.abc import Iterator
from typing import Any

import httpx2
import openai
from openai.types import CompletionUsage

from desktop_agent.models import abilities
from desktop_agent.models.base import Message, Reply, Request
from desktop_agent.models.remote import odds
from desktop_agent.models.remote.apis import base
from desktop_agent.models.remote.apis.base import Link, ModelFacts, Write

_OWN_CONTEXT = 128_000  # the least among OpenAI's current models; its API does not tell
# For servers that don't tell either: the families of which every model takes pictures.
_SEEING = re.compile(r"gemini|claude|gpt-(4o|4\.1|[5-9])|\bvl\b|vision|llava|pixtral", re.I)


@contextlib.contextmanager
def _faults() -> Iterator[None]:
    with base.transport_faults(httpx2):
        try:
            yield
        except openai.APIStatusError as error:
            headers = error.response.headers
            raise base.Rejected(error.status_code, base.said(error.body), headers) from None
        except openai.APIConnectionError:
            raise
        except openai.APIError as error:  # sent in mid-stream
            status = int(str(error.code)) if str(error.code).isdigit() else 500
            raise base.Rejected(status, base.said(error.body)) from None


def _message(message: Message) -> Any:
    if not message.picture:
        return {"role": message.role, "content": message.content}
    url = f"data:image/png;base64,{base.encoded(message.picture)}"
    parts = [
        {"type": "image_url", "image_url": {"url": url, "detail": "high"}},
        {"type": "text", "text": message.content},
    ]
    return {"role": message.role, "content": parts}


class OpenAiApi:
    def __init__(self, link: Link) -> None:
        self._link, self._facts, self._thought = link, ModelFacts(), base.HIDDEN_THOUGHT
        self._limit = "max_completion_tokens" if link.endpoint.official else "max_tokens"
        self._http = httpx2.AsyncClient(**link.http_options())
        self._client = openai.AsyncOpenAI(
            api_key=base.NO_KEY,
            base_url=link.endpoint.url,
            max_retries=0,
            timeout=self._http.timeout,
            http_client=self._http,
        )

    async def describe(self) -> ModelFacts:
        with _faults():
            if self._link.endpoint.official:
                await self._client.models.retrieve(self._link.name)
                self._facts = ModelFacts(_OWN_CONTEXT, sees=True)
            else:
                self._facts = await self._listed()
        return self._facts

    async def _listed(self) -> ModelFacts:
        """Other servers add fields of their own to the list of models, if they have one, and if
        the key may see it."""
        try:
            listed: Any = await self._client.get("/models", cast_to=object)
        except (openai.NotFoundError, openai.PermissionDeniedError):
            listed = []
        models = listed if isinstance(listed, list) else listed["data"]
        alone = models[0] if len(models) == 1 else {}
        model: dict[str, Any] = next((m for m in models if m["id"] == self._link.name), alone)
        size = abilities.billions(model.get("id", ""))
        if model.get("owned_by") == "llamacpp":
            return await self._llama_server(model.get("meta") or {}, size)
        inputs = (model.get("architecture") or {}).get("input_modalities")  # OpenRouter
        context = model.get("max_model_len") or model.get("context_length")  # vLLM, OpenRouter
        sees = "image" in inputs if inputs else bool(_SEEING.search(self._link.name)) or None
        return ModelFacts(context, size, sees)

    async def _llama_server(self, meta: dict[str, Any], size: float | None) -> ModelFacts:
        root = self._link.endpoint.url.removesuffix("/v1")
        answer = await self._http.get(f"{root}/props", params={"model": self._link.name})
        if answer.status_code == 401:
            raise base.Rejected(401, "")
        props = answer.json() if answer.is_success else {}
        return ModelFacts(
            props.get("default_generation_settings", {}).get("n_ctx"),
            meta.get("n_params", 0) / 1e9 or size,
            props.get("modalities", {}).get("vision"),
            takes_grammar=True,
        )

    def _options(self, request: Request) -> dict[str, Any]:
        if request.grammar and self._facts.takes_grammar:
            own = {"grammar": request.grammar, "chat_template_kwargs": {"enable_thinking": False}}
            held = {self._limit: request.max_tokens, "temperature": 0, "extra_body": own}
            if request.openings:
                held |= {"logprobs": True, "top_logprobs": odds.ALTERNATIVES}
            return held
        # vLLM refuses a limit that the context could not hold.
        thought = min(self._thought, (self._facts.context or 0) // 8 or self._thought)
        options: dict[str, Any] = {self._limit: request.max_tokens + thought}
        if self._link.endpoint.official:
            prefix = repr(request.messages[: request.fixed]).encode()
            options |= {"prompt_cache_key": hashlib.sha256(prefix).hexdigest()[:32], "store": False}
        elif self._link.name.startswith("anthropic/"):  # OpenRouter caches these only when asked
            options["extra_body"] = {"cache_control": {"type": "ephemeral"}}
        return options

    async def complete(self, request: Request, write: Write) -> Reply:
        try:
            return await self._stream(request, write)
        except base.Rejected as error:
            said, guessed = str(error).lower(), self._thought and not self._facts.context
            if self._limit == "max_tokens" and "use 'max_completion_tokens'" in said:
                self._limit = "max_completion_tokens"  # a proxy for one of OpenAI's newer models
                return await self.complete(request, write)
            if not (guessed and error.status in (400, 413, 422) and "token" in said):
                raise
        # The room for thought may be more than this server allows.
        self._thought = 0
        try:
            return await self._stream(request, write)
        except base.Rejected:
            self._thought = base.HIDDEN_THOUGHT
            raise

    async def _stream(self, request: Request, write: Write) -> Reply:
        text = thought = refusal = ""
        finish: str | None = None
        places: list[odds.TokenChoices] = []
        usage = CompletionUsage(prompt_tokens=0, completion_tokens=0, total_tokens=0)
        with _faults():
            stream = await self._client.chat.completions.create(
                model=self._link.name,
                messages=[_message(message) for message in request.messages],
                stream=True,
                stream_options={"include_usage": True},
                **self._options(request),
            )
            async with stream:
                async for chunk in stream:
                    usage = chunk.usage or usage
                    for choice in chunk.choices or ():
                        finish = choice.finish_reason or finish
                        if choice.logprobs:
                            places += choice.logprobs.content or ()
                        if delta := choice.delta:
                            thought += getattr(delta, "reasoning_content", None) or ""
                            refusal += delta.refusal or ""
                            text += delta.content or ""
                            write(delta.content or "")
        if refusal or finish == "content_filter":
            raise base.ModelRefused(refusal)
        if finish in (None, "error"):
            raise base.Dropped
        details = usage.prompt_tokens_details
        cached = (details and details.cached_tokens) or 0
        return Reply(
            text if text.strip() else thought,  # LM Studio may take all of a reply for thought
            finish != "stop",
            usage.prompt_tokens - cached,
            usage.completion_tokens,
            cached,
            odds.at_the_fork(request.openings, places),
        )

    async def close(self) -> None:
        await self._client.close()
