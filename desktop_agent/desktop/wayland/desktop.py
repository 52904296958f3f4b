"""The `Desktop` for Wayland: AT-SPI to see, the compositor for windows, and a seat to act."""

import contextlib
import dataclasses
import math
import re
import shlex
import shutil
import time
from collections.abc import Callable, Iterator, Mapping, Sequence

from PIL import Image

from desktop_agent.cancel import Cancel
from desktop_agent.desktop.atspi.bus import Bus
from desktop_agent.desktop.atspi.reader import Reader
from desktop_agent.desktop.base import Position
from desktop_agent.desktop.common import PATIENCE, Common, adopted, drag_path, held, keeping_focus
from desktop_agent.desktop.dbus import session_address
from desktop_agent.desktop.entries import Entries
from desktop_agent.desktop.wayland.gnome import Gnome, shell_scale
from desktop_agent.desktop.wayland.hyprland import Hyprland
from desktop_agent.desktop.wayland.kwin import KWin
from desktop_agent.desktop.wayland.parts import BUTTONS, OTHER_WAYS, Compositor, Seat
from desktop_agent.desktop.wayland.portal import Portal
from desktop_agent.desktop.wayland.session import SessionBus
from desktop_agent.desktop.wayland.sway import Sway
from desktop_agent.desktop.wayland.wire import Wire
from desktop_agent.desktop.wayland.wlroots import Wlroots
from desktop_agent.errors import NotReady, TaskFailed
from desktop_agent.screen.element import Box, Window
from desktop_agent.steps.keys import Chord

_BURST = 16  # keys sent before the application must catch up
_KDE_NOTCH = 15  # KDE's portal takes a step of the wheel for a pixel
_MENU_OPENS = 0.25  # seconds


