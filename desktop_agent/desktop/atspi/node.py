"""An accessible object as AT-SPI reports it, and the protocol's numbers for roles and states."""

from __future__ import annotations

from dataclasses import dataclass, field

from desktop_agent.desktop.atspi.bus import Ref
from desktop_agent.desktop.atspi.geometry import Geometry
from desktop_agent.screen.element import Box, Span


class State:
    ACTIVE, BUSY = 1 << 1, 1 << 3
    CHECKED, EDITABLE, ENABLED, EXPANDABLE, EXPANDED = 1 << 4, 1 << 7, 1 << 8, 1 << 9, 1 << 10
    FOCUSED, MODAL, MULTI_LINE, PRESSED = 1 << 12, 1 << 16, 1 << 17, 1 << 20
    SELECTABLE, SELECTED, SENSITIVE, SHOWING = 1 << 22, 1 << 23, 1 << 24, 1 << 25
    FOCUSABLE, CHECKABLE, HAS_POPUP = 1 << 11, 1 << 41, 1 << 42
    VISIBLE, MANAGES_DESCENDANTS, DEFAULT, READ_ONLY = 1 << 30, 1 << 31, 1 << 39, 1 << 43


class Role:
    COMBO_BOX, DATE_EDITOR, LABEL, LIST_ITEM, MENU, MENU_BAR = 11, 12, 29, 32, 33, 34
    PASSWORD, PROGRESS_BAR, SLIDER, SPIN_BUTTON = 40, 42, 51, 52
    TERMINAL, TOGGLE_BUTTON, PARAGRAPH, SPREADSHEET, WEB_PAGE, STATIC = 60, 62, 73, 92, 95, 116
    CANVAS, FRAME, POPUP_MENU, WINDOW, TEXT_DOCUMENT = 6, 23, 41, 69, 94
    BUTTON, ENTRY = 43, 79
    FILLER, VIEWER_PAGE = 20, 84
    HEADER, FOOTER, FORM, LANDMARK, SUPERSCRIPT = 71, 72, 87, 110, 120
    DIALOGS = (2, 9, 16, 19, 22)  # also alerts, and the choosers of colours, files and fonts
    COLUMN_HEADERS = (10, 57)
    IGNORED = (48, 50, 64)  # scroll bar, separator, tool tip
    SCROLLING = (31, 49, 55, 65, 66, 68, 92, 94, 95, 98)


_NUMBERS = {
    "window": (23, 69),
    "dialog": (2, 16),
    "button": (43, 62, 129),
    "textbox": (12, 40, 52, 60, 61, 77, 79, 94),
    "checkbox": (7, 130),
    "radio": (44,),
    "combobox": (11,),
    "slider": (51,),
    "tab": (37,),
    "menu": (33, 41),
    "item": (8, 32, 35, 45, 91),
    "link": (88,),
    "list": (31, 38, 65, 98),
    "table": (55, 66),
    "row": (90,),
    "cell": (10, 47, 56, 57, 58),
    "image": (26, 27),
    "text": (29, 42, 54, 73, 81, 83, 116),
}
# Every other role is a group.
ROLES = {number: role for role, numbers in _NUMBERS.items() for number in numbers}


@dataclass(eq=False, slots=True)
class Node:
    ref: Ref
    role: int = 0
    states: int = 0
    name: str = ""
    text: str | None = None
    box: Box = Box()  # noqa: RUF009 (a tuple)
    whole: Box | None = None  # the box before it was cut to what is in view
    uncut: Box | None = None  # the same, or that of the label that stands in for it
    children: list[Node] = field(default_factory=list)
    offscreen: bool = False
    in_page: bool = False
    aside: bool = False  # a site's header, navigation, search or footer
    form: bool = False  # a <form> that has a name or a role of its own, and so is a landmark
    hint: str = ""  # a tool tip or placeholder: the name when there is no label
    clickable: bool = False  # a box of a page with a click handler and no role
    code_name: str = ""  # the id or class of such a box
    placeholder: bool = False  # its name is no more than that
    rich: bool = False  # a box of a page whose content can be edited
    hidden: bool = False  # a checkbox whose box is that of its label
    switch: bool = False  # a toggle button that calls itself one
    covered: bool = False  # by an overlay of its page
    overlay: bool = False
    style: str = ""
    unread: bool = False  # it is out of view, and was skipped
    unread_before: int = 0  # how many such stretches precede it on its page
    options: tuple[str, ...] = ()
    length: int = 0
    url: str = ""
    span: Span | None = None
    geometry: Geometry | None = None  # that of its window

    @property
    def kind(self) -> str:
        return ROLES.get(self.role, "group")

    def has(self, state: int) -> bool:
        return bool(self.states & state)
