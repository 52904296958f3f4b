"""How sure a small model must be before a move is taken. Looking around harms nothing, so it may
guess at that a few times. A change has to stand out among the choices."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from desktop_agent.planner.questions.ballot import Ballot
from desktop_agent.planner.questions.moves import Move, Purpose

# The belief that a move needs, and the model's own odds.
_NEEDED = {
    Purpose.LOOKS: (0.3, 0.05),
    Purpose.EDITS: (0.2, 0.1),
    Purpose.GOES_ON: (0, 0.05),
    Purpose.CHANGES: (0.4, 0.1),
    Purpose.RISKS: (0.45, 0.6),
    Purpose.ANSWERS: (0, 0.5),
    Purpose.ENDS: (0, 0.7),
}
_MORE_FOR_EACH_DOUBT, _MOST_BELIEF = 0.15, 0.85
_CERTAIN, _FAIRLY_SURE, _UNSURE = 0.85, 0.7, 0.35  # odds
_STRONG, _PROMISING, _FAINT = 0.75, 0.6, 0.2  # the worth of a look
_MOST_GUESSES, _MOST_RETURNS = 5, 2


@dataclass
class Trust:
    """For one part of the goal."""

    doubtful_changes: int = 0
    guesses: int = 0
    returns: int = 0
    has_moved: bool = False
    has_guessed: bool = False  # at the last move
    was_sure: bool = False  # of the last move

    def worth_taking(self, ballot: Ballot, moves: Sequence[Move]) -> Iterator[Move]:
        """The best first. A look that leads the ranking goes before a move that the model only
        leans to, since it leans to whatever repeats the last word of its task."""
        order = sorted(moves, key=ballot.score, reverse=True)
        if order:
            lead = _lead_needed(order[0], ballot.odds(order[0]))
            is_answer = order[0].purpose is Purpose.ANSWERS
            order.sort(key=lambda m: not self._may_guess(m, lead) or bool(is_answer and m.entry))
        return (m for m in order if self._is_meant(ballot, m) or self._may_guess(m, _PROMISING))

    def last_resorts(self, offered: Sequence[tuple[Ballot, Move]]) -> Iterator[tuple[Ballot, Move]]:
        by_score = sorted(offered, key=lambda each: each[0].score(each[1]), reverse=True)
        return (each for each in by_score if self._may_guess(each[1], _FAINT))

    def took(self, ballot: Ballot, move: Move) -> None:
        self.has_moved, self.has_guessed = True, not self._is_meant(ballot, move)
        self.guesses += self.has_guessed
        self.was_sure = ballot.odds(move) >= _FAIRLY_SURE or move.purpose is Purpose.GOES_ON
        if move.purpose in (Purpose.CHANGES, Purpose.RISKS) and not move.has_blanks:
            self.doubtful_changes += ballot.odds(move) < _FAIRLY_SURE

    def believes_it_finished(self, doubt: float) -> bool:
        """`doubt` are the model's odds for "not yet"."""
        return self.was_sure or doubt <= 1 - _CERTAIN

    def may_go_back(self) -> bool:
        self.returns += 1
        self.has_guessed = True
        return self.returns <= _MOST_RETURNS

    def _is_meant(self, ballot: Ballot, move: Move) -> bool:
        belief, odds = _NEEDED[move.purpose]
        if move.purpose in (Purpose.EDITS, Purpose.CHANGES, Purpose.RISKS):
            more = _MORE_FOR_EACH_DOUBT * self.doubtful_changes
            is_sure = ballot.odds(move) >= _FAIRLY_SURE
            belief = min(belief + more, _MOST_BELIEF) - 0.1 * is_sure
            # A line with blanks says less than a control's name does.
            odds /= 2 if move.has_blanks and move.purpose is Purpose.CHANGES else 1
        return ballot.belief(move) >= belief and ballot.odds(move) >= odds

    def _may_guess(self, move: Move, least_worth: float) -> bool:
        is_a_look = move.purpose is Purpose.LOOKS and move.worth >= least_worth
        return is_a_look and self.guesses + 2 * self.doubtful_changes < _MOST_GUESSES


def _lead_needed(best: Move, odds: float) -> float:
    """The worth at which a look goes before the move with the best score."""
    if best.purpose is Purpose.ANSWERS:  # it would answer from whatever is in view
        return 1.2
    if odds >= _CERTAIN or best.has_blanks or best.purpose is Purpose.GOES_ON:
        return math.inf
    if odds < _UNSURE and best.entry and best.purpose in (Purpose.CHANGES, Purpose.RISKS):
        return _STRONG
    return max(best.worth + 0.2, 1)
