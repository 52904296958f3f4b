"""One short question to a model, outside any conversation."""

import time
from collections.abc import Callable
from dataclasses import dataclass

from desktop_agent.events import Listener, Planned, Thinking
from desktop_agent.models.base import ContextFull, Message, Model, Request
from desktop_agent.planner import prompts
from desktop_agent.planner.grammar import redacted


@dataclass(frozen=True)
class Asker:
    model: Callable[[], Model]  # not loaded until there is a question
    emit: Listener
    redact: Callable[[str], str]

    def line(self, prompt: str, question: str, grammar: str, max_tokens: int = 120) -> str:
        """The reply's one line, or nothing. A remote model is not held to the grammar, so the
        caller checks it."""
        model, prefix, start = self.model(), prompts.conversation(prompt), time.monotonic()
        self.emit(Thinking(model.name))
        messages = [*prefix, Message("user", self.redact(question))]
        grammar = redacted(grammar, self.redact)
        try:
            reply = model.complete(Request(messages, len(prefix), grammar, max_tokens))
        except ContextFull:
            return ""
        lines = [line.strip("` ") for line in reply.text.split("\n") if not line.startswith("```")]
        line = "" if reply.cut_off else next(filter(None, lines), "")
        seconds = round(time.monotonic() - start, 2)
        self.emit(Planned([line], reply.tokens_read, reply.tokens_written, seconds))
        return line
