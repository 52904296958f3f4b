"""Takes the leads in their order, and gives the first that has not been tried."""

import dataclasses
from collections.abc import Callable, Iterator
from functools import partial

from desktop_agent.planner.brief import Brief
from desktop_agent.planner.leads import (
    answers,
    choices,
    commands,
    controls,
    counting,
    documents,
    facts,
    files,
    finishing,
    forms,
    keypads,
    mentions,
    places,
    records,
    sheets,
    sorting,
    submitting,
)
from desktop_agent.planner.leads.scene import Lead, Memory, Scene
from desktop_agent.planner.options import Options, Situation
from desktop_agent.safety.words import AGREEING
from desktop_agent.screen import view
from desktop_agent.screen.element import Element


def _named_submit(scene: Scene) -> Iterator[Lead]:
    yield from submitting.named(scene, controls.named(scene))


def _is_unasked(scene: Scene, button: Element) -> bool:
    """It agrees to or risks what the goal does not ask for, or may be for the wrong record."""
    agrees = AGREEING.match(button.name) and not (scene.dialog or scene.progress.entered)
    is_twin = sum(e.name == button.name for e in scene.having("button")) > 1
    guesses = is_twin and (scene.progress.unused or scene.progress.unused_names)
    unsaid = agrees and not view.overlap(button.name, scene.goal.text)
    return bool(unsaid or guesses or scene.is_rash(button))


Order = tuple[Callable[[Scene], Iterator[Lead]], ...]
ORDER: Order = (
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
    submitting.confirming,
    sorting.leads,
    records.leads,
    controls.leading,
    forms.leads,
    choices.unnamed,
    controls.others,
    counting.leads,
    controls.offered,
    commands.leads,
    partial(documents.writing, surely=False),
    # Looking further.
    controls.seeking,
    controls.partly_named,
    commands.exploring,
    # Finishing.
    submitting.leads,
    _named_submit,
    submitting.closing,
    commands.saving,
    commands.leaving,
    answers.leads,
    finishing.leads,
)
# These send nothing, whichever way a condition turns out.
_HARMLESS: Order = (places.leads, choices.unnamed, answers.leads, finishing.leads)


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
        order = _HARMLESS if progress.goal.is_conditional else ORDER
        order = (choices.missing,) if progress.stumbled else order
        found = None if progress.corrected else next(self._untried(scene, order), None)
        said = view.stems(" ".join([scene.wording, *found.plans])) if found else frozenset()
        if said & self._wishes - mentions.HOW:
            found = None
        memory.previous, memory.final = names, bool(found and found.final)
        if found and found.final:
            memory.led |= {line for plan in found.plans for line in plan.split("\n")}
        memory.open_rounds += not found
        return found

    def narrow(self, now: Situation, offered: Options, endings: list[str]) -> list[str]:
        """For a round with no lead: takes away what would do harm, and gives the endings."""
        scene = Scene(now, self._progress, self._memory)
        if self._progress.corrected or self._wishes:
            return endings
        texts = (e for e in scene.reachable if "multiline" in e.states and e.words.strip())
        spared = {scene.target(e) for e in texts if not e.within("page")}
        offered.fields = [target for target in offered.fields if target not in spared]
        unasked = {scene.click(e) for e in scene.having("button") if _is_unasked(scene, e)}
        unasked |= commands.destructive(scene, offered.last)
        beyond = {scene.click(e) for e in scene.having("button") if submitting.is_beyond(scene, e)}
        offered.confirming = [x for x in offered.confirming if scene.dialog or x not in beyond]
        saves = scene.in_main_window and not commands.is_ready(scene)
        offered.last = [x for x in offered.last if x not in unasked and not (saves and "Save" in x)]
        return [kind for kind in endings if kind != "done" or not finishing.lacking(scene)]

    def _untried(self, scene: Scene, order: Order) -> Iterator[Lead]:
        tried = self._progress.tried_on(scene.now.snapshot)
        for lead in (lead for find in order for lead in find(scene)):
            firsts = {plan: plan.partition("\n")[0] for plan in lead.plans}
            plans = [p for p, x in firsts.items() if x not in tried and x.split()[1:2] != ["point"]]
            if plans:
                yield dataclasses.replace(lead, plans=plans)
            elif lead.grammar and lead.grammar not in self._written:
                self._written.add(lead.grammar)
                yield lead
