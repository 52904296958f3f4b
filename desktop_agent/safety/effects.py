"""Which controls a key or a click may set off. Where toolkits differ, all of them are named."""

import itertools

from desktop_agent.safety import labels, words
from desktop_agent.screen.element import FIELDS, Element, Snapshot
from desktop_agent.steps.keys import Chord

PRESSABLE = ("button", "link", "checkbox", "radio", "tab")
_SUBMITTING = {"send", "pay"}
_BACK, _FORWARD = ("up", "left"), ("down", "right")
_KEY_OF = {"\n": "enter", "\t": "tab", " ": "space"}


def key_for(character: str) -> Chord:
    return Chord((), _KEY_OF.get(character, character.lower()))


def takes_text(focus: Element | None) -> bool:
    if not focus:
        return False
    typed_into = focus.role == "textbox" or (focus.role == "combobox" and not _is_list(focus))
    return typed_into or bool(focus.within("sheet"))


def _is_list(combobox: Element) -> bool:
    return "readonly" in combobox.states


def of_click(element: Element, snapshot: Snapshot, *, double: bool) -> list[Element]:
    """The controls, other than the element and those around it, that a click on it reaches."""
    found = []
    if (under := snapshot.at(*element.spot)) and element in under.ancestors():
        inner = itertools.takewhile(lambda e: e is not element, (under, *under.ancestors()))
        found += [e for e in inner if e.role in PRESSABLE]
    if element.role == "text":  # it may be the label of a box
        boxes = (e for e in snapshot.reachable if e.role in ("checkbox", "radio"))
        found += [box for box in boxes if box.name == element.name]
    if double and element.role in ("item", "row", "cell") and not element.within("page"):
        found += _defaults(_controls(_surroundings(element, snapshot)), element)
    return found


def of_key(chord: Chord, focus: Element | None, snapshot: Snapshot) -> list[Element]:
    if entries := open_menu(snapshot):
        return _in_menu(chord, entries)
    key, held = chord.key, set(chord.modifiers) - {"shift"}
    if key == "enter":
        return _of_enter(chord, focus, snapshot)
    if key == "escape":
        return _of_escape(focus, snapshot)
    if len(key) == 1 and held == {"alt"}:
        return _with_mnemonic(key, _controls(snapshot.roots[-1]))
    if not focus or takes_text(focus):
        return []
    if focus.role == "combobox":
        return _options_reached(key, focus)
    if key == "space":
        return [focus] if focus.role in (*PRESSABLE, "item", "menu", "text", "image") else []
    if focus.role in ("radio", "tab") and key in (*_BACK, *_FORWARD):
        return _others_in_its_set(focus, snapshot)
    around = _surroundings(focus, snapshot)
    if len(key) == 1 and not held and focus.role in PRESSABLE and not focus.within("page"):
        # The dialogs of Qt and LibreOffice take a mnemonic without Alt.
        return _with_mnemonic(key, _controls(around)) if around.role == "dialog" else []
    return []


def open_menu(snapshot: Snapshot) -> list[Element]:
    """The entries of the menus and drop-downs that hold the keyboard."""
    if takes_text(focus := snapshot.focused) and not any(map(_is_lit, _entries(snapshot))):
        in_a_menu = (e for e in _entries(snapshot) if e.parent and e.parent.role == "menu")
        return [] if focus and focus.within("page") else list(in_a_menu)
    return _entries(snapshot)


def _entries(snapshot: Snapshot) -> list[Element]:
    boxes = [popup.box for popup in snapshot.popups]
    return [
        e
        for e in (snapshot.reachable if boxes else ())
        if e.role in ("item", "menu")
        and e.name
        and any(box.holds(*e.box.centre) for box in boxes)
        and any(outer.role in ("menu", "combobox") for outer in e.ancestors())
    ]


def _is_lit(entry: Element) -> bool:
    return bool(entry.states & {"selected", "focused"})


def _in_menu(chord: Chord, entries: list[Element]) -> list[Element]:
    if chord.key in ("enter", "space"):
        return [entry for entry in entries if _is_lit(entry)] or entries
    return _with_mnemonic(chord.key, entries) if len(chord.key) == 1 else []


def _with_mnemonic(letter: str, controls: list[Element]) -> list[Element]:
    """A mnemonic is a letter of the name. A page may give a control any key."""
    return [e for e in controls if letter in e.name.lower() or e.within("page")]


