"""Lets a step through, asks about it, or refuses it."""

import dataclasses
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import TypeVar

from desktop_agent.config import Mode
from desktop_agent.errors import AgentError, Location, Refused, Stopped
from desktop_agent.safety import risk, rules
from desktop_agent.safety.approver import Answer, Approval, Approver, ShownStep
from desktop_agent.safety.intent import Intent
from desktop_agent.safety.scope import Scope
from desktop_agent.safety.secrets import Secrets
from desktop_agent.safety.words import RISKS
from desktop_agent.screen.element import Snapshot
from desktop_agent.steps import printer
from desktop_agent.steps import syntax as s
from desktop_agent.steps.text import Text

T = TypeVar("T")
LOOKING = s.Read(s.Target("window"), "look")
# An application, a verb and the risks that the user allowed there until the agent is closed.
Allowance = tuple[str, str, frozenset[str]]
Approved = dict[
    Location | None, set[str]
]  # the steps that the user has agreed to, with their risks


class Declined(Refused):
    """The user said no, perhaps with words for the model."""

    def __init__(self, words: str) -> None:
        super().__init__(f"You said no: {words}" if words else "You said no.")
        self.words = words


class Edited(Refused):
    """The user wrote other steps, and has seen these risks."""

    def __init__(self, words: str, risks: set[str]) -> None:
        super().__init__("You replaced this step.")
        self.words, self.risks = words, risks


