"""Windows and elements, as every desktop reports them. Boxes are in screen pixels."""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

FIELDS = frozenset({"textbox", "combobox", "slider"})
SETTINGS = (*FIELDS, "checkbox", "radio")
CONTAINERS = frozenset({"window", "dialog", "group", "list", "table", "row"})
OUT_OF_SIGHT = frozenset({"offscreen", "covered"})  # states
_MEMORY = re.compile(r" [-–] [^-–]+ [-–:] [\d.,]+\s[KMG][Bo]$")


class Box(NamedTuple):
    x: int = 0
    y: int = 0
    width: int = 0
    height: int = 0

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height

    @property
    def centre(self) -> tuple[int, int]:
        return self.x + self.width // 2, self.y + self.height // 2

    @property
    def area(self) -> int:
        return max(0, self.width) * max(0, self.height)

    def holds(self, x: int, y: int) -> bool:
        return self.x <= x < self.right and self.y <= y < self.bottom

    def clip(self, other: Box) -> Box:
        x, y = max(self.x, other.x), max(self.y, other.y)
        right, bottom = min(self.right, other.right), min(self.bottom, other.bottom)
        return Box(x, y, max(0, right - x), max(0, bottom - y))

    @staticmethod
    def around(boxes: Iterable[Box]) -> Box:
        real = [box for box in boxes if box.area]
        if not real:
            return Box()
        x, y = min(b.x for b in real), min(b.y for b in real)
        return Box(x, y, max(b.right for b in real) - x, max(b.bottom for b in real) - y)


class Span(NamedTuple):
    """Where a cell starts in its table, counted from 0, and how far it reaches."""

    row: int
    column: int
    rows: int = 1
    columns: int = 1


@dataclass(frozen=True)
class Window:
    id: int
    title: str
    app: str
    box: Box
    pid: int | None = None
    owner: int | None = None  # the window that this dialog belongs to
    dialog: bool = False
    modal: bool = False
    active: bool = field(default=False, compare=False)
    hidden: bool = False  # minimised, or on another workspace


