"""Writes down what the user does as steps with named targets."""

import dataclasses
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from desktop_agent.agent.learn.inputs import name_for
from desktop_agent.agent.teach import file_dialog
from desktop_agent.agent.teach.file_dialog import FileDialog
from desktop_agent.desktop.touch import UNKNOWN, Touch
from desktop_agent.safety import sites
from desktop_agent.screen import match
from desktop_agent.screen.element import Element, Snapshot
from desktop_agent.screen.naming import Namer, control_at, role_at
from desktop_agent.skills.file import Input
from desktop_agent.steps import keys
from desktop_agent.steps import syntax as s
from desktop_agent.steps.text import Mark, Text, Variable

_DOUBLE_CLICK = 0.4  # seconds
_DRAG = 10  # pixels
READ_KEY, EXPECT_KEY = keys.chord("ctrl+alt+shift+r"), keys.chord("ctrl+alt+shift+e")
_CARET_KEYS = ("left", "right", "home", "end", "delete", "backspace")


@dataclass
class _Typing:
    field: Element | None
    target: s.Target | None
    whole: bool  # the keys replace all that the field held
    typed: str = ""
    exact: bool = True  # `typed` is what the keys came to
    seen: str | None = None  # the field's value at the latest look
    is_address: bool = False  # noted early: a look at Enter may find no page, and so no browser

    @property
    def is_line(self) -> bool:
        return bool(self.field and "multiline" not in self.field.states)


def _is_an_entry(spot: s.Target | s.Point) -> bool:
    return isinstance(spot, s.Target) and spot.role in ("row", "item")


def _is_address_bar(field: Element | None, screen: Snapshot) -> bool:
    in_browser = any(element.url for element in screen.elements)
    in_dialog = field and any(outer.role == "dialog" for outer in field.ancestors())
    return bool(field and in_browser and not field.within("page") and not in_dialog)


def _label_before(element: Element, screen: Snapshot) -> s.Target | None:
    """The words just before an element, if they lead to it."""
    before = screen.elements[: screen.elements.index(element)]
    label = s.Target.named("text", next((e.words for e in reversed(before) if e.words), ""))
    leads_there = match.find(s.Target("text", after=label), screen) == [element]
    return label if label.name and leads_there else None


