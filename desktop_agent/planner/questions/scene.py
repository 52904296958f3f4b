"""Where on the screen the next step can be: in the front dialog, the page, or the window."""

import itertools
import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from desktop_agent.planner.situation import Situation
from desktop_agent.safety.words import DECLINING
from desktop_agent.screen import view
from desktop_agent.screen.element import Element
from desktop_agent.screen.naming import LONGEST_NAME
from desktop_agent.steps import parser, printer
from desktop_agent.steps import syntax as s

_LONGEST_TEXT, _FEW_CONTROLS = 200, 10
_NARROWING = re.compile(
    r'"(?:\\.|[^"\\])*"|( in (?:group|row|item)(?: containing text)?| after text) '
)


@dataclass(frozen=True)
class SceneEntry:
    element: Element
    name: str  # by which the model is told of it
    note: str  # its value and its states
    written: str  # its target, in the step language

    @property
    def line(self) -> str:
        return self.name + self.note

    @property
    def role(self) -> str:
        """A drop-down that a page has made of plain boxes counts as one."""
        return "combobox" if "drop-down" in self.element.states else self.element.role

    @property
    def is_default(self) -> bool:
        """The button of a dialog that Enter would press."""
        around = self.element.ancestors()
        return "default" in self.element.states and any(outer.role == "dialog" for outer in around)

    @cached_property
    def target(self) -> s.Target:
        (step,) = parser.parse(f"click {self.written}")
        assert isinstance(step, s.Click) and isinstance(step.target, s.Target)
        return step.target


def _shortened(entries: list[view.ViewEntry]) -> list[SceneEntry]:
    """`button "Edit" of "Ana"` is quicker to read and to write than the whole target."""
    names = list(map(_name, entries))
    counts = Counter(names)
    return [
        SceneEntry(e.element, name if counts[name] == 1 else e.target, _note(e), e.target)
        for e, name in zip(entries, names, strict=True)
    ]


def _name(entry: view.ViewEntry) -> str:
    if entry.element.role == "text" and len(entry.element.name) > LONGEST_NAME:
        return f"text {printer.brief(entry.element.name, _LONGEST_TEXT)}"
    return _NARROWING.sub(lambda found: " of " if found[1] else found[0], entry.target)


def _note(entry: view.ViewEntry) -> str:
    """A drop-down's options are for the question about its form."""
    element = entry.element
    if element.options:
        return f" is {printer.brief(element.value or '', 60)}"
    return entry.line[len(entry.target) :]


def dismisses(button: Element) -> bool:
    return button.role == "button" and bool(DECLINING.fullmatch(button.name))


