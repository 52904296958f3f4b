"""The planner for a small model. It asks for the goal's parts. Then, in each round, it asks which
of them are finished, which move comes next, and, if that is a form, what goes in it."""

import contextlib
import re
from collections.abc import Sequence

from desktop_agent.errors import TaskFailed
from desktop_agent.events import Outlined
from desktop_agent.planner import grammar, reply
from desktop_agent.planner.brief import Brief
from desktop_agent.planner.outcomes import Outcome
from desktop_agent.planner.questions import asker, choices, forms, moves
from desktop_agent.planner.questions.choices import Section
from desktop_agent.planner.questions.effects import Kind
from desktop_agent.planner.questions.history import History, Turn
from desktop_agent.planner.questions.moves import Move
from desktop_agent.planner.questions.ranking import Ranking
from desktop_agent.planner.questions.scene import Entry, Scene
from desktop_agent.planner.situation import Situation
from desktop_agent.steps import printer
from desktop_agent.steps import syntax as s
from desktop_agent.steps.text import Text, Variable

_NOT_YET = "not yet"
_PARTS = r'"- " thought ( "\n- " thought ){0,5}'
_QUESTION, _NO_PART = "Find out ", ("Do not ", "Don't ")  # how the model is to begin such parts
_NONE = Move(("none of these",), list)
_ANSWER = Move(("answer ", moves.text("text")), lambda text: [s.Done(text)])
_FINISHED = Move(("nothing is left to do",), list)
_READABLE = ("text", "row", "item", "cell")
# These have yet to have their effect, though a small model would often say that they have.
_MIDWAY = (Kind.OPENED, Kind.SELECTED, Kind.FILLED)


