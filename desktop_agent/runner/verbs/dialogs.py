"""File dialogs."""

from pathlib import Path

from desktop_agent.desktop.apps import is_chromium
from desktop_agent.desktop.base import Reach
from desktop_agent.errors import TaskFailed
from desktop_agent.runner.input.hands import Hands
from desktop_agent.safety import words
from desktop_agent.screen.element import Element


def lists_files(dialog: Element) -> bool:
    """Every toolkit's file dialog has a list of places or files, and buttons under it."""
    roles = {element.role for element in dialog.walk()}
    return dialog.role == "dialog" and "button" in roles and not roles.isdisjoint(("table", "list"))


def is_qt_s(dialog: Element) -> bool:
    """Qt shows the folder in a drop-down."""
    return any(e.role == "combobox" and Path(e.value or "").is_absolute() for e in dialog.walk())


def enter_cancels(hands: Hands) -> bool:
    """Chromium's own file dialog has no tree, and its default button is Cancel."""
    snapshot, members = hands.intent.snapshot, hands.workspace.family()
    if not snapshot or len(members) < 2 or not is_chromium(Path(members[-1].app)):
        return False
    front = next(root for root in reversed(snapshot.roots) if "popup" not in root.states)
    return front.role == "dialog" and "opaque" in front.states


def confirm_by_sight(hands: Hands) -> None:
    """Clicks the button beside Cancel, in a dialog that can only be read from its pixels."""
    hands.settle()
    hands.close_popup()  # a list of completions would swallow the click
    snapshot = hands.look(Reach(pixels=True))
    found = [root for root in snapshot.roots if root.role == "dialog"]
    if not found or not (button := beside_cancel(found[-1])):
        raise TaskFailed("Enter would cancel this dialog, and its other button can't be made out.")
    hands.require_clear(snapshot, button.spot)
    hands.click(button.spot)


def beside_cancel(dialog: Element) -> Element | None:
    """Among the words that were read from a dialog's pixels."""
    seen = dialog.children
    cancel = next((e for e in reversed(seen) if words.DECLINING.match(e.name)), None)
    in_line = [e for e in seen if cancel and e.box.y <= cancel.box.centre[1] < e.box.bottom]
    return next((e for e in reversed(in_line) if e is not cancel), None)