class WaylandDesktop(Common):
    def __init__(self, environ: Mapping[str, str], cancel: Cancel) -> None:
        self._environ, self._last_click = dict(environ), -math.inf
        with contextlib.ExitStack() as opened:
            wire = opened.enter_context(contextlib.closing(Wire(environ)))
            self.identity = wire.path.name
            self._bus = Bus(session_address(environ), cancel)
            opened.callback(self._bus.close)
            self._bus.listen()
            self._reader = Reader(self._bus, wayland=True)
            super().__init__(environ, cancel, self._reader, Entries(environ))
            self._compositor, self._seat = self._detect(wire, opened)
            opened.callback(self._seat.close)
            self._opened = opened.pop_all()

    def _detect(self, wire: Wire, opened: contextlib.ExitStack) -> tuple[Compositor, Seat]:
        environ = self._environ
        compositor: Compositor
        if "gtk_shell1" in wire.globals or "org_kde_plasma_shell" in wire.globals:
            session = SessionBus(environ, self._cancel)
            opened.callback(session.close)
            if "org_kde_plasma_shell" in wire.globals:
                return KWin(session), Portal(
                    session, environ, self._cancel, steps_a_notch=_KDE_NOTCH
                )
            portal = Portal(session, environ, self._cancel, scale=shell_scale(session))
            return Gnome(session, self._bus, self._reader.tops, portal, self._cancel), portal
        if "HYPRLAND_INSTANCE_SIGNATURE" in environ:
            compositor = Hyprland(environ)
        elif "SWAYSOCK" in environ:
            compositor = Sway(environ["SWAYSOCK"])
        else:
            name = environ.get("XDG_CURRENT_DESKTOP") or "This Wayland compositor"
            raise NotReady(
                f"{name} does not tell where its windows are, so nothing could be clicked.",
                hint="GNOME, KDE Plasma, sway (with SWAYSOCK set) and Hyprland do, and so does "
                f"any X11 session. {OTHER_WAYS}",
            )
        return compositor, Wlroots(wire, environ, compositor.screen)

    def describe(self) -> str:
        return f"{self._compositor.name} on Wayland, through {self._seat.route}"

    def stop_advice(self, hotkey: Chord) -> str:
        program = shutil.which("desktop-agent") or "desktop-agent"
        command = f"{shlex.quote(program)} stop"
        return self._compositor.binding.format(hotkey=hotkey, command=command)

    def close(self) -> None:
        self._opened.close()

    def windows(self) -> list[Window]:
        windows = adopted(self._with_roles(self._compositor.windows()))
        for index, window in enumerate(windows):
            # A portal's file dialog stands in for that of the application beneath it.
            if "xdg-desktop-portal" in window.app and not window.owner:
                beneath = next((w.id for w in windows[index + 1 :] if not w.hidden), None)
                windows[index] = dataclasses.replace(window, dialog=True, owner=beneath)
        return windows

    def _with_roles(self, windows: list[Window]) -> list[Window]:
        """Where a compositor can only guess which windows are dialogs, their applications say."""
        if not self._compositor.guesses_dialogs:
            return windows
        guessed = {window.pid for window in windows if window.dialog}
        tops = []
        with contextlib.suppress(TimeoutError):
            if guessed:
                tops = self._bus.run(self._reader.tops.without_waiting(guessed), PATIENCE)

        def corrected(window: Window) -> Window:
            if not window.dialog:
                return window
            for top in tops:
                if (top.app.pid, top.node.name) == (window.pid, window.title) and not top.is_popup:
                    return dataclasses.replace(window, dialog=top.is_dialog, modal=top.is_modal)
            older = any(w.pid == window.pid and (w.id < window.id or not w.dialog) for w in windows)
            return dataclasses.replace(window, dialog=older)

        return list(map(corrected, windows))

    def active(self) -> int | None:
        return next((window.id for window in self._compositor.windows() if window.active), None)

    def activate(self, window: Window) -> None:
        self._open_seat()
        self._compositor.activate(window)

    def close_window(self, window: Window) -> None:
        if not self._compositor.close_window(window):
            super().close_window(window)

    def screen(self) -> Box:
        return self._compositor.screen()

    def _grab(self, box: Box) -> Image.Image:
        return self._seat.grab(box)

    def _popups(self, window: Window) -> list[Box]:
        return self._compositor.popups()

    def last_event(self) -> float:
        return self._bus.last_event

    def _under(self, at: Position, window: Window, windows: list[Window]) -> Window | bool:
        hit = super()._under(at, window, windows)
        return False if isinstance(hit, Window) and self._compositor.hides(hit, at) else hit

    def _ping(self, window: Window | None, seconds: float) -> bool | None:
        """An application answers the accessibility bus from the loop that handles its input."""
        try:
            return (
                self._bus.run(self._reader.tops.answers(window.pid if window else None), seconds)
                or None
            )
        except TimeoutError:
            return False

    def responds(self, window: Window) -> bool:
        return self._ping(window, PATIENCE) is not False

    def _catch_up(self, sure: bool, seconds: float = 5 * PATIENCE) -> None:
        active = next((window for window in self._compositor.windows() if window.active), None)
        answered = all(self._ping(active, seconds) for _ in range(2))
        if sure:
            time.sleep(0.01 if answered else 0.06)

    def _open_seat(self) -> None:
        """An application misses the input that comes before it has heard of a new device."""
        if self._seat.open():
            self._catch_up(True, PATIENCE)

    def move(self, to: Position) -> None:
        """Entering a surface is no motion to it, and menus choose their item only on a motion."""
        self._open_seat()
        self._seat.move((to[0] ^ 1, to[1]))
        self._seat.move(to)

    def click(
        self, at: Position, button: str = "left", count: int = 1, holding: Sequence[str] = ()
    ) -> None:
        """A menu is in its tree before it is on the screen, where a click would land behind it."""
        is_in_a_menu = any(box.holds(*at) for box in self._on_top)
        if is_in_a_menu and time.monotonic() < self._last_click + _MENU_OPENS:
            self.settle(None)
        self._last_click = time.monotonic()
        self.move(at)
        if button == "right":
            self._reader.right_click = at
        with self._seat.holding(holding):
            for down in (True, False) * count:
                self._seat.button(BUTTONS[button], down)

    def drag(self, start: Position, end: Position) -> None:
        self.move(start)
        with held(self._seat.button, [BUTTONS["left"]]):
            for along in drag_path(start, end, self._cancel):
                self._seat.move(along)

    def scroll(self, at: Position, direction: str, notches: int) -> None:
        self.move(at)
        forwards = direction in ("down", "right")
        self._seat.wheel(direction in ("left", "right"), notches if forwards else -notches)

    def press(self, chord: Chord) -> None:
        self._open_seat()
        self._seat.press(chord)

    def type(self, text: str, check: Callable[[], None]) -> None:
        self._open_seat()
        check_focus, sent = keeping_focus(self._compositor.focus, check), 0

        def before_each() -> None:
            nonlocal sent
            if (sent := sent + 1) % _BURST == 0:
                self._catch_up(False)
            check_focus()

        if all(map(self._seat.can_type, set(text))):
            self._seat.type(text, before_each)
            return
        parts = re.split(r"([\n\t])", text)
        for index, part in enumerate(parts):
            if all(map(self._seat.can_type, set(part))):
                self._seat.type(part, before_each)
            elif self._enter_foreign(part, "".join(parts[index:]), before_each):
                return

    def _enter_foreign(self, part: str, rest: str, before_each: Callable[[], None]) -> bool:
        """Enters text that has no keys. True if all the `rest` went in, and not only its `part`."""
        window = next((window for window in self.windows() if window.active), None)
        self.settle(window)
        field = window and self.read(window).focused
        before_each()
        if field and field.role in ("textbox", "combobox") and "readonly" not in field.states:
            whole = "multiline" in field.states
            if self._reader.insert(field, rest if whole else part):
                return whole
        toolkit = window and self._reader.tops.toolkit(window.pid)
        if not toolkit or toolkit.startswith("qt"):
            raise TaskFailed(
                "The text has a character that the keyboard layout lacks, and this window "
                "offers no other way to enter it."
            )
        for character in part:  # GTK, Chromium and Firefox take a character's number
            if not self._seat.can_type(character):
                before_each()
                self._seat.press(Chord(("ctrl", "shift"), "u"))
                for digit in f"{ord(character):x}":
                    self._seat.press(Chord((), digit))
                character = " "
            self._seat.type(character, before_each)
        return False

    @contextlib.contextmanager
    def watching(self, hotkey: Chord, on_user_input: Callable[[], None]) -> Iterator[None]:
        """Wayland shows no program the user's input. Consent is asked for here, before any work."""
        self._open_seat()
        with self._compositor.running(hotkey, lambda: self._cancel.stop(f"Stopped with {hotkey}.")):
            yield
