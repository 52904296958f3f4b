"""What a `Desktop` does in the same way on every platform, given a few things from each."""

import contextlib
import dataclasses
import sys
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Protocol

from PIL import Image

from desktop_agent.cancel import Cancel
from desktop_agent.desktop import still, swatches
from desktop_agent.desktop.apps import Catalogue
from desktop_agent.desktop.base import (
    VISIBLE,
    Application,
    Height,
    Launched,
    Obstacle,
    Position,
    Reach,
)
from desktop_agent.desktop.editing import TextEditor
from desktop_agent.desktop.ocr import Ocr
from desktop_agent.errors import TaskFailed
from desktop_agent.screen import switches
from desktop_agent.screen.element import (
    Box,
    Element,
    Snapshot,
    Window,
    family,
    inner_dialogs,
    menu_bar,
)
from desktop_agent.steps.keys import Chord

PATIENCE = 2.0  # seconds without any answer after which an application counts as frozen
JITTER = 12  # pixels that a bumped desk may move the mouse
STOPPED_IN_CORNER = "Stopped: the mouse is in a corner of the screen."
_DRAG_MOVES = 12


class Tree(Protocol):
    """A source of accessibility trees. Most of its methods are `Desktop`'s."""

    def read(self, group: list[Window], popups: list[Box], screen: Box, reach: Reach) -> Snapshot:
        """`group` is a window and then its dialogs; `popups` are the menus open on the screen."""

    def refresh(self, element: Element) -> Element | None: ...

    def moved(self, element: Element) -> bool: ...

    def has_twin(self, element: Element) -> bool: ...

    def menus(self, snapshot: Snapshot) -> list[tuple[str, ...]]: ...

    def shortcuts(self, snapshot: Snapshot) -> list[tuple[Chord, tuple[str, ...]]]: ...

    def covering(self, element: Element, x: int, y: int) -> Obstacle | None:
        """The thing that a web page has laid over an element at a position, if any."""

    def reveal(self, element: Element, height: Height | None) -> None: ...

    def unread_frames(self, page: Element) -> list[Element]: ...

    def link_address(self, link: Element) -> str: ...

    def tool_tip(self, element: Element) -> str: ...

    def editor(self, element: Element) -> TextEditor | None: ...

    def give_focus(self, element: Element) -> None: ...

    def set_text(self, element: Element, text: str) -> None: ...

    def set_number(self, element: Element, number: float) -> None: ...


