"""What each verb does with the hands."""

import dataclasses
import time

from desktop_agent.errors import BadInput, TaskFailed
from desktop_agent.runner import choosing, filling, launching, tables
from desktop_agent.runner.finder import names_a_window
from desktop_agent.runner.hands import Hands
from desktop_agent.steps import keys, printer
from desktop_agent.steps import syntax as s

_CLICKS_COUNTED = 0.5  # seconds for which an application counts the next click with the last


def act(hands: Hands, step: s.Step, written: s.Step) -> None:
    match step:
        case s.Launch():
            launching.launch(hands, step)
        case s.Focus(target):
            _focus(hands, target)
        case s.Click():
            _click(hands, step)
        case s.Fill(target):
            assert isinstance(written, s.Fill)
            filling.fill(hands, target, written.value)
        case s.Type():
            view = hands.approved_view(lambda snapshot: snapshot.focused)
            filling.at_caret(hands, view.focused, hands.text())
        case s.Press(chord):
            hands.approved_view(lambda snapshot: snapshot.focused)
            hands.press(str(chord))
        case s.Menu(path):
            choosing.menu(hands, path)
        case s.Select(option, target):
            choosing.select(hands, option, target)
        case s.Check(target, on):
            choosing.check(hands, target, on)
        case s.Scroll(direction, target):
            at = hands.spot(target) if target else _scroll_spot(hands)
            hands.before_input()
            hands.desktop.scroll(at, direction, 5)
        case s.Drag():
            _drag(hands, step)
        case s.ReadTable():
            tables.export(hands, step)


def _click(hands: Hands, step: s.Click) -> None:
    holding = keys.modifiers(str(step.holding).split("+")) if step.holding else ()
    if step.kind == "double-click":
        hands.cancel.sleep(hands.workspace.last_click + _CLICKS_COUNTED - time.monotonic())
    at = hands.spot(step.target)
    if step.kind == "hover":
        hands.before_input()
        hands.desktop.move(at)
    else:
        button = "right" if step.kind == "right-click" else "left"
        hands.click(at, button, 2 if step.kind == "double-click" else 1, holding)


def _scroll_spot(hands: Hands) -> tuple[int, int]:
    snapshot = hands.approved_view(lambda _: None)
    at = snapshot.roots[-1].box.centre
    hands.require_clear(snapshot, at)
    return at


def _drag(hands: Hands, step: s.Drag) -> None:
    end = hands.spot(step.to)
    start = hands.spot(step.target)
    if isinstance(step.to, s.Target):
        destination = hands.finder.one(step.to, hands.seconds).element
        if "offscreen" in destination.states:
            raise TaskFailed("Both ends of a drag must fit on the screen at once.")
        end = destination.spot
    hands.before_input()
    hands.desktop.drag(start, end)


def _focus(hands: Hands, target: s.Target) -> None:
    if not names_a_window(target):
        element = hands.aim(target).element
        if element.role not in ("textbox", "cell"):
            raise BadInput(f"`focus` takes a window or a field, not {printer.target(target)}")
        hands.click(element.spot)
        return
    window = hands.finder.window(target, hands.seconds)
    hands.admit(dataclasses.replace(hands.intent, window=window))
    hands.before_input()
    hands.workspace.adopt(window)
    hands.workspace.activate(window)
