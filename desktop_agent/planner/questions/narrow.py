"""The planner for a small model. It asks for the goal's parts. Then, in each round, it asks which
of them are finished, which move comes next, and, if that is a form, what goes in it."""

from collections.abc import Sequence
from functools import partial

from desktop_agent.events import Outlined
from desktop_agent.planner import grammar, reply
from desktop_agent.planner.base import Assignment
from desktop_agent.planner.outcomes import Outcome
from desktop_agent.planner.questions import choices, contents, evidence, moves, parts, question
from desktop_agent.planner.questions.ballot import MOST_MOVES, Ballot
from desktop_agent.planner.questions.effects import Kind, Turn
from desktop_agent.planner.questions.filling import Filler
from desktop_agent.planner.questions.history import MoveHistory
from desktop_agent.planner.questions.moves import Move, Purpose
from desktop_agent.planner.questions.ranking import Clues, Ranking
from desktop_agent.planner.questions.scene import Scene, SceneEntry
from desktop_agent.planner.questions.trust import Trust
from desktop_agent.planner.situation import Situation
from desktop_agent.steps import syntax as s
from desktop_agent.steps.text import Text

_NOT_YET = "not yet"
_CLUES = r'"Control: " [^\n]{2,40} "\nPage: " [^\n]{2,40}'
_NONE = Move(("None of these",), worth=0.7)
_NONE_OF_FEW = Move(_NONE.pieces, worth=0.2)
_ANSWER = Move(
    ("Tell the user the answer ", moves.text("text")),
    lambda text: [s.Done(text)],
    purpose=Purpose.ANSWERS,
)
_NOT_HERE = Move.of(
    "Tell the user that it is not here",
    s.Fail(Text.of("What you ask for is not in this window.")),
    1,
    Purpose.ANSWERS,
)
_FINISHED = Move(("Nothing: the task is done",), worth=0.6, purpose=Purpose.ENDS)
_NO_SELECTION = Move(("Nothing has to be selected",))
_SAVE = Move(("Save the file",))
_ROOM_FOR_A_QUESTION = 220  # tokens of the words in view


