"""Where on the screen the next step can be: in the front dialog, the page, or the window."""

from functools import cached_property
from pathlib import Path

from desktop_agent.planner.situation import Situation
from desktop_agent.screen import view
from desktop_agent.screen.element import Element
from desktop_agent.screen.view import Entry
from desktop_agent.steps import printer


class Scene:
    def __init__(self, now: Situation, goal: str) -> None:
        self.now, self._goal = now, goal
        self.address = now.snapshot.address if now.snapshot else ""
        self.state = view.fingerprint(now.snapshot) if now.snapshot else 0

    @cached_property
    def dialog(self) -> Element | None:
        dialogs = self.now.snapshot.dialogs if self.now.snapshot else []
        return next((each for each in reversed(dialogs) if not each.within("blocked")), None)

    @cached_property
    def place(self) -> str:
        if not (snapshot := self.now.snapshot):
            return "an empty desktop"
        if self.dialog:
            return f"dialog {printer.brief(self.dialog.name, 60)}"
        if page := next((e for e in snapshot.elements if e.url), None):
            return f"page {printer.brief(page.name, 60)}"
        return f"window {printer.brief(snapshot.window.title.rpartition('/')[2], 60)}"

    @cached_property
    def entries(self) -> list[Entry]:
        """A browser's own controls are left out, and so are words that only repeat the goal."""
        if not (snapshot := self.now.snapshot):
            return []
        echoes = view.echoes(snapshot, self._goal)
        found = [entry for entry in view.entries(snapshot) if entry.element not in echoes]
        if self.dialog and not self.dialog.within("page"):
            return [e for e in found if self.is_in_front(e.element)]
        return [e for e in found if e.element.within("page")] if self.address else found

    def is_in_front(self, element: Element) -> bool:
        return element.in_popup or any(outer is self.dialog for outer in element.ancestors())

    @property
    def is_application(self) -> bool:
        """The main window of a program other than a browser is in front."""
        return bool(self.now.snapshot) and not self.address and not self.dialog

    @cached_property
    def document(self) -> Entry | None:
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
    def folder(self) -> Path | None:
        """The one that a file manager shows, as its location bar tells."""
        if not self.is_application or self.document or self.cells:
            return None
        shown = (e.element.value or "" for e in self.entries if e.element.role == "textbox")
        paths = (Path(each) for each in shown if "\n" not in each and len(each) < 256)
        return next((path for path in paths if path.is_absolute() and path.is_dir()), None)
