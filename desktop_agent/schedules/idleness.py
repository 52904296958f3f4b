"""Whether somebody is at work on the user's own desktop."""

import contextlib
import os
import sys
import threading

from desktop_agent import config
from desktop_agent.cancel import Cancel
from desktop_agent.desktop import open_desktop
from desktop_agent.errors import NotReady
from desktop_agent.steps import keys


def can_be_told() -> bool:
    on_wayland = os.environ.get("WAYLAND_DISPLAY") or os.getenv("XDG_SESSION_TYPE") == "wayland"
    return sys.platform != "linux" or not on_wayland


def is_left_alone(seconds: float, cancel: Cancel) -> bool:
    """Watches the mouse and the keyboard for so long, or until they are used."""
    if not can_be_told():
        raise NotReady(
            "On Wayland a schedule needs a sandbox.", hint="Add it again with --sandbox."
        )
    used, stop_key = threading.Event(), Cancel()
    with (
        contextlib.closing(open_desktop(os.environ, stop_key)) as desktop,
        desktop.watching(keys.chord(config.load().stop_key), used.set),
    ):
        return not any(used.is_set() or stop_key.stopped for _ in cancel.attempts(seconds))