class Transcript:
    """Each touch comes with the screen as it was `before` it, and at the next look `after` it."""

    def __init__(self, home: Path) -> None:
        self._home = home
        self._dialog: FileDialog | None = None
        self.steps: list[s.Step] = []
        self.inputs: dict[str, Input] = {}
        self._typing: _Typing | None = None
        self._down: tuple[Touch, Snapshot] | None = None
        self._clicked: Touch | None = None
        self._opened: list[str] = []  # the menus that are open
        self._combobox: s.Target | None = None

    def add(self, step: s.Step) -> None:
        self.flush()
        if isinstance(getattr(step, "target", None), s.Target):
            self._drop(lambda last: isinstance(last, s.Scroll))  # a target is scrolled to anyway
        self.steps.append(step)

    def _drop(self, test: Callable[[s.Step], bool]) -> bool:
        count = len(self.steps)
        while self.steps and test(self.steps[-1]):
            self.steps.pop()
        return len(self.steps) < count

    def saw(self, snapshot: Snapshot) -> None:
        if self._dialog and not file_dialog.in_view(snapshot, self._home):
            self.end_dialog()
        if self._typing and (field := self._typing.field):
            same = (
                e for e in snapshot.elements if (e.role, e.box[:2]) == (field.role, field.box[:2])
            )
            self._typing.seen = next((e.value for e in same), self._typing.seen)

    def touch(self, touch: Touch, before: Snapshot, after: Snapshot) -> None:
        if dialog := file_dialog.in_view(before, self._home):
            if not self._dialog:
                self.flush()
                self._dialog = FileDialog(len(self.steps), self._home)
            self._dialog.touched(touch, before, dialog)
        elif touch.kind != "up":
            self.end_dialog()
        if touch.chord in (READ_KEY, EXPECT_KEY):
            self._mark(touch, before)
        elif touch.kind == "key":
            self._key(touch, before, after)
        elif touch.kind == "wheel":
            self.add(s.Scroll(touch.chord.key))
        elif touch.kind == "down":
            self.flush()
            self._down = touch, before
        elif self._down:
            (down, screen), self._down = self._down, None
            if max(abs(a - b) for a, b in zip(down.at, touch.at, strict=True)) < _DRAG:
                self._click(down, screen)
            elif (start := control_at(screen, down.at)) and start.role == "menu":
                self._click(down, screen)  # the button was held down all the way to the item
                self._click(touch, before)
            else:
                self._drag(down, touch, screen)

    def end_dialog(self) -> None:
        """All that was done in a file dialog becomes one step, if it is known what was chosen."""
        dialog, self._dialog = self._dialog, None
        if not dialog:
            return
        self.flush()
        inside = self.steps[dialog.first_step :]
        clicks_a_file = [isinstance(x, s.Click) and _is_an_entry(x.target) for x in inside]
        texts = [self._entered(step) for step in inside]
        last = next((i for i in reversed(range(len(inside))) if texts[i] or clicks_a_file[i]), None)
        if not (path := dialog.chosen(None if last is None else texts[last])):
            return
        self._take_back(len(inside))
        own = f"~/{path.relative_to(self._home)}" if path.is_relative_to(self._home) else str(path)
        name = name_for("", "file", self.inputs)
        self.inputs[name] = Input(name, "The file to choose", "path", Text.of(own))
        self.add(s.ChooseFile(Text.of(Variable(name)), dialog.replacing))

    def _entered(self, step: s.Step) -> str:
        text = step.value if isinstance(step, s.Fill) else getattr(step, "text", Text())
        return str(text.bind(lambda variable: self.inputs[variable.name].default or Text()))

    def _take_back(self, count: int) -> None:
        """The last steps, and the inputs that were made for them."""
        for _ in range(count):
            for variable in s.variables(self.steps.pop()):
                self.inputs.pop(variable.name, None)

    def _mark(self, touch: Touch, screen: Snapshot) -> None:
        """What is under the pointer is to be read, or expected."""
        element = screen.at(*touch.at)
        target = element and Namer(screen).target(element)
        if not element or not isinstance(target, s.Target) or "password" in element.states:
            return
        if touch.chord == EXPECT_KEY:
            has_value = element.value and element.role != "text"
            shown = s.Is(target, (Text.of(element.shown),)) if has_value else s.Present(target)
            self.add(s.Expect(s.Checked(target) if "checked" in element.states else shown))
            return
        taken = {*self.inputs, *(name for step in self.steps for name in s.assigned(step))}
        if element.role != "text":
            self.add(s.Read(target, name_for("", element.name or "value", taken)))
            return
        # A text is named by its own words, and the numbers among them are what will differ.
        runs = re.split(r"\S*\d\S*", element.words)
        pattern = Text.of(*[part for run in runs for part in (Mark.WILDCARD, run)][1:])
        general, name = s.Target("text", (pattern,)), name_for("", runs[0] or "value", taken)
        if len(runs) > 1 and match.find(general, screen) == [element]:
            self.add(s.Read(general, name, pattern))
        elif label := _label_before(element, screen):
            self.add(s.Read(s.Target("text", after=label), name_for("", str(label.name[0]), taken)))
        else:
            self.add(s.Read(target, name))

    def _enter_address(self) -> bool:
        """Enter in a browser's address bar makes a `go to` of what was typed there."""
        self.flush()
        last = self.steps[-1] if self.steps else None
        if not isinstance(last, s.Fill) or not sites.typed(address := self._entered(last)):
            return False
        self._take_back(1)
        self._drop(lambda step: step == s.Press(Text.of("mod+l")))
        self.add(s.GoTo(self._input(address, "Address")))
        return True

    def _spot(self, snapshot: Snapshot, at: tuple[int, int]) -> s.Target | s.Point | None:
        if element := control_at(snapshot, at):
            target = Namer(snapshot).target(element)
            return target if isinstance(target, s.Target) else s.Point(*at)
        hit = snapshot.at(*at)
        return s.Point(*at) if hit and hit.within("opaque") else None

    def _drag(self, down: Touch, up: Touch, screen: Snapshot) -> None:
        start, end = self._spot(screen, down.at), self._spot(screen, up.at)
        if start and start != end:
            self.add(s.Drag(start, end or s.Point(*up.at)))

    def _click(self, touch: Touch, screen: Snapshot) -> None:
        element, spot = control_at(screen, touch.at), self._spot(screen, touch.at)
        previous, self._clicked = self._clicked, touch
        opened, self._opened = self._opened, []
        combobox, self._combobox = self._combobox, None
        if previous and touch.time - previous.time < _DOUBLE_CLICK and previous.at == touch.at:
            last = self.steps[-1] if self.steps else None
            repeats = isinstance(last, s.Click) and getattr(last.target, "role", "") == "button"
            if isinstance(last, s.Click) and not repeats:
                self.steps[-1] = dataclasses.replace(last, kind="double-click")
                return
        if not spot:
            return
        role, name = (element.role, element.name.rstrip(".… ")) if element else ("", "")
        if touch.chord.key == "right":
            self.add(s.Click(spot, "right-click"))
        elif role == "item" and combobox and element:
            self.add(s.Select((Text.of(element.name),), combobox))
        elif element and (role == "menu" or (role == "item" and role_at(element, ("menu",)))):
            self._menu(element, name, opened)
        elif role == "combobox" and isinstance(spot, s.Target):
            self._combobox = spot
        elif role in ("checkbox", "radio") and element and isinstance(spot, s.Target):
            self.add(s.Check(spot, role == "radio" or "checked" not in element.states))
        else:
            held = "+".join(touch.chord.modifiers).replace("ctrl", "mod")
            self.add(s.Click(spot, holding=Text.of(held) if held else None))

    def _menu(self, entry: Element, name: str, opened: list[str]) -> None:
        """Some toolkits tell the menus around an entry; for the others, it is what was clicked."""
        around = [e.name for e in entry.ancestors() if e.role == "menu" and e.name][::-1]
        inner = entry.within("popup") or around
        way = around if around[:1] == opened[:1] or not opened else [*opened, *around[-1:]]
        path = list(dict.fromkeys([*((way or opened) if inner else ()), name]))
        if entry.role == "menu":
            self._opened = path
        else:
            self.add(s.Menu(tuple((Text.of(level),) for level in path)))

    def _key(self, touch: Touch, before: Snapshot, after: Snapshot) -> None:
        key, typing = touch.chord.key, self._typing
        plain = not set(touch.chord.modifiers) - {"shift"}
        if touch.text:
            typing = self._typing = typing or self._begin(before, after)
            typing.typed += touch.text
            typing.exact &= touch.text != UNKNOWN
            typing.is_address |= _is_address_bar(typing.field, before)
        elif typing and plain and key == "backspace" and typing.typed:
            typing.typed = typing.typed[:-1]
        elif typing and typing.is_line and key in (*_CARET_KEYS, "v", "x", "a"):
            typing.exact = False
        elif typing and plain and key == "enter" and typing.field and not typing.is_line:
            typing.typed += "\n"
        elif typing and key in ("enter", "tab") and typing.field and typing.field.role == "cell":
            self.flush()  # `fill` ends a cell's entry itself
        elif key == "enter" and typing and typing.is_address:
            if not self._enter_address():
                self.add(s.Press(Text.of("enter")))
        elif key == "escape" and (self._opened or self._combobox):
            self._opened, self._combobox = [], None
        elif key != UNKNOWN:
            chord = touch.chord._replace(key="space" if key == " " else key)
            self.add(s.Press(Text.of(str(chord).replace("ctrl", "mod"))))

    def _begin(self, before: Snapshot, after: Snapshot) -> _Typing:
        """Typing leaves the focus where it is, so the look after it tells where that was."""
        cell = before.focused if before.focused and before.focused.within("sheet") else None
        screen = before if cell or not after.focused else after
        field = role_at(screen.focused, ("textbox", "combobox", "cell"))
        target = field and Namer(screen).target(field)
        if not field or not isinstance(target, s.Target):
            return _Typing(field, None, whole=False)
        selected = self._drop(lambda last: last == s.Press(Text.of("mod+a")))
        old = next(
            (e.value for e in before.elements if e.box == field.box and e.role == field.role), None
        )
        # A document that is empty now may not be when the skill runs.
        blank = not old and not ("multiline" in field.states and not field.within("page"))
        launched = any(isinstance(step, s.Launch) for step in self.steps)
        selected = selected or _is_address_bar(field, before)  # a click there selects it all
        whole = selected or blank or (launched and not old) or field.role == "cell"
        typing = _Typing(field, target, whole)
        if typing.whole or typing.is_line:
            self._drop(
                lambda last: (
                    last == s.Press(Text.of("tab"))
                    or (isinstance(last, s.Click) and last.target == target)
                )
            )
        self._combobox = None
        return typing

    def flush(self) -> None:
        """Ends the typing that is under way."""
        typing, self._typing = self._typing, None
        if not typing:
            return
        field, target, seen = typing.field, typing.target, typing.seen or ""
        label = field.name if field and field.role != "cell" else ""
        if field and "password" in field.states:
            name = name_for("", label or "password", self.inputs)
            self.inputs[name] = Input(name, "The name of a secret", "secret", Text.of(name))
            value = Text.of(Variable(name))
            self.add(s.Fill(target, value) if target else s.Type(value))
        elif target and (typing.whole or typing.is_line or not typing.exact):
            sure = typing.exact and (typing.whole or typing.typed.startswith(seen))
            self.add(s.Fill(target, self._input(typing.typed if sure else seen, label)))
        elif typing.typed:
            self.add(s.Type(self._input(typing.typed, label)))

    def _input(self, value: str, label: str) -> Text:
        """What was typed is an input, with itself as the default."""
        if not value.strip():
            return Text.of(value)
        name = name_for(value, label, self.inputs)
        self.inputs[name] = Input(name, label.rstrip(": "), default=Text.of(value))
        return Text.of(Variable(name))
