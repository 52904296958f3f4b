"""A `Model` behind a server, on this machine or elsewhere.

The SDKs run on an event loop in a thread of their own. Only a task can be cancelled while it waits
for a server, and that closes the connection, which is what stops the server's work and its bill.
"""

import asyncio
import contextlib
import dataclasses
import pkgutil
import queue
import re
import threading
from collections.abc import Awaitable, Callable
from concurrent.futures import Future
from functools import cached_property
from typing import TypeVar

from desktop_agent.cancel import Cancel
from desktop_agent.config import ModelSettings
from desktop_agent.errors import NotReady
from desktop_agent.models import abilities
from desktop_agent.models.abilities import Abilities
from desktop_agent.models.base import Message, Reply, Request, estimate, without_thought
from desktop_agent.models.remote import faults, keys
from desktop_agent.models.remote.apis.base import (
    Api,
    Link,
    ModelFacts,
    Rejected,
    ServerFault,
    Write,
)
from desktop_agent.models.remote.endpoint import Endpoint

T = TypeVar("T")
_APIS = {"anthropic": "AnthropicApi", "ollama": "OllamaApi", "openai": "OpenAiApi"}
_UNKNOWN_CONTEXT = 32_768


class RemoteModel:
    served = True

    def __init__(
        self,
        endpoint: Endpoint,
        name: str,
        settings: ModelSettings,
        cancel: Cancel,
        notify: Callable[[str], None],
    ) -> None:
        """Sends nothing off this machine. The SDK is imported while the caller goes on."""
        self.name = f"{endpoint.provider}:{name}"
        self.destination = endpoint.destination(name)
        # A server on this machine seldom wants a key, so the keyring is left shut until it does.
        self._keyring_tried = not endpoint.on_this_machine
        key = keys.given(endpoint) or (keys.stored(endpoint) if self._keyring_tried else None)
        if not key and endpoint.official and not endpoint.on_this_machine:
            raise NotReady(f"There is no API key for {endpoint.host}.", hint=keys.advice(endpoint))
        self._link = Link(endpoint, key, name, settings)
        self._cancel, self._notify = cancel, notify
        self._api: Api | None = None
        self._api_name = f"{__package__}.apis.{endpoint.provider}:{_APIS[endpoint.provider]}"
        self._loop = asyncio.new_event_loop()
        threading.Thread(target=self._serve, name="model", daemon=True).start()

    def _serve(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            with contextlib.suppress(ImportError):  # raised again at the first request
                pkgutil.resolve_name(self._api_name)
            runner.get_loop().run_forever()
            if self._api:
                runner.run(self._api.close())

    @cached_property
    def _facts(self) -> ModelFacts:
        facts = self._call(lambda api, _: api.describe(), None)
        # An Ollama that was down when this was opened can say only now that it passes prompts on.
        if not self.destination and (host := self._link.endpoint.destination(self._link.name)):
            hint = "Nothing was sent. Start again, to use it as a remote model."
            raise NotReady(f"{self.name} is not local: its prompts go to {host}.", hint=hint)
        return facts

    @cached_property
    def abilities(self) -> Abilities:
        facts, name, settings = self._facts, self._link.name, self._link.settings
        size = facts.billions or abilities.billions(name)
        context = facts.context or settings.context or _UNKNOWN_CONTEXT
        large = size is None or size >= abilities.CAPABLE_BILLIONS
        return abilities.settled(
            settings, self.name, large=large, context=context, sees=bool(facts.sees)
        )

    def complete(self, request: Request) -> Reply:
        unheld = bool(request.grammar) and not self._facts.takes_grammar
        if self.abilities.capable and unheld:
            request = _with_grammar_in_words(request)
        reply = self._call(lambda api, write: api.complete(request, write), request.on_text)
        if not reply.tokens_written:  # the server does not count, and the run's cap needs a number
            written = estimate([Message("assistant", reply.text)])
            reply = dataclasses.replace(
                reply, tokens_read=estimate(request.messages), tokens_written=written
            )
        return dataclasses.replace(reply, text=_bare(reply.text)) if unheld else reply

    def _call(self, work: Callable[[Api, Write], Awaitable[T]], on_text: Write | None) -> T:
        tries = 0
        while True:
            tries += 1
            try:
                return self._attempt(work, on_text)
            except ServerFault as fault:
                if isinstance(fault, Rejected) and fault.status == 401 and self._found_key():
                    continue
                if (seconds := faults.pause(fault, tries)) is None:
                    raise faults.explained(fault, self._link) from None
                summary = faults.summary(fault, self._link)
            self._notify(f"{summary} Trying again in {max(1, round(seconds))} s.")
            self._cancel.sleep(seconds)

    def _found_key(self) -> bool:
        if self._keyring_tried or self._link.key:
            return False
        self._keyring_tried = True
        self._link.key = keys.stored(self._link.endpoint)
        return bool(self._link.key)

    def _attempt(self, work: Callable[[Api, Write], Awaitable[T]], on_text: Write | None) -> T:
        """`on_text` is called on this thread, like every other listener of a run."""
        pieces: queue.SimpleQueue[str | None] = queue.SimpleQueue()

        async def run() -> T:
            self._api = self._api or pkgutil.resolve_name(self._api_name)(self._link)
            return await work(self._api, pieces.put)

        self._cancel.check()
        task: Future[T] = asyncio.run_coroutine_threadsafe(run(), self._loop)
        task.add_done_callback(lambda _: pieces.put(None))
        try:
            while True:
                self._cancel.check()
                with contextlib.suppress(queue.Empty):
                    if (piece := pieces.get(timeout=0.02)) is None:
                        return task.result()
                    if piece and on_text:
                        on_text(piece)
        finally:
            task.cancel()

    def close(self) -> None:
        with contextlib.suppress(RuntimeError):  # already closed
            self._loop.call_soon_threadsafe(self._loop.stop)


def _with_grammar_in_words(request: Request) -> Request:
    *earlier, last = request.messages
    words = f"{last.content}\n\nReply only with text that this grammar admits:\n{request.grammar}"
    return dataclasses.replace(request, messages=[*earlier, last._replace(content=words)])


def _bare(text: str) -> str:
    """What a grammar would have let through: no thought, and no fence around the whole."""
    text = without_thought(text).strip()
    fenced = re.fullmatch(r"```\w*\n(.*?)\n?```", text, re.DOTALL)
    return fenced[1] if fenced else text
