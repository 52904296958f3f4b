"""The planner for a small model. In each round it asks what is left, then which move comes next,
and then, if that is a form, what goes in it."""

import contextlib
import itertools
import re
from collections.abc import Iterator, Sequence

from desktop_agent.errors import BadInput, TaskFailed
from desktop_agent.events import Outlined
from desktop_agent.models.base import ContextFull, Message, Reply, Request, without_thought
from desktop_agent.planner import asking, grammar, prompts, reply
from desktop_agent.planner.brief import Brief
from desktop_agent.planner.outcomes import Outcome
from desktop_agent.planner.questions import contents, controls, elsewhere, forms, moves
from desktop_agent.planner.questions.history import History
from desktop_agent.planner.questions.moves import Move
from desktop_agent.planner.questions.ranking import Ranking
from desktop_agent.planner.questions.scene import Entry, Scene
from desktop_agent.planner.situation import Situation
from desktop_agent.screen import view
from desktop_agent.steps import printer
from desktop_agent.steps import syntax as s
from desktop_agent.steps.text import Text, Variable

_REPLY_TOKENS = 400
_ROOM = 230  # tokens for the controls of one section
_MOST_SECTIONS = 3
_MENU_ITEMS, _SKILLS = 5, 2  # in one section
_NONE = "none of these"
_BACK = Move(("go back",), lambda: [s.Press(Text.of("alt+left"))])


class _OwnSteps(Exception):
    """A server that does not hold its model to the grammar has answered with steps."""

    def __init__(self, lines: list[str]) -> None:
        self.lines = lines


