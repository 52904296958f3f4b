"""`type` and `press`: each key is judged where the focus is when its turn comes."""

import dataclasses
import re

from desktop_agent.desktop.base import Reach
from desktop_agent.errors import TaskFailed
from desktop_agent.runner.finder import in_the_way
from desktop_agent.runner.input.hands import Hands
from desktop_agent.runner.verbs import dialogs, filling
from desktop_agent.runner.verbs.filled import Filled
from desktop_agent.safety import effects
from desktop_agent.screen.element import Element, Snapshot
from desktop_agent.steps import keys, printer
from desktop_agent.steps import syntax as s
from desktop_agent.steps.text import Part, Text, Variable

_TRIES = 40
_NAMES = {"\t": "tab", "\n": "line break"}
Piece = tuple[Part, bool]  # and whether it came from a variable


def press(hands: Hands, filled: Filled, chord: keys.Chord) -> None:
    for _ in range(_TRIES):
        snapshot = _look(hands, sets_off=chord.key in ("enter", "space"))
        items = _menu_items_with(hands, snapshot, chord)
        hands.intent = dataclasses.replace(hands.intent, shortcut_for=items)
        if not hands.approve(snapshot, *filter(None, [snapshot.focused])):
            _send(hands, filled, chord)
            return
    raise TaskFailed("The working window keeps losing the focus.")


def _send(hands: Hands, filled: Filled, chord: keys.Chord) -> None:
    filled.before_key(hands)
    if str(chord) == "enter" and dialogs.enter_cancels(hands):
        dialogs.confirm_by_sight(hands)
    else:
        hands.press(str(chord))
    filled.after_key(hands.intent)


def _look(hands: Hands, *, sets_off: bool) -> Snapshot:
    """On a long page, the focus or its form's default button may be scrolled out of view."""
    is_for_the_page = sets_off or isinstance(hands.intent.step, s.Type)  # others may stop a load
    snapshot = _look_when_loaded(hands) if is_for_the_page else hands.look()
    if not sets_off or not snapshot.clipped or not any(e.url for e in snapshot.elements):
        return snapshot
    focus = snapshot.focused
    defaults = {e.form for e in snapshot.elements if "default" in e.states}
    if focus and (focus.role == "button" or focus.form is None or focus.form in defaults):
        return snapshot
    return hands.look(Reach(everything=True))


def _look_when_loaded(hands: Hands) -> Snapshot:
    def look() -> tuple[Snapshot, list[Element]]:
        snapshot = hands.look()
        return snapshot, [snapshot.focused] if snapshot.focused else []

    return hands.finder.loading.wait_for(look)[0]


def _menu_items_with(hands: Hands, snapshot: Snapshot, chord: keys.Chord) -> tuple[Element, ...]:
    """Closed menus are slow to read, so that is done only for a rule that names a control."""
    types = len(chord.key) == 1 and set(chord.modifiers) <= {"shift"}
    if not hands.guards_controls or (types and effects.takes_text(snapshot.focused)):
        return ()
    items = []
    for path in hands.workspace.shortcuts(snapshot).get(chord, ()):
        parent = None
        for name in path[:-1]:
            parent = Element("menu", name, parent=parent)
        items.append(Element("item", path[-1], parent=parent))
    return tuple(items)


def type_text(hands: Hands, filled: Filled, text: Text) -> None:
    rest = _pieces(text)
    while True:
        count = _approve_next(hands, rest)
        part, rest = Text.joined(rest[:count]), rest[count:]
        _type_part(hands, filled, part)
        if not rest:
            return
        hands.settle()


def _pieces(text: Text) -> list[Piece]:
    """Each tab and line break that the step itself spells out is a piece of its own."""
    pieces: list[Piece] = []
    for part, given in text.origins:
        if isinstance(part, Variable):
            pieces.append((part, True))
        else:
            plain = keys.as_typed(str(Text.of(part)))
            runs = [plain] if given else re.split(r"([\t\n])", plain)
            pieces += [(run, given) for run in runs if run]
    return pieces


