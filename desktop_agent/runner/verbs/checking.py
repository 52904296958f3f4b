"""`check` and `uncheck`."""

from desktop_agent.desktop.base import Position
from desktop_agent.errors import TaskFailed
from desktop_agent.runner.finder import Resolved
from desktop_agent.runner.input import aiming
from desktop_agent.runner.input.hands import Hands
from desktop_agent.runner.lists.panels import found_again
from desktop_agent.runner.verbs.filled import Filled
from desktop_agent.screen.element import Element
from desktop_agent.steps import printer
from desktop_agent.steps import syntax as s

_CHANGES = 2.0  # seconds that a box may take to tell its new state


def check(hands: Hands, filled: Filled, target: s.Target, on: bool) -> None:
    def find(*, usable: bool = True) -> Resolved:
        snapshot, element = hands.finder.one(target, hands.seconds, usable=usable)
        return Resolved(snapshot, _box_of(element, target))

    element = find(usable=False).element
    is_unknown = {"drawn", "offscreen"} <= element.states
    if ("checked" in element.states) == on and not is_unknown:
        return
    element = aiming.aim(hands, target, _mark, find).element
    if is_unknown and ("checked" in element.states) == on:
        return
    hands.click(_mark(element))
    hands.settle()  # a page may undo the change at once
    for _ in hands.cancel.attempts(_CHANGES):
        now = _read_again(hands, element)
        if not now or ("checked" in now.states) == on:  # one that has gone has had its effect
            filled.note(hands.intent, element)
            return
    raise TaskFailed(f"{printer.target(s.Target.named(element.role, element.name))} did not change")


def _box_of(element: Element, target: s.Target) -> Element:
    """The element itself, or the one box in a cell or a row."""
    inner = [e for e in element.walk() if e.role == "checkbox"]
    if element.role in ("cell", "row") and len(inner) == 1:
        return inner[0]
    if element.role not in ("checkbox", "radio", "item", "button"):
        hint = "It does not tell whether it is on. If it is a switch, use `click`."
        message = f"{printer.target(target)} can't be checked"
        raise TaskFailed(message, hint=hint, place=target.place)
    return element


def _mark(checkbox: Element) -> Position:
    """In an application, a wide one reacts only on its mark and its words, at the left. A page's
    may be wider than what is drawn of it."""
    box = checkbox.box
    if checkbox.within("page") and box.width <= 4 * box.height:
        return box.centre
    return box.x + min(box.width, box.height) // 2, box.centre[1]


def _read_again(hands: Hands, element: Element) -> Element | None:
    """A page may have drawn it anew."""
    now = None if "drawn" in element.states else hands.desktop.refresh(element)
    if (now and now.role == element.role) or not element.within("page"):
        return now
    snapshot = hands.workspace.window() and hands.look()
    now = found_again(element, snapshot) if snapshot else None
    return now if now and now.name == element.name else None
