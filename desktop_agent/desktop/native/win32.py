"""Windows. The process is aware of each monitor's DPI, so places are in true pixels."""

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
from desktop_agent.desktop.native import dpi
from desktop_agent.desktop.native.host import Host
from desktop_agent.errors import NotReady
from desktop_agent.screen.element import Box, Window

assert sys.platform == "win32"
from desktop_agent.desktop.native.start_menu import StartMenu  # noqa: E402

_user, _kernel, _security = map(ctypes.WinDLL, ("user32", "kernel32", "advapi32"))
_dwm, _scaling = ctypes.WinDLL("dwmapi"), ctypes.WinDLL("shcore")
_user.GetForegroundWindow.restype = _user.GetWindow.restype = wintypes.HWND
_user.GetAsyncKeyState.restype = _user.VkKeyScanW.restype = ctypes.c_short
_kernel.OpenProcess.restype = wintypes.HANDLE
_EachWindow = ctypes.WINFUNCTYPE(wintypes.BOOL, wintypes.HWND, wintypes.LPARAM)
_EachMonitor = ctypes.WINFUNCTYPE(
    wintypes.BOOL, wintypes.HMONITOR, wintypes.HDC, wintypes.LPRECT, wintypes.LPARAM
)

_PER_MONITOR_AWARE_V2 = ctypes.c_void_p(-4)
_GW_OWNER, _GWL_STYLE, _GWL_EXSTYLE, _SW_RESTORE = 4, -16, -20, 9
_ES_PASSWORD, _WS_EX_TOOLWINDOW, _WS_EX_NOACTIVATE = 0x20, 0x80, 0x08000000
_DWMWA_EXTENDED_FRAME_BOUNDS, _DWMWA_CLOAKED = 9, 14
_MOVE, _WHEEL, _SIDEWAYS_WHEEL, _NOTCH = 0x1, 0x800, 0x1000, 120
_SM_SWAPBUTTON = 23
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
        self._monitors = _monitors()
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
        self._monitors = _monitors()
        return Box.around(monitor.box for monitor in self._monitors)

    def box(self, bounds: xa11y.Rect) -> Box:
        return dpi.physical(super().box(bounds), self._monitors)

    def is_password(self, element: xa11y.Element) -> bool:
        """xa11y doesn't pass on UI Automation's mark, so this goes by what each toolkit shows."""
        kind, identity = str(element.raw.get("class_name", "")), element.stable_id or ""
        if "edit" in kind.lower() and identity.startswith("hwnd:"):
            handle = wintypes.HWND(int(identity.removeprefix("hwnd:"), 16))
            return bool(_user.GetWindowLongW(handle, _GWL_STYLE) & _ES_PASSWORD)
        value = element.value or ""
        return kind == "PasswordBox" or (bool(value) and not value.strip("•●"))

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


def _monitors() -> list[dpi.Monitor]:
    found = []

    def note(monitor: int, _: int, rect: "ctypes._Pointer[wintypes.RECT]", __: int) -> bool:
        across, down = wintypes.UINT(96), wintypes.UINT(96)
        handle = wintypes.HMONITOR(monitor)
        _scaling.GetDpiForMonitor(handle, 0, ctypes.byref(across), ctypes.byref(down))
        found.append(dpi.Monitor(_box(rect.contents), across.value / 96))
        return True

    _user.EnumDisplayMonitors(None, None, _EachMonitor(note), None)
    return found


def _describe(number: int, active: object) -> Window | None:
    handle, title, kind = wintypes.HWND(number), *map(ctypes.create_unicode_buffer, (512, 256))
    passive = _user.GetWindowLongW(handle, _GWL_EXSTYLE) & (_WS_EX_TOOLWINDOW | _WS_EX_NOACTIVATE)
    if not _user.IsWindowVisible(handle) or (passive and number != active):
        return None
    _user.GetWindowTextW(handle, title, len(title))
    _user.GetClassNameW(handle, kind, len(kind))
    rect, cloaked, pid = wintypes.RECT(), wintypes.DWORD(), wintypes.DWORD()
    for attribute, value in ((_DWMWA_EXTENDED_FRAME_BOUNDS, rect), (_DWMWA_CLOAKED, cloaked)):
        _dwm.DwmGetWindowAttribute(handle, attribute, ctypes.byref(value), ctypes.sizeof(value))
    if kind.value in _SHELL_CLASSES or not _box(rect).area or not (title.value or number == active):
        return None
    _user.GetWindowThreadProcessId(handle, ctypes.byref(pid))
    app = kind.value
    with contextlib.suppress(psutil.Error):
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