@dataclass(eq=False)
class Element:
    """Its states are checked, selected, focused, disabled, expanded, collapsed, default, password,
    multiline, readonly, loading, terminal, header and ocr, and:

    - offscreen: scrolled out of view
    - blocked: behind a modal dialog; covered: under a page's overlay
    - page: a web page; aside: in its header, navigation or footer
    - clickable: text that acts as a link; piece: words that stand apart within a longer text
    - labelled: named after a text nearby; placeholder: named by that alone
    - rich: an editor of formatted text; sheet: a spreadsheet; stepped: a spin box
    - switch: a checkbox that a `button` target finds too
    - drawn: a switch whose state is read from the picture, and so only while it is in view
    - drop-down: the text that a list with no role shows; a `combobox` target finds it by its label
    - swatch: a patch of plain colour that is only in the picture, named as #ff0000
    - popup: an open menu or drop-down
    - opaque: painted, with no elements inside
    - unsure: read from pixels, and in doubt; shape: a field that is a shape on a slide
    - denied: a frame that a rule keeps unread
    """

    role: str
    name: str = ""
    box: Box = Box()  # noqa: RUF009 (a tuple)
    value: str | None = None
    states: set[str] = field(default_factory=set)
    children: list[Element] = field(default_factory=list)
    uncut: Box | None = None  # with the part that is scrolled out of view
    alias: str = ""  # a second name: a symbol's tool tip, or the label beside a placeholder
    style: str = ""  # changes when a page restyles it, as it does a button that is switched on
    unread_before: int | None = None  # stretches of its page that were skipped, if that is known
    options: tuple[str, ...] = ()  # of a combobox, open or not
    length: int = 0  # of a password, whose content is never read
    url: str = ""  # of a page
    span: Span | None = None  # of a cell, if its place in its row does not tell
    tile: tuple[str, ...] = ()  # the lines of the box around it, if a click on any is one on all
    form: Hashable = None  # the same for all the controls of one form of a page
    identity: Hashable = None  # the same in every reading, for as long as the object lives
    handle: object = field(default=None, repr=False)  # the desktop's own
    parent: Element | None = field(default=None, repr=False)

    def walk(self) -> Iterator[Element]:
        yield self
        for child in self.children:
            yield from child.walk()

    def ancestors(self) -> Iterator[Element]:
        element = self.parent
        while element:
            yield element
            element = element.parent

    def within(self, state: str) -> Element | None:
        """This element or its nearest ancestor with a state."""
        return next((e for e in (self, *self.ancestors()) if state in e.states), None)

    @property
    def in_popup(self) -> bool:
        """It is drawn in an open menu or list, on top of the window."""
        holders = (outer.role in ("menu", "combobox") for outer in self.ancestors())
        return bool(self.within("popup")) or any(holders)

    @property
    def in_pieces(self) -> bool:
        """Its words are those of its children run together, though they stand apart."""
        return any("piece" in child.states for child in self.children)

    @property
    def spot(self) -> tuple[int, int]:
        """Where to click it. A row takes clicks only near the start of its first cell."""
        cell = next((c for c in self.children if c.value and "offscreen" not in c.states), None)
        if self.role == "row" and cell:
            return cell.box.x + min(cell.box.width // 2, 40), cell.box.centre[1]
        return self.box.centre

    @property
    def shown(self) -> str:
        """What `read` gives: the value, else the name."""
        return self.name if self.value is None else self.value

    @property
    def words(self) -> str:
        """The words drawn on the element itself. A field's name is drawn on its label."""
        if self.role in FIELDS or self.role == "cell":
            return self.value or ""
        is_wordless = self.role in CONTAINERS or self.states & {"labelled", "swatch"}
        return "" if is_wordless else self.name


@dataclass(eq=False)
class Snapshot:
    """A working window with its dialogs and pop-ups, the front one last."""

    window: Window
    roots: list[Element]
    partial: bool = False  # the application did not answer in time
    clipped: bool = False  # more is scrolled out of view than was read
    note: str = ""  # why little or nothing could be read
    loading: bool = False  # its page has not all come, or is about to give way to another

    @cached_property
    def elements(self) -> list[Element]:
        """Every element, in reading order."""
        found = [element for root in self.roots for element in root.walk()]
        for element in found:
            for child in element.children:
                child.parent = element
        return found

    @cached_property
    def reachable(self) -> list[Element]:
        return [e for e in self.elements if not e.within("blocked")]

    @property
    def focused(self) -> Element | None:
        """A page goes on claiming the focus while the browser's address bar has it."""
        claims = [e for e in self.reachable if "focused" in e.states]
        own = [e for e in claims if e.role in FIELDS and not e.within("page")]
        if own and claims[-1].within("page") and not claims[-1].in_popup:
            return own[-1]
        return claims[-1] if claims else None

    @property
    def address(self) -> str:
        """That of its page, if it shows one."""
        return next((element.url for element in self.elements if element.url), "")

    @property
    def dialogs(self) -> list[Element]:
        """A browser's own bubbles, such as "Save password?", are left out. What a page asks
        through the browser is not."""
        return [
            dialog
            for dialog in self.elements
            if dialog.role == "dialog"
            and (
                not dialog.parent
                or dialog.within("page")
                or any(e.role == "button" and e.name == "OK" for e in dialog.walk())
            )
        ]

    @property
    def popups(self) -> list[Element]:
        return [root for root in self.roots if "popup" in root.states]

    def at(self, x: int, y: int) -> Element | None:
        """The innermost element under a point. An open menu covers what follows it in the tree."""
        shown = (e for e in reversed(self.elements) if "offscreen" not in e.states)
        under = [e for e in shown if e.box.holds(x, y)]
        entries = (e for e in under if e.parent and e.parent.role in ("menu", "combobox"))
        return next(entries, under[0] if under else None)


def tab_title(name: str) -> str:
    """Chromium ends a tab's name with the memory that its page uses, which changes by itself."""
    return _MEMORY.sub("", name)


def menu_bar(element: Element) -> list[Element]:
    """The menus of the window that holds an element, unless the element is one or in one."""
    if element.in_popup or element.role == "menu" or not element.parent:
        return []
    root = list(element.ancestors())[-1]
    menus = (e for e in root.walk() if e.role == "menu" and e.name and not e.within("page"))
    return [menu for menu in menus if not menu.in_popup and element not in menu.ancestors()]


def inner_dialogs(element: Element) -> list[Element]:
    """For an element of a page, the dialogs that the browser has drawn inside the same window."""
    if not element.within("page") or element.in_popup or not element.parent:
        return []
    around = list(element.ancestors())
    dialogs = (e for e in around[-1].walk() if e.role == "dialog" and e not in around)
    return [dialog for dialog in dialogs if not dialog.within("page")]


def family(window: Window, windows: list[Window]) -> list[Window]:
    """The top-level window that a window belongs to, then its dialogs with the front one last."""
    by_id = {other.id: other for other in windows}

    def top(member: Window) -> Window:
        for _ in windows:  # bounded, because owners can form a circle
            if member.owner not in by_id:
                break
            member = by_id[member.owner]
        return member

    main = top(by_id.get(window.id, window))
    return [main, *(w for w in reversed(windows) if w != main and top(w) == main and not w.hidden)]
