"""Exact text in a word processor, whose autocorrect changes what is typed key by key.

One harmless key is typed, which does all that typing does: it replaces the selection, takes on the
formatting chosen for it, and marks the document as modified. The text then takes that key's place.
"""

import re

from desktop_agent.desktop.editing import Caret, TextEditor
from desktop_agent.errors import TaskFailed
from desktop_agent.runner.input import text_keys, values
from desktop_agent.runner.input.entering import await_caret
from desktop_agent.runner.input.hands import Hands
from desktop_agent.screen.element import Element

_STAND_IN = "0"
_GUARD = " 0"  # Enter corrects the last word and a dash before it: this leaves it neither


def write(hands: Hands, editor: TextEditor, text: str, *, tabs_are_keys: bool) -> None:
    """With `tabs_are_keys`, a tab in a table moves on to the next cell."""
    caret = editor.caret()
    in_table = tabs_are_keys and caret and caret.cell
    if any("shape" in element.states for element in hands.intent.elements):
        # Impress does not tell of paragraphs that come in any way but by the Enter key.
        for line in re.findall(r".*\n|.+", text):
            _write(hands, editor, line)
        return
    for number, part in enumerate(text.split("\t") if in_table else [text]):
        if number:
            hands.press("tab")
            hands.settle()
        if part:
            _write(hands, editor, part)


def enter_shape(hands: Hands, name: str, shape: Element, editor: TextEditor) -> None:
    """A click beside a shape's words only selects it, or the one that lies over it. And if F2
    finds the pointer on the words, Impress keeps putting the caret back under the pointer."""
    if _is_being_edited(hands, shape, editor):
        return
    hands.before_input()
    window = list(shape.ancestors())[-1].box
    hands.desktop.move((window.centre[0], window.y + 2))
    hands.desktop.give_focus(shape)
    hands.settle()
    hands.press("f2")
    for _ in hands.cancel.attempts(3):
        if _is_being_edited(hands, shape, editor):
            return
    raise TaskFailed(f"{name} did not take the focus")


def select_all(hands: Hands, editor: TextEditor) -> None:
    """LibreOffice carries a shortcut out later than a letter that is typed after it."""
    hands.press("mod+a")
    hands.settle()
    for _ in hands.cancel.attempts(1, every=0.01):
        caret = editor.caret()
        if not caret or caret.start < caret.end or not caret.text:
            return


def _is_being_edited(hands: Hands, shape: Element, editor: TextEditor) -> bool:
    now = hands.desktop.refresh(shape)
    return bool(now and "selected" in now.states and editor.caret())


def is_prose(caret: Caret) -> bool:
    """Enter would make a list or a rule of a paragraph that starts like one."""
    return not caret.before or bool(re.match(r"[^\W\d_]+(?![.)\w])", caret.before))


def _write(hands: Hands, editor: TextEditor, text: str) -> None:
    """The first line break is the Enter key, so that a heading is followed by body text."""
    while text.startswith("\n") and (caret := editor.caret()) and not caret.text:
        hands.press("enter")  # on an empty line there is nothing to correct, and it ends a list
        hands.settle()
        if not (text := text[1:]) or text.startswith("\n"):
            break
    if not text:
        return
    text_keys.send(hands, _STAND_IN)
    hands.settle()
    if (caret := editor.caret()) and caret[:3] == (_STAND_IN, 0, len(_STAND_IN)):
        hands.press("end")  # it was in time to be selected by a "select all" before it
    if not (caret := await_caret(hands, editor, _STAND_IN)):
        raise TaskFailed("The document takes no text here.", hint="It may be read-only.")
    start = caret.start - len(_STAND_IN)
    line, line_break, rest = text.partition("\n")
    if line_break and is_prose(caret._replace(start=start)):
        editor.insert(caret.start, _GUARD)
        hands.press("enter")
        hands.press("left")
        hands.settle()
        _replace(hands, editor, _STAND_IN + _GUARD, line)
        hands.press("right")
        hands.settle()
        _insert(hands, editor, rest)
    else:
        _replace(hands, editor, _STAND_IN, text)


def _replace(hands: Hands, editor: TextEditor, stand_in: str, text: str) -> None:
    """One character goes in first, so that the formatting outlives the stand-in."""
    if not (caret := await_caret(hands, editor, stand_in)):
        raise TaskFailed("The caret was moved while the document was being written.")
    first = text[:1].strip("\n")
    hands.before_input()
    if first:
        editor.insert(caret.start, first)
    editor.delete(caret.start - len(stand_in), caret.start)
    wanted = caret.before.removesuffix(stand_in) + first
    if not (now := await_caret(hands, editor, wanted)) or now.before != wanted:
        raise _mismatch(editor, text)
    _insert(hands, editor, text[len(first) :])


def _insert(hands: Hands, editor: TextEditor, text: str) -> None:
    if not text:
        return
    if not (caret := await_caret(hands, editor)):
        raise _mismatch(editor, text)
    hands.before_input()
    editor.insert(caret.start, text)
    hands.settle()
    wanted = (caret.before + text).rpartition("\n")[2]
    for _ in hands.cancel.attempts(max(3, hands.seconds)):
        # Of a paragraph that runs over several pages, only the last page's part is told.
        arrived = now.before.rpartition("\n")[2] if (now := editor.caret()) else ""
        if now and now != caret and wanted.endswith(arrived) and (arrived or not wanted):
            return
        if now and "\n" in text and arrived == wanted:
            return
    raise _mismatch(editor, text)


def _mismatch(editor: TextEditor, text: str) -> TaskFailed:
    caret = editor.caret()
    return values.mismatch("The paragraph", caret.text if caret else "", text)