class NarrowPlanner:
    def __init__(self, assignment: Assignment) -> None:
        self._assignment, self._history, self._trust = assignment, MoveHistory(), Trust()
        self._outline = parts.Outline(parts.A_CHANGE, [])
        self._parts: list[str] = []  # of the goal, in the model's words
        self._open: list[str] = []  # those that no step has done
        self._clues: dict[str, Clues] = {}  # for each part
        self._first: Scene | None = None
        self._filler = Filler(assignment.goal, self._history, self._ask)
        self._has_asked_to_save = False
        self._plans = 0

    def left(self) -> list[str]:
        return self._open if len(self._parts) > 1 else []

    def plan(self, now: Situation, outcomes: list[Outcome]) -> tuple[s.Step, ...]:
        """Raises TaskFailed for a reply that must not be acted on."""
        self._plans += 1
        self._scene = scene = Scene(now, self._assignment.goal)
        history = self._history
        self._first, said = self._first or scene, len(history.said)
        history.ended(scene, outcomes, self._ranking())
        try:
            if not self._parts or len(history.said) > said:
                self._ask_for_parts()
            is_midway = history.effect.kind is Kind.FILLED or self._is_waiting
            if self._may_be_finished and not is_midway:
                self._ask_what_is_finished()
            waiting = history.effect.kind is Kind.OPENED and scene.asks_for
            return tuple((waiting and self._fill_in(waiting)) or self._next_move())
        except question.OwnSteps as own:
            history.began(Turn(scene, "\n".join(own.lines)))
            return reply.steps(own.lines, f"plan {self._plans}", self._assignment.skills)

    def _ranking(self) -> Ranking:
        goal, part = " ".join([self._assignment.goal, *self._history.said]), "".join(self._open[:1])
        return Ranking(goal, part, self._clues.get(part, Clues()), self._history.opened)

    @property
    def _is_question(self) -> bool:
        return self._outline.wants == parts.AN_ANSWER

    @property
    def _may_be_finished(self) -> bool:
        """A step that only looked finishes no goal that wants a change, and a guess none at all."""
        if self._is_question or not self._assignment.steps or self._trust.has_guessed:
            return False
        return (
            self._outline.wants == parts.A_CLICK or self._history.has_acted or len(self._open) > 1
        )

    @property
    def _is_waiting(self) -> bool:
        """What has just opened has yet to have its effect, whatever the model would say."""
        is_modal = bool(self._scene.dialog) or self._scene.has_popup
        return self._history.effect.kind is Kind.OPENED and (
            is_modal or self._outline.wants != parts.A_CLICK
        )

    @property
    def _task(self) -> str:
        """A form that was just filled in may have done several parts."""
        is_all = self._is_question or self._history.effect.kind is Kind.FILLED
        return ". ".join(self._open if is_all else self._open[:1])

    def _ask_for_parts(self) -> None:
        self._outline = parts.outline(self._assignment.goal, partial(self._ask, "parts"))
        self._parts = self._open = self._outline.parts
        self._trust = Trust()

    def _ask_for_clues(self) -> None:
        part = self._open[0]
        if part not in self._clues and not self._scene.has_few_controls:
            said = self._ask("clues", _CLUES, r"(?s)Control: (.*)\nPage: (.*)", task=part).match
            self._clues[part] = Clues(*(each.split(", ")[:2] for each in said.groups()))

    def _ask_what_is_finished(self) -> None:
        """The model has to name the step that has done a part. It is asked about one part at a
        time, since after one "done" it would write another."""
        steps = (f"done by step {number}" for number in self._history.numbers)
        verdict = grammar.any_of([_NOT_YET, *steps])
        while self._open:
            rule = f"{grammar.literal(f'{self._open[0]}: ')} ( {verdict} )"
            form = rf"(?s).*: ({_NOT_YET}|done by step \d+)\.?"
            openings = [f"{self._open[0]}: {each}" for each in (_NOT_YET, "done")]
            said = self._ask("finished", rule, form, openings)
            doubt = said.odds.get(_NOT_YET.split()[0], 0)
            if said.match[1] == _NOT_YET or not self._trust.believes_it_finished(doubt):
                return
            self._finish_a_part()
            if not self._history.has_just_acted:
                return

    def _finish_a_part(self) -> None:
        self._open, self._trust = self._open[1:], Trust()
        self._history.finished_a_part()
        if len(self._parts) > 1:
            self._assignment.emit(
                Outlined([p for p in self._parts if p not in self._open], self._open)
            )

    def _next_move(self) -> Sequence[s.Step]:
        if not self._open and not self._is_to_be_saved():
            return [*evidence.checks(self._assignment, self._scene.now), s.Done()]
        if self._scene.has_the_browsers_menu and (steps := self._go_back()):
            return steps
        self._ask_for_clues()
        scene, history, rank = self._scene, self._history, self._ranking()
        inside = contents.of(scene, rank)
        held = inside.lines
        if self._is_question and not held:
            held = contents.words_in_view(scene, rank, _ROOM_FOR_A_QUESTION)
        ask, ending = partial(self._ask, "next", task=self._task, held=held), self._ending_move()
        guesses: list[tuple[Ballot, Move]] = []
        ballot, none = None, _NONE_OF_FEW if scene.has_few_controls else _NONE
        for section in choices.sections(scene, inside, self._assignment, history, rank):
            offered = [*section[: MOST_MOVES - 3], *ending]
            ballot = Ballot([*offered, none], ask, few=scene.has_few_controls, after=ballot)
            for move in self._trust.worth_taking(ballot, offered):
                if move is _FINISHED or self._repeats_the_last_change(ballot, move):
                    self._finish_a_part()
                    return self._next_move()
                if steps := self._take(ballot, move, inside):
                    self._trust.took(ballot, move)
                    return steps
            guesses += [(ballot, move) for move in offered if scene.address]
        if history.has_followed_a_link and (steps := self._go_back()):
            return steps
        for ballot, move in self._trust.last_resorts(guesses):
            if steps := self._take(ballot, move, inside):
                self._trust.took(ballot, move)
                return steps
        return self._go_back() or [s.Fail(Text.of("Nothing here seems to do what the goal asks."))]

    def _repeats_the_last_change(self, ballot: Ballot, move: Move) -> bool:
        """The model then knows of nothing more to write."""
        is_for_this_part = self._trust.has_moved
        return (
            is_for_this_part
            and move.has_blanks
            and self._history.has_just_done(ballot.written(move))
        )

    def _go_back(self) -> list[s.Step]:
        assert self._first
        move = choices.way_back(self._scene, self._first)
        if not move or not self._trust.may_go_back():
            return []
        self._history.began(Turn(self._scene, move.name, move))
        return list(move.steps())

    def _ending_move(self) -> list[Move]:
        scene, kind = self._scene, self._history.effect.kind
        if self._is_question:
            return [_ANSWER, _NOT_HERE] if scene.text else [_ANSWER] if scene.window else []
        may_end = self._may_be_finished and kind not in (Kind.NONE, Kind.MOVED)
        is_unsent = any(b.form or scene.dialog for b in self._history.effect.senders)
        may_end &= not self._is_waiting and (self._outline.forbids or not is_unsent)
        return [_FINISHED] if may_end else []

    def _take(self, ballot: Ballot, move: Move, inside: contents.Contents) -> list[s.Step]:
        """No steps for a move that is spent, or for a choice that the model, shown its whole form,
        leaves as it is."""
        scene, lines, fields = self._scene, ballot.written(move), []
        if self._history.is_spent(scene, move, lines):
            return []
        if move.entry and move.purpose is not Purpose.LOOKS:
            filling, element = self._fill_in(move.entry), move.entry.element
            is_a_box = element.role in ("checkbox", "radio")
            is_set = is_a_box or move.entry.role == "combobox" or element.value
            if filling or (filling == [] and is_set):
                return filling
            fields = [move.entry] if is_a_box else []
        self._history.began(Turn(scene, ", ".join(lines), move, fields))
        steps = move.steps_for(lines) if move.has_blanks else list(move.steps())
        if move.acts_on_selection and inside.selections:
            offered = [*inside.selections, _NO_SELECTION]
            ask = partial(self._ask, "select", task=self._task, held=inside.lines, then=move.name)
            ballot = Ballot(offered, ask, few=False)
            first = max(offered, key=ballot.score)
            steps = [*first.steps_for(ballot.written(first)), *steps]
        return steps

    def _is_to_be_saved(self) -> bool:
        """A goal's parts often leave that out. If it is, it becomes one."""
        if self._has_asked_to_save or not self._history.is_unsaved:
            return False
        self._has_asked_to_save = True
        ask = partial(self._ask, "next", task=self._assignment.goal.rstrip("."), held=[])
        ballot = Ballot([_SAVE, _FINISHED], ask, few=True)
        if ballot.odds(_SAVE) > ballot.odds(_FINISHED):
            self._parts, self._open = [*self._parts, _SAVE.name], [_SAVE.name]
        return bool(self._open)

    def _fill_in(self, chosen: SceneEntry) -> list[s.Step] | None:
        return self._filler.steps(chosen, self._scene, self._ranking())

    def _ask(
        self, name: str, rule: str, form: str, openings: Sequence[str] = (), **values: object
    ) -> question.ParsedAnswer:
        history = self._history
        lines = history.values if name == "form" else history.lines
        shared = {"said": history.said, "history": lines, "place": self._scene.place}
        return question.ask(self._assignment, name, rule, form, openings, **shared, **values)