def _approve_next(hands: Hands, rest: list[Piece]) -> int:
    """How many pieces go to the element that has the focus now. It may split the first."""
    for _ in range(_TRIES):
        snapshot = _look(hands, sets_off=any(piece == ("\n", False) for piece in rest[:1]))
        _refuse_words_for_a_button(Text.joined(rest[:1]), snapshot)
        count = _count_for_focus(snapshot, rest)
        part = Text.joined(rest[:count])
        hands.intent = dataclasses.replace(hands.intent, typing=part)
        _refuse_keys_in_values(part, snapshot)
        if not hands.approve(snapshot, *filter(None, [snapshot.focused])):
            return count
    raise TaskFailed("The working window keeps losing the focus.")


def _count_for_focus(snapshot: Snapshot, rest: list[Piece]) -> int:
    """Up to the first key that may move the focus or set something off. That key goes alone."""
    focus = snapshot.focused
    unreadable = not focus and "opaque" in snapshot.roots[-1].states
    in_dialog = any(root.role == "dialog" for root in snapshot.roots)
    if (unreadable and not in_dialog) or (focus and focus.within("sheet") and not snapshot.popups):
        return len(rest)  # nothing more would be learned between its keys
    for index, (part, given) in enumerate(rest):
        if given or not isinstance(part, str):
            continue
        first = next((c for c in dict.fromkeys(part) if _is_a_key(c, snapshot)), None)
        if first is None:
            continue
        before, _, after = part.partition(first)
        rest[index : index + 1] = [(run, False) for run in (before, first, after) if run]
        return index + bool(before) or 1
    return len(rest)


def _is_a_key(character: str, snapshot: Snapshot) -> bool:
    """Whether a character would do something else than arrive as text."""
    focus = snapshot.focused
    if character in _NAMES:
        return not _keeps(character, focus) or bool(effects.open_menu(snapshot))
    reached = effects.of_key(effects.key_for(character), focus, snapshot)
    typing_ahead = focus and focus.role in ("combobox", "item") and not snapshot.popups
    return bool(reached) and not typing_ahead


def _keeps(character: str, focus: Element | None) -> bool:
    if not focus or focus.role != "textbox" or "multiline" not in focus.states:
        return False
    in_dialog = any(outer.role == "dialog" for outer in focus.ancestors())
    return character == "\n" or not (focus.within("page") or in_dialog)


def _refuse_keys_in_values(text: Text, snapshot: Snapshot) -> None:
    values = "".join(part for part, given in text.origins if given and isinstance(part, str))
    for character in dict.fromkeys(keys.as_typed(values)):
        if _is_a_key(character, snapshot):
            focus = snapshot.focused
            place = (
                printer.target(s.Target.named(focus.role, focus.name)) if focus else "the window"
            )
            what = f"a {_NAMES[character]}" if character in _NAMES else "a character"
            raise TaskFailed(
                f"A variable's value holds {what}, which {place} would take as a key, not as text.",
                hint="Mend the value, or click the right field first. To send a key, use: press",
            )


def _refuse_words_for_a_button(text: Text, snapshot: Snapshot) -> None:
    """They were meant for a field, and each letter could press one of the dialog's buttons."""
    focus = snapshot.focused
    if not focus or focus.role != "button" or not re.search(r"\w\w", str(text)):
        return
    if any(outer.role == "dialog" for outer in focus.ancestors()):
        raise TaskFailed(f"No field has the focus, so the text was not typed{in_the_way(snapshot)}")


def _type_part(hands: Hands, filled: Filled, part: Text) -> None:
    snapshot = hands.intent.snapshot
    assert snapshot
    revealed = hands.reveal(part)
    _refuse_keys_in_values(revealed, snapshot)
    text, focus = hands.typable(revealed), snapshot.focused
    if len(text) == 1 and (text in _NAMES or not part.variables) and _is_a_key(text, snapshot):
        if text in _NAMES or text == " ":
            _send(hands, filled, effects.key_for(text))
            return
        filled.before_key(hands)
    with hands.entering():
        filling.at_caret(hands, focus, text)
    if focus:
        filled.typed(hands, focus)
