"""Exact values in a spreadsheet's cells.

A spreadsheet corrects what is typed, completes it from the column, and reads it as a number, a date
or a formula if it can. So text is put into the cell's editor without keys, and the cell is read
back. An entry that came out as something else is undone, and made again marked as text.
"""

import re
from decimal import Decimal

from desktop_agent.desktop.base import Reach
from desktop_agent.desktop.editing import Caret
from desktop_agent.errors import TaskFailed
from desktop_agent.runner.files.sheets import would_be_computed
from desktop_agent.runner.input import text_keys, values
from desktop_agent.runner.input.entering import await_caret, too_long
from desktop_agent.runner.input.hands import Hands
from desktop_agent.runner.verbs import menus
from desktop_agent.screen.element import Element
from desktop_agent.steps import printer
from desktop_agent.steps.ranges import cell_position
from desktop_agent.steps.text import Text

MOST_IN_A_CELL = 32_767  # characters; an .xlsx file holds no more
_MOST_DIGITS = 15  # that a number keeps
_STAND_IN = "x"
_TO_VALUE = ("Data", "Calculate", "Formula to Value")
_KEYS = {"\t": "tab", "\n": "enter"}


def fill(hands: Hands, cell: Element, text: str, *, given: bool) -> None:
    """`given` says that the text starts with a variable: only a step's own `=` starts a formula."""
    check_text(text)
    hands.click(cell.box.centre)
    entry = _Entry(hands, cell, cell.name)
    entry.enter(text, "enter", given=given)
    if entry.is_disguised:
        hands.click(cell.box.centre)
        _make_plain(hands)


def fill_selection(hands: Hands, sheet: Element, first: str, text: str, *, given: bool) -> None:
    """Alt+Enter puts an entry into every selected cell, and shifts a formula's references."""
    if text:
        entry = _Entry(hands, sheet, first)
        entry.enter(text, "alt+enter", given=given)
        if entry.is_disguised:
            _make_plain(hands)
    else:
        hands.press("delete")
        hands.settle()


def _make_plain(hands: Hands) -> None:
    """Turns the selected cells' formulas into the text that they give. The command has no key, so
    with menus in another language they stay formulas."""
    hands.settle()
    intent = hands.intent
    if any(e.role == "menu" and e.name == _TO_VALUE[0] for e in hands.look().reachable):
        menus.menu(hands, tuple((Text.of(name),) for name in _TO_VALUE))
        hands.settle()
    hands.intent = intent


def check_text(text: str) -> None:
    if re.search(r"[\n\t]", text):
        raise TaskFailed("A line break or a tab in the text would move on to another cell.")
    if len(text) > MOST_IN_A_CELL:
        raise too_long(text, MOST_IN_A_CELL)


def type_across(hands: Hands, focus: Element, text: str, written: Text) -> None:
    """A tab or a line break ends a cell. What follows the last of them stays in the editor."""
    parts = re.split(r"([\t\n])", text)
    if len(longest := max(parts, key=len)) > MOST_IN_A_CELL:
        raise too_long(longest, MOST_IN_A_CELL)
    from_variables = _cells_from_variables(written)
    for number, part in enumerate(parts[::2]):
        entry, given = _Entry(hands, focus), number in from_variables
        begun = entry.caret()
        if 2 * number + 1 == len(parts):
            entry.leave_open(part, begun, given=given)
            return
        key = _KEYS[parts[2 * number + 1]]
        if begun:
            entry.finish(part, begun, key)
        elif part:
            entry.enter(part, key, given=given)
        else:
            hands.press(key)
            hands.settle()


def _cells_from_variables(written: Text) -> set[int]:
    """Which of the cells, counted from 0, start with a variable's value."""
    marked = "".join(
        "\0" if given else str(Text.of(part)) for part, given in written.origins if part != ""
    )
    cells = re.split(r"\r\n|[\t\n\r]", marked)
    return {number for number, cell in enumerate(cells) if cell.startswith("\0")}


def _is_quantity(text: str, *, given: bool) -> bool:
    """Whether the text is meant as a number or a date, which the cell may show in its own way."""
    if given and (would_be_computed(text) or re.match(r"0\d", text)):
        return False
    if not (found := values.number(text)):
        return values.is_date(text)
    is_code = re.match(r"0\d|.*\d[ ']\d", text) or len(found.amount.as_tuple()[1]) > _MOST_DIGITS
    return not is_code and len(found.unit) <= 1 and not found.unit.isalpha()


def shows(shown: str, text: str) -> bool:
    """Whether a cell shows this number, perhaps rounded by its format, or some date for a date."""
    if not (wanted := values.number(text)):
        return bool(re.search(r"\d", shown))
    if re.fullmatch(r"-?\d(\.\d+)?E[-+]\d+", shown):
        amount = Decimal(shown)
    elif found := values.number(shown):
        amount = found.amount
        if (wanted.unit == "%") != (found.unit == "%") and amount != wanted.amount:
            amount = amount.scaleb(2 if wanted.unit == "%" else -2)
    else:
        return False
    last_place = Decimal(1).scaleb(int(amount.as_tuple().exponent))
    return 2 * abs(amount - wanted.amount) <= last_place


def _as_formula(text: str) -> str:
    return '="' + text.replace('"', '""') + '"'


