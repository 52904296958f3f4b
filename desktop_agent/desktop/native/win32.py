"""Windows. The process is aware of each monitor's DPI, so all places are in true pixels."""

import contextlib
import ctypes
import platform
import sys
from collections.abc import Mapping
from ctypes import wintypes

import psutil
import xa11y

from desktop_agent.cancel import Cancel
from desktop_agent.desktop.base import Position
from desktop_agent.desktop.mouse import Mouse, load_pyautogui
from desktop_agent.desktop.native.host import Host
from desktop_agent.errors import NotReady
from desktop_agent.screen.element import Box, Window
from desktop_agent.steps.keys import Chord

assert sys.platform == "win32"
from desktop_agent.desktop.native.start_menu import StartMenu  # noqa: E402

_user, _kernel, _security = map(ctypes.WinDLL, ("user32", "kernel32", "advapi32"))
_dwm = ctypes.WinDLL("dwmapi")
_user.GetForegroundWindow.restype = _user.GetWindow.restype = wintypes.HWND
_user.GetAsyncKeyState.restype = _user.VkKeyScanW.restype = ctypes.c_short
_kernel.OpenProcess.restype = wintypes.HANDLE
_EachWindow = ctypes.WINFUNCTYPE(wintypes.BOOL, wintypes.HWND, wintypes.LPARAM)

_PER_MONITOR_AWARE_V2 = ctypes.c_void_p(-4)
_GW_OWNER, _GWL_STYLE, _GWL_EXSTYLE, _SW_RESTORE = 4, -16, -20, 9
_ES_PASSWORD, _WS_EX_TOOLWINDOW, _WS_EX_NOACTIVATE = 0x20, 0x80, 0x08000000
_DWMWA_EXTENDED_FRAME_BOUNDS, _DWMWA_CLOAKED = 9, 14
_MOVE, _WHEEL, _SIDEWAYS_WHEEL, _NOTCH = 0x1, 0x800, 0x1000, 120
_SM_SWAPBUTTON, _SM_VIRTUAL_SCREEN = 23, (76, 77, 78, 79)
_ES_MULTILINE, _TALLEST_LINE = 0x4, 56  # the second in pixels at 100%
_EXTENDED_KEY, _KEY_UP = 0x1, 0x2
# The plus is the number pad's, which is the same in every layout.
_KEYS_THAT_XA11Y_LACKS = {"menu": (0x5D, _EXTENDED_KEY), "printscreen": (0x2C, 0), "+": (0x6B, 0)}
_QUERY_LIMITED_INFORMATION, _TOKEN_QUERY, _TOKEN_ELEVATION = 0x1000, 0x8, 20
_MODIFIERS = {"ctrl": {0x11}, "alt": {0x12}, "shift": {0x10}, "super": {0x5B, 0x5C}}
_SHELL_CLASSES = ("Progman", "WorkerW", "Shell_TrayWnd", "Shell_SecondaryTrayWnd")


class _Mouse(Mouse):
    def _physical(self, button: str) -> str:
        """A left-handed user has swapped them."""
        other = {"left": "right", "right": "left"}.get(button, button)
        return other if _user.GetSystemMetrics(_SM_SWAPBUTTON) else button

    def scroll(self, at: Position, direction: str, notches: int) -> None:
        """pyautogui's wheel has no sideways here, and keeps to the first monitor."""
        self.move(at)
        wheel = _WHEEL if direction in ("up", "down") else _SIDEWAYS_WHEEL
        amount = _NOTCH * (notches if direction in ("up", "right") else -notches)
        _user.mouse_event(wheel, 0, 0, amount, None)


