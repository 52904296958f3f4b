"""The clicks and keys that a step needs on its way, such as the search for an option.

Each is judged as the step that a person would have written for it, so that rules and risks hold.
"""

import contextlib
import dataclasses
from collections.abc import Iterator

from desktop_agent.errors import TaskFailed
from desktop_agent.runner.input import text_keys
from desktop_agent.runner.input.hands import Hands
from desktop_agent.safety.intent import Intent
from desktop_agent.screen.element import Element, Snapshot
from desktop_agent.steps import syntax as s
from desktop_agent.steps.text import Text


def target_of(element: Element) -> s.Target:
    """For messages: it may match other elements too."""
    return s.Target.named(element.role, element.name)


@contextlib.contextmanager
def judged_as(hands: Hands, step: s.Step | None = None) -> Iterator[None]:
    """Within this, approvals are for another step, or else for other elements of the same one."""
    own = hands.intent
    hands.intent = Intent(dataclasses.replace(step or own.step, place=own.place), own.by_model)
    try:
        yield
    finally:
        hands.intent = own


def press(hands: Hands, key: str) -> None:
    with judged_as(hands, s.Press(Text.of(key))):
        hands.approved_view(lambda snapshot: snapshot.focused)
        hands.press(key)


def retype(hands: Hands, field: Element, words: Text) -> None:
    """Replaces the text of the field that has the focus."""
    with judged_as(hands, s.Fill(target_of(field), words)):
        snapshot = hands.approved_view(lambda _: field)
        if not takes_keys(hands.desktop.refresh(field) or field, snapshot):
            raise TaskFailed("The field lost the focus, so nothing was typed.")
        if field.value:
            hands.press("mod+a")
        if text := hands.text():
            text_keys.send(hands, text)
        elif field.value:
            hands.press("backspace")


def takes_keys(field: Element, snapshot: Snapshot) -> bool:
    """While a field's list lights one of its options, that is said to have the focus."""
    return "focused" in field.states or bool(snapshot.focused and snapshot.focused.role == "item")
