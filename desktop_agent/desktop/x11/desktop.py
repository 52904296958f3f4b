"""The `Desktop` for X11: AT-SPI to see, mss for pictures, XTEST to act."""

import contextlib
import functools
import os
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import ParamSpec, TypeVar

import mss
from PIL import Image
from Xlib.error import ConnectionClosedError

from desktop_agent.cancel import Cancel
from desktop_agent.desktop import apps, still
from desktop_agent.desktop.atspi.bus import Bus
from desktop_agent.desktop.atspi.reader import PATIENCE, Reader
from desktop_agent.desktop.base import VISIBLE, Application, Launched, Position, Reach
from desktop_agent.desktop.ocr import Ocr
from desktop_agent.desktop.x11.connection import connect, pointed_at
from desktop_agent.desktop.x11.keyboard import Keyboard
from desktop_agent.desktop.x11.pointer import Pointer
from desktop_agent.desktop.x11.watch import Watch
from desktop_agent.desktop.x11.windows import Windows
from desktop_agent.errors import NotReady, TaskFailed
from desktop_agent.screen.element import Box, Element, Snapshot, Window, family
from desktop_agent.steps.keys import Chord

P = ParamSpec("P")
T = TypeVar("T")


def _connected(method: Callable[P, T]) -> Callable[P, T]:
    @functools.wraps(method)
    def guarded(*args: P.args, **kwargs: P.kwargs) -> T:
        try:
            return method(*args, **kwargs)
        except (ConnectionClosedError, mss.ScreenShotError, ConnectionError, EOFError):
            raise NotReady("The connection to the display was lost.") from None

    return guarded