class Common(ABC):
    _knows_popups = False  # whether `_popups` gives them all; else the tree is searched for more

    def __init__(
        self, environ: Mapping[str, str], cancel: Cancel, tree: Tree, launcher: Catalogue
    ) -> None:
        self.home = Path(environ.get("HOME") or Path.home())
        self._cancel, self._tree, self._launcher, self._ocr = cancel, tree, launcher, Ocr()
        self._on_top: list[Box] = []  # the menus and pop-ups of the last reading
        self._popups_read = 0  # how many `_popups` gave for it

    @abstractmethod
    def windows(self) -> list[Window]: ...

    @abstractmethod
    def screen(self) -> Box: ...

    @abstractmethod
    def _grab(self, box: Box) -> Image.Image:
        """A picture of a box that lies on the screen, with one pixel for each unit of the box."""

    @abstractmethod
    def _catch_up(self, sure: bool, seconds: float = 5 * PATIENCE) -> None:
        """Returns once the focused application has read the input sent so far.

        Where that can't be known it returns at once or, if `sure`, after a pause.
        """

    @abstractmethod
    def press(self, chord: Chord) -> None: ...

    def close_window(self, window: Window) -> None:
        self.press(Chord(("super",), "w") if sys.platform == "darwin" else Chord(("alt",), "f4"))

    def pointer(self) -> Position | None:
        return None

    def _popups(self, window: Window) -> list[Box]:
        """The menus that are open over a window, as far as the platform tells."""
        return []

    def last_event(self) -> float:
        return 0.0

    def _last_load(self) -> float:
        """When a page last announced that it has loaded."""
        return 0.0

    def _while_still(self, window: Window, changed: Box) -> None:  # noqa: B027
        """Work that can be done while a screen is watched to see that it stays still."""

    def _under(self, at: Position, window: Window, windows: list[Window]) -> Window | bool:
        """The window that is on top at a position, else whether what is there is `window`'s."""
        if any(box.holds(*at) for box in self._on_top):
            return True
        return next((w for w in windows if not w.hidden and w.box.holds(*at)), False)

    def read(self, window: Window, reach: Reach = VISIBLE) -> Snapshot:
        windows, popups = self.windows(), self._popups(window)
        self._popups_read = len(popups)
        group = family(window, windows)
        snapshot = self._tree.read(group, popups, self.screen(), reach)
        if not self._knows_popups:
            snapshot.roots += _open_menus(snapshot.roots)
            bar = (e.box for e in snapshot.roots[0].children if e.role == "menu")
            self._on_top = [root.box for root in snapshot.popups]
            self._on_top += [box for box in bar if not box.clip(group[0].box).area]  # as a Mac's
        elements = [e for root in snapshot.roots for e in root.walk()]
        snapshot.loading |= next(("loading" in e.states for e in elements if e.url), False)
        switches.read(elements, self.screenshot)
        if not reach.pixels or group[0].hidden or group[0] not in windows:
            return snapshot
        above = windows[: windows.index(group[0])]
        covered = [w.box for w in above if w not in group and not w.hidden]
        swatches.add(snapshot, self.screenshot, covered)
        return self._ocr.fill(snapshot, self.screenshot, covered)

    def refresh(self, element: Element) -> Element | None:
        if now := self._tree.refresh(element):
            switches.read([now], self.screenshot)
        return now

    def moved(self, element: Element) -> bool:
        self._catch_up(False)
        return self._tree.moved(element)

    def has_twin(self, element: Element) -> bool:
        return self._tree.has_twin(element)

    def menus(self, snapshot: Snapshot) -> list[tuple[str, ...]]:
        return self._tree.menus(snapshot)

    def shortcuts(self, snapshot: Snapshot) -> list[tuple[Chord, tuple[str, ...]]]:
        return self._tree.shortcuts(snapshot)

    def screenshot(self, box: Box | None = None) -> Image.Image:
        """What lies off the screen is black."""
        return self.glimpse(box or self.screen()).copy()

    def glimpse(self, box: Box) -> Image.Image:
        part = box.clip(self.screen())
        if part.area and part == box:
            return self._grab(part)
        picture = Image.new("RGB", (max(1, box.width), max(1, box.height)))
        if part.area:
            picture.paste(self._grab(part), (part.x - box.x, part.y - box.y))
        return picture

    def settle(self, window: Window | None, echo: still.Echo | None = None) -> None:
        self._catch_up(False, PATIENCE)
        box, start = window.box if window else self.screen(), time.monotonic()
        place, quiet = echo or still.Echo(Box(), still.QUIET)

        def meanwhile(changed: Box) -> None:
            if window:
                self._while_still(
                    window, changed._replace(x=changed.x + box.x, y=changed.y + box.y)
                )

        still.wait(
            lambda: self.glimpse(box),
            self.last_event,
            self._cancel,
            quiet=lambda: still.AFTER_A_LOAD if self._last_load() > start else quiet,
            echo=place._replace(x=place.x - box.x, y=place.y - box.y),
            meanwhile=meanwhile,
        )

    def window_at(self, window: Window, at: Position) -> Window | None:
        hit = self._under(at, window, self.windows())
        return hit if isinstance(hit, Window) else None

    def popup_opened(self, window: Window) -> bool:
        self._catch_up(False)
        self.windows()  # on Wayland, pop-ups are listed with them
        return len(self._popups(window)) > self._popups_read

    def obstacle(self, window: Window, element: Element | None, at: Position) -> Obstacle | None:
        if not self.screen().holds(*at):
            return Obstacle("the edge of the screen")
        windows = self.windows()
        if not (hit := self._under(at, window, windows)):
            return Obstacle("something outside the working window")
        if isinstance(hit, Window):
            if hit not in family(window, windows):
                return Obstacle(f'the window "{hit.title}"')
            root = element and [element, *element.ancestors()][-1]
            if hit.dialog and root and root.role == "window":
                return Obstacle(f'the dialog "{hit.title}"')
        if not element:
            return None
        if hit is True and not element.in_popup and element.role != "menu":
            return Obstacle("a list or a tool tip that has opened over it")
        if bubble := next((d for d in inner_dialogs(element) if d.box.holds(*at)), None):
            return Obstacle(f'the dialog "{bubble.name}"', bubble.box)
        if menu := next((m for m in menu_bar(element) if m.box.holds(*at)), None):
            return Obstacle(f'the menu "{menu.name}"', menu.box)
        return self._tree.covering(element, *at)

    def applications(self) -> list[Application]:
        return self._launcher.installed()

    def application(self, name: str) -> Application:
        return self._launcher.find(name)

    def launch(self, app: Application, argument: str | None) -> Launched:
        return self._launcher.start(app, argument)

    def reveal(self, element: Element, height: Height | None = None) -> None:
        self._tree.reveal(element, height)

    def unread_frames(self, page: Element) -> list[Element]:
        return self._tree.unread_frames(page)

    def link_address(self, link: Element) -> str:
        return self._tree.link_address(link)

    def tool_tip(self, element: Element) -> str:
        return self._tree.tool_tip(element)

    def editor(self, element: Element) -> TextEditor | None:
        return self._tree.editor(element)

    def give_focus(self, element: Element) -> None:
        self._tree.give_focus(element)

    def set_text(self, element: Element, text: str) -> None:
        self._tree.set_text(element, text)

    def set_number(self, element: Element, number: float) -> None:
        self._tree.set_number(element, number)


