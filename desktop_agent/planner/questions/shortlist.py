"""The controls in view that may help, in sections: the likeliest first."""

import dataclasses
import itertools
from collections import Counter
from collections.abc import Container, Iterator

from desktop_agent.planner.questions import controls
from desktop_agent.planner.questions.controls import Control
from desktop_agent.planner.questions.effects import Effect, Kind
from desktop_agent.planner.questions.history import MoveHistory
from desktop_agent.planner.questions.moves import Move, Purpose
from desktop_agent.planner.questions.ranking import Ranking
from desktop_agent.planner.questions.scene import Scene, SceneEntry
from desktop_agent.screen.element import SETTINGS, Element
from desktop_agent.steps import printer
from desktop_agent.steps import syntax as s

_BEST, _WAYS = 6, 4  # in one section: by the task's words, and by the pages that the model expects
_MOST_RANKED = 600  # entries
_FEW = 12  # new controls, which may be a menu


def sections(
    scene: Scene, rank: Ranking, history: MoveHistory, without: Container[Element]
) -> Iterator[list[Move]]:
    effect, found = history.effect, list(_controls(scene, rank, history, without))

    def move(control: Control, worth: float) -> Move:
        element = control.element
        made = control.move(rank, worth, just_came=_has_just_come(element, effect))
        goes_on = element in effect.senders or (control.entry.is_default and history.opened_dialog)
        if goes_on:
            return dataclasses.replace(made, purpose=Purpose.GOES_ON)
        is_asked_for = rank.spells(control.label) and not control.has_twins
        if made.purpose is Purpose.RISKS and is_asked_for:
            return dataclasses.replace(made, purpose=Purpose.CHANGES)
        return made

    worths = {control: _worth(control, rank, history, scene) for control in found}
    if any(control.is_navigation and control.element.role == "link" for control in found):
        for control in filter(_is_plain_text, found):  # on a site of links, it is seldom one
            worths[control] -= 0.6
    seen: Counter[object] = Counter()
    for control in sorted(found, key=worths.__getitem__, reverse=True):
        # Or one record, or the buttons of a long list, would fill the section.
        kind, record = (control.element.role, control.label), control.record
        texts = record, control.element.role == "text"
        worths[control] -= 0.3 * seen[kind] + (0.2 * seen[texts] if record else 0)
        seen.update([kind, texts])
    ways = {c: _worth_as_a_way(c, rank, history) for c in found if _may_lead_on(c)}
    for number in itertools.count():
        extra = list(_context_menu(found, history)) if number == 1 else []
        if not (worths or extra) and number > 1:
            return
        best = sorted(worths, key=worths.__getitem__, reverse=True)[:_BEST]
        best += sorted(ways, key=ways.__getitem__, reverse=True)[:_WAYS]
        if len(worths) <= _BEST + _WAYS:
            best += list(worths)
        best += [control for control in worths if control.is_search][:1]
        made = [move(c, max(worths.pop(c), ways.pop(c, 0))) for c in dict.fromkeys(best)]
        yield extra + made


def _controls(
    scene: Scene, rank: Ranking, history: MoveHistory, without: Container[Element]
) -> Iterator[Control]:
    entries = scene.entries[:_MOST_RANKED]
    if scene.dialog:
        entries = [entry for entry in entries if scene.is_in_front(entry.element)] or entries
    before: list[str] = []
    styles: dict[str, str] = {}
    for place, entry in enumerate(entries):
        element = entry.element
        style = styles.setdefault(element.name, element.style) if element.name else element.style
        control = Control(entry, tuple(before[-2:]), style)
        following = [each.role for each in entries[place + 1 : place + 3]]
        is_a_heading = entry.role == "text" and _heads(entry, entries[place + 1 : place + 3])
        if entry.role == "text" and controls.has_words(element.name):
            before.append(element.name)
        elif entry.role != "text" and not (entry.role == "radio" and "radio" in following[:1]):
            before = []
        is_left_out = is_a_heading or element in without or element in history.effect.entered
        if not (is_left_out or _is_of_no_use(control, following, scene, rank)):
            yield control


def _heads(text: SceneEntry, following: list[SceneEntry]) -> bool:
    """The control after it opens what it names, as "Edit" does after "Billing address"."""
    return any(each.element.name in controls.OPENERS for each in following) and not text.note


