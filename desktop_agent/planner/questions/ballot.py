"""A question with lettered answers. A small model's odds for each letter say far more than the
one that it writes: it is sure of a control that does the task, and unsure of the way there."""

import math
import string
from collections.abc import Callable, Sequence

from desktop_agent.errors import TaskFailed
from desktop_agent.planner import grammar
from desktop_agent.planner.questions.moves import Move, Purpose
from desktop_agent.planner.questions.question import ParsedAnswer

MOST_MOVES = 24
_FORM = r"(?s)(?:Answer: *|(?=[A-Z](?:\.|$)))([A-Z])\b\.? *(.*)"
_LEAST_ODDS = 0.01  # below this, the model's odds tell nothing
_WEIGHT_OF_RANKING, _WEIGHT_AMONG_FEW = 3, 1  # against the logarithm of the model's odds


class Ballot:
    def __init__(
        self,
        moves: Sequence[Move],
        ask: Callable[..., ParsedAnswer],
        *,
        few: bool,
        after: "Ballot | None" = None,
    ) -> None:
        """`ask` takes a grammar's rule, the pattern of a reply, its openings and the `choices`.
        `few`: there is little else to choose from, so the ranking says less. `after` is the one
        whose last move, "none of these", has led to this one."""
        self._weight = _WEIGHT_AMONG_FEW if few else _WEIGHT_OF_RANKING
        self._prior, self._rivals = 1.0, 0.0
        if after:
            *others, none = after._letters
            self._prior, self._rivals = after.odds(none), sum(map(after.score, others))
        self._letters: dict[Move, str] = dict(zip(moves, string.ascii_uppercase, strict=False))
        self._ask = ask
        self._said = self._ask_for(moves)
        if (letter := self._said.match[1]) not in self._letters.values():
            raise TaskFailed(f"{letter} is none of the choices.")
        self._odds = self._said.odds or {letter: 1.0}
        if not self._said.odds:  # some servers tell only what was written, so that is taken
            self._weight = 0

    def odds(self, move: Move) -> float:
        return max(self._odds.get(self._letters[move], 0), _LEAST_ODDS)

    def score(self, move: Move) -> float:
        """The model's view and the ranking's, together."""
        return self._prior * self.odds(move) * math.exp(self._weight * move.worth)

    def belief(self, move: Move) -> float:
        """Its share of all the scores. It is small where several moves seem equally good.
        A field has those of its whole form, since the model is asked about that next."""
        form = move.purpose is Purpose.EDITS and move.form
        alike = [each for each in self._letters if each is move or (form and each.form == form)]
        return sum(map(self.score, alike)) / (self._rivals + sum(map(self.score, self._letters)))

    def written(self, move: Move) -> list[str]:
        """Its lines, with the blanks filled in by the model."""
        if not move.has_blanks:
            return [move.name]
        if self._said.match[1] != self._letters[move]:
            self._said = self._ask_for([move])
        return list(dict.fromkeys(line.strip() for line in self._said.match[2].split("\n")))

    def _ask_for(self, moves: Sequence[Move]) -> ParsedAnswer:
        rules = (f"{grammar.literal(f'{self._letters[move]}. ')} {move.rule}" for move in moves)
        listed = [f"{letter}. {move.name}{move.note}" for move, letter in self._letters.items()]
        openings = [f"Answer: {self._letters[move]}." for move in moves]
        return self._ask(f'"Answer: " ( {" | ".join(rules)} )', _FORM, openings, choices=listed)
