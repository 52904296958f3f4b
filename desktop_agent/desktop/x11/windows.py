"""Top-level windows, through the window manager's EWMH properties."""

import contextlib
import time
from collections.abc import Iterator
from typing import Any

from Xlib import X, error
from Xlib.protocol import event

from desktop_agent.cancel import Cancel
from desktop_agent.desktop.common import adopted
from desktop_agent.screen.element import Box, Window

_FROM_PAGER = 2  # window managers honour such requests despite focus-stealing prevention
_STRUCTURE = X.SubstructureNotifyMask | X.StructureNotifyMask


class X11Windows:
    def __init__(self, display: Any, cancel: Cancel) -> None:
        self._display, self._cancel = display, cancel
        self._root = display.screen().root
        self._atom = display.get_atom
        self._pings = 0
        self._answer: list[int] = []  # to the latest ping that got one
        self._tracked: set[int] | None = None  # while tracking, the windows that tell of changes
        self._known: list[Window] | None = None
        self._known_popups: dict[int | None, list[Box]] = {}  # by process
        self._known_screen: Box | None = None

    def _property(self, window: Any, name: str) -> Any:
        found = window.get_property(self._atom(name), X.AnyPropertyType, 0, 2**16)
        return found.value if found else None

    def _numbers(self, window: Any, name: str) -> list[int]:
        return list(self._property(window, name) or ())

    def _string(self, window: Any, name: str) -> str:
        value = self._property(window, name) or ""
        return value if isinstance(value, str) else bytes(value).decode(errors="replace")

    def _handle(self, window_id: int) -> Any:
        return self._display.create_resource_object("window", window_id)

    def _box(self, window: Any) -> Box:
        size, origin = window.get_geometry(), self._root.translate_coords(window, 0, 0)
        return Box(origin.x, origin.y, size.width, size.height)

    def screen(self) -> Box:
        screen = self._known_screen or self._box(self._root)
        self._known_screen = None if self._tracked is None else screen
        return screen

    def _forget(self) -> None:
        self._known, self._known_popups, self._known_screen = None, {}, None

    @contextlib.contextmanager
    def tracking(self) -> Iterator[None]:
        """Within this, windows and pop-ups are read again only once the server tells of a change.

        Outside it nothing is asked for, since events would pile up while the agent is idle.
        """
        self._tracked = set()
        self._root.change_attributes(event_mask=_STRUCTURE | X.PropertyChangeMask)
        try:
            yield
        finally:
            tracked, self._tracked = self._tracked, None
            self._forget()
            with contextlib.suppress(error.ConnectionClosedError):
                for window in (self._root, *map(self._handle, tracked)):
                    window.change_attributes(event_mask=0)
                self._display.flush()

    def all(self) -> list[Window]:
        self._display.sync()  # with its reply come all the events that were due before it
        self._take_events()
        if self._known is not None:
            return list(self._known)
        found, active = [], self.active()
        for window_id in reversed(self._numbers(self._root, "_NET_CLIENT_LIST_STACKING")):
            if self._tracked is not None and window_id not in self._tracked:
                self._tracked.add(window_id)
                mask = X.StructureNotifyMask | X.PropertyChangeMask
                self._handle(window_id).change_attributes(event_mask=mask)
            with contextlib.suppress(error.XError):
                found += self._describe(window_id, active)
        self._known = None if self._tracked is None else adopted(found)
        return adopted(found)

    def _describe(self, window_id: int, active: int | None) -> list[Window]:
        window = self._handle(window_id)
        kinds = self._numbers(window, "_NET_WM_WINDOW_TYPE")
        if any(self._atom(f"_NET_WM_WINDOW_TYPE_{k}") in kinds for k in _NOT_APPLICATIONS):
            return []
        box = self._box(window)
        left, right, top, bottom = self._numbers(window, "_GTK_FRAME_EXTENTS") or (0, 0, 0, 0)
        owner = next(iter(self._numbers(window, "WM_TRANSIENT_FOR")), None)
        described = Window(
            id=window_id,
            title=self._string(window, "_NET_WM_NAME") or self._string(window, "WM_NAME"),
            app=self._string(window, "WM_CLASS").strip("\0").split("\0")[-1],
            box=Box(box.x + left, box.y + top, box.width - left - right, box.height - top - bottom),
            pid=next(iter(self._numbers(window, "_NET_WM_PID")), None),
            owner=owner,
            dialog=bool(owner) or self._atom("_NET_WM_WINDOW_TYPE_DIALOG") in kinds,
            modal=self._atom("_NET_WM_STATE_MODAL") in self._numbers(window, "_NET_WM_STATE"),
            active=window_id == active,
            hidden=window.get_attributes().map_state != X.IsViewable,
        )
        return [described]

    def active(self) -> int | None:
        return next(iter(self._numbers(self._root, "_NET_ACTIVE_WINDOW")), None) or None

    def focus(self) -> int | None:
        """The outermost window that keys go to. Unlike `active`, this never lags."""
        window = self._display.get_input_focus().focus
        with contextlib.suppress(error.XError):
            while not isinstance(window, int):
                parent = window.query_tree().parent
                if parent == self._root:
                    return int(window.id)
                window = parent
        return None

    def activate(self, window_id: int) -> None:
        self._ask_manager("_NET_ACTIVE_WINDOW", window_id, _FROM_PAGER, X.CurrentTime)

    def close(self, window_id: int) -> None:
        self._ask_manager("_NET_CLOSE_WINDOW", window_id, X.CurrentTime, _FROM_PAGER)

    def _ask_manager(self, request: str, window_id: int, first: int, second: int) -> None:
        data = (32, [first, second, 0, 0, 0])
        message = event.ClientMessage(window=window_id, client_type=self._atom(request), data=data)
        self._root.send_event(message, X.SubstructureRedirectMask | X.SubstructureNotifyMask)
        self._display.sync()

    def popups(self, pid: int | None) -> list[Box]:
        """A process's menus and drop-downs: they bypass the window manager, and lie on top."""
        if self._tracked is None:
            return self._read_popups(pid)
        self._display.sync()
        self._take_events()
        if pid not in self._known_popups:
            self._known_popups[pid] = self._read_popups(pid)
        return list(self._known_popups[pid])

    def _read_popups(self, pid: int | None) -> list[Box]:
        found = []
        for window in self._root.query_tree().children[-8:]:
            with contextlib.suppress(error.XError):
                attributes = window.get_attributes()
                if attributes.override_redirect and attributes.map_state == X.IsViewable:
                    kinds = self._numbers(window, "_NET_WM_WINDOW_TYPE")
                    ours = self._numbers(window, "_NET_WM_PID") == ([pid] if pid else [])
                    if ours and self._atom("_NET_WM_WINDOW_TYPE_TOOLTIP") not in kinds:
                        found.append(self._box(window))
        return [box for box in found if box.area > 400]

    def under(self, x: int, y: int) -> tuple[set[int], int | None]:
        """The ids of the nested windows at a position, and the process that owns them."""
        ids, pid, window = set(), None, self._root
        with contextlib.suppress(error.XError):
            while window := window.translate_coords(self._root, x, y).child:
                ids.add(window.id)
                pid = pid or next(iter(self._numbers(window, "_NET_WM_PID")), None)
        return ids, pid

    def ping(self, window_id: int | None, seconds: float, *, stoppable: bool = True) -> bool | None:
        """Waits until a window's program has handled the input sent so far.

        False if it stays silent; None if it is gone, or doesn't take part in this protocol.
        """
        ping = self._atom("_NET_WM_PING")
        self._pings += 1
        if self._tracked is None:
            self._root.change_attributes(event_mask=_STRUCTURE)
        try:
            window = self._handle(window_id or 0)
            if ping not in self._numbers(window, "WM_PROTOCOLS"):
                return None
            data = (32, [ping, self._pings, window_id, 0, 0])
            protocols = self._atom("WM_PROTOCOLS")
            window.send_event(event.ClientMessage(window=window, client_type=protocols, data=data))
            deadline, pause = time.monotonic() + seconds, 0.0003
            while time.monotonic() < deadline:
                if window.get_attributes().map_state != X.IsViewable:
                    return None
                self._take_events()
                if self._answer == [ping, self._pings]:
                    return True
                (self._cancel if stoppable else time).sleep(pause)
                pause = min(2 * pause, 0.004)
        except error.XError:
            return None
        finally:
            if self._tracked is None:
                self._root.change_attributes(event_mask=0)
        return False

    def _take_events(self) -> None:
        for _ in range(self._display.pending_events()):
            taken = self._display.next_event()
            if taken.type & 0x7F != X.ClientMessage:
                self._forget()
                if taken.type == X.DestroyNotify and self._tracked:  # its id may be used again
                    self._tracked.discard(taken.window.id)
            elif taken.client_type == self._atom("WM_PROTOCOLS"):
                self._answer = list(taken.data[1][:2])


_NOT_APPLICATIONS = ("DOCK", "DESKTOP", "SPLASH", "NOTIFICATION")
