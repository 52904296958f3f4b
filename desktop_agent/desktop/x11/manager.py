"""Whether the window manager is there, and has got through its events."""

import contextlib
from typing import Any

from Xlib import X, error
from Xlib.protocol import event

from desktop_agent.cancel import Cancel
from desktop_agent.desktop.x11 import deadline
from desktop_agent.errors import RESTART, NotReady


class Manager:
    def __init__(self, display: Any, cancel: Cancel) -> None:
        self._display, self._cancel, self._root = display, cancel, display.screen().root
        if not self._exists():
            raise NotReady(
                "This display has no window manager.",
                hint="Start one (openbox &), or add --sandbox for a complete private desktop.",
            )

    def _property(self, window: Any, name: str) -> Any:
        return window.get_property(self._display.get_atom(name), X.AnyPropertyType, 0, 4)

    def _exists(self) -> bool:
        """One that was killed leaves the property behind, but not the window that it names."""
        with contextlib.suppress(error.XError):
            if named := self._property(self._root, "_NET_SUPPORTING_WM_CHECK"):
                self._display.create_resource_object("window", named.value[0]).get_attributes()
                return True
        return False

    def check(self) -> None:
        if not self._exists():
            raise NotReady("The window manager has gone away.", hint=RESTART)
        self.catch_up()

    def catch_up(self, seconds: float | None = None) -> None:
        """Waits until it has got through its events: it holds clicks back until then.

        It is asked to resize a window that is never shown, and for the size of that window's frame.
        Either answer will do, since a manager need not give both.
        """
        probe = self._root.create_window(0, 0, 1, 1, 0, X.CopyFromParent)
        try:
            request = self._display.get_atom("_NET_REQUEST_FRAME_EXTENTS")
            message = event.ClientMessage(window=probe, client_type=request, data=(32, [0] * 5))
            self._root.send_event(message, X.SubstructureRedirectMask | X.SubstructureNotifyMask)
            probe.configure(width=2)
            for _ in self._cancel.attempts(seconds or deadline.SILENCE, every=0.0003):
                if probe.get_geometry().width == 2 or self._property(probe, "_NET_FRAME_EXTENTS"):
                    return
        finally:
            probe.destroy()
        raise NotReady("The window manager does not answer.", hint=RESTART)
