"""`fill point X Y`: the field is whichever a click there gives the focus."""

import re
import sys

from desktop_agent.desktop import still
from desktop_agent.desktop.base import Position
from desktop_agent.errors import TaskFailed
from desktop_agent.runner.dates import date_fields
from desktop_agent.runner.input import aiming, side_steps, text_keys
from desktop_agent.runner.input.entering import MOST_KEYS, too_long
from desktop_agent.runner.input.hands import Hands
from desktop_agent.runner.verbs import cells, filling
from desktop_agent.safety.effects import PRESSABLE, takes_text
from desktop_agent.screen.element import Element
from desktop_agent.steps import printer
from desktop_agent.steps import syntax as s

# In Tk, Ctrl+A goes to the start of the line.
_SELECT_ALL = ("mod+a",) if sys.platform == "darwin" else ("ctrl+end", "ctrl+shift+home")
_SHOWS = 1.0  # seconds that typed text may take to be drawn


def fill(hands: Hands, point: s.Point) -> None:
    name = printer.target(point)
    with side_steps.judged_as(hands, s.Click(point)):
        at = aiming.spot(hands, point)
        former = hands.intent.snapshot.focused if hands.intent.snapshot else None
        under = next(iter(hands.intent.elements), None)
        around = (under, *under.ancestors()) if under else ()
        if control := next((e for e in around if e.role in PRESSABLE), None):
            there = printer.target(side_steps.target_of(control))
            raise TaskFailed(f"{name} is on {there}, which can't be typed into")
        hands.click(at)
    hands.settle()
    hands.approved_view(lambda snapshot: snapshot.focused or snapshot.at(*at))
    field, text = next(iter(hands.intent.elements), None), hands.text()
    if field and field.parent and field.parent.role == "textbox":
        date_fields.fill(hands, name, field.parent, text)
    elif field and field.role == "cell" and field.within("sheet"):
        is_given = any(given for _, given in hands.intent.text.origins[:1])
        cells.fill(hands, field, text, given=is_given)
    elif field and _took_the_click(field, former, at):
        filling.textbox(hands, name, field, text)
    elif under and under.within("opaque"):
        _by_sight(hands, name, text)
    else:
        raise TaskFailed(f"A click on {name} gave no field the focus, so nothing was typed")


def _took_the_click(field: Element, former: Element | None, at: Position) -> bool:
    """A click on its label gives a field the focus too."""
    had_focus = former and (field.identity, field.box) == (former.identity, former.box)
    return takes_text(field) and (field.box.holds(*at) or not had_focus)


def _by_sight(hands: Hands, name: str, text: str) -> None:
    """With no tree, the text can't be read back. It is only seen that typing changed the window."""
    if re.search(r"[\t\n]", text):
        raise TaskFailed(f"At {name}, a tab or a line break could be taken as a key")
    if len(text) > MOST_KEYS:
        raise too_long(text)
    for chord in _SELECT_ALL:
        side_steps.press(hands, chord)
    if not text:
        side_steps.press(hands, "backspace")
        return
    hands.settle()
    assert hands.intent.snapshot
    box = hands.intent.snapshot.roots[-1].box
    before = hands.desktop.screenshot(box)
    text_keys.send(hands, text)
    pictures = (hands.desktop.screenshot(box) for _ in hands.cancel.attempts(_SHOWS))
    if not any(still.changed(before, after) for after in pictures):
        raise TaskFailed(f"Typing at {name} changed nothing on the screen")
