"""What `NativeDesktop` needs from an operating system. xa11y and pyautogui give the defaults."""

import contextlib
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from functools import cached_property

import xa11y

from desktop_agent.desktop.apps import Catalogue
from desktop_agent.desktop.base import Position
from desktop_agent.desktop.mouse import Mouse
from desktop_agent.errors import TaskFailed
from desktop_agent.screen.element import Box, Window
from desktop_agent.steps.keys import Chord

_KEYS = {
    "super": "Meta", "pageup": "PageUp", "pagedown": "PageDown", "\n": "Enter", "\t": "Tab",
    **{way: f"Arrow{way.capitalize()}" for way in ("up", "down", "left", "right")},
}  # fmt: skip


def key_name(key: str) -> str:
    """xa11y's name for a key."""
    return _KEYS.get(key, key.capitalize() if len(key) > 1 else key)


class Host(ABC):
    name: str
    mouse: Mouse
    launcher: Catalogue
    lists_surfaces = False  # `windows` has sheets and pop-ups too, and can't tell a dialog

    @abstractmethod
    def windows(self) -> list[Window]:
        """The front one first."""

    @abstractmethod
    def focus(self) -> object:
        """Something that changes when keys would go elsewhere."""

    @abstractmethod
    def screen(self) -> Box: ...

    @abstractmethod
    def pointer(self) -> Position: ...

    @abstractmethod
    def down(self) -> set[int]:
        """The codes of the keys and buttons that are down now."""

    @abstractmethod
    def codes(self, key: str) -> set[int]:
        """Those of a key: a modifier has two."""

    def menu_bar(self, pid: int) -> xa11y.Element | None:
        """An application's menu bar, where that is no part of its windows."""
        return None

    def is_password(self, element: xa11y.Element) -> bool:
        kinds = (element.raw.get(key) for key in ("ax_role", "ax_subrole", "atspi_role"))
        return any(kind in ("AXSecureTextField", "password text") for kind in kinds)

    def is_multiline(self, element: xa11y.Element) -> bool:
        return element.role in ("text_area", "web_area")

    def activate(self, window: Window) -> bool:
        """False leaves it to the window's tree."""
        return False

    def barrier(self, window: Window) -> str:
        """Why the system would drop input to a window without a word, if it would."""
        return ""

    def stop_advice(self, hotkey: Chord) -> str:
        return ""

    @cached_property
    def keyboard(self) -> xa11y.InputSim:
        return xa11y.input_sim()

    @contextlib.contextmanager
    def holding(self, modifiers: Sequence[str]) -> Iterator[None]:
        with contextlib.ExitStack() as down:
            for name in map(key_name, modifiers):
                self.keyboard.key_down(name)
                down.callback(self.keyboard.key_up, name)
            yield

    def click(self, at: Position, button: str, count: int, holding: Sequence[str]) -> None:
        with self.holding(holding):
            self.mouse.click(at, button, count)

    def press(self, chord: Chord) -> None:
        try:
            with self.holding(chord.modifiers):
                self.keyboard.press(key_name(chord.key))
        except (xa11y.XA11yError, ValueError) as error:
            raise TaskFailed(f"{chord} can't be pressed on {self.name}: {error}") from None

    def type(self, character: str) -> None:
        """The character itself is sent, not a key, so the layout and Caps Lock play no part."""
        if character in "\n\t":
            self.keyboard.press(key_name(character))
        else:
            self.keyboard.type_text(character)
