"""`fill` and `type`: text goes into a field, and is read back."""

import re
from collections.abc import Callable
from decimal import Decimal

from desktop_agent.desktop.editing import Caret, TextEditor
from desktop_agent.errors import TaskFailed
from desktop_agent.runner.dates import calendars, date_fields, typed_dates
from desktop_agent.runner.input import aiming, text_keys
from desktop_agent.runner.input.entering import (
    LAG,
    MOST_KEYS,
    await_field,
    read_back,
    too_long,
    type_until,
)
from desktop_agent.runner.input.hands import Hands
from desktop_agent.runner.input.values import formatted, mismatch, number, same_day, same_number
from desktop_agent.runner.verbs import cells, documents, grid_cells
from desktop_agent.safety.effects import PRESSABLE
from desktop_agent.screen.element import FIELDS, Element
from desktop_agent.steps import printer
from desktop_agent.steps import syntax as s
from desktop_agent.steps.text import Text, Variable

_MOST_ARROWS = 200


def fill(hands: Hands, target: s.Target, written: Text) -> None:
    """`written` is the value as it stands in the step, before variables were put in."""
    found = _, field = aiming.aim(hands, target)
    text, name = hands.text(), printer.target(target)
    day = typed_dates.day_of(text) if field.within("page") and not field.children else None
    if day and _opens_only(field) and calendars.pick(hands, target, day):
        return
    if field.role == "textbox" and "readonly" in field.states:  # perhaps only while a page loads
        await_field(hands, field, lambda now: "readonly" not in now.states, hands.seconds)
        found = _, field = aiming.aim(hands, target)
    if field.role == "cell" and field.within("sheet"):
        from_variable = bool(written.parts) and isinstance(written.parts[0], Variable)
        cells.fill(hands, field, text, given=from_variable)
    elif field.role == "cell" and field.within("page"):
        grid_cells.edit(
            hands,
            target,
            lambda editor: fill(hands, editor, written),
            lambda shown: _holds(field, shown, text) or same_day(shown, text),
        )
    elif field.role == "slider":
        _slider(hands, name, field, text)
    elif field.role == "textbox" and field.children:
        date_fields.fill(hands, name, date_fields.aim(hands, target, text), text)
    elif field.role not in ("textbox", "combobox") or "readonly" in field.states:
        hint = "Use `select` for a drop-down." if field.role == "combobox" else ""
        raise TaskFailed(f"{name} can't be typed into", hint=hint, place=target.place)
    elif day and not field.states & {"multiline", "password"}:
        give_focus(hands, name, field)
        typed_dates.fill(hands, target, found, day, lambda: type_over(hands, name, field, text))
    else:
        textbox(hands, name, field, text)


def _opens_only(field: Element) -> bool:
    """It takes no typing, but a click on it may open a calendar."""
    if field.role == "button":
        return "collapsed" in field.states
    return (
        field.role in ("textbox", "combobox") and "readonly" in field.states and not field.options
    )


def at_caret(hands: Hands, focus: Element | None, text: str) -> None:
    """Enters text where the caret is. The text holds no key that moves the focus."""
    written = hands.intent.text
    if focus and focus.within("sheet"):
        if len(text) > MOST_KEYS:
            raise too_long(text)
        cells.type_across(hands, focus, text, written)
        return
    editor = hands.desktop.editor(focus) if focus and _takes_text(focus) else None
    if editor and editor.corrects:
        tab_in_a_value = any(given and "\t" in str(part) for part, given in written.origins)
        documents.write(hands, editor, text, tabs_are_keys=not tab_in_a_value)
    elif len(text) > MOST_KEYS:
        _at_once(hands, "The field", _writable(editor, text), text, replacing=False)
    elif focus and editor and (caret := editor.caret()):
        text_keys.send(hands, text)
        _check_typed(hands, focus, editor, caret, text)
    else:
        text_keys.send(hands, text)


def _takes_text(focus: Element) -> bool:
    """A terminal, a drop-down, a calculator's display or a date's part takes keys as commands."""
    if "terminal" in focus.states or (focus.parent and focus.parent.role == "textbox"):
        return False
    if "readonly" in focus.states:
        return focus.role == "textbox" and bool(focus.within("page"))
    return focus.role == "combobox" or (focus.role == "textbox" and not focus.children)


def _check_typed(hands: Hands, field: Element, editor: TextEditor, caret: Caret, text: str) -> None:
    """Of a field with several lines it is only asked that it did not cut the text short: editors
    indent it and close its brackets. A field that passes the focus on, as the boxes for a code's
    digits do, is not judged."""
    multiline = "multiline" in field.states
    if re.search(r"[\t\n]", text) and not multiline:
        return
    wanted, dropped_completion = caret.before + text + caret.after, False
    hands.settle()
    for _ in hands.cancel.attempts(LAG, every=0.02):
        now, still = editor.caret(), hands.desktop.refresh(field)
        if not now or not still or not any("focused" in e.states for e in still.walk()):
            return
        if _holds(field, now.text, wanted):
            return
        if multiline and not (now.text != caret.text and wanted.startswith(now.text)):
            return
        if now.start < now.end and not dropped_completion and now.text != caret.text:
            hands.press("delete")
            dropped_completion = True
    assert now
    raise mismatch(printer.target(s.Target.named(field.role, field.name)), now.text, wanted)


def _holds(field: Element, value: str, text: str) -> bool:
    if "rich" in field.states:  # it keeps a run of spaces by making some of them unbreakable
        return value.replace("\xa0", " ") == text.replace("\xa0", " ")
    if "multiline" in field.states:
        return value == text
    is_spin_box = "stepped" in field.states  # whose unit may be any word
    return value == text or formatted(value, text) or same_number(value, text, any_unit=is_spin_box)


