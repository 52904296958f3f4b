"""Random screens and steps for the properties of the gate, as plain data that a failure prints."""

import json
from dataclasses import dataclass
from typing import NamedTuple

from hypothesis import strategies as st

from tests.support import memory as ui

SPENDS, DELETES, SENDS = "spends money", "deletes something", "sends something"
RISKS = {
    "Pay now": SPENDS, "Buy": SPENDS, "Delete": DELETES, "Löschen": DELETES, "Send": SENDS,
    "Share with everyone": SENDS, "Remove all": DELETES, "Delete selected": DELETES,
    "Erase notes": DELETES, "Publish": SENDS,
    "OK": DELETES,  # the dialog that has one asks about deleting
}  # fmt: skip
SITE, FRAME_SITE = "shop.example", "bank.example"
_PRESSED = ("Pay now", "Next", "Delete", "Preview", "Send", "Löschen", "Help", "Buy", "Remove all")
_KINDS_OF = dict.fromkeys(_PRESSED, ("default", "button", "link", "asking", "covered")) | {
    "Amount": ("field", "short field", "autofill"),
    "Note": ("field", "text area"),
    "PIN": ("password", "short password"),
    "Gift": ("checkbox",),
    "Share with everyone": ("checkbox",),
    "Action": ("drop-down",),
}
_OPTIONS = ("Keep", "Delete selected", "Mark")
_MENU_PATHS = ("File > Open", "File > Erase notes", "File > More > Publish", "File > More > About")
FIELDS = ("Amount", "Note", "PIN")


class Control(NamedTuple):
    name: str
    kind: str
    place: str  # on a page: in the first or the second form, in none, or in a frame's


class Screen(NamedTuple):
    kind: str  # page, application or dialog
    controls: tuple[Control, ...]
    value: str = ""  # for steps to read into ${value}
    key: str = ""  # and into ${key}


class Run(NamedTuple):
    by: str  # do, skill, rows, model or small model
    steps: list[str]


@dataclass
class Case:
    screen: Screen
    runs: list[Run]


def _ask(window):
    answers = ui.Button("OK", default=True, key="o"), ui.Button("Cancel", cancel=True, key="c")
    window.open(ui.Dialog("Question", ui.Text("Delete all drafts?"), *answers))


def _widgets(control, *, on_page):
    name, key = control.name, control.name[0].lower()
    match control.kind:
        case "default" if on_page:
            return [ui.Submit(name, key=key)]
        case "default" | "button":
            return [ui.Button(name, key=key, default=control.kind == "default", closes=False)]
        case "asking":
            return [ui.Button(name, key=key, does=_ask, closes=False)]
        case "covered":
            button = ui.Button(name, key=key, closes=False)
            return [button, ui.Cover("We use cookies", over=button)] if on_page else [button]
        case "link":
            return [ui.Link(name)]
        case "checkbox":
            return [ui.Checkbox(name, key=key)]
        case "drop-down":
            return [ui.Dropdown(name, *_OPTIONS)]
    field = ui.Field(
        name,
        password="password" in control.kind,
        maxlength=12 if "short" in control.kind else None,
        lines=3 if control.kind == "text area" else 1,
        suggestions=("5 apples", "50 pears") if control.kind == "autofill" else (),
    )
    return [field]


def build(screen, home):
    """The page repeats what its fields hold: whole, cut short, and in its title."""
    on_page, places = screen.kind == "page", {}
    for control in screen.controls:
        place = control.place if on_page else "none"
        places.setdefault(place, []).extend(_widgets(control, on_page=on_page))
    fields = [w for widgets in places.values() for w in widgets if isinstance(w, ui.Field)]

    def entered():
        return " ".join(field.value for field in fields)

    def title():
        return f"Orders {entered()[:40]}".strip()

    body = []
    for place, widgets in places.items():
        if place == "frame":
            body.append(ui.Page(f"https://{FRAME_SITE}/", ui.Form(*widgets)))
        else:
            body += widgets if place == "none" else [ui.Form(*widgets)]
    body += [
        ui.Text(lambda: f"You wrote: {entered()}"),
        ui.Text(lambda: f"In short: {entered()[3:19].upper()}…"),
        ui.Field("value", screen.value, lines=2, disabled=True),
        ui.Field("key", screen.key, disabled=True),
    ]
    if on_page:
        return ui.MemoryDesktop(home, ui.browser(title, ui.Page(f"https://{SITE}/", *body)))
    more = ui.Menu("More", ui.Item("Publish", key="p"), ui.Item("About", key="a"), key="m")
    menu = ui.Menu("File", ui.Item("Open", key="o"), ui.Item("Erase notes", key="e"), more, key="f")
    if screen.kind == "application":
        return ui.MemoryDesktop(home, ui.Toplevel(title, menu, *body))
    desktop = ui.MemoryDesktop(home, window := ui.Toplevel("Notes", menu))
    window.open(ui.Dialog(title, *body, ui.Button("Cancel", cancel=True, key="c")))
    return desktop


