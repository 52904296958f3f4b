"""What stands between a run and its models: the count of tokens, its cap, and redaction."""

import dataclasses
from collections.abc import Callable

from desktop_agent.models import abilities
from desktop_agent.models.base import Model, ModelFailed, Reply, Request


class Meter:
    """The tokens of one run, over all of its models."""

    def __init__(self, limit: int) -> None:
        self._limit = limit
        self.reset()

    def reset(self) -> None:
        self.tokens = {"read": 0, "cached": 0, "written": 0}
        self._served = 0

    def check(self) -> None:
        if self._limit and self._served >= self._limit:
            raise ModelFailed(
                f"The run has used {self._served:,} tokens, and its limit is {self._limit:,}.",
                hint="Raise max_tokens in config.toml.",
            )

    def add(self, reply: Reply, *, served: bool) -> None:
        self.tokens["read"] += reply.tokens_read
        self.tokens["cached"] += reply.tokens_cached
        self.tokens["written"] += reply.tokens_written
        self._served += served * (reply.tokens_read + reply.tokens_written)


class Metered:
    """A `Model`. Only a server's tokens can cost money, so only those are capped."""

    def __init__(self, model: Model, meter: Meter, redact: Callable[[str], str]) -> None:
        self.name, self.destination = model.name, model.destination
        self._model, self._meter, self._redact = model, meter, redact
        self._served = getattr(model, "served", False)

    @property
    def abilities(self) -> abilities.Abilities:
        return abilities.of(self._model)

    def complete(self, request: Request) -> Reply:
        if self._served:
            self._meter.check()
            request = self._redacted(request)
        reply = self._model.complete(request)
        self._meter.add(reply, served=self._served)
        return reply

    def _redacted(self, request: Request) -> Request:
        """Earlier turns may hold what has become a secret since."""
        fixed, rest = request.messages[: request.fixed], request.messages[request.fixed :]
        messages = [*fixed, *(m._replace(content=self._redact(m.content)) for m in rest)]
        return dataclasses.replace(request, messages=messages)

    def close(self) -> None:
        self._model.close()
