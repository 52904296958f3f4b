"""`highlight`: selects some words, or a line, of a field or a document."""

import re
from collections.abc import Hashable, Iterator

from desktop_agent.desktop.editing import Paragraph, TextEditor
from desktop_agent.errors import TaskFailed
from desktop_agent.runner.input import aiming
from desktop_agent.runner.input.entering import await_caret
from desktop_agent.runner.input.hands import Hands
from desktop_agent.runner.verbs import filling
from desktop_agent.screen.element import Element, Snapshot
from desktop_agent.steps import printer
from desktop_agent.steps import syntax as s

_MOST_LINES = 15  # that the caret goes down between two views


def highlight(hands: Hands, step: s.Highlight) -> None:
    field = None if step.target else _focused_field(hands.approved_view(_focused_field))
    field = field or aiming.aim(hands, step.target or s.Target("textbox")).element
    name = printer.target(step.target or s.Target.named(field.role, field.name))
    if field.role != "textbox" or not (editor := hands.desktop.editor(field)):
        raise TaskFailed(f"No text can be highlighted in {name}")
    filling.give_focus(hands, name, field)
    wanted, count = step.number or 1, 0
    if step.text is None and editor.corrects:
        paragraph = _paragraph_number(hands, editor, wanted)
        _select(hands, editor, paragraph, 0, len(paragraph.text))
        return
    if editor.corrects and "\n" in str(step.text):
        hint = 'Highlight the first, and extend that with keys, such as `press "shift+down"`.'
        raise TaskFailed(f"In {name}, only one paragraph can be highlighted at a time", hint=hint)
    pattern = r"(?m)^.*$" if step.text is None else re.escape(str(step.text))
    for paragraph in _paragraphs(hands, editor):
        for found in re.finditer(pattern, paragraph.text):
            if (count := count + 1) == wanted:
                _select(hands, editor, paragraph, *found.span())
                return
    if step.text is None:
        raise TaskFailed(f"{name} has only {count} lines")
    where = f"in {name} only {count} times" if count else f"not in {name}"
    raise TaskFailed(f"{printer.brief(str(step.text))} is {where}")


def _focused_field(snapshot: Snapshot) -> Element | None:
    focus = snapshot.focused
    return focus if focus and focus.role == "textbox" else None


def _paragraph_number(hands: Hands, editor: TextEditor, number: int) -> Paragraph:
    """Counted by keys, since a word processor tells a paragraph that spans two pages as two."""
    hands.press("mod+home")
    for _ in range(number - 1):
        hands.press("mod+down")
    hands.settle()
    if not (caret := await_caret(hands, editor)) or caret.start:
        raise TaskFailed(f"The document has fewer than {number} paragraphs")
    return Paragraph(caret.paragraph, caret.text)


def _paragraphs(hands: Hands, editor: TextEditor) -> Iterator[Paragraph]:
    """A word processor tells only those in view, so it is gone through from the start. Each view
    overlaps the last, which Page Down would not make sure of."""
    if not editor.corrects:
        yield from editor.paragraphs()
        return
    hands.press("mod+home")
    hands.settle()
    told: set[Hashable] = set()
    while now := editor.paragraphs():
        if not (fresh := [paragraph for paragraph in now if paragraph.identity not in told]):
            return
        yield from fresh
        told, last = {paragraph.identity for paragraph in now}, now[-1]
        editor.select(last, len(last.text), len(last.text))
        hands.settle()
        for _ in range(min(_MOST_LINES, len(now) // 2) or 1):
            hands.press("down")
        hands.settle()


def _select(hands: Hands, editor: TextEditor, paragraph: Paragraph, start: int, end: int) -> None:
    hands.before_input()
    editor.select(paragraph, start, end)
    wanted = paragraph.text[start:end]
    for _ in hands.cancel.attempts(2):
        if (selected := editor.selected(paragraph)) == wanted:
            return
    raise TaskFailed(f"{printer.brief(selected)} is selected instead of {printer.brief(wanted)}")
