"""Asks the model whether a skill, with its values, does what a goal asks."""

import dataclasses
import itertools

from desktop_agent.agent.goal.recall.shortlist import Candidate, named_apps
from desktop_agent.planner.short_question import Asker
from desktop_agent.skills import wording
from desktop_agent.skills.goal_text import Goal

IN_DOUBT, SURE = 0.1, 0.62  # odds
_WORDINGS, _SWAPS = 3, 3  # that are asked about
Values = dict[str, str]


class Sameness:
    def __init__(self, chosen: Candidate, goal: Goal, asker: Asker) -> None:
        self._chosen, self._goal, self._asker = chosen, goal, asker
        self._asked: dict[str, float] = {}

    def in_order(self, values: Values) -> Values:
        """A small model fills in values of one kind as the goal has them, even if it names the
        new before the old. Shown both orders, it knows the right one."""
        slots, kind = self._chosen.card.inputs, wording.kind_of
        free = [name for name in values if slots[name].type not in ("choice", "boolean")]
        pairs = [
            (a, b)
            for a, b in itertools.combinations(free, 2)
            if (slots[a].type, kind(values[a])) == (slots[b].type, kind(values[b]))
        ]
        if not pairs:
            return values
        orders = [values, *(values | {a: values[b], b: values[a]} for a, b in pairs[:_SWAPS])]
        return max(orders, key=lambda each: self._alike(self._command(self._chosen, each)))

    def odds(self, values: Values) -> float:
        """In doubt, the skill's other wordings are tried: a small model doubts one that says more
        than the goal does, such as a site's name."""
        chosen, best = self._chosen, 0.0
        others = (form for form in chosen.card.wordings if form != chosen.form)
        forms = [chosen.form, *(form for form in others if set(form[1::2]) == set(values))]
        for form in forms[:_WORDINGS]:
            odds = self._both_ways(self._command(dataclasses.replace(chosen, form=form), values))
            best = max(best, odds)
            if not IN_DOUBT <= odds < SURE:
                break
        return best

    def _command(self, worded: Candidate, values: Values) -> str:
        """With the skill's application, if only the goal names it and so seems to ask for more."""
        command, app = worded.written(values.__getitem__), worded.card.app
        if named_apps(self._goal, {app}) and not named_apps(Goal(command), {app}):
            return f"Open {app.replace('-', ' ').title()}, and {command}"
        return command

    def _alike(self, command: str) -> float:
        if command not in self._asked:
            question = f"Request: {self._goal.text}\nCommand: {command}"
            self._asked[command] = self._asker.chance("same.txt", question, ["same", "different"])
        return self._asked[command]

    def _both_ways(self, command: str) -> float:
        """A small model overlooks other differences in each question."""
        if (alike := self._alike(command)) < IN_DOUBT:
            return alike
        question = f"The computer did: {command}\nThe user had asked: {self._goal.text}"
        return alike * self._asker.chance("content.txt", question, ["yes", "no"])
