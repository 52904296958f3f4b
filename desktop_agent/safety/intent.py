"""What code knows about a step that is about to happen."""

import re
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

from desktop_agent.desktop.base import Application
from desktop_agent.errors import Place
from desktop_agent.screen.element import Element, Snapshot, Window
from desktop_agent.steps import printer
from desktop_agent.steps import syntax as s
from desktop_agent.steps.text import Text

_HOST = re.compile(r"(localhost|([\w-]+\.)+[a-z]{2,}|\d+(\.\d+){3})(:\d+)?([/?#]\S*)?", re.I)


@dataclass(frozen=True)
class Intent:
    step: s.Step  # with its values put in
    by_model: bool = False
    window: Window | None = None
    snapshot: Snapshot | None = None
    elements: tuple[Element, ...] = ()  # what it acts on; for keys, what has the focus
    program: Application | None = None  # of a launch
    replaces_file: bool = False
    files: tuple[Path, ...] = ()  # that the step itself reads or writes
    file_risks: frozenset[str] = frozenset()  # what it does to them, as kinds of risk

    @property
    def place(self) -> Place | None:
        return self.step.place

    @property
    def line(self) -> str:
        """The step, and the element behind it wherever the step's own words don't name that."""
        line = printer.line(self.step)
        unnamed = [e for e in self.elements if e.name and e.handle and e.name not in line]
        if not unnamed or isinstance(self.step, s.Menu):
            return line
        return f"{line}  # {printer.target(s.Target.named(unnamed[0].role, unnamed[0].name[:60]))}"

    @property
    def app(self) -> str:
        return self.program.name if self.program else self.window.app if self.window else ""

    @property
    def text(self) -> Text:
        """What the step enters, opens or writes to."""
        match self.step:
            case s.Fill(value=text) | s.Type(text=text) | s.ReadTable(path=text):
                return text
            case s.Launch(argument=argument) if argument:
                return argument
        return Text()

    @property
    def page(self) -> str:
        """The address of the web page that the step works in."""
        own = (page for e in self.elements if (page := e.within("page")))
        shown = (e for e in (self.snapshot.elements if self.snapshot else ()) if e.url)
        return next((page.url for page in (*own, *shown)), "")

    @property
    def destination(self) -> str:
        """The address that the step goes to, if its text is one."""
        text = str(self.text).strip()
        if re.match(r"[a-z][a-z0-9+.-]*://", text, re.I):
            return text
        in_browser_bar = self.page and not any(e.within("page") for e in self.elements)
        return f"https://{text}" if in_browser_bar and _HOST.fullmatch(text) else ""


def host(url: str) -> str:
    try:
        return urlsplit(url).hostname or ""
    except ValueError:
        return ""
