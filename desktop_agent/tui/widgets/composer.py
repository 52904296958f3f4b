"""Where goals and commands are typed, with their history and completion."""

from collections.abc import Callable
from typing import NamedTuple

from textual.content import Content
from textual.widgets import Static

from desktop_agent.tui.text import ACCENT, MUTED, one_line
from desktop_agent.tui.widgets.field import Field

_SHOWN = 8


class Completion(NamedTuple):
    value: str  # it ends in a space if more has to be typed
    label: str
    about: str


class CompletionMenu(Static):
    """The completions, of which a window around the chosen one is shown."""

    def show(self, completions: list[Completion], chosen: int) -> None:
        self.display = bool(completions)
        if not completions:
            return
        first = max(0, min(chosen - _SHOWN // 2, len(completions) - _SHOWN))
        width = max(len(each.label) for each in completions) + 2
        rows = [
            Content.assemble(
                ("› " if n == chosen else "  ", ACCENT),
                (one_line(each.label).ljust(width), f"bold {ACCENT}" if n == chosen else ""),
                (one_line(each.about), "" if n == chosen else MUTED),
            )
            for n, each in enumerate(completions[first : first + _SHOWN], first)
        ]
        if below := len(completions[first + _SHOWN :]):
            rows.append(Content.styled(f"  ↓ {below} more", MUTED))
        elif first:
            rows.append(Content())  # the input above doesn't jump
        self.update(Content("\n").join(rows))


class Composer(Field):
    def __init__(self, menu: CompletionMenu, complete: Callable[[str], list[Completion]]) -> None:
        super().__init__(hint="What should be done? Type / for commands")
        self.earlier: list[str] = []
        self._menu, self._complete = menu, complete
        self._completions: list[Completion] = []
        self._chosen = self._back = 0  # `_back` counts how far Up has gone
        self._draft = ""
        self._completed: str | None = ""  # the text that the menu is for

    def remember(self, lines: list[str], *, newest: bool = False) -> None:
        ordered = [*self.earlier, *lines] if newest else [*lines, *self.earlier]
        self.earlier = list(dict.fromkeys(reversed(ordered)))[::-1]

    def on_text_area_changed(self) -> None:
        self._refresh_menu()

    def _refresh_menu(self) -> None:
        if self.text != self._completed:
            self.complete_again()

    def complete_again(self) -> None:
        self._completed = self.text
        self._offer(self._complete(self.text))

    def _offer(self, completions: list[Completion], chosen: int = 0) -> None:
        self._completions, self._chosen = completions, chosen
        self._menu.show(completions, chosen)

    def take(self, key: str) -> bool:
        self._refresh_menu()  # keys can come faster than the news of the changes that they made
        if self._completions and self._take_for_menu(key):
            return True
        if key == "enter":
            self._submit()
        elif key == "question_mark" and not self.text:
            self.post_message(self.Submitted("/help"))
        elif key == "ctrl+d" and not self.text:
            self.post_message(self.Submitted("/quit"))
        elif key == "up" and self.navigator.is_first_wrapped_line(self.cursor_location):
            self._recall(self._back + 1)
        elif key == "down" and self.navigator.is_last_wrapped_line(self.cursor_location):
            self._recall(self._back - 1)
        else:
            return super().take(key)
        return True

    def _take_for_menu(self, key: str) -> bool:
        if step := {"up": -1, "down": 1}.get(key):
            self._offer(self._completions, (self._chosen + step) % len(self._completions))
        elif key == "escape":
            self._offer([])
        elif key in ("tab", "enter"):
            self.put(self._completions[self._chosen].value)
            if key == "enter" and not self.text.endswith(" "):
                self._submit()
        else:
            return False
        return True

    def _submit(self) -> None:
        if value := self.text.strip():
            self.remember([value], newest=True)
            self._back = 0
            self.put("")
            self.post_message(self.Submitted(value))

    def _recall(self, back: int) -> None:
        if 0 <= back <= len(self.earlier):
            self._draft = self._draft if self._back else self.text
            self._back = back
            self.put(self.earlier[-back] if back else self._draft)
            self._completed = self.text  # a menu would take the next Up for itself
            self._offer([])
