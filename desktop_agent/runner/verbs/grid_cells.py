"""A cell of a page's grid, which holds a field or makes one when it is clicked."""

from collections.abc import Callable

from desktop_agent.errors import TaskFailed
from desktop_agent.runner.finder import Resolved
from desktop_agent.runner.input import aiming, side_steps
from desktop_agent.runner.input.hands import Hands
from desktop_agent.runner.lists.panels import OPENS, Panel, found_again
from desktop_agent.screen.element import Element, Snapshot
from desktop_agent.screen.naming import Namer
from desktop_agent.steps import printer
from desktop_agent.steps import syntax as s

_OPENS_AT_ONCE = 0.4  # seconds; after as long, the next click is not counted with the first
_SHOWS = 2.0  # seconds that a cell may take to show its new value


def edit(
    hands: Hands, target: s.Target, enter: Callable[[s.Target], None], right: Callable[[str], bool]
) -> None:
    """`enter` puts the value into the cell's field, and `right` judges what the cell then shows."""
    snapshot, cell = aiming.aim(hands, target)
    if field := _field_in(cell, snapshot):
        enter(_target_of(Resolved(snapshot, field)))
        return
    editor = _open_editor(hands, target)
    try:
        with side_steps.judged_as(hands):
            enter(_target_of(editor))
    except TaskFailed:
        if _is_editing(hands, editor.element):
            side_steps.press(hands, "escape")
        raise
    if _is_editing(hands, editor.element):  # in a form, Enter could send it
        side_steps.press(hands, "enter" if editor.element.form is None else "tab")
    hands.settle()
    for _ in hands.cancel.attempts(_SHOWS):
        now = found_again(cell, snapshot := hands.look())
        if not now or (right(now.value or "") and not _field_in(now, snapshot)):
            return
    assert now
    message = f"{printer.target(target)} shows {printer.brief(now.value or '')} after the edit"
    raise TaskFailed(message, hint="The grid did not keep the value.", place=target.place)


def _field_in(cell: Element, snapshot: Snapshot) -> Element | None:
    now = found_again(cell, snapshot)
    fields = [e for e in now.walk() if e.role in ("textbox", "combobox")] if now else []
    return fields[0] if len(fields) == 1 else None


def _target_of(field: Resolved) -> s.Target:
    target = Namer(field.snapshot).target(field.element)
    return target if isinstance(target, s.Target) else side_steps.target_of(field.element)


def _open_editor(hands: Hands, target: s.Target) -> Resolved:
    """One click comes first: if that opens a dialog, a second would land on something in it."""
    for kind, count, seconds in (("click", 1, _OPENS_AT_ONCE), ("double-click", 2, OPENS)):
        with side_steps.judged_as(hands, s.Click(target, kind)):
            panel = Panel(hands, aiming.aim(hands, target))
            hands.click(panel.opener.spot, count=count)
        hands.settle()
        for elements in panel.watch(seconds):
            over = (e for e in elements if e.role == "textbox" and "focused" in e.states)
            if field := _field_in(panel.opener, panel.snapshot) or next(over, None):
                return Resolved(panel.snapshot, field)
    message = f"{printer.target(target)} can't be edited: a double-click opened no field in it"
    raise TaskFailed(message, place=target.place)


def _is_editing(hands: Hands, editor: Element) -> bool:
    now = hands.desktop.refresh(editor)
    return bool(now and "focused" in now.states)
