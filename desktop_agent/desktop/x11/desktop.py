"""The `Desktop` for X11: AT-SPI to see, mss for pictures, XTEST to act."""

import contextlib
import functools
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import ParamSpec, TypeVar

import mss
from PIL import Image
from Xlib.error import ConnectionClosedError

from desktop_agent.cancel import Cancel
from desktop_agent.desktop.atspi.bus import Bus
from desktop_agent.desktop.atspi.reader import Reader
from desktop_agent.desktop.atspi.toolbars import Toolbars
from desktop_agent.desktop.base import VISIBLE, Application, Launched, Position, Reach
from desktop_agent.desktop.common import PATIENCE, Common, keeping_focus
from desktop_agent.desktop.dbus import session_address
from desktop_agent.desktop.entries import Entries
from desktop_agent.desktop.sandbox import MARKER
from desktop_agent.desktop.sandbox.takeover import Takeover
from desktop_agent.desktop.screenshots import Camera
from desktop_agent.desktop.x11.connection import connect, pointed_at
from desktop_agent.desktop.x11.deadline import Caller, Deadline
from desktop_agent.desktop.x11.keyboard import Keyboard
from desktop_agent.desktop.x11.manager import Manager
from desktop_agent.desktop.x11.pointer import Pointer
from desktop_agent.desktop.x11.recent import RecentReadings
from desktop_agent.desktop.x11.watch import Watch
from desktop_agent.desktop.x11.windows import X11Windows
from desktop_agent.errors import RESTART, NotReady, Stopped, TaskFailed
from desktop_agent.screen.element import Box, Element, Snapshot, Window
from desktop_agent.steps.keys import Chord

P = ParamSpec("P")
T = TypeVar("T")
_AFTER_NEW_KEYMAP = 30  # seconds that the window manager may take to read it


def _connected(method: Callable[P, T]) -> Callable[P, T]:
    @functools.wraps(method)
    def guarded(*args: P.args, **kwargs: P.kwargs) -> T:
        try:
            return method(*args, **kwargs)
        except (ConnectionClosedError, mss.ScreenShotError, ConnectionError, EOFError):
            raise NotReady("The connection to the display was lost.", hint=RESTART) from None

    return guarded


