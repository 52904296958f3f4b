"""`fill`: replaces a field's content, and reads it back."""

import math
import re
from collections.abc import Callable

from desktop_agent.errors import TaskFailed
from desktop_agent.runner.hands import Hands
from desktop_agent.runner.sheets import would_be_computed
from desktop_agent.screen.element import Element
from desktop_agent.steps import printer
from desktop_agent.steps import syntax as s
from desktop_agent.steps.text import Text, Variable

_MOST_ARROWS = 200
_DATE_PARTS = (r"year|jahr|année|año|年", r"month|monat|mois|mes|月", r"day|tag|jour|día|日")


def fill(hands: Hands, target: s.Target, written: Text) -> None:
    """`written` is the value as it stands in the step, before variables were put in."""
    field = hands.aim(target).element
    text, name = hands.text(), printer.target(target)
    if field.role == "textbox" and "readonly" in field.states:  # perhaps only while a page loads
        _wait(hands, field, lambda now: "readonly" not in now.states, hands.seconds)
        field = hands.aim(target).element
    if field.role == "cell" and field.within("sheet"):
        from_variable = bool(written.parts) and isinstance(written.parts[0], Variable)
        _cell(hands, target, field, text, keep_as_text=from_variable)
    elif field.role == "slider":
        _slider(hands, name, field, text)
    elif field.role == "textbox" and field.children:
        _date(hands, name, field, text)
    elif field.role not in ("textbox", "combobox") or "readonly" in field.states:
        hint = "Use `select` for a drop-down." if field.role == "combobox" else ""
        raise TaskFailed(f"{name} can't be typed into", hint=hint, place=target.place)
    else:
        _textbox(hands, name, field, text)


def at_caret(hands: Hands, focus: Element | None, text: str) -> None:
    """Enters text where the caret is. The text holds no key that moves the focus."""
    hands.type(text)


def _wait(
    hands: Hands, field: Element, test: Callable[[Element], bool], seconds: float = 1
) -> Element:
    for _ in hands.cancel.attempts(seconds, every=0.01):
        if not (now := hands.desktop.refresh(field)):
            raise TaskFailed("The field went away while it was being filled.")
        if test(field := now):
            break
    return field


