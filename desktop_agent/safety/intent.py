"""What code knows about a step that is about to happen."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from desktop_agent.desktop.base import Application
from desktop_agent.errors import Location
from desktop_agent.safety import effects, sites
from desktop_agent.screen.element import Element, Snapshot, Window
from desktop_agent.steps import keys, printer
from desktop_agent.steps import syntax as s
from desktop_agent.steps.text import Text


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
    typing: Text | None = None  # the part of a `type` step's text that comes next
    shortcut_for: tuple[Element, ...] = ()  # the menu items that have the step's key
    follows: tuple[str, ...] = ()  # where its links lead; asked only if a rule could mind
    guessed: bool = False  # earlier steps of its plan may yet change the screen
    depth: int = 0  # in a plan: how many blocks it lies in
    starts_else: bool = False

    @property
    def place(self) -> Location | None:
        return self.step.place

    @property
    def line(self) -> str:
        """The step, and the control behind it wherever the step's own words don't name that."""
        return printer.line(self.step) + self.remark

    @property
    def remark(self) -> str:
        line = printer.line(self.step)
        sure = self.activates if len(self.activates) == 1 and not self.guessed else ()
        real = (e for e in (*sure, *self.elements) if e.handle or e in sure)
        unnamed = next((e for e in real if e.name and e.name not in line), None)
        if not unnamed or isinstance(self.step, s.Menu):
            return ""
        return f"  # {printer.target(s.Target.named(unnamed.role, printer.cut(unnamed.name, 60)))}"

    @property
    def app(self) -> str:
        return self.program.name if self.program else self.window.app if self.window else ""

    @property
    def titles(self) -> list[str]:
        roots = self.snapshot.roots if self.snapshot else []
        return [*([self.window.title] if self.window else []), *(root.name for root in roots)]

    @property
    def text(self) -> Text:
        """What the step enters, opens or writes to."""
        match self.step:
            case s.Fill(value=text) | s.Type(text=text) | s.ReadTable(path=text):
                return text
            case s.GoTo(address=text) | s.ChooseFile(path=text) | s.FillCells(value=text):
                return text
            case s.Write(text=text):
                return text
            case s.WriteRow(cells):
                return Text.of("\n".join(map(str, cells)))
            case s.Launch(argument=argument) if argument:
                return argument
        return Text()

    @property
    def next_text(self) -> Text:
        """The part of the step's text that goes to the element with the focus."""
        if self.typing is not None:
            return self.typing
        if not isinstance(self.step, s.Type):
            return self.text
        for count, part in enumerate(self.text.parts):
            if isinstance(part, str) and "\t" in part:
                return Text.of(*self.text.parts[:count], part.partition("\t")[0])
        return self.text

    @cached_property
    def chords(self) -> list[keys.Chord]:
        """The keys that go to the element with the focus, each of them once."""
        step, focus = self.step, next(iter(self.elements), None)
        if isinstance(step, s.Press):
            return [] if step.keys.variables else [keys.chord(str(step.keys))]
        if isinstance(step, s.ChooseFile) and focus and focus.role in ("textbox", "combobox"):
            return [keys.chord("enter")]
        if not isinstance(step, s.Fill | s.Type):
            return []
        text = keys.as_typed("".join(p for p in self.next_text.parts if isinstance(p, str)))
        if isinstance(step, s.Fill):
            text = "\n" if "\n" in text and focus and "multiline" in focus.states else ""
        return list(map(effects.key_for, dict.fromkeys(text)))

    @cached_property
    def activates(self) -> tuple[Element, ...]:
        """The controls that the step's input may set off, though the step doesn't name them."""
        step, snapshot, first = self.step, self.snapshot, next(iter(self.elements), None)
        if not snapshot or not snapshot.elements:
            return ()
        found = list(self.shortcut_for)
        if first and first not in snapshot.elements:  # it is not on the screen yet
            return ()
        if first and isinstance(step, s.Click) and step.kind in ("click", "double-click"):
            found += effects.of_click(first, snapshot, double=step.kind == "double-click")
        for chord in self.chords:
            found += effects.of_key(chord, first, snapshot)
        return tuple(dict.fromkeys(found))

    @property
    def links(self) -> list[Element]:
        """Those that the step may follow."""
        clicks = isinstance(self.step, s.Click) and self.step.kind in ("click", "double-click")
        reached = (*self.activates, *(self.elements if clicks else ()))
        return [e for each in reached for e in (each, *each.ancestors()) if e.role == "link"]

    @property
    def presses_enter(self) -> bool:
        return any(chord.key == "enter" for chord in self.chords)

    @property
    def submitted(self) -> list[str]:
        """What Enter hands to the application from a field of its own, such as an address bar."""
        fields = (e for e in self.elements if e.role in ("textbox", "combobox") and e.value)
        own = (e for e in fields if not e.within("page") and "multiline" not in e.states)
        hands_over = self.presses_enter and not isinstance(self.step, s.ChooseFile)
        return [field.shown for field in own] if hands_over and not self.guessed else []

    @property
    def frames(self) -> list[str]:
        """The address of the frame that the step works in, and then those of the pages around it.
        For a step outside any page, that of the page which the window shows."""
        around = (e for each in self.elements for e in (each, *each.ancestors()))
        found = [e.url for e in around if e.url]
        shown = (e.url for e in (self.snapshot.elements if self.snapshot else ()) if e.url)
        return found or list(filter(None, [next(shown, "")]))

    @property
    def page(self) -> str:
        """The address of the page or frame that the step works in. A frame that its page has
        written has none of its own."""
        return next((url for url in self.frames if not url.startswith("about:")), "")

    @property
    def destination(self) -> str:
        """The address that the step opens, or enters into a field of the application's own."""
        text = str(self.text).strip()
        if isinstance(self.step, s.GoTo):
            return "" if text.startswith(("/", "~/")) else sites.typed(text) or text
        in_content = any(e.within("page") or "multiline" in e.states for e in self.elements)
        if in_content or isinstance(self.step, s.FileAction | s.ChooseFile):
            return ""
        if not self.frames:  # in no browser, "notes.txt" is no site
            return sites.typed(text) if "://" in text or text.lower().startswith("http") else ""
        return next(filter(None, map(sites.typed, (*self.submitted, text))), "")
