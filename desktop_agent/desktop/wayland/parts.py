"""The two things that differ from one Wayland desktop to the next."""

import shutil
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from typing import Protocol

from PIL.Image import Image

from desktop_agent.desktop.base import Position
from desktop_agent.errors import NotReady
from desktop_agent.screen.element import Box, Window
from desktop_agent.steps.keys import Chord

OTHER_WAYS = "Or add --sandbox for a private desktop."
BUTTONS = {"left": 0x110, "right": 0x111, "middle": 0x112}  # the kernel's codes


class Seat(Protocol):
    """The keyboard, the mouse and the picture."""

    route: str

    def open(self) -> bool:
        """False if it was open already. It may wait for the user's consent."""

    def grab(self, box: Box) -> Image: ...

    def move(self, to: Position) -> None: ...

    def button(self, code: int, down: bool) -> None: ...

    def wheel(self, horizontal: bool, notches: int) -> None:
        """Down and to the right are positive."""

    def holding(self, modifiers: Sequence[str]) -> AbstractContextManager[None]: ...

    def press(self, chord: Chord) -> None: ...

    def can_type(self, character: str) -> bool: ...

    def type(self, text: str, before_each: Callable[[], None]) -> None: ...

    def close(self) -> None: ...


class Compositor(ABC):
    """The windows and their places, which Wayland itself tells no program."""

    name: str
    guesses_dialogs = False  # it calls every floating window one
    binding: str  # how its user binds {hotkey} to {command}

    def close_window(self, window: Window) -> bool:
        """False if it takes no such request, and has Alt+F4 for that."""
        return False

    @abstractmethod
    def screen(self) -> Box: ...

    @abstractmethod
    def windows(self) -> list[Window]:
        """The front one first."""

    @abstractmethod
    def activate(self, window: Window) -> None: ...

    def focus(self) -> object:
        """Something that changes when keys would go elsewhere."""
        return next((window.id for window in self.windows() if window.active), None)

    def popups(self) -> list[Box]:
        """The surfaces that were no windows at the last call of `windows`, the front one last."""
        return []

    def hides(self, window: Window, at: Position) -> bool:
        """Whether something that `windows` doesn't list lies over a window at a position."""
        return False

    @contextmanager
    def running(self, hotkey: Chord, pressed: Callable[[], None]) -> Iterator[None]:
        """Around a run. A compositor with no `binding` calls `pressed` for the hotkey."""
        yield


def require(program: str, packages: str, environ: Mapping[str, str]) -> str:
    if not (path := shutil.which(program, path=environ.get("PATH"))):
        raise NotReady(
            f"On this Wayland desktop, the agent needs the program {program}.",
            hint=f"Run: sudo apt install {packages}\n{OTHER_WAYS}",
        )
    return path
