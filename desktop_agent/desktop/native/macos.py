"""macOS. Places are in points, as Quartz, xa11y and mss count them, also on a Retina display."""

import platform
import string
import sys
from collections.abc import Mapping, Sequence
from typing import Literal, cast

import xa11y

from desktop_agent.cancel import Cancel
from desktop_agent.desktop.base import Position
from desktop_agent.desktop.mouse import Mouse, load_pyautogui
from desktop_agent.desktop.native.bundles import Bundles
from desktop_agent.desktop.native.host import Host, key_name
from desktop_agent.errors import NotReady, TaskFailed
from desktop_agent.screen.element import Box, Window
from desktop_agent.steps.keys import Chord

assert sys.platform == "darwin"
import Quartz  # noqa: E402

_SETTINGS = "System Settings > Privacy & Security"
_WINDOW_LAYERS = (0, 3, 8)  # ordinary, floating and modal
_MODIFIERS = {"ctrl": {59, 62}, "alt": {58, 61}, "shift": {56, 60}, "super": {55, 54}}
_CAPS_LOCK, _LETTER_KEYS, _FIRST_BUTTON = 57, range(51), 1000
_LINES_A_NOTCH = 3
_ENDS_OF_A_DOCUMENT = {"home": "up", "end": "down"}  # with Command, so that mod+end works anywhere
_INSTEAD = {"menu": "Use right-click.", "printscreen": 'Use: press "cmd+shift+3"'}
_US_CHARACTERS = string.ascii_lowercase + string.digits + "`-=[]\\;',./"


def require_permissions() -> None:
    """Without them, input is dropped and pictures show only the wallpaper, with no error."""
    needs = {
        "Accessibility": (Quartz.CGPreflightPostEventAccess, Quartz.CGRequestPostEventAccess),
        "Screen Recording": (
            Quartz.CGPreflightScreenCaptureAccess,
            Quartz.CGRequestScreenCaptureAccess,
        ),
    }
    # The request puts the terminal into the list in the settings, and prompts only once.
    if missing := [name for name, (has, request) in needs.items() if not has() and not request()]:
        raise NotReady(
            f"Your terminal lacks the permission for {' and '.join(missing)}.",
            hint=f"Switch it on in {_SETTINGS}, then quit the terminal and open it again.",
        )


class _Mouse(Mouse):
    def scroll(self, at: Position, direction: str, notches: int) -> None:
        """Quartz counts lines, and to the left."""
        flipped = {"left": "right", "right": "left"}.get(direction, direction)
        super().scroll(at, flipped, notches * _LINES_A_NOTCH)


class MacOS(Host):
    lists_surfaces = True

    def __init__(self, environ: Mapping[str, str], cancel: Cancel) -> None:
        require_permissions()
        self.name = f"macOS {platform.mac_ver()[0]}"
        self.mouse, self.launcher = _Mouse(cancel), Bundles(environ)
        self._bars: dict[int, xa11y.Element] = {}

    def windows(self) -> list[Window]:
        which = Quartz.kCGWindowListOptionOnScreenOnly | Quartz.kCGWindowListExcludeDesktopElements
        front, found = self.focus(), list[Window]()
        for info in Quartz.CGWindowListCopyWindowInfo(which, Quartz.kCGNullWindowID) or ():
            bounds, pid = info["kCGWindowBounds"], int(info["kCGWindowOwnerPID"])
            box = Box(*(round(bounds[key]) for key in ("X", "Y", "Width", "Height")))
            if info["kCGWindowLayer"] in _WINDOW_LAYERS and info["kCGWindowAlpha"] and box.area:
                title, app = (str(info.get(f"kCGWindow{k}") or "") for k in ("Name", "OwnerName"))
                active = pid == front and not any(window.active for window in found)
                found.append(
                    Window(int(info["kCGWindowNumber"]), title, app, box, pid, active=active)
                )
        return found

    def focus(self) -> object:
        try:
            return xa11y.App.foreground(timeout=0).pid
        except xa11y.XA11yError:
            return None

    def screen(self) -> Box:
        _, displays, _ = Quartz.CGGetActiveDisplayList(16, None, None)
        areas = map(Quartz.CGDisplayBounds, displays)
        return Box.around(Box(*map(round, (*area.origin, *area.size))) for area in areas)

    def menu_bar(self, pid: int) -> xa11y.Element | None:
        """Only that of the application in front is on the screen."""
        if pid not in self._bars and self.focus() == pid:
            for surface in xa11y.ShellSurface.list():
                if (surface.kind, surface.pid) == ("menu_bar", pid):
                    self._bars[pid] = surface.as_element()
        return self._bars.get(pid)

    def pointer(self) -> Position:
        at = Quartz.CGEventGetLocation(Quartz.CGEventCreate(None))
        return int(at.x), int(at.y)

    def down(self) -> set[int]:
        state = Quartz.kCGEventSourceStateHIDSystemState
        keys = {code for code in range(128) if Quartz.CGEventSourceKeyState(state, code)}
        buttons = {n for n in range(3) if Quartz.CGEventSourceButtonState(state, n)}
        return keys - {_CAPS_LOCK} | {_FIRST_BUTTON + n for n in buttons}

    def codes(self, key: str) -> set[int]:
        if key in _MODIFIERS:
            return _MODIFIERS[key]
        code = _keys().get(key) if len(key) == 1 else _us_keys().get(key)
        return set() if code is None else {code}

    def stop_advice(self, hotkey: Chord) -> str:
        if Quartz.CGPreflightListenEventAccess():
            return ""
        return f"For {hotkey}, switch your terminal on in {_SETTINGS} > Input Monitoring."

    def click(self, at: Position, button: str, count: int, holding: Sequence[str]) -> None:
        """A click must bear its number and its modifiers, and pyautogui's bear neither."""
        name, held = cast(Literal["left", "right"], button), list(map(key_name, holding))
        self.keyboard.click(at, button=name, count=count, held=held)

    def press(self, chord: Chord) -> None:
        """xa11y presses a letter's place on a US keyboard: on a French one, cmd+a would quit."""
        keys = _keys()
        if "super" in chord.modifiers and chord.key in _ENDS_OF_A_DOCUMENT:
            chord = chord._replace(key=_ENDS_OF_A_DOCUMENT[chord.key])
        if chord.key == "+" and "+" not in keys:
            chord = Chord(tuple(dict.fromkeys((*chord.modifiers, "shift"))), "=")
        if chord.key in ("menu", "printscreen"):
            raise TaskFailed(f'A Mac has no key "{chord.key}".', hint=_INSTEAD[chord.key])
        if len(chord.key) == 1 and chord.key in keys:
            us = {_us_keys()[key]: key for key in _US_CHARACTERS}
            chord = chord._replace(key=us.get(keys[chord.key], chord.key))
        elif chord.key.isalpha() and len(chord.key) == 1 and "a" in keys:
            raise TaskFailed(f'The keyboard layout has no key "{chord.key}".')
        super().press(chord)


def _keys() -> dict[str, int]:
    """The code of each character in the current layout."""
    found: dict[str, int] = {}
    for code in _LETTER_KEYS:
        event = Quartz.CGEventCreateKeyboardEvent(None, code, True)
        Quartz.CGEventSetFlags(event, 0)
        found.setdefault(
            Quartz.CGEventKeyboardGetUnicodeString(event, 4, None, None)[1].lower(), code
        )
    return found


def _us_keys() -> dict[str, int]:
    return dict(load_pyautogui().platformModule.keyboardMapping)
