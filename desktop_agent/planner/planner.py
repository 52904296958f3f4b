"""One conversation with a model about one goal. It only grows, so the model's cache serves."""

import dataclasses
import time

from desktop_agent.errors import BadInput, TaskFailed
from desktop_agent.events import Planned, Thinking, Writing
from desktop_agent.models.base import ContextFull, Message, Reply, Request
from desktop_agent.planner import grammar, options, prompts
from desktop_agent.planner.brief import Brief
from desktop_agent.planner.goal import is_file_name
from desktop_agent.planner.options import Situation
from desktop_agent.screen import match, view
from desktop_agent.steps import parser, printer
from desktop_agent.steps import syntax as s
from desktop_agent.steps.text import Text, Variable

_REPLY_TOKENS = 300


class Planner:
    def __init__(self, brief: Brief) -> None:
        self._model, self._goal, self._progress = brief.model, brief.goal, brief.progress
        self._emit, self._redact, self._brief = brief.emit, brief.redact, brief
        self._prefix = prompts.conversation("planner.txt")
        self._turns: list[Message] = []
        self._shown: list[str] = []  # the lines of the last view
        self._calls = 0

    def plan(self, now: Situation, feedback: list[str]) -> tuple[s.Step, ...]:
        """Raises TaskFailed for a reply that must not be acted on."""
        progress = self._progress
        offered = options.build(
            self._goal, now, progress.unused, set(self._shown), wide=progress.wide
        )
        progress.prune(offered, now.snapshot)
        rules = grammar.build(offered, self._values(now), progress.endings())
        start = time.monotonic()
        try:
            reply = self._ask(now, offered, feedback, rules)
        except ContextFull:
            self._turns, self._shown = [], []
            recap = ["Done so far:", *progress.lines[-12:], *feedback]
            try:
                reply = self._ask(now, offered, recap, rules)
            except ContextFull:
                hint = "Shorten the goal, or raise model.context in config.toml."
                raise BadInput(
                    "The goal and the screen don't fit the model's context.", hint=hint
                ) from None
        self._calls += 1
        seconds = round(time.monotonic() - start, 2)
        lines = reply.text.strip().split("\n")
        self._emit(Planned(lines, reply.tokens_read, reply.tokens_written, seconds))
        if reply.cut_off:
            raise TaskFailed("The reply was cut off, so none of it was run.")
        try:
            steps = parser.parse(reply.text, f"plan {self._calls}")
        except BadInput as error:
            raise TaskFailed(f"That is not a valid step: {error.message}") from None
        if not steps or not all(isinstance(step, _PLANNABLE) for step in steps):
            raise TaskFailed("Reply with steps of the kinds in the examples, one on each line.")
        return tuple(part for step in steps for part in self._keeping_text(step, now))

    def _keeping_text(self, step: s.Step, now: Situation) -> tuple[s.Step, ...]:
        """The model knows only `fill`, which would wipe out a document that it is to add to."""
        if not (isinstance(step, s.Fill) and self._goal.adds and now.snapshot):
            return (step,)
        found = match.find(step.target, now.snapshot)
        if len(found) != 1 or "multiline" not in found[0].states or not found[0].value:
            return (step,)
        new_line = [] if found[0].value.endswith("\n") else [s.Type(Text.of("\n"))]
        adding = s.Focus(step.target), s.Press(Text.of("mod+end")), *new_line, s.Type(step.value)
        return tuple(dataclasses.replace(part, place=step.place) for part in adding)

    def _values(self, now: Situation) -> grammar.Values:
        """While a value of the goal is still to be entered, the model can copy but not invent."""
        unused = self._progress.unused
        secrets = [printer.quote(Text.of(Variable(f"secret:{name}"))) for name in now.secrets]
        exact = [*map(printer.quote, unused or self._goal.values), *secrets]
        prose = [printer.quote(value) for value in unused if not is_file_name(value)]
        guided = unused or self._progress.unused_names
        return grammar.Values(exact, prose, self._goal.phrases, free=not guided)

    def _ask(
        self, now: Situation, offered: options.Options, feedback: list[str], rules: str
    ) -> Reply:
        front = (
            [root for root in now.snapshot.roots if root.role != "group"][-1]
            if now.snapshot
            else None
        )
        title = printer.target(s.Target.named(front.role, front.name[:80])) if front else ""
        fresh = [line for line in offered.lines if line not in self._shown]
        same_place = bool(self._shown) and len(fresh) * 2 < len(offered.lines)
        targets = {line.split(" is ")[0].split(" (")[0] for line in offered.lines}
        gone = [
            t for line in self._shown if (t := line.split(" is ")[0].split(" (")[0]) not in targets
        ]
        text = prompts.render(
            "turn.txt",
            feedback=feedback,
            title=title,
            changes_only=same_place,
            lines=fresh if same_place else offered.lines,
            gone=gone[:5] if same_place else [],
            left_out=0 if same_place else offered.left_out,
            secrets=now.secrets,
            goal=self._goal.text,
            unused=[
                printer.quote(v) for v in (*self._progress.unused, *self._progress.unused_names)
            ],
            first=not self._turns,
            notes=self._brief.notes,
            earlier=self._brief.earlier[-2:],
        )
        asked = Message("user", self._redact(text))
        budget = _REPLY_TOKENS + view.tokens(self._goal.text)
        request = Request(
            [*self._prefix, *self._turns, asked],
            len(self._prefix),
            rules,
            budget,
            lambda piece: self._emit(Writing(piece)),
        )
        self._emit(Thinking(self._model.name))
        reply = self._model.complete(request)
        self._turns += [asked, Message("assistant", reply.text)]
        self._shown = offered.lines
        return reply


_PLANNABLE = (
    s.Launch, s.Focus, s.Click, s.Fill, s.Type, s.Press, s.Menu, s.Select, s.Check, s.Scroll,
    s.Drag, s.Read, s.Expect, s.Ask, s.Done, s.Fail,
)  # fmt: skip
