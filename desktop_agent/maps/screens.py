"""What a map keeps of a screen: its controls, and none of its records or values."""

import hashlib
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from desktop_agent.errors import BadInput
from desktop_agent.safety.words import DECLINING
from desktop_agent.screen.element import FIELDS, SETTINGS, Element, Snapshot
from desktop_agent.screen.menu_path import menu_step
from desktop_agent.screen.naming import LONGEST_NAME, Namer
from desktop_agent.steps import parser, printer
from desktop_agent.steps import syntax as s
from desktop_agent.steps.text import Text

Way = tuple[str, ...]  # steps, as they are written
EXPAND = s.Press(Text.of("+"))  # a tree's row. Unlike a double click, it never collapses one.
_MOST_OPTIONS, _LONGEST_TIP = 12, 200
_FURTHEST_HEADING = 12  # elements before a control


@dataclass(frozen=True)
class MappedControl:
    role: str
    name: str
    target: str  # in the step language; for a menu's command, the whole step
    labels: Sequence[str] = ()  # of what stands around it
    options: Sequence[str] = ()
    tip: str = ""


@dataclass(frozen=True)
class MappedScreen:
    way: Way  # from the main window; empty for its own controls and its menus
    trail: Sequence[str]  # the names along that way
    structure: str
    controls: Sequence[MappedControl]


def hop(line: str) -> s.Step:
    """A step of a way. Raises BadInput for one that could do more than open something."""
    match parser.parse(line, "map"):
        case [s.Menu() | s.Click(s.Target(), "click", None) as step] if not any(s.variables(step)):
            return step
        case [step] if step == EXPAND:
            return step
    raise BadInput(f"A map can't hold the step {printer.brief(line)}.")


def plain(label: str) -> str:
    return " ".join(label.split()).strip(" .…:")


def commands(paths: Iterable[Sequence[str]]) -> list[MappedControl]:
    """Of a menu bar. An item with no letters, such as a size or a count, is left out."""
    named = (path for path in paths if len(path) > 1 and any(map(str.isalpha, path[-1])))
    return [
        MappedControl(
            "item", plain(path[-1]), printer.line(menu_step(path)), list(map(plain, path[:-1]))
        )
        for path in named
    ]


def front(snapshot: Snapshot) -> Element:
    """The dialog, the page or the window that takes the input."""
    dialogs = (each for each in reversed(snapshot.dialogs) if not each.within("blocked"))
    half = snapshot.window.box.area // 2
    pages = (element for element in snapshot.elements if element.url and element.box.area > half)
    return next(dialogs, None) or next(pages, snapshot.roots[0])


def is_a_control(element: Element) -> bool:
    """One that is the application's own: in a list or a table, it would be about a record."""
    only_shows = element.role == "textbox" and "readonly" in element.states
    if element.role not in (*SETTINGS, "button") or only_shows:
        return False
    if any(outer.role in ("row", "cell", "combobox") for outer in element.ancestors()):
        return False
    return len(element.name) <= LONGEST_NAME and any(map(str.isalpha, element.name))


def structure(holder: Element) -> str:
    """The same for a screen whatever its title, its records, its values and its figures."""
    own = (e for e in holder.walk() if is_a_control(e) or e.role == "tab")
    marks = sorted({f"{e.role} {re.sub(r'[0-9]+', '', e.name)}" for e in own})
    return hashlib.sha256("\n".join(marks).encode(errors="replace")).hexdigest()[:16]


def described(
    elements: Iterable[Element], snapshot: Snapshot, tip: Callable[[Element], str] | None = None
) -> list[MappedControl]:
    """Options and tool tips are kept only with `tip`: on a user's desktop they may be theirs."""
    namer, found = Namer(snapshot), []
    closers = [e.box for e in snapshot.reachable if _closes_its_dialog(e)]
    for element in filter(is_a_control, elements):
        is_a_footer = element.role == "button" and any(element.box.y == box.y for box in closers)
        if is_a_footer or not isinstance(target := namer.target(element), s.Target):
            continue
        found.append(
            MappedControl(
                element.role,
                plain(_label_before(element, snapshot) or element.name),
                printer.target(target),
                _heading(element, snapshot) if tip else (),
                element.options[:_MOST_OPTIONS] if tip else (),
                printer.cut(tip(element), _LONGEST_TIP) if tip else "",
            )
        )
    return found


def _closes_its_dialog(element: Element) -> bool:
    is_in_one = element.role == "button" and any(e.role == "dialog" for e in element.ancestors())
    return is_in_one and ("default" in element.states or bool(DECLINING.fullmatch(element.name)))


def _before(element: Element, snapshot: Snapshot) -> list[Element]:
    """The few elements before it in its own window or dialog."""
    place, root = snapshot.elements.index(element), list(element.ancestors())[-1:]
    near = snapshot.elements[max(0, place - _FURTHEST_HEADING) : place]
    return [each for each in near if list(each.ancestors())[-1:] == root]


def _label_before(field: Element, snapshot: Snapshot) -> str:
    """Qt names a field after its group, and GTK may name a drop-down after its value's id."""
    if field.role not in FIELDS or field.within("page"):
        return ""
    labels = (e.name for e in _before(field, snapshot)[-1:] if e.role == "text")
    return next((label for label in labels if label.rstrip().endswith(":")), "")


def _heading(element: Element, snapshot: Snapshot) -> list[str]:
    """Its group's name, or else the last words before it that label no other control."""
    groups = [e.name for e in element.ancestors() if e.role == "group" and e.name and not e.url]
    before = _before(element, snapshot)
    taken = {plain(e.name) for e in (*before, element) if e.role in SETTINGS}
    texts = [e for e in reversed(before) if e.role == "text" and plain(e.name) not in taken]
    headings = groups or [e.name for e in texts if e.box.x <= element.box.x]
    return [plain(label) for label in headings[:1] if 1 < len(label) <= LONGEST_NAME]
