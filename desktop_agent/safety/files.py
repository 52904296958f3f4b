"""Which files a step has to do with, as resolved paths."""

import os
import re
from collections.abc import Iterable
from pathlib import Path
from urllib.parse import unquote, urlsplit

from desktop_agent import paths
from desktop_agent.safety import words
from desktop_agent.safety.intent import Intent
from desktop_agent.screen.element import Element
from desktop_agent.steps import syntax as s

_LONGEST, _MOST = 4096, 200
# Their titles are the path of the open file, and nothing that the file itself says.
_TITLED_BY_PATH = re.compile(
    r"(org\.\w+\.)?(mousepad|featherpad|leafpad|l3afpad|xed|pluma|gedit|kate|kwrite|geany"
    r"|notepad(\+\+)?|thunar|pcmanfm(-qt)?|dolphin|nemo|caja)",
    re.I,
)
_WHOLE_TITLE = re.compile(r"(?:^\*?|file://)(~?/.+?)(?: - [^-]+)?$")
_IN_TEXT = re.compile(r"(?:^|(?<=[\s*'\"=(])|(?<=file://))~?/[^\s'\"]+")


def real(path: str | Path, home: Path, folder: Path | None = None) -> Path:
    """A relative path starts from `folder`, or else from the command's."""
    text = str(path)[:_LONGEST].replace("\0", "")
    if text.lower().startswith("file:"):
        text = unquote(urlsplit("file:///" + text[5:].lstrip("/").removeprefix("localhost/")).path)
    if folder and not text.startswith("~/"):
        text = str(folder / text)
    if text == "~" or text.startswith(("~/", f"~{os.sep}")):
        text = str(paths.expand(text, home))
    return Path(os.path.realpath(text))


def certain(intent: Intent, home: Path) -> list[Path]:
    """What the step works on, by the word of the step or the application. No page or document
    has a say in these, so an allow rule can rest on them."""
    step, text = intent.step, str(intent.text).strip()
    if intent.files:
        return [real(path, home) for path in intent.files]
    if isinstance(step, s.FileAction) or (isinstance(step, s.GoTo) and not _is_absolute(text)):
        return []
    if isinstance(step, s.Launch | s.ReadTable | s.GoTo | s.ChooseFile):
        is_address = re.match(r"(?!file:)[a-z][a-z0-9+.-]+:", text, re.I)
        return [real(text, home)] if text and not is_address else []
    if chosen := _chosen_in_dialog(intent, home):
        return chosen
    if _is_absolute(text) and _enters_a_name(intent):
        return [real(text, home)]
    if page := intent.page:
        return [real(page, home)] if page.startswith("file:") else []
    if intent.window and _TITLED_BY_PATH.fullmatch(intent.app):
        whole = _WHOLE_TITLE.match(intent.window.title)
        return [real(whole[1], home)] if whole else []
    return []


def possible(intent: Intent, home: Path, guarded: Iterable[Path]) -> list[Path]:
    """All that the step might work on. Where the folder that a typed name starts from can't be
    seen, it may be any of those above the `guarded` ones."""
    if isinstance(intent.step, s.FileAction):  # what it writes is content, and names no file
        return certain(intent, home)
    names = [str(intent.text).strip(), *intent.submitted]
    texts: list[str] = []
    for source in (
        *names,
        *map(unquote, (*names, *intent.frames, *intent.follows)),
        *intent.titles,
    ):
        source = source[:_LONGEST].replace("$HOME/", "~/")
        texts += _IN_TEXT.findall(source) + _WHOLE_TITLE.findall(source)
    found = certain(intent, home) + [real(text, home) for text in texts[:_MOST]]
    if _enters_a_name(intent) and not _file_dialog(intent, home):
        for name in (name for name in names if name and not _is_absolute(name)):
            found.append(real(name, home, home))
            if "/" in (tail := re.sub(r"^(\.\./)+", "", os.path.normpath(name))):
                found += [real(tail, home, above) for path in guarded for above in path.parents]
    return found


def _is_absolute(text: str) -> bool:
    return text.startswith(("~/", "file:")) or Path(text[:_LONGEST]).is_absolute()


def _enters_a_name(intent: Intent) -> bool:
    """The step's text is one line, for a field of the application's own."""
    in_content = any(e.within("page") or "multiline" in e.states for e in intent.elements)
    return not in_content and "\n" not in str(intent.text).strip()


def _chosen_in_dialog(intent: Intent, home: Path) -> list[Path]:
    """The name that a step enters into a file dialog, or the files that it confirms there."""
    if not (found := _file_dialog(intent, home)):
        return []
    dialog, folder = found
    inside = list(dialog.walk())
    controls = [*intent.elements, *intent.activates]
    if text := str(intent.text).strip():
        names = [text, *intent.submitted] if intent.typing is None else intent.submitted or [text]
    elif any(_confirms(control, inside) for control in controls):
        names = [e.value for e in inside if e.role == "textbox" and e.value]
        names = names or [e.name for e in inside if e.role == "row" and "selected" in e.states]
        names = names or ["."]
    else:
        names = []
    rows = (e for each in intent.elements for e in (each, *each.ancestors()) if e.role == "row")
    return [real(name, home, folder) for name in (*names, *(row.name for row in rows))]


def _confirms(control: Element, dialog: list[Element]) -> bool:
    """It is the dialog's default button, or an answer to the dialog's question about replacing."""
    if control.role != "button" or words.DECLINING.match(control.name):
        return False
    has_default = any("default" in e.states for e in dialog)
    return "default" in control.states or control not in dialog or not has_default


def _file_dialog(intent: Intent, home: Path) -> tuple[Element, Path] | None:
    """An open dialog that shows which folder it is in, with that folder."""
    for root in intent.snapshot.roots if intent.snapshot else ():
        if root.role == "dialog" and (folder := folder_shown(root, home)):
            return root, folder
    return None


def folder_shown(dialog: Element, home: Path) -> Path | None:
    """Qt has it in a drop-down. GTK has a button for each level, with the current one pressed."""
    for element in (e for e in dialog.walk() if not e.within("page")):
        if element.role == "combobox" and _is_folder(Path(element.value or "")):
            return Path(element.shown)
        if element.role == "button" and "checked" in element.states and element.parent:
            row = [e for e in element.parent.children if e.box.y == element.box.y]
            levels = [e.name for e in row[: row.index(element) + 1]]
            for start, first in enumerate(levels):
                tops = [home] if first in (home.name, "Home") else []
                tops += [above / first for above in (home, *home.parents) if first]
                options = (top.joinpath(*levels[start + 1 :]) for top in tops)
                if folder := next(filter(_is_folder, options), None):
                    return folder
    return None


def _is_folder(path: Path) -> bool:
    return path.is_absolute() and os.path.isdir(path)  # noqa: PTH112 (never raises)