def _is_of_no_use(control: Control, following: list[str], scene: Scene, rank: Ranking) -> bool:
    """`following` are the roles of the next entries."""
    element = control.element
    if not controls.can_be_chosen(element) or element in scene.keypad:
        return True
    if scene.document or scene.cells or scene.folder:  # a toolbar's commands are in the menus too
        return element.role in ("text", "button", "image", *SETTINGS)
    if element.role in ("item", "row") and element.within("page"):  # the box around other controls
        return any(inner.role in (*SETTINGS, "link", "button") for inner in element.walk())
    if element.role == "radio":
        return "checked" in element.states
    if element.role == "image":
        return not control.label
    if control.entry.role != "text" or "clickable" in element.states:
        return False
    if not controls.has_words(element.name):
        return not rank.spells(element.name)
    is_a_label = any(role in SETTINGS for role in following) and not control.is_navigation
    is_a_title = element.name in (scene.page, scene.dialog and scene.dialog.name)
    return is_a_title or len(element.name) > 80 or (is_a_label and not control.record)


def _has_just_come(element: Element, effect: Effect) -> bool:
    """As one of a few in the same view, like the items of a menu."""
    is_same_view = effect.kind is not Kind.MOVED or effect.has_stayed
    return is_same_view and element in effect.came and len(effect.came) <= _FEW


def _worth(control: Control, rank: Ranking, history: MoveHistory, scene: Scene) -> float:
    element, label, effect = control.element, control.label, history.effect
    role = control.entry.role
    worth = rank(label) + rank.spells(label)
    is_new = element in effect.came
    has_just_come = _has_just_come(element, effect)
    was_passed_over = bool(effect.came) and not is_new and not history.has_just_acted
    if role != "text" or has_just_come:
        worth += 0.4 * rank.as_control(label)
    if control.context:
        first, whole = control.context[0], " ".join(words[:60] for words in control.context)
        about = max(rank(whole), rank(first), rank.as_control(first))
        worth += 0.25 * about if role == "text" else 0.6 * max(about - 0.2, -0.1)
    worth += 0.15 * is_new + 0.3 * has_just_come + 0.2 * (role in SETTINGS)
    worth += 0.3 * (control.is_an_opener and bool(control.record))
    worth += 0.8 * (element in effect.senders) + 0.4 * control.entry.is_default
    worth -= 0.15 * (role == "text") + 0.3 * ("disabled" in element.states)
    worth -= 0.9 * _only_selects(control) + 0.5 * _is_current(control) + 0.2 * was_passed_over
    names = {element.name, *control.context}
    is_known = role == "text" and not names.isdisjoint(history.opened)
    is_another = role == "text" and control.record and history.has_only_selected and not is_new
    worth -= is_known + 0.4 * bool(is_another)
    return worth + 0.5 * (scene.has_popup and element.in_popup)


def _only_selects(control: Control) -> bool:
    """The box before a record, whose buttons do the work."""
    if control.element.role != "checkbox" or not control.record:
        return False
    buttons = sum(inner.role in ("button", "image") for inner in control.record.walk())
    return buttons > 1 or "labelled" in control.element.states


def _is_plain_text(control: Control) -> bool:
    return control.entry.role == "text" and "clickable" not in control.element.states


def _may_lead_on(control: Control) -> bool:
    is_loose = control.element.role in ("link", "button") and not control.record
    return control.is_navigation or control.is_search or is_loose


def _worth_as_a_way(control: Control, rank: Ranking, history: MoveHistory) -> float:
    """Once a record is open, the way is less likely to lead to another page."""
    expected = rank.as_page(control.label)
    if control.is_search:  # what is wanted may be on a later page of the first list
        expected = 0.55 if history.lines else 0.75
    is_open = history.opened and not history.has_only_selected
    worth = (0.35 if is_open else 0.7) * expected + 0.5 * rank(control.label)
    return worth - _is_current(control)


def _is_current(control: Control) -> bool:
    """It leads to where the run already is, or chooses what is already chosen."""
    marks = {*control.element.style.split()[:2], *control.element.states}
    return control.element.role not in (*SETTINGS, "row", "item") and bool(marks & controls.CURRENT)


def _context_menu(found: list[Control], history: MoveHistory) -> Iterator[Move]:
    """Of what a click has only selected."""
    last = history.opened[-1:] if history.has_just_opened else []
    for control in [each for each in found if each.element.name in last][:1]:
        name = f"Open the right-click menu of {printer.brief(control.label, 60)}"
        yield Move.of(name, s.Click(control.entry.target, "right-click"), 0.7, Purpose.LOOKS)