class NarrowPlanner:
    def __init__(self, brief: Brief) -> None:
        self._brief, self._history = brief, History()
        self._parts: list[str] = []  # of the goal, in the model's words
        self._open: list[str] = []  # those that no step has done
        self._thought = ""  # the model's last
        self._first: Scene | None = None
        self._asked_forms: set[tuple[str, ...]] = set()
        self._has_advanced = False  # a part was finished in this round
        self._judged = 0  # the number of the last step that the model was asked about
        self._plans = 0

    def left(self) -> list[str]:
        return self._open if len(self._parts) > 1 else []

    def plan(self, now: Situation, outcomes: list[Outcome]) -> tuple[s.Step, ...]:
        """Raises TaskFailed for a reply that must not be acted on."""
        self._plans += 1
        self._has_advanced = False
        self._scene = scene = Scene(now, self._brief.goal)
        self._first, said = self._first or scene, len(self._history.said)
        self._history.ended(scene, outcomes, self._ranking())
        try:
            if not self._parts or len(self._history.said) > said:
                self._ask_for_parts()
            is_midway = self._history.effect.kind in _MIDWAY
            if self._brief.steps and not (self._is_question or is_midway):
                self._ask_what_is_finished()
            waiting = self._history.effect.kind is Kind.OPENED and scene.asks_for
            return tuple((waiting and self._fill_in(waiting)) or self._next_move())
        except asker.OwnSteps as own:
            self._history.began(Turn(scene, "\n".join(own.lines)))
            return reply.steps(own.lines, f"plan {self._plans}", self._brief.skills)

    def _ranking(self) -> Ranking:
        goal = " ".join([self._brief.goal, *self._history.said])
        return Ranking(goal, " ".join([*self._open[:1], self._thought]))

    @property
    def _is_question(self) -> bool:
        return any(part.startswith(_QUESTION) for part in self._parts[-1:])

    @property
    def _task(self) -> str:
        """A form that was just filled in may have done several parts."""
        is_all = self._is_question or self._history.effect.kind is Kind.FILLED
        parts = self._open if is_all else self._open[:1]
        return " and ".join(part[0].lower() + part[1:].rstrip(".") for part in parts)

    def _ask_for_parts(self) -> None:
        parts = re.findall(r"(?m)^- (.+)", self._ask("parts", _PARTS, r"(?s)- .+")[0])
        wanted = [part for part in dict.fromkeys(parts) if not part.startswith(_NO_PART)]
        self._parts = self._open = wanted or parts
        self._judged = 0

    def _ask_what_is_finished(self) -> None:
        """The model has to name, for each open part, the step that has done it. It has
        already been asked about the earlier steps."""
        numbers = [number for number in self._history.numbers if number > self._judged]
        self._judged = max(numbers, default=self._judged)
        steps = (f"done by step {number}" for number in numbers)
        verdict = grammar.any_of([_NOT_YET, *steps])
        rule = ' "\\n" '.join(f"{grammar.literal(f'{p}: ')} ( {verdict} )" for p in self._open)
        said = self._ask("finished", rule, rf"(?s).*: ({_NOT_YET}|done by step \d+)\.?")[0]
        self._leave_open([part for part in self._open if f"{part}: done by step" not in said])

    def _leave_open(self, parts: list[str]) -> None:
        if parts != self._open:
            self._open, self._thought, self._has_advanced = parts, "", True
            if len(self._parts) > 1:
                self._brief.emit(Outlined([p for p in self._parts if p not in parts], parts))

    def _next_move(self) -> Sequence[s.Step]:
        if not self._open:
            return self._ending()
        assert self._first
        scene, history, rank = self._scene, self._history, self._ranking()
        reading = self._is_question
        sections = choices.sections(scene, self._first, self._brief, history, rank, reading=reading)
        for number, section in enumerate(sections):
            move, lines = self._choose(section, self._endings(is_first_section=not number))
            if reading and history.is_spent(scene, move, lines):  # it has all that it can get
                read = [line for line in section.lines if line.startswith(_READABLE)]
                move, lines = self._choose(Section(section.held, read, []), [_ANSWER])
            # A step that finished one part, and is chosen for the next, has done that one too.
            if move is _FINISHED or (self._has_advanced and history.is_again(move, lines)):
                self._leave_open(self._open[1:])
                self._has_advanced = False
                return self._next_move()
            is_new = move is not _NONE and not history.is_spent(scene, move, lines)
            if is_new and (steps := self._take(move, lines)):
                return steps
        return [s.Fail(Text.of("Nothing here seems to do what the goal asks."))]

    def _endings(self, *, is_first_section: bool) -> list[Move]:
        scene, kind = self._scene, self._history.effect.kind
        if self._is_question:
            return [_ANSWER] if scene.window else []
        has_only_looked = kind in (Kind.NONE, Kind.MOVED, Kind.SELECTED)
        is_waiting = kind is Kind.OPENED and (scene.dialog or scene.has_popup)
        if not self._brief.steps or (is_first_section and (has_only_looked or is_waiting)):
            return []
        return [_FINISHED]

    def _choose(self, section: Section, endings: list[Move]) -> tuple[Move, list[str]]:
        """The move, and the lines that the model wrote for it."""
        offered = [*section.moves, *endings, _NONE]
        opening = f"To {self._task}, "  # forced, or the thought stays with a part that is done
        any_move = " | ".join(move.rule for move in offered)
        rule = f'{grammar.literal(opening)} thought "\\nChoice: " ( {any_move} )'
        listed = [*section.lines, *(move.line for move in (*endings, _NONE))]
        form = r"(?ms)(.*?)^Choice: *(.+)"
        said = self._ask("next", rule, form, held=section.held, choices=listed)
        self._thought = said[1].strip().removeprefix(opening)
        lines = list(dict.fromkeys(line.strip() for line in said[2].split("\n")))
        for move in offered:
            if all(move.blanks(line) is not None for line in lines):
                return move, lines
        raise TaskFailed(f"{printer.brief(said[2])} is none of the choices.")

    def _take(self, move: Move, lines: list[str]) -> list[s.Step]:
        """No steps for a choice that the model, shown its whole form, leaves as it is."""
        if move.entry:
            filling, element = self._fill_in(move.entry), move.entry.element
            is_a_choice = element.options or element.role in ("checkbox", "radio")
            if filling or (filling == [] and is_a_choice):
                return filling
        self._history.began(Turn(self._scene, move.told(lines), move))
        return [step for line in lines for step in move.steps(*move.blanks(line) or ())]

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

    def _fill_in(self, chosen: Entry) -> list[s.Step] | None:
        """The form of a chosen field. That of a button too, unless it has been asked about."""
        form = forms.around(chosen, self._scene)
        mark = (self._scene.place, *(entry.name for entry in form), *self._history.said)
        if not form or (chosen not in form and mark in self._asked_forms):
            return None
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
        changes = dict(forms.changes(fields, said[1]))
        if impossible := [step for step in changes if isinstance(step, s.Fail)]:
            return [impossible[0]]
        told = f"filled in {', '.join(changes.values())}"
        if not changes or self._history.was_tried(self._scene, told):
            return []
        self._history.began(Turn(self._scene, told, is_form=True))
        return list(changes)

    def _ask(self, question: str, rule: str, form: str, **values: object) -> re.Match[str]:
        history = self._history
        lines = history.values if question == "form" else history.lines
        shared = {"said": history.said, "history": lines, "place": self._scene.place}
        return asker.ask(self._brief, question, rule, form, **shared, **values)
