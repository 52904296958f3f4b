"""Follows the user through a file dialog, to tell which file was chosen in it."""

from pathlib import Path

from desktop_agent.desktop.touch import Touch
from desktop_agent.runner.verbs import dialogs
from desktop_agent.safety import files, words
from desktop_agent.screen.element import Element, Snapshot
from desktop_agent.screen.naming import control_at


def in_view(snapshot: Snapshot, home: Path) -> Element | None:
    """A browser's has no tree. Any other shows which folder it is in."""
    in_browser = any(element.url for element in snapshot.elements)
    for root in (root for root in snapshot.roots if root.role == "dialog"):
        if "opaque" in root.states and in_browser:
            return root
        if dialogs.lists_files(root) and files.folder_shown(root, home):
            return root
    return None


class FileDialog:
    def __init__(self, first_step: int, home: Path) -> None:
        self.first_step, self._home = first_step, home
        self.replacing = False
        self._folder: Path | None = None
        self._name, self._declined = "", False

    def touched(self, touch: Touch, before: Snapshot, dialog: Element) -> None:
        control = control_at(before, touch.at) if touch.kind != "key" else None
        cancels = control and control.role == "button" and words.DECLINING.match(control.name)
        self._declined = bool(cancels) or touch.chord.key == "escape"
        if "blocked" in dialog.states:  # it has asked whether to replace the file
            self.replacing = not self._declined
            return
        self._folder = files.folder_shown(dialog, self._home)
        inside = list(dialog.walk())
        typed = (e.value for e in inside if e.role == "textbox" and e.value)
        selected = (e.name for e in inside if e.role == "row" and "selected" in e.states)
        if control and control.role in ("row", "item"):
            self._name = control.name
        elif touch.kind != "up":
            self._name = next(typed, None) or [self._name, *selected][-1]

    def chosen(self, typed: str | None) -> Path | None:
        """`typed` is the name that the user entered last, if no file was clicked after that."""
        name = typed or self._name
        is_whole = name.startswith(("/", "~/"))
        if self._declined or not name or not (is_whole or self._folder):
            return None
        return files.real(name, self._home, self._folder)
