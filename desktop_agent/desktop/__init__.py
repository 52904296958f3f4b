"""Desktops: the seam that the runner works through, and what stands behind it."""

from __future__ import annotations

import sys
from collections.abc import Mapping
from typing import TYPE_CHECKING

from desktop_agent.cancel import Cancel
from desktop_agent.errors import NotReady

if TYPE_CHECKING:
    from desktop_agent.desktop.base import Desktop


def open_desktop(environ: Mapping[str, str], cancel: Cancel) -> Desktop:
    """Most Wayland sessions set DISPLAY too, but through it only some windows can be reached."""
    if sys.platform == "darwin":
        from desktop_agent.desktop.native.desktop import NativeDesktop
        from desktop_agent.desktop.native.macos import MacOS

        return NativeDesktop(MacOS(environ, cancel), environ, cancel)
    elif sys.platform == "win32":
        from desktop_agent.desktop.native.desktop import NativeDesktop
        from desktop_agent.desktop.native.win32 import Windows

        return NativeDesktop(Windows(environ, cancel), environ, cancel)
    elif sys.platform != "linux":
        raise NotReady("desktop-agent operates the desktops of Linux, macOS and Windows only.")
    elif environ.get("WAYLAND_DISPLAY") or environ.get("XDG_SESSION_TYPE") == "wayland":
        from desktop_agent.desktop.wayland.desktop import WaylandDesktop

        return WaylandDesktop(environ, cancel)
    else:
        from desktop_agent.desktop.x11.desktop import X11Desktop

        return X11Desktop(environ, cancel)
