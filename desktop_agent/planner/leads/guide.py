"""Takes the leads in their order, and gives the first that has not been tried."""

import dataclasses
from collections.abc import Callable, Iterator
from functools import partial

from desktop_agent.planner.brief import Brief
from desktop_agent.planner.leads import (
    answers,
    commands,
    controls,
    counting,
    documents,
    facts,
    files,
    forms,
    keypads,
    mentions,
    places,
    sheets,
    submitting,
)
from desktop_agent.planner.leads.scene import Lead, Memory, Scene, only
from desktop_agent.planner.options import Situation
from desktop_agent.screen import view


def _named_submit(scene: Scene) -> Iterator[Lead]:
    yield from submitting.named(scene, controls.named(scene))


def _finish(scene: Scene) -> Iterator[Lead]:
    """Where there is doubt, the model says whether the goal is reached."""
    progress = scene.progress
    left = progress.unused or progress.unused_names or progress.open_parts or scene.carrying
    if progress.worked and not (left or progress.dialog_left_open or scene.goal.is_question):
        done = " ".join([*progress.lines, *(window.title for window in scene.memory.windows)])
        if scene.memory.final or view.stems(scene.wording) <= view.stems(done) | mentions.HOW:
            yield only("done")


ORDER: tuple[Callable[[Scene], Iterator[Lead]], ...] = (
    # What is under way, and where to work.
    commands.tidying,
    forms.suggestions,
    facts.taking,
    places.leads,
    commands.spelt_out,
    # The screens that have ways of their own.
    keypads.leads,
    sheets.leads,
    files.leads,
    documents.replacing,
    documents.commanding,
    partial(documents.writing, surely=True),
    # Forms and controls.
    controls.focusing,
    controls.leading,
    forms.missing,
    forms.leads,
    controls.others,
    counting.leads,
    commands.leads,
    partial(documents.writing, surely=False),
    # Looking further.
    controls.partly_named,
    controls.seeking,
    commands.exploring,
    # Finishing.
    submitting.leads,
    _named_submit,
    submitting.confirming,
    submitting.closing,
    commands.saving,
    commands.leaving,
    answers.leads,
    _finish,
)


class Guide:
    def __init__(self, brief: Brief) -> None:
        self._progress, self._wishes = brief.progress, view.stems(" ".join(brief.wishes))
        self._memory, self._written = Memory(), set[str]()

    def lead(self, now: Situation) -> Lead | None:
        """None leaves the round to the model. So does all that words alone can't be trusted with:
        a condition, a step that failed, and what the user has said about such work."""
        progress, memory = self._progress, self._memory
        scene = Scene(now, progress, memory)
        names = {element.name for element in scene.reachable}
        if now.snapshot and all(w.id != now.snapshot.window.id for w in memory.windows):
            memory.windows.append(now.snapshot.window)
        memory.first = memory.first if progress.worked else names
        is_open = progress.goal.is_conditional or progress.stumbled or progress.corrected
        found = None if is_open else next(self._untried(scene), None)
        said = view.stems(" ".join([scene.wording, *found.plans])) if found else frozenset()
        if said & self._wishes - mentions.HOW:
            found = None
        memory.previous, memory.final = names, bool(found and found.final)
        return found

    def _untried(self, scene: Scene) -> Iterator[Lead]:
        tried = self._progress.tried_on(scene.now.snapshot)
        for lead in (lead for find in ORDER for lead in find(scene)):
            firsts = {plan: plan.partition("\n")[0] for plan in lead.plans}
            plans = [p for p, x in firsts.items() if x not in tried and x.split()[1:2] != ["point"]]
            if plans:
                yield dataclasses.replace(lead, plans=plans)
            elif lead.grammar and lead.grammar not in self._written:
                self._written.add(lead.grammar)
                yield lead
