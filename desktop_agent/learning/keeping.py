"""Puts a draft into the library: as a new skill, or into the one that it nearly repeats."""

import contextlib
import dataclasses
import itertools
from collections.abc import Callable, Sequence

from desktop_agent.errors import BadInput
from desktop_agent.events import Learned
from desktop_agent.learning import reuse
from desktop_agent.learning.distil import Draft
from desktop_agent.skills import cards, file, library, program, standing, writing
from desktop_agent.skills.cards import Card
from desktop_agent.skills.program import Program
from desktop_agent.steps import syntax as s
from desktop_agent.steps.text import Text, Variable
from desktop_agent.store import Store

_MOST_WORDINGS = 20


class Keeper:
    def __init__(self, store: Store, known: Sequence[Card], redact: Callable[[str], str]) -> None:
        self._store, self._known, self._redact = store, known, redact
        self._versions = library.Versions(store)

    def keep(self, draft: Draft) -> Learned | None:
        """None if the library has all that the draft would add."""
        peers = [self._sound(card) for card in self._known if card.app == draft.app]
        steps = reuse.folded(draft.steps, [peer.skill for peer in peers if peer])
        if len(steps) == 1 and isinstance(steps[0], s.Use):
            with contextlib.suppress(BadInput):  # it can't take the wording: a new skill uses it
                return self._reword(steps[0], draft)
        twin = next((card for card in self._known if _worded_alike(card, draft)), None)
        if twin and self._may_replace(twin, draft):
            return self.save(dataclasses.replace(draft, name=twin.name), "learned again")
        if twin and self._sound(twin):
            return None
        taken = {path.stem for path in library.files()}
        names = (draft.name + f"-{n}" * (n > 1) for n in itertools.count(1))
        name = next(name for name in names if name not in taken)
        return self.save(dataclasses.replace(draft, name=name, steps=steps), "learned")

    def save(self, draft: Draft, note: str) -> Learned:
        inputs = {
            name: dataclasses.replace(spec, example="")
            if self._redact(spec.example) != spec.example
            else spec
            for name, spec in draft.inputs.items()
        }
        source = dataclasses.replace(draft, inputs=inputs).source
        if self._redact(source.decode()) != source.decode():
            raise BadInput("a password would stand in the file")
        path = self._versions.path(draft.name)
        linked, improved = program.link(file.parse(source, path)), path.exists()
        self._versions.save(draft.name, source, note)
        standing.start(self._store, linked, draft.controls, learned=True)
        return Learned(draft.name, str(path), improved)

    def _sound(self, card: Card) -> Program | None:
        try:
            loaded = program.load(str(card.path))
        except BadInput:
            return None
        return None if standing.of(self._store, loaded) == "demoted" else loaded

    def _may_replace(self, card: Card, draft: Draft) -> bool:
        """Only what the agent wrote itself, and only if it has failed or takes the longer way."""
        try:
            old = program.load(str(card.path))
        except BadInput:
            return False
        same_inputs = list(old.skill.inputs) == list(draft.inputs)
        if not standing.is_learned(self._store, old) or old.trusted(self._store) or not same_inputs:
            return False
        longer = standing.of(self._store, old) == "draft" and old.size > len(draft.steps)
        return longer or standing.failed_last(self._store, old)

    def _reword(self, call: s.Use, draft: Draft) -> Learned | None:
        old = program.load(call.skill)
        theirs = {text: name for name, text in call.inputs}
        own = {Text.of(Variable(name)) for name in draft.inputs}
        if not draft.wording or theirs.keys() != own or len(theirs) != len(call.inputs):
            raise BadInput("Its inputs differ.")
        wording = draft.wording.bind(lambda v: Text.of(Variable(theirs[Text.of(v)])))
        goals = [str(goal).casefold() for goal, _ in old.skill.goals]
        secret = self._redact(str(wording)) != str(wording)
        if secret or str(wording).casefold() in goals or len(goals) >= _MOST_WORDINGS:
            return None
        source, path = writing.with_goal(old.skill, wording), self._versions.path(old.skill.name)
        new = program.link(file.parse(source, path))
        if len(new.skill.goals) != len(goals) + 1 or list(new.walk()) != list(old.walk()):
            raise BadInput("Its file can't be extended.")
        with standing.carried_over(self._store, old):
            self._versions.save(old.skill.name, source, "learned a wording")
        return Learned(old.skill.name, str(path), improved=True)


def _worded_alike(card: Card, draft: Draft) -> bool:
    def plain(wording: cards.Wording) -> list[str]:
        return [piece.casefold().strip(" .") for piece in wording[::2]]

    own = draft.wording and plain(cards.wording(draft.wording))
    return card.app == draft.app and any(plain(wording) == own for wording in card.wordings)
