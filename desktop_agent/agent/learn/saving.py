"""Puts a draft into the library: as a new skill, or into the one that it nearly repeats."""

import contextlib
import dataclasses
import itertools
from collections.abc import Callable, Sequence

from desktop_agent.agent.learn import reuse
from desktop_agent.agent.learn.draft import Draft
from desktop_agent.errors import BadInput
from desktop_agent.events import Learned
from desktop_agent.memory.source_runs import SourceRuns
from desktop_agent.safety.hiding import HIDDEN
from desktop_agent.skills import cards, file, library, program, track_record, writing
from desktop_agent.skills.cards import Card
from desktop_agent.skills.program import Program
from desktop_agent.steps import syntax as s
from desktop_agent.steps.text import Text, Variable
from desktop_agent.steps.typed import simplified
from desktop_agent.store import Store

MOST_WORDINGS = 20


class SkillSaver:
    def __init__(self, store: Store, known: Sequence[Card], redact: Callable[[str], str]) -> None:
        self._store, self._known, self._redact = store, known, redact
        self._versions = library.Versions(store)

    def keep(
        self, draft: Draft, goal: str = "", succeeds: Callable[[Program], bool] = lambda _: True
    ) -> Learned | None:
        """None if the library has all that the draft would add. `goal` is the user's own, and
        `succeeds` tells whether the draft may take the place of a skill."""
        peers = [self._sound(card) for card in self._known if card.app == draft.app]
        steps = reuse.folded(draft.steps, [peer.skill for peer in peers if peer])
        if len(steps) == 1 and isinstance(steps[0], s.Use):
            with contextlib.suppress(BadInput):  # it can't take the wording: a new skill uses it
                return self._reword(steps[0], draft, goal)
            if any(isinstance(step, s.Done) for step in s.walk(tuple(draft.steps))):
                steps = list(draft.steps)  # a `use` gives no answer
        twin = next((card for card in self._known if _worded_alike(card, draft)), None)
        if twin and self._may_replace(twin, draft, succeeds):
            return self.save(dataclasses.replace(draft, name=twin.name), "learned again")
        if twin and self._sound(twin):
            return None
        name = free_name(draft.name)
        return self.save(dataclasses.replace(draft, name=name, steps=steps), "learned")

    def save(self, draft: Draft, note: str) -> Learned:
        inputs = {
            name: dataclasses.replace(spec, example="") if self._is_secret(spec.example) else spec
            for name, spec in draft.inputs.items()
        }
        source = dataclasses.replace(draft, inputs=inputs).source
        entered = "\n".join(s.entered(step) for step in s.walk(tuple(draft.steps)))
        if self._redact(source.decode()) != source.decode() or HIDDEN in entered:
            raise BadInput("a password would stand in the file")
        path = self._versions.path(draft.name)
        linked = program.link(file.parse(source, path))
        old = path.read_bytes() if path.exists() else None
        if old is None:  # one of this name may have been removed
            SourceRuns(self._store).forget(draft.name)
        self._versions.save(draft.name, source, note)
        track_record.start(self._store, linked, draft.controls, learned=True)
        diff = "" if old is None else writing.diff(old, source, path.name)
        shown = list(draft.constants), list(draft.untried), diff
        return Learned(draft.name, str(path), old is not None, *shown)

    def _is_secret(self, text: str) -> bool:
        return HIDDEN in self._redact(text)

    def _sound(self, card: Card) -> Program | None:
        try:
            loaded = program.load(str(card.path))
        except BadInput:
            return None
        return None if track_record.of(self._store, loaded) == "demoted" else loaded

    def _may_replace(self, card: Card, draft: Draft, succeeds: Callable[[Program], bool]) -> bool:
        """Only what the agent wrote itself, and only if it has failed or takes the longer way."""
        try:
            old = program.load(str(card.path))
        except BadInput:
            return False
        same_inputs = list(old.skill.inputs) == list(draft.inputs)
        if (
            not track_record.is_learned(self._store, old)
            or old.trusted(self._store)
            or not same_inputs
        ):
            return False
        if (rank := track_record.of(self._store, old)) == "demoted":
            return True
        is_longer = rank == "draft" and old.size > len(draft.steps)
        return (is_longer or track_record.failed_last(self._store, old)) and succeeds(old)

    def _reword(self, call: s.Use, draft: Draft, goal: str) -> Learned | None:
        """A trusted skill runs unasked on each of its wordings, so it gains only the user's."""
        first = old = program.load(call.skill)
        theirs = {text: name for name, text in call.inputs}
        own = {Text.of(Variable(name)) for name in draft.inputs}
        if not draft.wordings or theirs.keys() != own or len(theirs) != len(call.inputs):
            raise BadInput("Its inputs differ.")
        is_trusted, path = old.trusted(self._store), self._versions.path(old.skill.name)
        for each in draft.wordings:
            wording = each.bind(lambda v: Text.of(Variable(theirs[Text.of(v)])))
            goals = [str(goal).casefold() for goal, _ in old.skill.goals]
            is_known = str(wording).casefold() in goals or len(goals) >= MOST_WORDINGS
            is_foreign = is_trusted and not _says(each, draft, goal)
            if not (is_known or is_foreign or self._is_secret(str(wording))):
                old = program.link(file.parse(writing.with_goal(old.skill, wording), path))
                if len(old.skill.goals) != len(goals) + 1 or list(old.walk()) != list(first.walk()):
                    raise BadInput("Its file can't be extended.")
        if old is first:
            return None
        with track_record.carried_over(self._store, first):
            self._versions.save(first.skill.name, old.skill.source, "learned a wording")
        return Learned(first.skill.name, str(path), improved=True)


def free_name(wanted: str) -> str:
    taken = {path.stem for path in library.files()}
    names = (f"{wanted}-{n}" if n > 1 else wanted for n in itertools.count(1))
    return next(name for name in names if name not in taken)


def _says(wording: Text, draft: Draft, goal: str) -> bool:
    """With the examples put in, it is the goal, but for case and punctuation."""
    said = wording.bind(lambda variable: Text.of(draft.inputs[variable.name].example))
    return simplified(str(said)) == simplified(goal)


def _worded_alike(card: Card, draft: Draft) -> bool:
    def plain(wording: cards.Wording) -> list[str]:
        return [piece.casefold().strip(" .") for piece in wording[::2]]

    own = [plain(cards.wording(wording)) for wording in draft.wordings[:1]]
    return card.app == draft.app and any(plain(wording) in own for wording in card.wordings)