def _writable(editor: TextEditor | None, text: str) -> TextEditor:
    if not editor or not editor.is_writable():
        raise too_long(text)
    return editor


def _at_once(hands: Hands, name: str, editor: TextEditor, text: str, *, replacing: bool) -> None:
    if not (caret := editor.caret()):
        raise too_long(text)
    if replacing:
        caret = Caret(caret.text, 0, len(caret.text))
    hands.before_input()
    editor.delete(caret.start, caret.end)
    editor.insert(caret.start, text)
    wanted, now = caret.before + text + caret.after, editor.caret()
    if not now or now.text != wanted:
        count = len(now.text) if now else 0
        raise TaskFailed(f"{name} holds {count:,} characters instead of the {len(wanted):,} given")


def give_focus(hands: Hands, name: str, field: Element) -> None:
    if _has_focus(field):
        return
    hands.click(aiming.grip(hands, field))
    if _has_focus(await_field(hands, field, _has_focus)):
        return
    other = hands.look().focused
    takes_keys = other and other.role in (*FIELDS, *PRESSABLE)
    is_elsewhere = other and takes_keys and not other.box.clip(field.box).area
    if is_elsewhere and not _has_focus(read_back(hands, field, _has_focus)):
        raise TaskFailed(f"{name} did not take the focus")


def _has_focus(field: Element) -> bool:
    return "focused" in field.states


def textbox(hands: Hands, name: str, field: Element, text: str) -> None:
    multiline = "multiline" in field.states
    if "\n" in text and not multiline:
        raise TaskFailed(f"{name} holds one line, and the text has more")
    if "\t" in text and (field.within("page") or not multiline):
        raise TaskFailed(f"A tab in the text would move the focus out of {name}")
    editor = hands.desktop.editor(field)
    if editor and editor.corrects:
        _document(hands, name, field, editor, text)
    elif len(text) > MOST_KEYS:
        editor = _writable(editor, text)
        give_focus(hands, name, field)
        _at_once(hands, name, editor, text, replacing=True)
    else:
        give_focus(hands, name, field)
        type_over(hands, name, field, text)


def _document(hands: Hands, name: str, field: Element, editor: TextEditor, text: str) -> None:
    if "shape" in field.states:
        documents.enter_shape(hands, name, field, editor)
    else:
        give_focus(hands, name, field)
    documents.select_all(hands, editor)
    if text:
        documents.write(hands, editor, text, tabs_are_keys=False)
    else:
        hands.press("backspace")
    hands.settle()

    def right(now: Element) -> bool:
        """Only the paragraphs in view are told, and the view is at the end."""
        return text.endswith(now.value or "") and bool(now.value or not text.strip())

    if not right(now := read_back(hands, field, right)):
        raise mismatch(name, now.value or "", text)


def type_over(hands: Hands, name: str, field: Element, text: str, *, again: bool = False) -> None:
    if "password" in field.states and len(text) > 1:
        # An application that is still starting drops keys. A password is never typed twice, since
        # a page may send it as soon as it is whole. So only its first character is tried again.
        type_until(hands, field, text[0], lambda now: now.length == 1)
    hands.press("mod+a")
    text_keys.send(hands, text) if text else hands.press("backspace")
    if "password" in field.states:
        length = read_back(hands, field, lambda now: now.length == len(text)).length
        if length != len(text):
            raise TaskFailed(f"{name} holds {length} characters instead of {len(text)}")
        return
    hands.settle()

    def right(now: Element) -> bool:
        return _holds(field, now.value or "", text)

    if right(now := await_field(hands, field, right, 0.3)):
        return
    if (now.value or "").casefold().startswith(text.casefold()):
        _drop_completion(hands, field, right)
    elif "stepped" in now.states and now.value == field.value:
        _step_to(hands, now, text)
    else:
        hands.desktop.set_text(field, text)  # gets past automatic indenting and correcting
    if right(now := read_back(hands, field, right)):
        return
    # An application that is still starting drops the first keys.
    if again or not (now.value and text.casefold().endswith(now.value.casefold())):
        raise mismatch(name, now.value or "", text)
    give_focus(hands, name, now)
    type_over(hands, name, now, text, again=True)


def _drop_completion(hands: Hands, field: Element, is_right: Callable[[Element], bool]) -> None:
    """It is selected, though GTK's file dialog leaves a name's ending out of that."""
    hands.press("delete")
    if "multiline" not in field.states and not is_right(await_field(hands, field, is_right, 0.3)):
        hands.press("shift+end")
        hands.press("delete")


def _step_to(hands: Hands, field: Element, text: str) -> None:
    """A spin box that takes no typing, with the arrow keys for as long as they bring it nearer."""
    wanted, gap = number(text), Decimal("Infinity")
    for _ in range(_MOST_ARROWS):
        held, shown = number(field.value or "0"), field.value
        if not wanted or not held or not 0 < abs(wanted.amount - held.amount) < gap:
            return
        gap = abs(wanted.amount - held.amount)
        hands.press("up" if wanted.amount > held.amount else "down")
        field = await_field(hands, field, lambda now: now.value != shown)  # noqa: B023


def _slider(hands: Hands, name: str, slider: Element, text: str) -> None:
    if not (wanted := number(text)):
        raise TaskFailed(f"{name} takes a number, not {printer.brief(text)}")

    def right(now: Element) -> bool:
        held = number(now.shown)
        return bool(held and held.amount == wanted.amount)

    hands.before_input()
    hands.desktop.set_number(slider, float(wanted.amount))
    if not right(now := read_back(hands, slider, right)):
        raise mismatch(name, now.shown, text)