class X11Desktop:
    def __init__(self, environ: Mapping[str, str], cancel: Cancel) -> None:
        self._environ, self._cancel = dict(environ), cancel
        self.home = Path(environ.get("HOME") or Path.home())
        with contextlib.ExitStack() as opened:
            self._display = connect(environ)
            opened.callback(self._display.close)
            self.identity = environ["DISPLAY"].removesuffix(".0")
            self._windows = Windows(self._display, cancel)
            self._bus = Bus(_session_bus(environ), cancel)
            opened.callback(self._bus.close)
            self._bus.listen()
            with pointed_at(environ):
                self._camera = opened.enter_context(mss.MSS())
            self._opened = opened.pop_all()
        self._reader, self._ocr = Reader(self._bus), Ocr()
        self._applications: list[Application] = []
        self._keyboard = Keyboard(self._display, self._catch_up)
        self._pointer = Pointer(self._display, self._environ, cancel)

    def close(self) -> None:
        with contextlib.suppress(ConnectionClosedError, mss.ScreenShotError, OSError):
            self._opened.close()

    @_connected
    def windows(self) -> list[Window]:
        return self._windows.all()

    @_connected
    def active(self) -> int | None:
        return self._windows.active()

    @_connected
    def activate(self, window: Window) -> None:
        self._windows.activate(window.id)

    @_connected
    def read(self, window: Window, reach: Reach = VISIBLE) -> Snapshot:
        windows, screen = self._windows.all(), self._windows.screen()
        group = family(window, windows)
        snapshot = self._reader.read(group, self._windows.popups(window.pid), screen, reach)
        if not reach.pixels or group[0].hidden or group[0] not in windows:
            return snapshot
        above = windows[: windows.index(group[0])]
        covered = [w.box for w in above if w not in group and not w.hidden]
        return self._ocr.fill(snapshot, self.screenshot, covered)

    def refresh(self, element: Element) -> Element | None:
        return self._reader.refresh(element)

    @_connected
    def moved(self, element: Element) -> bool:
        self._catch_up(False)
        return self._reader.moved(element)

    def has_twin(self, element: Element) -> bool:
        return self._reader.has_twin(element)

    def menus(self, snapshot: Snapshot) -> list[tuple[str, ...]]:
        return self._reader.menus(snapshot)

    @_connected
    def screenshot(self, box: Box | None = None) -> Image.Image:
        """What lies off the screen is black."""
        screen = self._windows.screen()
        wanted = box or screen
        part = wanted.clip(screen)
        picture = Image.new("RGB", (wanted.width, wanted.height)) if part != wanted else None
        if part.area:
            shot = self._camera.grab((part.x, part.y, part.right, part.bottom))
            taken = Image.frombuffer("RGB", shot.size, shot.raw, "raw", "BGRX", 0, 1)
            if not picture:
                return taken
            picture.paste(taken, (part.x - wanted.x, part.y - wanted.y))
        return picture or Image.new("RGB", (1, 1))

    @_connected
    def settle(self, window: Window | None) -> None:
        self._windows.ping(self._windows.active(), PATIENCE)
        box = window.box if window else self._windows.screen()
        still.wait(lambda: self.screenshot(box), lambda: self._bus.last_event, self._cancel)

    @_connected
    def responds(self, window: Window) -> bool:
        return self._windows.ping(window.id, PATIENCE) is not False

    def _catch_up(self, sure: bool) -> None:
        # An application answers a ping as it reads its events; the second comes after it has
        # handled them.
        active = self._windows.active()
        ping = functools.partial(self._windows.ping, active, 5 * PATIENCE, stoppable=not sure)
        answered = all(ping() for _ in range(1 + sure))
        if sure:
            time.sleep(0.01 if answered else 0.06)

    @_connected
    def obstacle(self, window: Window, element: Element | None, at: Position) -> str | None:
        if not self._windows.screen().holds(*at):
            return "the edge of the screen"
        windows = self._windows.all()
        ids, pid = self._windows.under(*at)
        hit = next((other for other in windows if other.id in ids), None)
        if hit and hit not in family(window, windows):
            return f'the window "{hit.title}"'
        if not hit and (pid != window.pid if pid else not window.box.holds(*at)):
            return "something outside the working window"
        root = element and [element, *element.ancestors()][-1]
        if hit and hit.dialog and root and root.role == "window":
            return f'the dialog "{hit.title}"'
        return self._reader.covering(element, *at) if element else None

    def applications(self) -> list[Application]:
        self._applications = self._applications or apps.installed(self._environ)
        return self._applications

    def application(self, name: str) -> Application:
        return apps.find(name, self.applications(), self._environ)

    def launch(self, app: Application, argument: str | None) -> Launched:
        return apps.start(app, argument, self._environ)

    def reveal(self, element: Element) -> None:
        self._reader.reveal(element)

    def set_text(self, element: Element, text: str) -> None:
        self._reader.set_text(element, text)

    def set_number(self, element: Element, number: float) -> None:
        self._reader.set_number(element, number)

    @_connected
    def move(self, to: Position) -> None:
        self._pointer.move(to)

    @_connected
    def click(
        self, at: Position, button: str = "left", count: int = 1, holding: Sequence[str] = ()
    ) -> None:
        with self._keyboard.holding(holding) if holding else contextlib.nullcontext():
            self._pointer.click(at, button, count)

    @_connected
    def drag(self, start: Position, end: Position) -> None:
        self._pointer.drag(start, end)

    @_connected
    def scroll(self, at: Position, direction: str, notches: int) -> None:
        self._pointer.scroll(at, direction, notches)

    @_connected
    def press(self, chord: Chord) -> None:
        self._keyboard.press(chord)

    @_connected
    def type(self, text: str, check: Callable[[], None]) -> None:
        focus = self._windows.focus()

        def check_focus() -> None:
            check()
            if self._windows.focus() != focus:
                raise TaskFailed("Another window took the focus, so the typing stopped.")

        if self._keyboard.type(text, check_focus):
            self._windows.await_manager()

    @_connected
    def watching(
        self, hotkey: Chord, on_user_input: Callable[[], None]
    ) -> contextlib.closing[Watch]:
        screen = self._windows.screen()
        return contextlib.closing(
            Watch(self._display, self._environ, screen, self._cancel, hotkey, on_user_input)
        )


def _session_bus(environ: Mapping[str, str]) -> str | None:
    """cron sets no bus address, but systemd keeps the user's bus in a known place."""
    socket = Path(environ.get("XDG_RUNTIME_DIR") or f"/run/user/{os.getuid()}", "bus")
    usual = f"unix:path={socket}" if socket.exists() else None
    return environ.get("DBUS_SESSION_BUS_ADDRESS") or usual