class Gate:
    """Holds the approvals of one run."""

    def __init__(
        self,
        mode: Mode,
        yes: bool,
        approver: Approver | None,
        rules: rules.Rules,
        secrets: Secrets,
        allowances: set[Allowance],
    ) -> None:
        self.guards_controls, self.guards_pages = rules.guard_controls, rules.guard_pages
        self._mode, self._yes, self._approver = mode, yes, approver
        self._rules, self._secrets, self._allowances = rules, secrets, allowances
        self._shown: Approved = defaultdict(set)
        self.trusted = False  # the steps that aren't a model's come from a trusted skill
        self.scope: Scope | None = None
        self.prompts = 0
        self.corrections: list[str] = []  # what the user said to do instead

    @property
    def attended(self) -> bool:
        return self._approver is not None

    @property
    def approved(self) -> Approved:
        return dict(self._shown)

    def accept(self, approved: Approved) -> None:
        """What the user has told another gate of the same batch."""
        for place, risks in approved.items():
            self._shown[place] |= risks

    def was_approved(self, intent: Intent, risks: set[str]) -> bool:
        return intent.place in self._shown and risks <= self._shown[intent.place]

    def prompt(self, question: Callable[[Approver], T]) -> T:
        assert self._approver
        try:
            return question(self._approver)
        finally:
            self.prompts += 1

    def question(self, title: str, lines: Iterable[ShownStep]) -> Answer:
        """One that is about no steps. Raises Stopped if that is the answer."""
        return self._put(Approval(title, tuple(lines), is_a_plan=False))

    def _put(self, approval: Approval) -> Answer:
        answer = self.prompt(lambda approver: approver.approve(approval))
        if answer.choice == "stop":
            raise Stopped("Stopped at the approval.")
        return answer

    def review(self, title: str, plan: Sequence[Intent], *, editable: bool) -> None:
        """One approval for a whole plan, with its risks as far as they can be known beforehand."""
        for intent in plan:
            self._shown.pop(intent.place, None)  # the same words in an earlier plan don't count
        judged = [(intent, *self._judge(intent)) for intent in plan]
        if any(not approver for _, _, approver in judged):
            self._ask(title, [(intent, risks) for intent, risks, _ in judged], editable)

    def preview(self, plan: Sequence[Intent]) -> tuple[ShownStep, ...]:
        """A plan as an approval would show it. Raises if a rule denies a step."""
        return tuple(line for each in plan for line in self._show(each, self._judge(each)[0]))

    def admit(self, intent: Intent) -> str:
        """Says who approved a resolved step. One that is riskier than was shown asks again."""
        risks, approver = self._judge(intent)
        if not approver:
            self._ask(intent.window.title if intent.window else intent.app, [(intent, risks)], True)
        if self.scope:
            self.scope.admitted(intent)
        return approver or "user"

    def grant(self, steps: Sequence[s.Step], risks: set[str]) -> None:
        """Steps that the user wrote at a prompt ask again only if they add a risk."""
        self._shown |= {step.place: set(risks) for step in steps}

    def check_reading(self, intent: Intent) -> None:
        self._rules.verdict(intent)

    def readable(self, snapshot: Snapshot) -> Snapshot:
        """Raises if the window or its page is denied. A denied frame is emptied."""
        looking = Intent(LOOKING, window=snapshot.window, snapshot=snapshot)
        self.check_reading(looking)
        frames = [e for e in snapshot.elements if e.url][1:] if self.guards_pages else []
        emptied = False
        for frame in frames:
            try:
                self.check_reading(dataclasses.replace(looking, elements=(frame,)))
            except rules.Denied:
                has_focus = any("focused" in inner.states for inner in frame.walk())
                frame.states |= {"denied", "focused"} if has_focus else {"denied"}
                frame.name, frame.children, emptied = "", [], True
        if not emptied:
            return snapshot
        note = f"{snapshot.note} A frame is left out, since a rule denies it.".strip()
        return dataclasses.replace(snapshot, note=note)

    def pursue(self, goal: str, apps: set[str]) -> Scope:
        """A model takes up a goal, or the next part of one."""
        if self.scope:
            self.scope.go_on(goal, apps)
        self.scope = self.scope or Scope(goal, apps)
        return self.scope

    def check_write(self, path: Path) -> None:
        """For a file that a command writes beside its steps, such as the results of a batch."""
        self._rules.verdict(Intent(s.ReadTable(s.Target("window"), Text()), files=(path,)))

    def check_file(self, path: Text) -> None:
        """By guessing in conditions, a model could read a file that it may not open."""
        if self._a_model_writes:
            self._rules.verdict(Intent(s.ReadTable(s.Target("window"), path)))

    @property
    def _a_model_writes(self) -> bool:
        return self.scope is not None

    def _judge(self, intent: Intent) -> tuple[set[str], str | None]:
        """The risks, and on whose word the step may run: None if somebody has to be asked."""
        unnamed = intent.by_model and self._has_unnamed_file(intent)
        if not isinstance(intent.step, s.Action) and not unnamed:
            if intent.files:
                self._rules.verdict(intent)
            return set(), "no change"
        try:
            if self._mode == "read-only" and isinstance(intent.step, s.Action):
                raise Refused("The mode is read-only.", hint="To make changes, add: --mode ask")
            verdict = self._rules.verdict(intent)
            risks = {"rule"} if verdict == "ask" else set()
            if unnamed:
                risks.add("files")
            if intent.by_model or not self._yes:  # else no risk matters, and no model need load
                risks |= risk.classify(intent)
            if any("password" in element.states for element in intent.elements):
                self._secrets.entered(intent.next_text)
            if intent.by_model and self.scope:
                risks |= self.scope.risks(intent)
                self._secrets.check_model_use(intent, self.scope)
            return risks, self._approver_of(intent, risks, verdict)
        except AgentError as error:
            error.place = error.place or intent.place
            raise

    def _has_unnamed_file(self, intent: Intent) -> bool:
        """A page could talk a model into reading a private file, or into uploading it."""
        step = intent.step
        paths = [Path(str(step.path))] if isinstance(step, s.ChooseFile) else intent.files
        return not all(self.scope and self.scope.names_file(path) for path in paths)

    def _approver_of(self, intent: Intent, risks: set[str], verdict: str | None) -> str | None:
        if self.was_approved(intent, risks):
            return "user"
        if intent.by_model and "command" in risks and not self._rules.allows_app(intent):
            if self._yes or not self._approver:
                raise Refused(
                    "A model may not run commands that no person has approved.",
                    hint="Run it from a terminal without --yes. " + rules.lift("the app"),
                )
            return None
        reasons = {
            "--yes": self._yes,
            "rule": verdict == "allow",
            "trust": self.trusted and not intent.by_model and verdict != "ask",
            "auto mode": self._mode == "auto" and not risks,
            "user, earlier": _allowance(intent, risks) in self._allowances,
        }
        return next((name for name, holds in reasons.items() if holds), None)

    def _ask(self, title: str, plan: list[tuple[Intent, set[str]]], editable: bool) -> None:
        shown = tuple(line for intent, risks in plan for line in self._show(intent, risks))
        if not self._approver:
            risky = [step for step in shown if step.risks]
            first = next(
                i for i, risks in plan if risks or (isinstance(i.step, s.Action) and not risky)
            )
            auto = "" if risky else ", or --mode auto to allow harmless steps"
            why = f" ({'; '.join(risky[0].risks)})" if risky else ""
            raise Refused(
                f"This needs approval{why}, and there is nobody to ask.",
                hint=f"Run it from a terminal, or add --yes{auto}. For a skill: skill trust NAME",
                place=first.place,
            )
        editable &= [step.line for step in shown] == [intent.line for intent, _ in plan]
        answer = self._put(Approval(self._secrets.redact(title), shown, editable))
        if answer.choice == "edit" and editable:
            self.corrections.append("; ".join(answer.words.strip().split("\n")))
            raise Edited(answer.words, {kind for _, risks in plan for kind in risks})
        if not answer.agrees:
            if answer.words:
                self.corrections.append(answer.words)
            raise Declined(answer.words)
        for intent, risks in plan:
            self._shown[intent.place] |= risks
            lasting = intent.app and not any(RISKS[kind].irreversible for kind in risks)
            if answer.choice == "always" and lasting and "rule" not in risks:
                self._allowances.add(_allowance(intent, risks))

    def _show(self, intent: Intent, kinds: set[str]) -> list[ShownStep]:
        risks = [RISKS[kind] for kind in sorted(kinds)]
        indent = "  " * intent.depth
        step = ShownStep(
            indent + self._secrets.for_approval(intent),
            tuple(each.why for each in risks),
            any(each.irreversible for each in risks),
        )
        return [ShownStep(f"{indent[2:]}else:"), step] if intent.starts_else else [step]


def _allowance(intent: Intent, risks: set[str]) -> Allowance:
    return intent.app.casefold(), printer.verb(intent.step), frozenset(risks)
