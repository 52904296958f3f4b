"""The seam between the runner and a platform."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, Protocol

from PIL.Image import Image

from desktop_agent.desktop.editing import TextEditor
from desktop_agent.desktop.still import Echo
from desktop_agent.screen.element import Box, Element, Snapshot, Window
from desktop_agent.steps.keys import Chord

Position = tuple[int, int]
Height = int | Literal["top", "bottom"]  # on the screen, or an edge of whatever scrolls


@dataclass(frozen=True)
class Reach:
    """What to read beyond the visible part of a long list, sheet or page."""

    everything: bool = False
    pixels: bool = False  # read text from the picture where the tree has holes
    survey: bool = False  # for a reader: all of a page that is not too long, and its styles
    cells: tuple[tuple[int, int], ...] = ()  # rows and columns of a spreadsheet
    wanted: Callable[[str], bool] | None = None  # narrows a long table to rows with such a cell


VISIBLE = Reach()


@dataclass(frozen=True)
class Obstacle:
    """What a click would hit instead of its target."""

    words: str  # for a message
    box: Box = Box()  # noqa: RUF009 (a tuple); empty where it is not known

    def __str__(self) -> str:
        return self.words


@dataclass(frozen=True)
class Application:
    name: str  # what `launch` takes
    title: str
    command: tuple[str, ...]
    about: str = ""
    graphical: bool = True  # False for a program with no desktop entry
    window_class: str = ""
    opens: tuple[str, ...] = ()  # media types, where the desktop tells them

    def owns(self, window: Window) -> bool:
        return window.app.casefold() in (self.name.casefold(), self.window_class.casefold())


@dataclass(frozen=True)
class Launched:
    status: Callable[[], int | None]  # the program's exit status, or None while it runs
    owns: Callable[[Window], bool]


class Desktop(Protocol):
    home: Path
    identity: str  # tells this desktop from others on the machine

    def windows(self) -> list[Window]:
        """Top-level windows and dialogs, the front one first."""

    def active(self) -> int | None:
        """The id of the window that keys go to."""

    def activate(self, window: Window) -> None: ...

    def close_window(self, window: Window) -> None:
        """Asks it to close, as its close button would. It has the focus."""

    def pointer(self) -> Position | None:
        """Where the mouse is. None on a desktop that does not tell."""

    def read(self, window: Window, reach: Reach = VISIBLE) -> Snapshot: ...

    def refresh(self, element: Element) -> Element | None:
        """Reads one element again, alone. None if it is gone."""

    def moved(self, element: Element) -> bool:
        """Whether an element is no longer where it was read."""

    def has_twin(self, element: Element) -> bool:
        """Whether the unread part of a long page holds an element of the same role and name."""

    def menus(self, snapshot: Snapshot) -> list[tuple[str, ...]]:
        """The paths of the enabled items in the menu bar, as far as closed menus tell."""

    def shortcuts(self, snapshot: Snapshot) -> list[tuple[Chord, tuple[str, ...]]]:
        """The keys of the items in the menu bar with their paths, as far as the toolkit tells."""

    def screen(self) -> Box:
        """The area that `screenshot()` covers: all monitors. It may start left of or above 0 0."""

    def screenshot(self, box: Box | None = None) -> Image: ...

    def glimpse(self, box: Box) -> Image:
        """A screenshot not to be drawn on. While nothing changes, it may be the same object."""

    def settle(self, window: Window | None, echo: Echo | None = None) -> None:
        """Returns when the screen is still, or after a bounded wait."""

    def last_event(self) -> float:
        """When an application last announced a change of its structure, by `time.monotonic`.
        0 where the platform tells of none."""

    def responds(self, window: Window) -> bool: ...

    def window_at(self, window: Window, at: Position) -> Window | None:
        """The one that a click would go to; None for a menu or pop-up of `window`."""

    def popup_opened(self, window: Window) -> bool:
        """A menu or list is open that the last `read` came too early for."""

    def obstacle(self, window: Window, element: Element | None, at: Position) -> Obstacle | None:
        """What a click at this position would hit instead of the element."""

    def applications(self) -> list[Application]: ...

    def application(self, name: str) -> Application: ...

    def launch(self, app: Application, argument: str | None) -> Launched: ...

    def reveal(self, element: Element, height: Height | None = None) -> None:
        """Asks the application to scroll an element into view, at this height if it can."""

    def unread_frames(self, page: Element) -> list[Element]:
        """The frames of a page that tell nothing of their content until they have been in view."""

    def link_address(self, link: Element) -> str:
        """Where a link leads, if the platform tells."""

    def tool_tip(self, element: Element) -> str:
        """What its application says that it is for, if the platform tells."""

    def editor(self, element: Element) -> TextEditor | None:
        """The means to reach a field's, a document's or a sheet's text without keys, if any."""

    def give_focus(self, element: Element) -> None:
        """Asks the application to move the focus, with no click. It may not."""

    def set_text(self, element: Element, text: str) -> None: ...

    def set_number(self, element: Element, number: float) -> None: ...

    def move(self, to: Position) -> None: ...

    def click(
        self, at: Position, button: str = "left", count: int = 1, holding: Sequence[str] = ()
    ) -> None: ...

    def drag(self, start: Position, end: Position) -> None: ...

    def scroll(self, at: Position, direction: str, notches: int) -> None: ...

    def press(self, chord: Chord) -> None: ...

    def type(self, text: str, check: Callable[[], None]) -> None:
        """Calls `check`, which may raise, before each key. Fails if the focus is taken away."""

    def watching(
        self, hotkey: Chord, on_user_input: Callable[[], None]
    ) -> AbstractContextManager[object]:
        """Within this, the hotkey or a screen corner stops the run, and other input is told."""

    def describe(self) -> str:
        """The kind of desktop, and how it is reached. Nothing in it is private."""

    def stop_advice(self, hotkey: Chord) -> str:
        """Where `watching` can't see the hotkey: how the user can bind it. Else nothing."""

    def close(self) -> None: ...