def _give_focus(hands: Hands, name: str, field: Element) -> None:
    if "focused" in field.states:
        return
    # Left of the middle: spin buttons and search fields have their own buttons on the right.
    hands.click((field.box.x + field.box.width // 3, field.box.centre[1]))
    if "focused" not in _wait(hands, field, lambda now: "focused" in now.states).states:
        other = hands.look().focused
        if other and other.role == "textbox" and not other.box.clip(field.box).area:
            raise TaskFailed(f"{name} did not take the focus")


def _textbox(hands: Hands, name: str, field: Element, text: str, *, again: bool = False) -> None:
    multiline = "multiline" in field.states
    if "\n" in text and not multiline:
        raise TaskFailed(f"{name} holds one line, and the text has more")
    if "\t" in text and (field.within("page") or not multiline):
        raise TaskFailed(f"A tab in the text would move the focus out of {name}")
    _give_focus(hands, name, field)
    hands.press("mod+a")
    hands.type(text) if text else hands.press("backspace")
    if "password" in field.states:
        length = _wait(hands, field, lambda now: now.length == len(text)).length
        if length != len(text):
            raise TaskFailed(f"{name} holds {length} characters instead of {len(text)}")
        return
    hands.settle()

    def right(now: Element) -> bool:
        value = now.value or ""
        return value == text or (not multiline and formatted(value, text))

    if right(now := _wait(hands, field, right, 0.3)):
        return
    if (now.value or "").startswith(text):
        hands.press("delete")  # drops a suggested completion
    elif "stepped" in now.states and now.value == field.value:
        _step_to(hands, now, text)
    else:
        hands.desktop.set_text(field, text)  # gets past automatic indenting and correcting
    if right(now := _wait(hands, field, right)):
        return
    # An application that is still starting drops the first keys.
    if again or not (now.value and text.casefold().endswith(now.value.casefold())):
        raise _mismatch(name, now.value or "", text)
    _textbox(hands, name, now, text, again=True)


def _step_to(hands: Hands, field: Element, text: str) -> None:
    """A spin box that takes no typing, with the arrow keys for as long as they bring it nearer."""
    wanted, gap = _number(text), math.inf
    for _ in range(_MOST_ARROWS):
        number, shown = _number(field.value or "0"), field.value
        if wanted is None or number is None or not 0 < abs(wanted - number) < gap:
            return
        gap = abs(wanted - number)
        hands.press("up" if wanted > number else "down")
        field = _wait(hands, field, lambda now: now.value != shown)  # noqa: B023


def _mismatch(name: str, value: str, text: str) -> TaskFailed:
    return TaskFailed(
        f"{name} holds {printer.quote(value[:200])} instead of {printer.quote(text[:200])}"
    )


def _number(text: str) -> float | None:
    found = re.fullmatch(r"[^\w-]*(-?\d[\d,]*\.?\d*)\s?[^\d]{0,4}", text.replace("−", "-"))
    return float(found[1].replace(",", "")) if found else None


def formatted(value: str, text: str) -> bool:
    """Whether a field has only dressed the text up: changed its case, added separators, or written
    the same number another way. Nothing but spacing may be lost."""
    if _number(text) is not None and _number(text) == _number(value) and not re.match(r"0\d", text):
        return True
    if re.fullmatch(r"[\d\s()+/-]{6,}", text) and not text.startswith("-"):  # phone, card or date
        return re.sub(r"\D", "", text) == re.sub(r"\D", "", value)
    wanted = [re.escape(c) for c in text.casefold() if not c.isspace()]
    return bool(wanted and re.fullmatch(r"\s*" + r"[\s-]*".join(wanted) + r"\s*", value.casefold()))


def _cell(hands: Hands, target: s.Target, cell: Element, text: str, *, keep_as_text: bool) -> None:
    """Text from a variable stays text: only a step's own `=` starts a formula."""
    if re.search(r"[\n\t]", text):
        raise TaskFailed("A line break or a tab in the text would move on to another cell.")
    literal = keep_as_text and (would_be_computed(text) or re.match(r"0\d|\d{16}|'", text))
    formula = not literal and text.startswith("=")

    def enter(typed: str) -> str:
        hands.click(cell.box.centre)
        hands.type(typed)
        hands.press("delete")  # drops a suggested completion; with no text, empties the cell
        hands.press("enter")
        hands.settle()
        for _ in hands.cancel.attempts(1):
            value = hands.finder.one(target, hands.seconds).element.shown
            if formula or value in (text, typed):
                break
            if formatted(value, text) or (value and _is_date(text)):
                return text
        return value

    value = enter("'" + text if literal else text)
    if (
        literal and value == "'" + text
    ):  # before 7.5, LibreOffice keeps this mark before non-numbers
        cell = hands.aim(target).element
        value = enter('="' + text.replace('"', '""') + '"')
    if value != text and not formula:
        raise _mismatch(printer.target(target), value, text)


def _is_date(text: str) -> bool:
    return (
        bool(re.fullmatch(r"\d{1,4}([./:-]\d{1,4}){1,2}( [\d:]+)?", text)) and _number(text) is None
    )


def _slider(hands: Hands, name: str, slider: Element, text: str) -> None:
    if (number := _number(text)) is None:
        raise TaskFailed(f"{name} takes a number, not {printer.quote(text)}")
    hands.before_input()
    hands.desktop.set_number(slider, number)
    now = _wait(hands, slider, lambda now: formatted(now.shown, text))
    if not formatted(now.shown, text):
        raise _mismatch(name, now.shown, text)


def _focus_part(hands: Hands, field: Element, part: Element) -> None:
    """Inside its label, a date field gives every click to the part that last had the focus."""
    hands.click(part.box.centre)
    hands.settle()
    if "focused" not in _wait(hands, part, lambda now: "focused" in now.states, 0.2).states:
        for key in ["left"] * (len(field.children) - 1) + ["right"] * field.children.index(part):
            hands.press(key)


def _date(hands: Hands, name: str, field: Element, text: str) -> None:
    """Takes 2026-03-04 whatever order the field has, or the parts in the field's own order."""
    parts, values = field.children, re.findall(r"\d+|[AP]M", text, re.I)
    if re.match(r"\d{4}-\d\d-\d\d", text):
        first = [p for words in _DATE_PARTS for p in parts if re.match(words, p.name, re.I)]
        parts = first + [part for part in parts if part not in first]
    if len(values) != len(parts):
        raise TaskFailed(f"{name} has {len(parts)} parts", hint="Write a date as 2026-03-04.")
    for part, value in zip(parts, values, strict=True):
        _focus_part(hands, field, part)
        hands.type(value)
    for part, value in zip(parts, values, strict=True):
        if value.isdigit():
            wanted = str(int(value))
            if _wait(hands, part, lambda now: now.shown == wanted).shown != wanted:  # noqa: B023
                raise _mismatch(name, _wait(hands, field, bool).shown, text)
