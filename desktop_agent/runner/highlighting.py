"""`highlight`: selects some words, or a line, of a field or a document."""

import re
from collections.abc import Hashable, Iterator

from desktop_agent.desktop.editing import Editor, Paragraph
from desktop_agent.errors import TaskFailed
from desktop_agent.runner import filling
from desktop_agent.runner.hands import Hands
from desktop_agent.screen.element import Element, Snapshot
from desktop_agent.steps import printer
from desktop_agent.steps import syntax as s


def highlight(hands: Hands, step: s.Highlight) -> None:
    field = None if step.target else _focused_field(hands.approved_view(_focused_field))
    field = field or hands.aim(step.target or s.Target("textbox")).element
    name = printer.target(step.target or s.Target.named(field.role, field.name))
    if field.role != "textbox" or not (editor := hands.desktop.editor(field)):
        raise TaskFailed(f"No text can be highlighted in {name}")
    filling.give_focus(hands, name, field)
    pattern = re.escape(str(step.text)) if step.text else r"(?m)^.*$"
    wanted, count = step.number or 1, 0
    for paragraph in _paragraphs(hands, editor):
        for found in re.finditer(pattern, paragraph.text):
            if (count := count + 1) == wanted:
                _select(hands, editor, paragraph, found)
                return
    if step.text is None:
        raise TaskFailed(f"{name} has only {count} lines")
    times = f" only {count} times" if count else ""
    raise TaskFailed(
        f"{printer.brief(str(step.text))} is {'in' if count else 'not in'} {name}{times}"
    )


def _focused_field(snapshot: Snapshot) -> Element | None:
    focus = snapshot.focused
    return focus if focus and focus.role == "textbox" else None


def _paragraphs(hands: Hands, editor: Editor) -> Iterator[Paragraph]:
    """A word processor tells only those in view, so it is leafed through from the start."""
    if not editor.corrects:
        yield from editor.paragraphs()
        return
    told: set[Hashable] = set()
    hands.press("mod+home")
    while True:
        hands.settle()
        now, caret = editor.paragraphs(), editor.caret()
        yield from (paragraph for paragraph in now if paragraph.identity not in told)
        told = {paragraph.identity for paragraph in now}
        hands.press("pagedown")
        hands.settle()
        if editor.caret() == caret and editor.paragraphs() == now:
            return


def _select(hands: Hands, editor: Editor, paragraph: Paragraph, found: re.Match[str]) -> None:
    hands.before_input()
    editor.select(paragraph, *found.span())
    for _ in hands.cancel.attempts(2):
        if editor.selected(paragraph) == found[0]:
            return
    selected = printer.brief(editor.selected(paragraph))
    raise TaskFailed(f"{selected} is selected instead of {printer.brief(found[0])}")