def _spellings(text: str) -> list[str]:
    """Ways to enter a text, the likeliest first. An apostrophe marks it as text, but before 7.5
    LibreOffice keeps that mark unless a number, a date or a truth value follows."""
    marked = f"'{text}"
    if text.lstrip(" ").startswith(("=", "+", "-", "'")):
        return [marked, _as_formula(text)]
    likeliest = [marked, text] if re.fullmatch(r"[\d/]+", text) else [text, marked]
    return [*likeliest, _as_formula(text)]


class _Entry:
    """The entering of one cell."""

    def __init__(self, hands: Hands, place: Element, address: str = "") -> None:
        self._hands, self._address = hands, address
        self._editor = hands.desktop.editor(place)
        self.is_disguised = False  # the text went in as a formula that gives it
        snapshot = hands.intent.snapshot
        self._dialogs = sum(root.role == "dialog" for root in snapshot.roots) if snapshot else 0

    def caret(self) -> Caret | None:
        return self._editor.caret() if self._editor else None

    def enter(self, text: str, key: str, *, given: bool) -> None:
        """Replaces the current cell's content, and ends with the key."""
        if text.startswith("=") and not given:
            self._type(text)
            self._commit(key)
            return
        quantity = _is_quantity(text, given=given)
        marked = text.startswith("'") and not given
        for spelling in [text] if quantity or marked or not text else _spellings(text):
            self._put(spelling)
            self.is_disguised = spelling == _as_formula(text)
            shown = self._commit(key)
            if shown is None or shown == text or (marked and shown == text[1:]):
                return
            if quantity and shows(shown, text):
                return
            if spelling:
                self._hands.press("mod+z")  # which also goes back to the cell
                self._hands.settle()
        raise values.mismatch(self._name, shown or "", text, "The entry was taken back.")

    def leave_open(self, text: str, begun: Caret | None, *, given: bool) -> None:
        if not text:
            return
        if begun and not begun.text.startswith("=") and self._editor:
            self._hands.before_input()
            self._editor.delete(begun.start, begun.end)
            self._editor.insert(begun.start, text)
        elif begun or (text.startswith("=") and not given):
            text_keys.send(self._hands, text)
        else:
            self._put(_as_formula(text) if given and would_be_computed(text) else text)

    def finish(self, text: str, begun: Caret, key: str) -> None:
        """Ends an entry that an earlier step began."""
        self._address = begun.cell
        if begun.text.startswith("=") or begun.after or not self._is_one_line():
            self.leave_open(text, begun, given=False)
            self._commit(key)
        else:
            whole = begun.before + text
            self.enter(whole, key, given=not begun.before and would_be_computed(whole))

    def _is_one_line(self) -> bool:
        """The caret tells of one paragraph, and a cell may hold several."""
        return "\n" not in (self._read() or "")

    @property
    def _name(self) -> str:
        return f'cell "{self._address}"' if self._address else "The cell"

    def _type(self, text: str) -> None:
        text_keys.send(self._hands, text[:1])
        if text:
            self._await_editor()
        text_keys.send(self._hands, text[1:])
        self._hands.press("delete")  # drops a suggested completion; with no text, empties the cell

    def _put(self, text: str) -> None:
        hands, editor = self._hands, self._editor
        if not editor or not text or (re.fullmatch(r"[\d.,]+", text) and not self.caret()):
            self._type(text)
            return
        text_keys.send(hands, _STAND_IN)
        self._await_editor()
        hands.press("delete")
        # Unless a key completes the entry, it takes the case of its twin in the same column.
        self._set(text[:-1])
        text_keys.send(hands, text[-1])
        hands.press("delete")
        self._set(text)

    def _set(self, text: str) -> None:
        assert self._editor
        self._hands.settle()
        if (caret := self.caret()) and caret.text != text:
            self._hands.before_input()
            self._editor.insert(len(caret.text), text)
            self._editor.delete(0, len(caret.text))
            self._editor.insert(len(text), "")

    def _await_editor(self) -> None:
        if not self._editor:
            return
        if not (caret := await_caret(self._hands, self._editor)):
            self._read()
            raise TaskFailed(f"{self._name} takes no text.", hint="The file may be read-only.")
        if self._address and caret.cell and caret.cell != self._address:
            self._hands.press("escape")
            raise TaskFailed(f"The click on {self._name} went to {caret.cell}, which is unchanged.")
        self._address = self._address or caret.cell

    def _commit(self, key: str) -> str | None:
        """What the cell then shows; None if it is not known which cell that is."""
        if (caret := self.caret()) and not caret.text.startswith("="):
            self._hands.press("mod+a")  # with a selection, the last word is not corrected
        self._hands.press(key)
        self._hands.settle()
        return self._read()

    def _read(self) -> str | None:
        """Fails if the sheet has answered with a dialog, as for a protected cell."""
        hands, position = self._hands, cell_position(self._address)
        if not (snapshot := hands.finder.look(Reach(cells=(position,) if position else ()))):
            raise hands.workspace.absence()
        if snapshot.partial:
            raise TaskFailed(snapshot.note)
        if (
            len(dialogs := [root for root in snapshot.roots if root.role == "dialog"])
            > self._dialogs
        ):
            words = " ".join(e.words for e in dialogs[-1].walk() if e.role in ("text", "textbox"))
            self._dismiss()
            raise TaskFailed(f"{self._name} refused the entry: {printer.brief(words)}")
        cells = (e for e in snapshot.elements if e.role == "cell" and e.within("sheet"))
        return next((cell.shown for cell in cells if cell.name == self._address), None)

    def _dismiss(self) -> None:
        self._hands.press("escape")
        self._hands.settle()
        if self.caret():
            self._hands.press("escape")
