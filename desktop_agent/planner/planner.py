"""One conversation with a model about one goal. It only grows, so the model's cache serves."""

import dataclasses
from collections.abc import Sequence

from desktop_agent.errors import BadInput, TaskFailed
from desktop_agent.events import Planned
from desktop_agent.models.base import ContextFull, Message, Reply, Request
from desktop_agent.planner import asking, grammar, options, prompts
from desktop_agent.planner.brief import Brief
from desktop_agent.planner.leads import documents
from desktop_agent.planner.leads.guide import Guide
from desktop_agent.planner.leads.scene import Lead
from desktop_agent.planner.options import Situation
from desktop_agent.planner.outcomes import Outcome, setbacks
from desktop_agent.screen import match, view
from desktop_agent.steps import parser, printer
from desktop_agent.steps import syntax as s

_REPLY_TOKENS = 300
_NO_WAY = 'fail "Nothing here seems to do what the goal asks."'
_RECALLED = 4  # of the steps that ran without the model


class Planner:
    def __init__(self, brief: Brief, guide: Guide | None = None) -> None:
        self._brief, self._guide = brief, guide
        self._goal, self._progress = brief.goal, brief.progress
        self._prefix = prompts.conversation("planner.txt")
        self._turns: list[Message] = []
        self._shown: list[str] = []  # the lines of the last view
        self._unheard: list[str] = []  # what has happened since the model last spoke
        self._plans = 0

    def plan(self, now: Situation, outcomes: list[Outcome]) -> tuple[s.Step, ...]:
        """Raises TaskFailed for a reply that must not be acted on."""
        self._plans += 1
        self._unheard += setbacks(outcomes)
        lead = self._guide and self._guide.lead(now)
        if lead and len(lead.plans) == 1:
            text = self._take(lead.plans[0])
        elif lead:
            text = self._ask(now, lead.lines, lead.grammar or grammar.one_of(lead.plans), lead)
        else:
            text = self._ask_openly(now)
        try:
            steps = parser.parse(text, f"plan {self._plans}")
        except BadInput as error:
            raise TaskFailed(f"That is not a valid step: {error.message}") from None
        if not steps or not all(isinstance(step, _PLANNABLE) for step in steps):
            raise TaskFailed("Reply with steps of the kinds in the examples, one on each line.")
        return tuple(part for step in steps for part in self._keeping_text(step, now)) or steps

    def left(self) -> list[str]:
        return self._progress.open_parts

    def _take(self, plan: str) -> str:
        """The only plan there is needs no model."""
        lines = plan.split("\n")
        self._brief.emit(Planned(lines, 0, 0, 0, by_model=False))
        self._unheard += [f"Ran: {line}" for line in lines]
        return plan

    def _ask_openly(self, now: Situation) -> str:
        progress = self._progress
        offered = options.build(
            self._goal, now, progress.unused, set(self._shown), wide=progress.wide
        )
        progress.prune(offered, now.snapshot)
        endings = progress.endings()
        if self._guide:
            endings = self._guide.narrow(now, offered, endings)
            if offered.empty and "answer" not in endings:
                return self._take("done" if "done" in endings else _NO_WAY)
        rules = grammar.build(offered, progress.values(now.secrets), endings)
        return self._ask(now, offered.lines, rules, left_out=offered.left_out)

    def _keeping_text(self, step: s.Step, now: Situation) -> tuple[s.Step, ...]:
        """The model knows only `fill`, which would wipe out a document that it is to add to."""
        if not (isinstance(step, s.Fill) and isinstance(step.target, s.Target) and now.snapshot):
            return (step,)
        found = match.find(step.target, now.snapshot)
        if self._guide and len(found) == 1 and found[0].value == str(step.value) == "":
            return ()  # its way of leaving a field alone
        if len(found) != 1 or not documents.is_added_to(found[0], self._goal):
            return (step,)
        adding = documents.appending(found[0], step)
        return tuple(dataclasses.replace(part, place=step.place) for part in adding)

    def _ask(
        self,
        now: Situation,
        lines: Sequence[str],
        rules: str,
        lead: Lead | None = None,
        left_out: int = 0,
    ) -> str:
        news, self._unheard = self._unheard[-_RECALLED:], []
        self._shown = [] if lead else self._shown  # a lead's few lines are shown whole
        try:
            return self._say(self._turn(now, list(lines), left_out, news), rules)
        except ContextFull:
            self._turns, self._shown = [], []
            news = [line for line in news if not line.startswith("Ran: ")]
            recap = ["Done so far:", *self._progress.lines[-12:], *news]
            try:
                return self._say(self._turn(now, list(lines), left_out, recap), rules)
            except ContextFull:
                hint = "Shorten the goal, or raise model.context in config.toml."
                raise BadInput(
                    "The goal and the screen don't fit the model's context.", hint=hint
                ) from None

    def _turn(self, now: Situation, lines: list[str], left_out: int, news: list[str]) -> str:
        roots = (
            [root for root in now.snapshot.roots if root.role != "group"] if now.snapshot else []
        )
        title = roots and printer.target(
            s.Target.named(roots[-1].role, printer.cut(roots[-1].name, 80))
        )
        shown, self._shown = self._shown, lines
        fresh = [line for line in lines if line not in shown]
        same_place = bool(shown) and len(fresh) * 2 < len(lines)
        targets = set(map(_target_in, lines))
        gone = [target for target in map(_target_in, shown) if target not in targets]
        return prompts.render(
            "turn.txt",
            feedback=news,
            title=title,
            changes_only=same_place,
            lines=fresh if same_place else lines,
            gone=gone[:5] if same_place else [],
            left_out=0 if same_place else left_out,
            secrets=now.secrets,
            goal=self._goal.text,
            unused=[
                printer.quote(v) for v in (*self._progress.unused, *self._progress.unused_names)
            ],
            first=not self._turns,
            notes=self._brief.notes,
            earlier=self._brief.earlier[-2:],
        )

    def _say(self, turn: str, rules: str) -> str:
        asked = Message("user", self._brief.redact(turn))
        budget = _REPLY_TOKENS + view.tokens(self._goal.text)
        rules = grammar.redacted(rules, self._brief.redact)
        request = Request([*self._prefix, *self._turns, asked], len(self._prefix), rules, budget)

        def read(reply: Reply) -> list[str]:
            self._turns += [asked, Message("assistant", reply.text)]
            return reply.text.strip().split("\n")

        return "\n".join(asking.step_lines(self._brief, request, read))


def _target_in(line: str) -> str:
    return line.split(" is ")[0].split(" (")[0]


_PLANNABLE = (
    s.Launch, s.Focus, s.Click, s.Fill, s.Type, s.Press, s.Menu, s.Select, s.Check, s.Scroll,
    s.Drag, s.Read, s.Expect, s.Ask, s.Done, s.Fail,
)  # fmt: skip
