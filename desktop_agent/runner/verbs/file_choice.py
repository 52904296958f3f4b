"""`choose file`: enters a path into an open or a save dialog, and sees that the dialog takes it."""

import contextlib
import dataclasses
import glob
import math
import time
from pathlib import Path

from desktop_agent.desktop.base import Reach
from desktop_agent.errors import TaskFailed
from desktop_agent.runner.files import file_paths
from desktop_agent.runner.input.hands import Hands
from desktop_agent.runner.verbs import dialogs, filling
from desktop_agent.safety import words
from desktop_agent.screen.element import FIELDS, Element, Snapshot, Window
from desktop_agent.steps import printer
from desktop_agent.steps import syntax as s
from desktop_agent.steps.text import Text

_OPENS = 15.0  # seconds: a desktop's file dialog may be a service that has to start first
_ANSWERS = 1.0  # seconds
_CHECKS_THE_NAME = 0.3  # seconds after the last key before GTK enables its button


def choose(hands: Hands, step: s.ChooseFile) -> None:
    path = file_paths.located(step.path, hands.desktop.home)
    if not path.parent.is_dir():
        raise TaskFailed(f"There is no folder {path.parent}.")
    existed = path.exists()
    hands.intent = dataclasses.replace(
        hands.intent,
        step=dataclasses.replace(step, path=Text.of(str(path))),
        replaces_file=existed and step.replacing,
    )
    dialog = _await_dialog(hands, _OPENS if step.within_ms is None else hands.seconds)
    snapshot = hands.approved_view(lambda snapshot: snapshot.focused)
    unreadable = "opaque" in _front(snapshot).states
    if unreadable:
        _enter_unseen(hands, str(path))
    else:
        _enter(hands, snapshot, str(path))
    _await_answer(hands, dialog, path, replacing=existed and step.replacing)
    if unreadable and not existed:
        _await_saving(hands, path)


def _front(snapshot: Snapshot) -> Element:
    return next(root for root in reversed(snapshot.roots) if "popup" not in root.states)


def _await_dialog(hands: Hands, seconds: float) -> Window:
    for _ in hands.cancel.attempts(seconds):
        if len(members := hands.workspace.family()) > 1:
            hands.settle()
            front = _front(hands.look())
            if "opaque" in front.states or dialogs.lists_files(front):
                return members[-1]
    other = f' The dialog "{members[-1].title}" is none.' if len(members) > 1 else ""
    raise TaskFailed(f"No file dialog is open.{other}", hint="Open one in the step before.")


def _name_field(snapshot: Snapshot) -> Element | None:
    focus = snapshot.focused
    return focus if focus and focus.role in ("textbox", "combobox") else None


def _enter(hands: Hands, snapshot: Snapshot, path: str) -> None:
    if not _name_field(snapshot):  # so it is for opening, and GTK's would take any name
        if not Path(path).exists():
            raise TaskFailed(f"There is no file {path}.")
        hands.press("mod+l")
    for _ in hands.cancel.attempts(hands.seconds):
        if _name_field(hands.look()):
            break
    if not (field := _name_field(hands.approved_view(_name_field))):
        raise TaskFailed("The dialog offers no field for a file's name.")
    filling.type_over(hands, "The dialog's field for the name", field, path)
    if dialogs.is_qt_s(_front(snapshot)):  # in GTK's, Escape would close more than the list
        hands.close_popup()  # with its completions open, Qt would lose track of the focus
    hands.approved_view(_name_field)
    hands.press("enter")


def _enter_unseen(hands: Hands, path: str) -> None:
    for chord in ("mod+l", "end", "shift+home"):
        hands.press(chord)
        hands.settle()
    hands.desktop.type(path, hands.before_input)
    hands.settle()
    hands.press("delete")  # drops a completion
    hands.cancel.sleep(_CHECKS_THE_NAME)
    if dialogs.enter_cancels(hands):
        dialogs.confirm_by_sight(hands)
    else:
        hands.press("enter")


def _await_answer(hands: Hands, dialog: Window, path: Path, *, replacing: bool) -> None:
    """The dialog closes, or it puts another in front of itself: a question, a complaint, or the
    settings for a file that it has taken."""
    again = time.monotonic() + _ANSWERS
    for _ in hands.cancel.attempts(hands.seconds):
        members = hands.workspace.family()
        if dialog.id not in (member.id for member in members):
            return
        if members[-1].id == dialog.id:
            if time.monotonic() > again:
                _confirm_again(hands, str(path))
                again = math.inf
            continue
        hands.settle()
        if dialog.id not in (member.id for member in hands.workspace.family()):
            return
        snapshot = hands.look(Reach(pixels=True))
        question = _front(snapshot)
        if _asks_for_settings(question):
            return
        if replacing and (button := _agreeing(question)):
            hands.approve(snapshot, button)
            hands.click(button.spot)
            hands.settle()
            replacing = False
            continue
        said = " ".join(e.words for e in question.walk() if e.role == "text")
        hands.press("escape")
        hint = "Add `replacing` to write over it." if path.exists() and not replacing else ""
        raise TaskFailed(f"The dialog did not take {path}: {printer.brief(said)}", hint=hint)
    missing = "" if path.exists() else " There is no such file."
    raise TaskFailed(f"The dialog did not take {path}.{missing}")


def _asks_for_settings(dialog: Element) -> bool:
    """A question or a complaint has no field, and at most a box for "Don't ask again"."""
    roles = [e.role for e in dialog.walk() if e.role != "textbox" or "readonly" not in e.states]
    return sum(role in (*FIELDS, "checkbox", "radio") for role in roles) > 1


def _confirm_again(hands: Hands, path: str) -> None:
    """GTK drops an Enter that comes while it is still checking the name."""
    snapshot = hands.workspace.look()
    if not snapshot or snapshot.partial:
        return
    if "opaque" in _front(snapshot).states:
        with contextlib.suppress(TaskFailed):  # it may be closing after all
            dialogs.confirm_by_sight(hands)
    elif (field := _name_field(snapshot)) and field.value == path:
        hands.press("enter")


def _agreeing(question: Element) -> Element | None:
    """Of a question's two buttons, the one that does not decline."""
    buttons = [e for e in question.walk() if e.role == "button" and e.name]
    if "opaque" in question.states:
        return dialogs.beside_cancel(question)
    others = [button for button in buttons if not words.DECLINING.match(button.name)]
    return others[0] if len(others) == 1 < len(buttons) else None


def _await_saving(hands: Hands, path: Path) -> None:
    """A dialog that can't be read may be one for opening, and may close on a file that is not
    there. An application that saves may add an ending to the name."""
    for _ in hands.cancel.attempts(hands.seconds):
        if any(path.parent.glob(glob.escape(path.name) + "*")):
            return
    raise TaskFailed(f"There is no file {path}, and none was saved.")
