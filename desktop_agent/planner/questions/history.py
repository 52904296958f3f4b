"""What has been done so far, each move with what it was seen to change."""

from collections import defaultdict
from collections.abc import Sequence

from desktop_agent.planner.outcomes import (
    Answered,
    Corrected,
    Failed,
    Interrupted,
    NothingChanged,
    Outcome,
    Ran,
    Value,
)
from desktop_agent.planner.questions import effects
from desktop_agent.planner.questions.controls import Control
from desktop_agent.planner.questions.effects import Effect, Kind, Turn
from desktop_agent.planner.questions.moves import Move, Purpose
from desktop_agent.planner.questions.ranking import Ranking
from desktop_agent.planner.questions.scene import Scene
from desktop_agent.steps import printer

_MOST_LINES, _LONGEST_LINE = 12, 600


class MoveHistory:
    def __init__(self) -> None:
        self._lines: list[str] = []
        self._tried: dict[int, set[str]] = defaultdict(set)  # by the screen's state
        self._looks: set[str] = set()  # those taken since a part was last finished
        self._last: Turn | None = None
        self._is_running = self._was_form = False
        self.effect = Effect(Kind.NONE)  # of the last move
        self.said: list[str] = []  # by the user, since the goal
        self.values: list[str] = []  # the lines that can bear on what goes into a field
        self.opened: list[str] = []  # the names of the records that were opened
        self.opened_dialog = False  # the dialog in front is the run's doing
        self.has_acted = self.has_just_acted = False  # a move has done more than look
        self.has_followed_a_link = False  # the last move led from a page's content to another page
        self.has_just_opened = False  # the last move was a click on a record
        self.has_only_selected = False  # the last such click brought up nothing
        self.led_to = ""  # the target of the control that the last move has walked to by a map
        self.was_led = False  # a map has led to the dialog or the page in front
        self.is_unsaved = False  # a document has been edited since the last save

    @property
    def numbers(self) -> range:
        return range(1, len(self._lines) + 1)[-_MOST_LINES:]

    @property
    def lines(self) -> list[str]:
        return [f"{number}. {self._lines[number - 1]}" for number in self.numbers]

    def is_spent(self, scene: Scene, move: Move, written: list[str]) -> bool:
        """It was tried on this very screen, would look where the run has looked, or would repeat
        or undo the last change."""
        told = ", ".join(written)
        if self.was_tried(scene, told) or move.name in self._looks:
            return True
        return self.has_just_done(written) or bool(
            move.entry and move.entry == self.effect.switched
        )

    def has_just_done(self, written: list[str]) -> bool:
        is_the_last = self._last is not None and self._last.told == ", ".join(written)
        return is_the_last and self.effect.kind is Kind.CHANGED

    def was_tried(self, scene: Scene, told: str) -> bool:
        return told in self._tried[scene.state]

    def finished_a_part(self) -> None:
        self._looks, self.opened, self.has_only_selected = set(), [], False

    def began(self, turn: Turn) -> None:
        self._tried[turn.scene.state].add(turn.told)
        if turn.move and turn.move.purpose is Purpose.LOOKS:
            self._looks.update([] if turn.move.recurs else [turn.move.name])
        self._was_form = bool(self._last and self._last.fields)
        self._last, self._is_running = turn, True

    def ended(self, scene: Scene, outcomes: Sequence[Outcome], rank: Ranking) -> None:
        self.said += [o.words for o in outcomes if isinstance(o, Corrected | Answered)]
        ran = [outcome.step for outcome in outcomes if isinstance(outcome, Ran)]
        told = [_told(o) for o in outcomes if not isinstance(o, Ran | Interrupted)]
        turn, self._is_running = self._last if self._is_running else None, False
        self.effect, self.has_followed_a_link = Effect(Kind.NONE), False
        self.led_to, self.has_just_acted = "", bool(ran) and not turn
        self.has_acted |= self.has_just_acted
        if not turn:
            self._lines += [*ran, *told]
            return
        is_cut_short = any(isinstance(o, Failed | Interrupted | Corrected) for o in outcomes)
        if ran and is_cut_short:
            told.insert(0, f"only this was done: {', '.join(ran)}")
        if ran:
            self.effect = effects.of(turn, scene, rank, was_form=self._was_form)
        if is_cut_short:
            self.effect = Effect(Kind.NONE, self.effect.told, self.effect.came)
        self._note_what_it_was(turn, scene, outcomes)
        is_new = scene.place != turn.scene.place
        self.opened_dialog = bool(scene.dialog) and (is_new or self.opened_dialog)
        self.led_to = turn.move.leads_to if turn.move and not is_cut_short else ""
        self.was_led = bool(self.led_to) or (self.was_led and not is_new)
        has_edited = effects.UNSAVED in self.effect.told
        self.is_unsaved = has_edited or (self.is_unsaved and not scene.now.just_written)
        line = " -> ".join(filter(None, [turn.told, "; ".join([*told, *self.effect.told])]))
        self._lines.append(printer.cut(line.replace("\n", "; "), _LONGEST_LINE))
        has_a_value = any(isinstance(outcome, Value) for outcome in outcomes)
        if turn.fields or has_a_value or self.effect.has_left_a_window:
            self.values = [*self.values, self._lines[-1]][-4:]

    def _note_what_it_was(self, turn: Turn, scene: Scene, outcomes: Sequence[Outcome]) -> None:
        move, kind = turn.move, self.effect.kind
        only_looked = move is not None and move.purpose in (Purpose.LOOKS, Purpose.BACKS_OUT)
        self.has_just_acted = not only_looked and kind not in (Kind.NONE, Kind.OPENED)
        self.has_acted |= self.has_just_acted
        entry = move.entry if move and only_looked else None
        was_dead = any(isinstance(outcome, NothingChanged) for outcome in outcomes)
        self.has_just_opened = bool(entry and not Control(entry).is_navigation and not was_dead)
        if entry and self.has_just_opened:
            self.has_followed_a_link = scene.address != turn.scene.address
            self.has_only_selected = self.effect.has_stayed and not self.effect.came
            self.opened += [] if entry.element.role == "button" else [entry.element.name]


def _told(outcome: Outcome) -> str:
    """With no hint, whose steps a small model would copy."""
    match outcome:
        case Failed(message=message):
            return f"failed: {message}"
        case NothingChanged():
            return "nothing changed"
        case Value(text=text):
            return f"it gave {printer.brief(text, 300)}"
    return str(outcome)