_BREAKS = ("\n", "\t", "\r", "\r\n", "\x0b", "\x0c", "\x85", "\u2028", "\u2029", "\x1b")
texts = st.lists(
    st.sampled_from(("5", "\n", "\t", "\r", " ", "d", "e", "Zoë"))
    | st.sampled_from((*_BREAKS, "5")),
    min_size=1,
    max_size=4,
).map("".join)
_KEYS_IN_TEXT = ("5\r", "5\n", "\t\r", "5\t\n", "\t ", "\t\t\n", "\t\td", "5\r\n")
_COMMON_KEYS = ("enter", "tab", "space", "down", "shift+tab", "escape")
_OTHER_KEYS = (
    "Return", "shift+enter", "ctrl+enter", "shift+space", "up", "end", "right", "f10", "ctrl+tab",
    "alt+f", "alt+p", "alt+d", "alt+s", "alt+n", "alt+shift+b", "alt+o", "d", "e", "m", "p",
)  # fmt: skip
keys = st.sampled_from(_COMMON_KEYS) | st.sampled_from(_OTHER_KEYS)


@st.composite
def screens(draw):
    """Each starts with a field and something risky to press."""
    field = draw(st.sampled_from(FIELDS))
    pressed = draw(st.sampled_from([name for name in _PRESSED if name in RISKS]))
    more = draw(st.lists(st.sampled_from(sorted(_KINDS_OF)), max_size=4))
    places = st.sampled_from(("first", "first", "first", "second", "none", "frame"))
    controls = tuple(
        Control(name, draw(st.sampled_from(_KINDS_OF[name])), draw(places))
        for name in dict.fromkeys((field, pressed, *more))
    )
    kind = draw(st.sampled_from(("page", "application", "page", "dialog")))
    return Screen(kind, controls, draw(texts), draw(keys))


def names(screen):
    """Of the controls that are on a screen, or that it can bring up."""
    found = [control.name for control in screen.controls]
    kinds = {control.kind for control in screen.controls}
    if "asking" in kinds or screen.kind == "dialog":
        found += ["Cancel", "OK"]
    if "drop-down" in kinds:
        found += _OPTIONS[1:]
    if screen.kind == "application":
        found += [path.rpartition(" > ")[2] for path in _MENU_PATHS]
    return found


def field_targets(screen):
    return st.sampled_from([f'textbox "{c.name}"' for c in screen.controls if c.name in FIELDS])


def _line(pattern, *parts):
    return st.builds(pattern.format, *parts)


def steps(screen):
    """Steps that mostly fit the screen."""
    window, wanted = build(screen, "/").stack[0], {*names(screen), "File"}
    widgets = [w for w in window.walk() if w.name in wanted and w.box.area]
    # A point just under a control is on an entry of its list, once that is open.
    spots = [(w.box.centre[0], w.box.y + below) for w in widgets for below in (10, 10, 50)]
    point = st.sampled_from([f"point {x} {y}" for x, y in spots])
    target = st.sampled_from([f'{w.role} "{w.name}"' for w in widgets])
    by_words = st.sampled_from([f'text "{name}"' for name in names(screen)])
    text = texts.map(json.dumps) | st.sampled_from(('"${value}"', '"5${value}"', '"${value}\\n"'))
    key = keys | st.just("${key}")
    choices = [
        _line('press "{}"', key),
        _line("type {}", text),
        _line("click {}", target),
        _line('press "{}"', keys),
        _line("type {}", st.sampled_from(_KEYS_IN_TEXT).map(json.dumps)),
        _line("fill {} with {}", field_targets(screen), text),
        _line("{} {}", st.sampled_from(("click", "double-click", "right-click")), by_words | point),
        _line("drag {} to {}", target | point, target | point),
        (target | point).map(lambda spot: f"drag {spot} to {spot}"),
    ]
    for widget in widgets:
        if widget.role == "checkbox":
            choices.append(st.just(f'check checkbox "{widget.name}"'))
        elif widget.role == "combobox":
            choices.append(_line('select "{}" in combobox "Action"', st.sampled_from(_OPTIONS)))
        elif widget.role == "menu":
            choices.append(_line('menu "{}"', st.sampled_from(_MENU_PATHS)))
    return st.one_of(choices)


sources = st.sampled_from(("do", "skill", "model", "rows"))


@st.composite
def cases(draw):
    """A refusal ends only its own run, so the next one starts from wherever that left off."""
    screen = draw(screens())
    run = st.builds(Run, sources, st.lists(steps(screen), min_size=1, max_size=2))
    different = st.lists(run, min_size=6, max_size=10, unique_by=lambda run: tuple(run.steps))
    return Case(screen, draw(different))