def _open_menus(roots: list[Element]) -> list[Element]:
    """A pop-up for each open menu or drop-down whose entries are in its window's tree."""
    known = [root.box for root in roots if "popup" in root.states]
    found = []
    for menu in (e for root in roots for e in root.walk() if e.role in ("menu", "combobox")):
        shown = (e.box for e in menu.children if "offscreen" not in e.states)
        box = Box.around(shown)
        if box.area and not any(other.holds(*box.centre) for other in known):
            known.append(box)
            found.append(Element("group", box=box, states={"popup"}))
    return found


def adopted(windows: list[Window]) -> list[Window]:
    """A dialog that names no owner belongs to the front window of its process."""

    def adopt(window: Window) -> Window:
        if not window.dialog or not window.pid or any(w.id == window.owner for w in windows):
            return window
        owner = next((w.id for w in windows if w.pid == window.pid and not w.dialog), None)
        return dataclasses.replace(window, owner=owner)

    return list(map(adopt, windows))


def keeping_focus(focus: Callable[[], object], check: Callable[[], None]) -> Callable[[], None]:
    """`check`, made to fail as well once the focus is no longer where it is now."""
    start = focus()

    def check_focus() -> None:
        check()
        if focus() != start:
            raise TaskFailed("Another window took the focus, so the typing stopped.")

    return check_focus


def await_free_hands(modifier_held: Callable[[], bool], check: Callable[[], None]) -> None:
    """While somebody holds Ctrl, as for the stop key, each letter would be a shortcut."""
    for _ in range(200):
        check()
        if not modifier_held():
            return
        time.sleep(0.01)
    raise TaskFailed("Ctrl, Alt or Super is held down, so the typing stopped.")


def in_corner(at: Position, screen: Box) -> bool:
    return at[0] in (screen.x, screen.right - 1) and at[1] in (screen.y, screen.bottom - 1)


def drag_path(start: Position, end: Position, cancel: Cancel) -> Iterator[Position]:
    """Toolkits start a drag, and accept a drop, only after several separate motions."""
    for step in range(1, _DRAG_MOVES + 1):
        cancel.sleep(0.02)
        x, y = (a + (b - a) * step // _DRAG_MOVES for a, b in zip(start, end, strict=True))
        yield x, y
    cancel.sleep(0.15)


@contextlib.contextmanager
def held(send: Callable[[int, bool], None], codes: list[int]) -> Iterator[None]:
    """Within this, some keys or buttons are down. They are let go whatever happens."""
    with contextlib.ExitStack() as down:
        for code in codes:
            down.callback(send, code, False)
            send(code, True)
        yield
