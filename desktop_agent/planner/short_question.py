"""One short question to a model, outside any conversation."""

import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from desktop_agent.events import Listener, Planned, Thinking
from desktop_agent.models.base import ContextFull, Message, Model, Request, without_thought
from desktop_agent.planner import grammar as grammars
from desktop_agent.planner import prompts


class ShortAnswer(NamedTuple):
    line: str
    odds: Mapping[str, float]  # as in `Reply`

    def chance(self, answer: str) -> float:
        """Of one of the answers that the grammar began with. Some servers tell no odds."""
        if not self.odds:
            return float(self.line.casefold().startswith(answer.casefold()))
        return sum(odds for token, odds in self.odds.items() if token and answer.startswith(token))


@dataclass(frozen=True)
class Asker:
    model: Callable[[], Model]  # not loaded until there is a question
    emit: Listener
    redact: Callable[[str], str]
    doing: str = "planning"

    def line(self, prompt: str, question: str, grammar: str, max_tokens: int = 120) -> str:
        return self.ask(prompt, question, grammar, max_tokens).line

    def chance(self, prompt: str, question: str, answers: Sequence[str]) -> float:
        """How likely the model finds the first of some answers, which begin differently."""
        return self.ask(prompt, question, grammars.one_of(answers), 8, answers).chance(answers[0])

    def ask(
        self,
        prompt: str,
        question: str,
        grammar: str,
        max_tokens: int = 120,
        openings: Sequence[str] = (),
    ) -> ShortAnswer:
        """The reply's one line, or nothing. A remote model is not held to the grammar, so the
        caller checks it."""
        model, prefix, start = self.model(), prompts.conversation(prompt), time.monotonic()
        self.emit(Thinking(model.name, self.doing))
        messages = [*prefix, Message("user", self.redact(question))]
        grammar = grammars.redacted(grammar, self.redact)
        try:
            reply = model.complete(
                Request(messages, len(prefix), grammar, max_tokens, openings=openings)
            )
        except ContextFull:
            return ShortAnswer("", {})
        written = without_thought(reply.text).split("\n")
        lines = [line.strip("` ") for line in written if not line.startswith("```")]
        line = "" if reply.cut_off else next(filter(None, lines), "")
        seconds = round(time.monotonic() - start, 2)
        self.emit(Planned([line], reply.tokens_read, reply.tokens_written, seconds))
        return ShortAnswer(line, reply.odds)
