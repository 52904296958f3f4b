"""Asks a small model what goes into a form, and checks what it wrote."""

from collections.abc import Callable
from functools import partial

from desktop_agent.planner.questions import contents, forms
from desktop_agent.planner.questions.ballot import Ballot
from desktop_agent.planner.questions.effects import Turn
from desktop_agent.planner.questions.history import MoveHistory
from desktop_agent.planner.questions.moves import Move
from desktop_agent.planner.questions.question import ParsedAnswer
from desktop_agent.planner.questions.ranking import Ranking
from desktop_agent.planner.questions.scene import Scene, SceneEntry
from desktop_agent.screen import view
from desktop_agent.steps import printer
from desktop_agent.steps import syntax as s
from desktop_agent.steps.text import Text, Variable

_ROOM = 150  # tokens of the words in view
_NOT_OFFERED = Move(("Tell the user that it is not here",))


class Filler:
    def __init__(self, goal: str, history: MoveHistory, ask: Callable[..., ParsedAnswer]) -> None:
        self._goal, self._history, self._ask = goal, history, ask
        self._asked: set[tuple[str, ...]] = set()

    def steps(self, chosen: SceneEntry, scene: Scene, rank: Ranking) -> list[s.Step] | None:
        """For the form of a chosen field. For that of a button too, unless it has been asked
        about. None if there is no such form."""
        form = forms.around(chosen, scene)
        if self._history.was_led and scene.has_pages:
            form = [chosen] if chosen in form else []  # among many settings, the model changes none
        mark = (scene.place, *(entry.name for entry in form), *self._history.said)
        is_one_box = form == [chosen] and chosen.element.role in ("checkbox", "radio")
        if not form or is_one_box or (chosen not in form and mark in self._asked):
            return None
        self._asked.add(mark)
        changes = self._ask_for_values(form, scene, rank)
        if chosen not in form:  # the model would type the name of the button that it is to press
            changes = {k: v for k, v in changes.items() if s.entered(k) != chosen.element.name}
        for step, line in changes.items():
            if isinstance(step, s.Fail):
                return [step]
            if isinstance(step, s.Select) and self._is_a_stand_in(line):
                return [forms.not_offered(line.rpartition(": ")[0])]
        told = f"Fill in {', '.join(changes.values())}"
        if not changes or self._history.was_tried(scene, told):
            return []
        self._history.began(Turn(scene, told, fields=form))
        return list(changes)

    def _ask_for_values(
        self, form: list[SceneEntry], scene: Scene, rank: Ranking
    ) -> dict[s.Step, str]:
        fields = forms.fields(form, scene, rank)
        secrets = [printer.quote(Text.of(Variable(f"secret:{n}"))) for n in scene.now.secrets]
        held = contents.words_in_view(scene, rank, 2 * _ROOM)
        is_short = scene.address and sum(map(len, held)) <= 3 * _ROOM
        values = {
            "fields": forms.lines(fields),
            "secrets": secrets,
            "held": held if is_short else [],
        }
        said = self._ask("form", forms.rule(fields, secrets), r'(?ms).*?^(["\'].*)', **values)
        return dict(forms.changes(fields, said.match[1]))

    def _is_a_stand_in(self, line: str) -> bool:
        """The model takes blue where green is wanted and missing. So it is asked again about an
        option that has no word of the goal."""
        label, _, option = line.rpartition(": ")
        if view.stems(option) & view.stems(" ".join([self._goal, *self._history.said])):
            return False
        choose = Move((f"Choose {option} for {label}",))
        ask = partial(self._ask, "next", task=self._goal.rstrip(". "), held=[])
        ballot = Ballot([choose, _NOT_OFFERED], ask, few=True)
        return ballot.odds(_NOT_OFFERED) > ballot.odds(choose)