def _surroundings(element: Element | None, snapshot: Snapshot) -> Element:
    """The dialog, page or window that an element lies in."""
    outward = (element, *element.ancestors()) if element else ()
    inner = (e for e in outward if e.role in ("dialog", "window") or "page" in e.states)
    return next(inner, next(r for r in reversed(snapshot.roots) if "popup" not in r.states))


def _controls(around: Element) -> list[Element]:
    return [e for e in around.walk() if e.role in PRESSABLE]


def _defaults(controls: list[Element], focus: Element | None) -> list[Element]:
    """Each form of a page has its own, and a browser's address bar has none."""
    marked = [e for e in controls if "default" in e.states]
    if not focus:
        return marked
    marked = [e for e in marked if e.within("page") is focus.within("page")]
    own = [e for e in marked if e.form == focus.form]
    return own or [e for e in marked if None in (e.form, focus.form)]


def _of_enter(chord: Chord, focus: Element | None, snapshot: Snapshot) -> list[Element]:
    if focus and focus.role in ("button", "link"):
        return [focus]
    around = _surroundings(focus, snapshot)
    controls, forced = _controls(around), bool(set(chord.modifiers) - {"shift"})
    if focus and focus.within("sheet"):
        return []
    if focus and "multiline" in focus.states and not forced:
        return _submitting(controls) if _may_be_a_chat_box(focus, around) else []
    itself = [focus] if focus and focus.role in (*PRESSABLE, "item", "menu", "text") else []
    defaults = _defaults(controls, focus)
    in_no_form = focus and focus.within("page") and focus.form is None
    if defaults and not in_no_form:
        return itself + defaults
    buttons = [e for e in controls if e.role in ("button", "link") and e.name]
    if around.role == "dialog":
        return itself + [e for e in buttons if not words.DECLINING.match(e.name)]
    if focus:
        buttons = [e for e in buttons if e.within("page") is focus.within("page")]
    return itself + defaults + _button_after(focus, around) + _submitting(buttons)


def _may_be_a_chat_box(field: Element, around: Element) -> bool:
    others = (e for e in around.walk() if e.role == "textbox" and e is not field)
    alone = field.form is None or all(other.form != field.form for other in others)
    return alone and bool(field.within("page"))


def _submitting(controls: list[Element]) -> list[Element]:
    """With no default button, a script may still take Enter for one of these."""
    return [e for e in controls if e.role in ("button", "link") and _sends(e.name)]


def _sends(label: str) -> bool:
    return bool(labels.risks(label) & _SUBMITTING)


def _button_after(field: Element | None, around: Element) -> list[Element]:
    if not field or field.role not in FIELDS or not field.within("page"):
        return []
    controls = [e for e in around.walk() if e.role in (*FIELDS, *PRESSABLE)]
    return [e for e in controls[controls.index(field) + 1 :][:1] if e.role == "button"]


def _of_escape(focus: Element | None, snapshot: Snapshot) -> list[Element]:
    around = _surroundings(focus, snapshot)
    controls = _controls(around) if around.role == "dialog" else []
    return [e for e in controls if words.DECLINING.match(e.name)]


def _options_reached(key: str, combobox: Element) -> list[Element]:
    """A closed drop-down changes its choice at a key."""
    options = list(combobox.options)
    at = options.index(combobox.shown) if combobox.shown in options else -1
    if key in _BACK:
        reached = options[: max(at, 0)][-1:]
    elif key in _FORWARD:
        reached = options[at + 1 :][:1]
    elif key in ("home", "end"):
        reached = options[:1] if key == "home" else options[-1:]
    elif key in ("pageup", "pagedown"):
        reached = options
    else:
        reached = [option for option in options if option.lower()[:1] == key]
    return [Element("item", option, parent=combobox) for option in reached]


def _others_in_its_set(member: Element, snapshot: Snapshot) -> list[Element]:
    """An arrow key chooses a neighbouring radio button or tab, and may wrap round."""
    controls = (e for e in snapshot.reachable if e.role in (*FIELDS, *PRESSABLE))
    for _, run in itertools.groupby(controls, lambda e: (e.role, e.parent)):
        if member in (members := list(run)):
            return [other for other in members if other is not member]
    return []