class NarrowPlanner:
    def __init__(self, brief: Brief) -> None:
        self._brief, self._history = brief, History()
        self._is_question: bool | None = None
        self._left = ""
        self._first_address = ""
        self._asked_forms: set[tuple[str, ...]] = set()
        self._plans = 0

    def left(self) -> list[str]:
        return [self._left] if self._left else []

    def plan(self, now: Situation, outcomes: list[Outcome]) -> tuple[s.Step, ...]:
        """Raises TaskFailed for a reply that must not be acted on."""
        self._plans += 1
        self._scene = scene = Scene(now, self._brief.goal)
        self._first_address = self._first_address or scene.address
        self._history.ended(scene, outcomes, self._ranking())
        try:
            return tuple(self._decide())
        except _OwnSteps as own:
            self._history.began(scene, "\n".join(own.lines))
            return reply.steps(own.lines, f"plan {self._plans}", self._brief.skills)

    def _ranking(self) -> Ranking:
        return Ranking(" ".join([self._brief.goal, *self._history.said]), self._left)

    def _decide(self) -> Sequence[s.Step]:
        if self._is_question is None:
            kind = self._ask(
                "kind", grammar.any_of(["information", "action"]), "information|action"
            )
            self._is_question = kind == "information"
        may_be_finished = self._brief.steps and not (self._is_question or self._is_midway)
        if may_be_finished and self._is_finished():
            return self._ending()
        for held, lines, offered in itertools.islice(self._sections(), _MOST_SECTIONS):
            rules = " | ".join([*(move.rule for move in offered), grammar.literal(_NONE)])
            said = self._ask(
                "next",
                f'"Thought: " thought "\\nChoice: " ( {rules} )',
                r"(?ms).*?^Choice: *(.+)",
                held=held,
                choices=[*lines, _NONE],
            )
            if said != _NONE:
                return self._take(said, offered)
        return [s.Fail(Text.of("Nothing here seems to do what the goal asks."))]

    @property
    def _is_midway(self) -> bool:
        """A dialog or a menu has just opened, a form has been filled in, or something has been
        selected. None of these has had its effect, though a small model would often say so."""
        history, snapshot = self._history, self._scene.now.snapshot
        has_menu_open = bool(snapshot and snapshot.popups)
        return history.opened_dialog or history.filled_form or history.selected or has_menu_open

    def _is_finished(self) -> bool:
        said = self._ask(
            "left",
            '"Done: " thought "\\nLeft: " thought',
            r"(?ms).*?^Left: *([^\n]+).*",
        )
        is_finished = said.casefold().startswith("nothing")
        self._left = "" if is_finished else said
        if self._left:
            self._brief.emit(Outlined([], [self._left]))
        return is_finished

    def _ending(self) -> list[s.Step]:
        """A small model's word verifies nothing. A check is stated only for a file that the last
        move wrote, and that holds all that was typed, just as the goal has it."""
        typed = [text for step in self._brief.steps if (text := s.entered(step).strip())]
        home, checks = self._scene.now.home, list[s.Step]()
        for path in self._scene.now.just_written:
            texts = [text for text in typed if text != path.name]
            with contextlib.suppress(OSError):
                held = path.read_text("utf-8", "replace") if path.stat().st_size < 1e6 else ""
                if all(text in held and f'"{text}"' in self._brief.goal for text in texts):
                    where = f"~/{path.relative_to(home)}" if path.is_relative_to(home) else path
                    checks += [s.Expect(s.File(Text.of(str(where)), Text.of(t))) for t in texts]
        return [*checks, s.Done()]

    def _sections(self) -> Iterator[tuple[list[str], list[str], list[Move]]]:
        """The lines to show and the moves among them: the likeliest first, then the next best."""
        scene, rank, history, brief = self._scene, self._ranking(), self._history, self._brief
        inside = contents.of(scene, rank)
        without = {*inside.covers, *([history.switched.element] if history.switched else [])}
        reading = bool(self._is_question)
        shown = controls.sections(scene, rank, _ROOM, history.new, without, reading=reading)
        menus, tried = elsewhere.menus(scene, rank), history.tried_on(scene)
        menus = [move for move in menus if move.name not in tried]
        for number in itertools.count():
            entries = shown[number] if number < len(shown) else []
            others = (
                menus[_MENU_ITEMS:][(number - 1) * 10 :][:10] if number else menus[:_MENU_ITEMS]
            )
            if number == 0:
                others = [*inside.moves, *others, *elsewhere.keys(scene)]
                others += [] if scene.dialog else elsewhere.skills(scene, brief.skills)[:_SKILLS]
            if number == 0 or (number == 1 and not scene.address):
                others += elsewhere.places(scene, brief.goal, rank, widely=bool(number))
            if number and not entries and not others:
                return
            others += self._ways_out(is_last_resort=bool(number))
            others = [move for move in others if move.name not in tried]
            named = [controls.move(e) for e in entries if controls.can_be_chosen(e.element)]
            named = [move for move in named if move.name not in tried]
            lines = [entry.line for entry in entries if entry.name not in tried]
            yield inside.lines, [*lines, *(move.line for move in others)], [*named, *others]

    def _ways_out(self, *, is_last_resort: bool) -> list[Move]:
        scene, found = self._scene, []
        if scene.address != self._first_address and scene.address and not scene.dialog:
            found.append(_BACK)
        if self._is_question and scene.now.snapshot:
            found.append(Move(("answer ", moves.text("text")), lambda text: [s.Done(text)]))
        elif self._brief.steps and (is_last_resort or not self._history.opened_dialog):
            found.append(Move(("nothing is left to do",), self._ending))
        return found

    def _take(self, said: str, offered: list[Move]) -> list[s.Step]:
        steps: list[s.Step] = []
        lines = list(dict.fromkeys(line.strip() for line in said.split("\n")))
        for line in lines:
            fitting = ((move, move.blanks(line)) for move in offered)
            move, blanks = next(((m, b) for m, b in fitting if b is not None), (None, []))
            if not move:
                raise TaskFailed(f"{printer.brief(line)} is none of the choices.")
            if move.entry and (filling := self._fill_in(move.entry)):
                return filling
            self._history.began(self._scene, "\n".join(lines), move)
            steps += move.steps(*blanks)
        return steps

    def _fill_in(self, chosen: Entry) -> list[s.Step]:
        """The form of a chosen field. That of a button too, unless it has been asked about."""
        form = forms.around(chosen, self._scene)
        mark = (self._scene.place, *(entry.name for entry in form), *self._history.said)
        if not form or (chosen not in form and mark in self._asked_forms):
            return []
        self._asked_forms.add(mark)
        fields = forms.fields(form, self._scene, self._ranking())
        names = self._scene.now.secrets
        secrets = [printer.quote(Text.of(Variable(f"secret:{name}"))) for name in names]
        said = self._ask(
            "form",
            forms.rule(fields, secrets),
            r'(?ms).*?^(["\'].*)',
            fields=forms.lines(fields),
            secrets=secrets,
        )
        changes = dict(forms.changes(fields, said))
        if changes:
            self._history.began_form(self._scene, ", ".join(changes.values()))
        return list(changes)

    def _ask(self, question: str, rule: str, form: str, **values: object) -> str:
        """The reply, or the group that `form` finds in it."""
        brief, prefix = self._brief, prompts.conversation(f"{question}.txt")
        turn = prompts.render(
            "question.txt",
            question=question,
            earlier=brief.earlier[-2:],
            notes=brief.notes,
            goal=brief.goal,
            said=self._history.said,
            history=self._history.for_a_form if question == "form" else self._history.lines,
            place=self._scene.place,
            left=self._left,
            filled_form=self._history.filled_form,
            **values,
        )
        rules = grammar.redacted(f"root ::= {rule}{moves.RULES}", brief.redact)
        messages = [*prefix, Message("user", brief.redact(turn))]
        request = Request(messages, len(prefix), rules, _REPLY_TOKENS + view.tokens(brief.goal))
        answers: list[str] = []

        def read(answer: Reply) -> list[str]:
            if found := re.fullmatch(form, without_thought(answer.text).strip()):
                answers.append(found[found.lastindex or 0].strip())
                return []
            return reply.step_lines(answer.text)

        try:
            lines = asking.step_lines(brief, request, read)
        except ContextFull:
            raise BadInput(
                "The goal and the screen don't fit the model's context.",
                hint="Shorten the goal, or raise model.context in config.toml.",
            ) from None
        if lines:
            raise _OwnSteps(lines)
        if not answers:
            raise TaskFailed("That is no answer to the question.")
        return answers[0]