class X11Desktop(Common):
    _knows_popups = True

    @_connected
    def __init__(self, environ: Mapping[str, str], cancel: Cancel) -> None:
        self._environ = dict(environ)
        self._deadline = Deadline(environ.get("DISPLAY", ""), cancel)
        with contextlib.ExitStack() as opened:
            self._display = connect(environ, self._deadline)
            opened.callback(self._display.close)
            self.identity = environ["DISPLAY"].removesuffix(".0")
            self._manager = Manager(self._display, cancel)
            self._windows = X11Windows(self._display, cancel)
            self._bus = Bus(session_address(environ), cancel)
            opened.callback(self._bus.close)
            self._bus.listen()
            # mss waits inside C, where not even Ctrl+C is heard.
            self._caller = opened.enter_context(contextlib.closing(Caller(self._deadline)))
            with pointed_at(environ):
                self._camera = self._caller.call(Camera)
            opened.callback(self._caller.call, self._camera.close)
            self._opened = opened.pop_all()
        self._reader = Reader(self._bus, toolbars=Toolbars(self._bus, self._pixels))
        self._recent = RecentReadings(self._bus, super().read, self._looks)
        super().__init__(environ, cancel, self._reader, Entries(environ))
        self._keyboard = Keyboard(self._display, self._catch_up)
        self._pointer = Pointer(self._display, self._environ, cancel, self._manager, self._deadline)

    def describe(self) -> str:
        return f"X11 display {self.identity}, with an accessibility bus"

    def stop_advice(self, hotkey: Chord) -> str:
        return ""

    def close(self) -> None:
        with contextlib.suppress(
            ConnectionClosedError, mss.ScreenShotError, OSError, NotReady, Stopped
        ):
            self._opened.close()

    @_connected
    def windows(self) -> list[Window]:
        return self._windows.all()

    @_connected
    def active(self) -> int | None:
        return self._windows.active()

    @_connected
    def activate(self, window: Window) -> None:
        self._manager.check()
        self._windows.activate(window.id)

    @_connected
    def close_window(self, window: Window) -> None:
        self._manager.check()
        self._windows.close(window.id)

    @_connected
    def pointer(self) -> Position:
        found = self._display.screen().root.query_pointer()
        return found.root_x, found.root_y

    @_connected
    def launch(self, app: Application, argument: str | None) -> Launched:
        self._manager.check()
        return super().launch(app, argument)

    @_connected
    def screen(self) -> Box:
        return self._windows.screen()

    @_connected
    def _grab(self, box: Box) -> Image.Image:
        return self._caller.call(lambda: self._camera.picture(box))

    @_connected
    def _pixels(self, box: Box) -> object:
        part = box.clip(self.screen())
        return part.area and self._caller.call(lambda: self._camera.pixels(part))

    def read(self, window: Window, reach: Reach = VISIBLE) -> Snapshot:
        return self._recent.read(window, reach)

    def moved(self, element: Element) -> bool:
        if has_moved := super().moved(element):
            self._recent.drop()  # no event tells of that
        return has_moved

    def _looks(self, window: Window) -> object:
        return self.windows(), self.active(), self._popups(window), self._pixels(window.box)

    def _while_still(self, window: Window, changed: Box) -> None:
        self._recent.read_ahead(window, changed)

    @_connected
    def _popups(self, window: Window) -> list[Box]:
        return self._windows.popups(window.pid)

    def last_event(self) -> float:
        return self._bus.last_event

    def _last_load(self) -> float:
        return self._bus.last_load

    @_connected
    def responds(self, window: Window) -> bool:
        return self._windows.ping(window.id, PATIENCE) is not False

    @_connected
    def _catch_up(self, sure: bool, seconds: float = 5 * PATIENCE) -> None:
        # An application answers a ping as it reads its events; the second comes after it has
        # handled them.
        active = self._windows.active()
        ping = functools.partial(self._windows.ping, active, seconds, stoppable=not sure)
        answered = all(ping() for _ in range(1 + sure))
        if sure:
            # One that answers no ping, as Tk's do, may not get a core for a while.
            time.sleep(0.01 if answered else 0.25)

    @_connected
    def _under(self, at: Position, window: Window, windows: list[Window]) -> Window | bool:
        ids, pid = self._windows.under(*at)
        own = pid == window.pid if pid else window.box.holds(*at)
        return next((other for other in windows if other.id in ids), own)

    @_connected
    def move(self, to: Position) -> None:
        self._recent.drop()
        self._pointer.move(to)

    @_connected
    def click(
        self, at: Position, button: str = "left", count: int = 1, holding: Sequence[str] = ()
    ) -> None:
        self._recent.drop()
        with self._keyboard.holding(holding) if holding else contextlib.nullcontext():
            self._pointer.click(at, button, count)

    @_connected
    def drag(self, start: Position, end: Position) -> None:
        self._recent.drop()
        self._pointer.drag(start, end)

    @_connected
    def scroll(self, at: Position, direction: str, notches: int) -> None:
        self._recent.drop()
        self._pointer.scroll(at, direction, notches)

    @_connected
    def press(self, chord: Chord) -> None:
        self._recent.drop()
        self._keyboard.press(chord)

    @_connected
    def type(self, text: str, check: Callable[[], None]) -> None:
        self._recent.drop()
        if self._keyboard.type(text, keeping_focus(self._windows.focus, check)):
            self._manager.catch_up(_AFTER_NEW_KEYMAP)

    @contextlib.contextmanager
    def watching(self, hotkey: Chord, on_user_input: Callable[[], None]) -> Iterator[None]:
        screen = self.screen()
        stream = connect(self._environ, self._deadline, stream=True)
        runtime = self._environ.get(MARKER)
        is_taken_over = Takeover(Path(runtime)).is_on if runtime else lambda: False
        watch = _connected(Watch)(
            self._display, stream, screen, self._cancel, hotkey, on_user_input, is_taken_over
        )
        with contextlib.closing(watch), self._windows.tracking():
            try:
                yield
            except TaskFailed as failure:
                self._blame_servers(failure)
                raise

    def _blame_servers(self, failure: TaskFailed) -> None:
        """A window that never opens, say, may be the fault of a server that is frozen or dead."""
        try:
            _connected(self._manager.check)()
            self._bus.check_session()
        except NotReady as cause:
            raise NotReady(f"{failure}\n{cause.message}", hint=cause.hint) from None