class Windows(Host):
    def __init__(self, environ: Mapping[str, str], cancel: Cancel) -> None:
        # It can be set once, and pyautogui and mss would each set a lesser kind.
        _user.SetProcessDpiAwarenessContext(_PER_MONITOR_AWARE_V2)
        self.name = f"Windows {platform.release()}"
        self.mouse, self.launcher = _Mouse(cancel), StartMenu(environ)
        if not _user.GetCursorPos(ctypes.byref(wintypes.POINT())):
            raise NotReady(
                "There is no desktop to work on: it is locked, or this is a service or SSH.",
                hint="Run this in a terminal on the desktop.",
            )

    def windows(self) -> list[Window]:
        handles: list[int] = []

        def note(handle: int, _: int) -> bool:
            handles.append(handle)
            return True

        _user.EnumWindows(_EachWindow(note), None)  # from the front to the back
        active = self.focus()
        return [window for handle in handles if (window := _describe(handle, active))]

    def focus(self) -> object:
        return _user.GetForegroundWindow()

    def screen(self) -> Box:
        return Box(*map(_user.GetSystemMetrics, _SM_VIRTUAL_SCREEN))

    def is_password(self, element: xa11y.Element) -> bool:
        """xa11y doesn't pass on UI Automation's mark, so this goes by what each toolkit shows."""
        if (style := _edit_style(element)) is not None:
            return bool(style & _ES_PASSWORD)
        value, kind = element.value or "", element.raw.get("class_name")
        return kind == "PasswordBox" or (bool(value) and not value.strip("•●"))

    def is_multiline(self, element: xa11y.Element) -> bool:
        """UI Automation has one role for fields of one line and of many."""
        if (style := _edit_style(element)) is not None:
            return bool(style & _ES_MULTILINE)
        height = element.bounds.height * 96 / _user.GetDpiForSystem() if element.bounds else 0
        has_lines = any(sign in (element.value or "") for sign in "\r\n")
        return super().is_multiline(element) or has_lines or height > _TALLEST_LINE

    def press(self, chord: Chord) -> None:
        if chord.key not in _KEYS_THAT_XA11Y_LACKS:
            super().press(chord)
            return
        code, flags = _KEYS_THAT_XA11Y_LACKS[chord.key]
        with self.holding(chord.modifiers):
            for direction in (0, _KEY_UP):
                _user.keybd_event(code, 0, flags | direction, None)

    def activate(self, window: Window) -> bool:
        handle = wintypes.HWND(window.id)
        if _user.IsIconic(handle):
            _user.ShowWindowAsync(handle, _SW_RESTORE)
        _user.mouse_event(_MOVE, 0, 0, 0, None)  # who gave the last input may move the focus
        return bool(_user.SetForegroundWindow(handle))

    def barrier(self, window: Window) -> str:
        if not window.pid or not _elevated(window.pid) or _elevated(psutil.Process().pid):
            return ""
        return (
            f'"{window.title}" runs as administrator, so Windows drops the input of other '
            "programs. Start it without that, or run the agent from an administrator's terminal."
        )

    def pointer(self) -> Position:
        point = wintypes.POINT()
        _user.GetCursorPos(ctypes.byref(point))
        return point.x, point.y

    def down(self) -> set[int]:
        return {code for code in range(1, 0xE7) if _user.GetAsyncKeyState(code) < 0}

    def codes(self, key: str) -> set[int]:
        if len(key) == 1:
            return {_user.VkKeyScanW(wintypes.WCHAR(key)) & 0xFF}
        return _MODIFIERS.get(key) or {load_pyautogui().platformModule.keyboardMapping.get(key, 0)}


def _box(rect: wintypes.RECT) -> Box:
    return Box(rect.left, rect.top, rect.right - rect.left, rect.bottom - rect.top)


def _edit_style(element: xa11y.Element) -> int | None:
    """None for a field that is not one of Win32's own."""
    kind, identity = str(element.raw.get("class_name", "")), element.stable_id or ""
    if "edit" not in kind.lower() or not identity.startswith("hwnd:"):
        return None
    handle = wintypes.HWND(int(identity.removeprefix("hwnd:"), 16))
    return int(_user.GetWindowLongW(handle, _GWL_STYLE))


def _describe(number: int, active: object) -> Window | None:
    handle, title, kind = wintypes.HWND(number), *map(ctypes.create_unicode_buffer, (512, 256))
    passive = _user.GetWindowLongW(handle, _GWL_EXSTYLE) & (_WS_EX_TOOLWINDOW | _WS_EX_NOACTIVATE)
    if not _user.IsWindowVisible(handle) or (passive and number != active):
        return None
    _user.GetWindowTextW(handle, title, len(title))
    _user.GetClassNameW(handle, kind, len(kind))
    rect, cloaked, pid = wintypes.RECT(), wintypes.DWORD(), wintypes.DWORD()
    _user.GetWindowRect(handle, ctypes.byref(rect))  # in case the next has no better one
    for attribute, value in ((_DWMWA_EXTENDED_FRAME_BOUNDS, rect), (_DWMWA_CLOAKED, cloaked)):
        _dwm.DwmGetWindowAttribute(handle, attribute, ctypes.byref(value), ctypes.sizeof(value))
    if kind.value in _SHELL_CLASSES or not _box(rect).area or not (title.value or number == active):
        return None
    _user.GetWindowThreadProcessId(handle, ctypes.byref(pid))
    app = kind.value
    with contextlib.suppress(psutil.Error, OSError):
        app = psutil.Process(pid.value).name().rpartition(".")[0] or app
    owner = _user.GetWindow(handle, _GW_OWNER)
    owner = owner if owner and _user.IsWindowVisible(wintypes.HWND(owner)) else None
    return Window(
        id=number,
        title=title.value,
        app=app,
        box=_box(rect),
        pid=pid.value,
        owner=owner,
        dialog=bool(owner),
        modal=bool(owner) and not _user.IsWindowEnabled(wintypes.HWND(owner)),
        active=number == active,
        hidden=bool(cloaked.value or _user.IsIconic(handle)),  # cloaked: on another desktop
    )


def _elevated(pid: int) -> bool:
    """A process that may not even be asked has more rights than this one."""
    token, elevation, size = wintypes.HANDLE(), wintypes.DWORD(1), wintypes.DWORD()
    if not (number := _kernel.OpenProcess(_QUERY_LIMITED_INFORMATION, False, pid)):
        return psutil.pid_exists(pid)
    process = wintypes.HANDLE(number)
    if _security.OpenProcessToken(process, _TOKEN_QUERY, ctypes.byref(token)):
        answer = ctypes.byref(elevation), ctypes.sizeof(elevation), ctypes.byref(size)
        _security.GetTokenInformation(token, _TOKEN_ELEVATION, *answer)
        _kernel.CloseHandle(token)
    _kernel.CloseHandle(process)
    return bool(elevation.value)
