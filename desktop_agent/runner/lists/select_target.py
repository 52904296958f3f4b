"""Finds what `select` is to choose in. A hand-made drop-down may be no more than the words behind
its label, and `combobox "LABEL"` finds those too."""

import dataclasses

from desktop_agent.runner.finder import Finder, Resolved
from desktop_agent.runner.input.hands import Hands
from desktop_agent.runner.lists.options import plain
from desktop_agent.screen.element import Box, Element, Snapshot
from desktop_agent.steps import syntax as s

_LINE_GAP = 30  # pixels between a label and what stands under it
_INDENT = range(3, 50)  # pixels by which a box's words lie further in than its label


def one(hands: Hands, target: s.Target) -> Resolved:
    if target.role == "combobox" and target.name:
        snapshot, found = hands.finder.matches(target)
        if snapshot and len(found) == 1 and _is_usable(found[0]):
            return Resolved(snapshot, found[0])
        if snapshot and not found and len(values := among(hands.finder, target, snapshot)) == 1:
            return Resolved(snapshot, values[0])
    return hands.finder.one(target, hands.seconds, usable=True)


def _is_usable(element: Element) -> bool:
    return "disabled" not in element.states and not element.within("blocked")


def among(finder: Finder, target: s.Target, snapshot: Snapshot) -> list[Element]:
    found = finder.find(target, snapshot)
    if found or target.role != "combobox" or not target.name:
        return found
    labels = finder.find(dataclasses.replace(target, role="text"), snapshot)
    values = (_value_behind(label) for label in labels if label.role == "text")
    return [value for value in values if value and value not in labels and _is_usable(value)]


def _value_behind(label: Element) -> Element | None:
    """It stands under the label, or beside the label and its description."""
    if not (page := label.within("page")) or "loading" in page.states:
        return None
    worded = [e for e in page.walk() if plain(e.words) and label not in e.ancestors()]
    block = label.box
    for element in worded[worded.index(label) + 1 :][:2]:
        box, indent = element.box, element.box.x - label.box.x
        is_under = 0 <= box.y - block.bottom + 2 <= _LINE_GAP
        is_beside = box.x >= block.right and box.y < block.bottom and box.bottom > block.y
        if is_beside or (is_under and indent in _INDENT):
            return element if _may_open(element) else None
        if not is_under or element.role != "text":
            break
        block = Box.around([block, box])
    return None


def _may_open(element: Element) -> bool:
    """A button that may do anything is pressed only if the step names it."""
    has_a_list = bool(element.states & {"collapsed", "expanded"})
    return element.role == "text" or (element.role == "button" and has_a_list)
