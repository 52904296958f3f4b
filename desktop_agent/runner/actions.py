"""What each verb does with the hands."""

import dataclasses
import time

from desktop_agent.desktop.base import Position
from desktop_agent.errors import BadInput, TaskFailed
from desktop_agent.runner.finder import names_a_window
from desktop_agent.runner.input import aiming
from desktop_agent.runner.input.hands import Hands
from desktop_agent.runner.verbs import (
    browsing,
    cell_ranges,
    checking,
    choosing,
    closing,
    file_choice,
    filling,
    highlighting,
    keystrokes,
    launching,
    menus,
    point_filling,
    tables,
)
from desktop_agent.runner.verbs.filled import Filled
from desktop_agent.screen.element import Element
from desktop_agent.steps import keys, printer
from desktop_agent.steps import syntax as s

_CLICKS_COUNTED = 0.5  # seconds for which an application counts the next click with the last


def act(hands: Hands, filled: Filled, step: s.Step, written: s.Step) -> None:
    match step:
        case s.Launch():
            launching.launch(hands, step)
            filled.clear()
        case s.Focus(target):
            _focus(hands, target)
        case s.Click():
            _click(hands, filled, step)
        case s.Fill(target):
            assert isinstance(written, s.Fill)
            with hands.entering():
                if isinstance(target, s.Point):
                    point_filling.fill(hands, target)
                else:
                    filling.fill(hands, target, written.value)
            for field in hands.intent.elements[:1]:
                filled.note(hands.intent, field, hands.text())
        case s.Type(text):
            keystrokes.type_text(hands, filled, text)
        case s.Press(chord):
            keystrokes.press(hands, filled, keys.chord(str(chord)))
        case s.Menu(path):
            menus.menu(hands, path)
            filled.after_command(hands)
        case s.Select(option, target):
            choosing.select(hands, filled, option, target)
        case s.Check(target, on):
            checking.check(hands, filled, target, on)
        case s.Scroll(direction, target):
            at = aiming.spot(hands, target) if target else _scroll_spot(hands)
            hands.before_input()
            hands.desktop.scroll(at, direction, 5)
        case s.Drag():
            _drag(hands, step)
        case s.ReadTable():
            tables.export(hands, step)
        case s.GoTo():
            browsing.go_to(hands, step)
            filled.clear()
        case s.ChooseFile():
            file_choice.choose(hands, step)
        case s.CloseWindow():
            closing.close(hands, step)
        case s.Highlight():
            highlighting.highlight(hands, step)
        case s.ClickCells(cells):
            cell_ranges.select(hands, cells)
        case s.FillCells(value=value):
            cell_ranges.fill(hands, step, given=any(given for _, given in value.origins[:1]))
        case _:
            raise TypeError(step)


def _click(hands: Hands, filled: Filled, step: s.Click) -> None:
    holding = keys.modifiers(str(step.holding).split("+")) if step.holding else ()
    if step.kind == "double-click":
        hands.cancel.sleep(hands.workspace.last_click + _CLICKS_COUNTED - time.monotonic())
    if step.kind in ("click", "double-click"):
        hands.before_click = lambda: filled.before_click(hands)
    at = aiming.spot(hands, step.target)
    if step.kind == "hover":
        hands.before_input()
        hands.desktop.move(at)
    elif step.kind == "double-click" and (control := _pressable(hands)):
        _click_twice(hands, control, at, holding)
        filled.after_click(hands)
    else:
        button = "right" if step.kind == "right-click" else "left"
        hands.click(at, button, 2 if step.kind == "double-click" else 1, holding)
        if button == "left":
            filled.after_click(hands)


def _pressable(hands: Hands) -> Element | None:
    return next((e for e in hands.intent.elements if e.role in ("button", "link")), None)


def _click_twice(hands: Hands, control: Element, at: Position, holding: tuple[str, ...]) -> None:
    """The first click may bring up a dialog, and the second must not answer it."""
    window = hands.intent.window
    hands.click(at, holding=holding)
    if not window or not hands.workspace.window() or hands.desktop.moved(control):
        return
    if not hands.desktop.obstacle(window, control, at):
        hands.click(at, holding=holding)


def _scroll_spot(hands: Hands) -> tuple[int, int]:
    snapshot = hands.approved_view(lambda _: None)
    at = snapshot.roots[-1].box.centre
    hands.require_clear(snapshot, at)
    return at


def _drag(hands: Hands, step: s.Drag) -> None:
    end = aiming.spot(hands, step.to)
    start = aiming.spot(hands, step.target)
    if isinstance(step.to, s.Target):
        destination = hands.finder.one(step.to, hands.seconds).element
        if "offscreen" in destination.states:
            raise TaskFailed("Both ends of a drag must fit on the screen at once.")
        end = destination.spot
    hands.before_input()
    hands.desktop.drag(start, end)


def _focus(hands: Hands, target: s.Target) -> None:
    if not names_a_window(target):
        element = aiming.aim(hands, target).element
        if element.role not in ("textbox", "cell"):
            raise BadInput(f"`focus` takes a window or a field, not {printer.target(target)}")
        hands.click(element.spot)
        return
    window = hands.finder.window(target, hands.seconds)
    hands.admit(dataclasses.replace(hands.intent, window=window))
    hands.before_input()
    hands.workspace.turn_to(window)
    hands.workspace.activate(window)
