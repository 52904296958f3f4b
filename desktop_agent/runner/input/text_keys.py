"""Sends the keys of a text, and stops if they would no longer arrive in their field."""

import math
import re
import time

from desktop_agent.errors import TaskFailed
from desktop_agent.runner.input.hands import Hands
from desktop_agent.safety.effects import takes_text
from desktop_agent.screen.element import Element
from desktop_agent.steps import keys, printer
from desktop_agent.steps import syntax as s

_SHOWS_TEXT = 1.5  # seconds that a page may take to tell of what was typed
_REWRITES_TEXT = 0.3  # and then to finish, if what it tells is not just that


def send(hands: Hands, text: str) -> None:
    field = next((e for e in hands.intent.elements if "multiline" in e.states), None)
    if field and field.within("page") and "\n" in text and _has_line_break_in_value(hands):
        for number, line in enumerate(text.split("\n")):
            if number:
                hands.press("shift+enter")  # which a chat box takes as text
            _type_on_a_page(hands, field, line, then_a_key=True)
    elif field and "\t" in text:
        first, tab, rest = text.partition("\t")
        hands.desktop.type(first + tab, hands.before_input)
        hands.settle()
        if not (now := hands.desktop.refresh(field)) or "focused" not in now.states:
            raise TaskFailed("The field takes no tab as text, so the typing stopped there.")
        hands.desktop.type(rest, hands.before_input)
    elif on_a_page := next((e for e in hands.intent.elements if _is_a_page_s_field(e)), None):
        _type_on_a_page(hands, on_a_page, text)
    else:
        hands.desktop.type(text, hands.before_input)


def _type_on_a_page(hands: Hands, field: Element, text: str, *, then_a_key: bool = False) -> None:
    """A page may move the focus in answer to any key, and a space or a line break would then
    press a button. So each waits until the page has shown what came before it."""
    pieces = [piece for piece in re.split(r"(?=[ \n])", text) if piece]
    for count, piece in enumerate(pieces, 1):
        is_watched = count < len(pieces) or then_a_key
        before = hands.desktop.refresh(field) if is_watched else None
        hands.desktop.type(piece, hands.before_input)
        if is_watched:
            field = _field_after(hands, field, before, piece)


def _field_after(hands: Hands, field: Element, before: Element | None, typed: str) -> Element:
    """The field that has the focus once the page has taken some text."""
    changed = math.inf
    for _ in hands.cancel.attempts(_SHOWS_TEXT, every=0.003):
        now = hands.desktop.refresh(field)
        if not now or not before or "focused" not in now.states:
            break
        if (now.value, now.length) != (before.value, before.length):
            changed = min(changed, time.monotonic())
        if _has_gained(before, now, typed) or time.monotonic() > changed + _REWRITES_TEXT:
            break
    now = hands.desktop.refresh(field)  # the last one may have had its states before its text
    if now and "focused" in now.states:
        return field
    hands.settle()
    focus = hands.look().focused
    if before and focus and _is_a_lit_option(focus, hands.desktop.refresh(field)):
        # The keys may still go to the field.
        later = (hands.desktop.refresh(field) for _ in hands.cancel.attempts(_SHOWS_TEXT))
        if any(now and _has_gained(before, now, typed) for now in later):
            return field
    if not focus or not takes_text(focus):
        name = printer.target(s.Target.named(field.role, field.name))
        raise TaskFailed(f"The page took the focus out of {name}, so the typing stopped there.")
    return focus


def _is_a_lit_option(focus: Element, field: Element | None) -> bool:
    """A list that is only for screen readers has no size, so its options are read without it."""
    if focus.role != "item" or focus.within("menu"):
        return False
    is_open = field is not None and field.role == "combobox" and "expanded" in field.states
    return is_open or (focus.parent is not None and focus.parent.role == "list")


def _has_line_break_in_value(hands: Hands) -> bool:
    pieces = hands.intent.next_text.origins
    return any(given and "\n" in keys.as_typed(str(part)) for part, given in pieces)


def _is_a_page_s_field(element: Element) -> bool:
    return bool(element.within("page")) and takes_text(element) and not element.children


def _has_gained(before: Element, now: Element, typed: str) -> bool:
    if "password" in now.states:
        return now.length >= before.length + len(typed)
    old, new = before.value or "", now.value or ""
    return new != old and (new.endswith(typed) or new.count(typed) > old.count(typed))
