"""What has been done so far, each move with what it was seen to change."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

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
from desktop_agent.planner.questions.effects import Effect, Kind
from desktop_agent.planner.questions.moves import Move
from desktop_agent.planner.questions.ranking import Ranking
from desktop_agent.planner.questions.scene import Scene
from desktop_agent.steps import printer

_MOST_LINES, _LONGEST_LINE = 12, 600


@dataclass(frozen=True)
class Turn:
    scene: Scene  # in which the move was chosen
    told: str
    move: Move | None = None  # none for a form, and for steps that a model wrote unasked
    is_form: bool = False


class History:
    def __init__(self) -> None:
        self._lines: list[str] = []
        self._tried: dict[int, set[str]] = defaultdict(set)  # by the screen's state
        self._last: Turn | None = None
        self._is_running = self._was_form = False
        self.effect = Effect(Kind.NONE)  # of the last move
        self.said: list[str] = []  # by the user, since the goal
        self.values: list[str] = []  # the lines that can bear on what goes into a field

    @property
    def numbers(self) -> range:
        return range(1, len(self._lines) + 1)[-_MOST_LINES:]

    @property
    def lines(self) -> list[str]:
        return [f"{number}. {self._lines[number - 1]}" for number in self.numbers]

    def is_spent(self, scene: Scene, move: Move, written: list[str]) -> bool:
        """It was tried on this very screen, or would repeat or undo the last change."""
        told = move.told(written)
        return self.was_tried(scene, told) or self.is_again(move, written)

    def was_tried(self, scene: Scene, told: str) -> bool:
        return told in self._tried[scene.state]

    def is_again(self, move: Move, written: list[str]) -> bool:
        told = move.told(written)
        if not self._last or self.effect.kind is not Kind.CHANGED:
            return False
        return told == self._last.told or bool(move.entry and move.entry == self.effect.switched)

    def began(self, turn: Turn) -> None:
        if not (turn.move and turn.move.backs_out):
            self._tried[turn.scene.state].add(turn.told)
        self._was_form = bool(self._last and self._last.is_form)
        self._last, self._is_running = turn, True

    def ended(self, scene: Scene, outcomes: Sequence[Outcome], rank: Ranking) -> None:
        self.said += [o.words for o in outcomes if isinstance(o, Corrected | Answered)]
        ran = [outcome.step for outcome in outcomes if isinstance(outcome, Ran)]
        told = [_told(o) for o in outcomes if not isinstance(o, Ran | Interrupted)]
        turn, self._is_running = self._last if self._is_running else None, False
        self.effect = Effect(Kind.NONE)
        if not turn:
            self._lines += [*ran, *told]
            return
        is_cut_short = any(isinstance(o, Failed | Interrupted | Corrected) for o in outcomes)
        if ran and is_cut_short:
            told.insert(0, f"only this was done: {', '.join(ran)}")
        if ran and turn.is_form:
            self.effect = effects.of_a_form(turn.scene, scene, rank)
        elif ran:
            self.effect = effects.of(turn.move, turn.scene, scene, rank, was_form=self._was_form)
        if is_cut_short:
            self.effect.kind = Kind.NONE
        line = " -> ".join(filter(None, [turn.told, "; ".join([*told, *self.effect.told])]))
        self._lines.append(printer.cut(line.replace("\n", "; "), _LONGEST_LINE))
        has_a_value = any(isinstance(outcome, Value) for outcome in outcomes)
        if turn.is_form or has_a_value or self.effect.has_left_a_window:
            self.values = [*self.values, self._lines[-1]][-4:]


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