class Scene:
    def __init__(self, now: Situation, goal: str) -> None:
        self.now, self._goal = now, goal
        self.address = now.snapshot.address if now.snapshot else ""
        self.window = now.snapshot.window.id if now.snapshot else None
        self.has_popup = bool(now.snapshot and now.snapshot.popups)

    @cached_property
    def state(self) -> int:
        """Equal for two scenes that a model can't tell apart."""
        return hash((self.place, self.address, *self.text, *(e.line for e in self.entries)))

    @cached_property
    def dialog(self) -> Element | None:
        dialogs = self.now.snapshot.dialogs if self.now.snapshot else []
        return next((each for each in reversed(dialogs) if not each.within("blocked")), None)

    @cached_property
    def page(self) -> str:
        """Its title."""
        elements = self.now.snapshot.elements if self.now.snapshot else []
        return next((element.name for element in elements if element.url), "")

    @cached_property
    def place(self) -> str:
        if not (snapshot := self.now.snapshot):
            return "an empty desktop"
        if self.dialog:
            return f"dialog {printer.brief(self.dialog.name, 60)}"
        if self.address:
            return f"page {printer.brief(self.page, 60)}"
        return f"window {printer.brief(snapshot.window.title.rpartition('/')[2], 60)}"

    @cached_property
    def entries(self) -> list[SceneEntry]:
        """A browser's own controls are left out, and so are words that only repeat the goal."""
        if not (snapshot := self.now.snapshot):
            return []
        echoes = view.echoes(snapshot, self._goal)
        found = _shortened([e for e in view.entries(snapshot) if e.element not in echoes])
        if self.dialog and not self.dialog.within("page"):
            return [e for e in found if self.is_in_front(e.element)]
        return [e for e in found if e.element.within("page")] if self.address else found

    def is_in_front(self, element: Element) -> bool:
        return element.in_popup or any(outer is self.dialog for outer in element.ancestors())

    def radios_with(self, entry: SceneEntry) -> list[SceneEntry]:
        """Radio buttons with nothing between them are one choice."""
        runs = itertools.groupby(self.entries, lambda each: each.role == "radio")
        groups = (list(members) for are_radios, members in runs if are_radios)
        return next((group for group in groups if entry in group), [])

    @property
    def asks_for(self) -> SceneEntry | None:
        """The field of its dialog that has the caret. A dialog with tabs asks for nothing."""
        if any(entry.role == "tab" for entry in self.entries if self.is_in_front(entry.element)):
            return None
        inside = (entry for entry in self.entries if self.is_in_front(entry.element))
        fields = (entry for entry in inside if entry.element.role == "textbox")
        return next((entry for entry in fields if "focused" in entry.element.states), None)

    @property
    def has_pages(self) -> bool:
        """Its dialog has tabs or a side bar, and so holds settings that do not belong together."""
        inside = self.dialog.walk() if self.dialog else ()
        return any(e.role == "tab" or e.states & {"collapsed", "expanded"} for e in inside)

    @property
    def has_the_browsers_menu(self) -> bool:
        """It comes up at a right click on what has no menu of its own."""
        is_the_pages = any(entry.element.in_popup for entry in self.entries)
        return bool(self.address) and self.has_popup and not is_the_pages

    @property
    def has_few_controls(self) -> bool:
        menus = self.now.menus if self.is_application else ()
        return len(self.entries) + len(menus) <= _FEW_CONTROLS

    @property
    def is_application(self) -> bool:
        """The main window of a program other than a browser is in front."""
        return bool(self.now.snapshot) and not self.address and not self.dialog

    @cached_property
    def keypad(self) -> list[Element]:
        """The keys of a calculator or the like, for which typing does as well."""
        buttons = [e.element for e in self.entries if e.element.role == "button"]
        has_digits = sum(button.name.isdigit() for button in buttons) >= 10
        return [b for b in buttons if len(b.name) <= 3] if has_digits and not self.address else []

    @cached_property
    def document(self) -> SceneEntry | None:
        if not self.is_application or self.cells or not self.now.menus:
            return None
        texts = [e for e in self.entries if e.element.role == "textbox"]
        texts = [e for e in texts if e.element.states & {"multiline", "readonly"} == {"multiline"}]
        return max(texts, key=lambda entry: entry.element.box.area, default=None)

    @cached_property
    def cells(self) -> list[Element]:
        """Those of a spreadsheet that are in view, the empty ones too."""
        elements = self.now.snapshot.reachable if self.now.snapshot and not self.dialog else []
        return [e for e in elements if e.role == "cell" and e.within("sheet")]

    @cached_property
    def text(self) -> list[str]:
        """All that its document or its sheet shows."""
        if self.document:
            return [printer.quote(x) for x in self.document.element.words.split("\n") if x]
        filled = (cell for cell in self.cells if cell.value)
        rows = itertools.groupby(filled, lambda cell: re.sub(r"\D", "", cell.name))
        return [
            " ".join(f"{cell.name}={printer.brief(cell.words, 40)}" for cell in row)
            for _, row in rows
        ]

    @cached_property
    def folder(self) -> Path | None:
        """The one that a file manager shows, as its location bar tells."""
        if not self.is_application or self.document or self.cells:
            return None
        shown = (e.element.value or "" for e in self.entries if e.element.role == "textbox")
        paths = (Path(each) for each in shown if "\n" not in each and len(each) < 256)
        return next((path for path in paths if path.is_absolute() and path.is_dir()), None)
