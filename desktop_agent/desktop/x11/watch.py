"""Watches the real keyboard and mouse through the RECORD extension.

Recording XTEST's requests as well tells the agent's own events from everybody else's: each of ours
follows its request in the same stream. Keys are compared with the hotkey and then forgotten.
"""

import contextlib
import struct
import threading
from collections.abc import Callable
from typing import Any

from Xlib import X, error
from Xlib.ext import record

from desktop_agent.cancel import Cancel
from desktop_agent.desktop.common import JITTER, STOPPED_IN_CORNER, in_corner
from desktop_agent.desktop.xkb import MASKS, keysym
from desktop_agent.errors import NotReady, Stopped
from desktop_agent.screen.element import Box
from desktop_agent.steps.keys import Chord

_FAKE_INPUT = 2


class Watch:
    def __init__(
        self,
        display: Any,
        stream: Any,
        screen: Box,
        cancel: Cancel,
        hotkey: Chord,
        on_user_input: Callable[[], None],
        is_taken_over: Callable[[], bool],
    ) -> None:
        if not display.has_extension("RECORD"):
            raise NotReady("This X server lacks the RECORD extension, which the stop key needs.")
        self._display, self._screen, self._cancel = display, screen, cancel
        self._hotkey, self._on_user_input = hotkey, on_user_input
        self._is_taken_over = is_taken_over
        self._hotkey_code = display.keysym_to_keycode(keysym(hotkey.key))
        self._hotkey_mask = sum(MASKS[name] for name in hotkey.modifiers)
        self._own = display.display.info.resource_id_base
        self._requested: tuple[int, int] | None = None
        pointer = display.screen().root.query_pointer()
        self._rest = pointer.root_x, pointer.root_y
        self._ready = threading.Event()
        self._stream = stream
        xtest = display.query_extension("XTEST").major_opcode
        wanted = dict.fromkeys(
            ("core_requests", "core_replies", "delivered_events", "errors"), (0, 0)
        )
        self._context = self._stream.record_create_context(
            0,
            [record.AllClients],
            [
                wanted
                | {
                    "ext_requests": (xtest, xtest, _FAKE_INPUT, _FAKE_INPUT),
                    "ext_replies": (0, 0, 0, 0),
                    "device_events": (X.KeyPress, X.MotionNotify),
                    "client_started": False,
                    "client_died": False,
                }
            ],
        )
        self._thread = threading.Thread(target=self._listen, name="input-watch", daemon=True)
        self._thread.start()
        self._ready.wait(5)

    def _listen(self) -> None:
        with contextlib.suppress(error.ConnectionClosedError, OSError):
            self._stream.record_enable_context(self._context, self._recorded)
            self._stream.close()

    def _recorded(self, reply: Any) -> None:
        self._ready.set()
        data = reply.data.encode() if isinstance(reply.data, str) else bytes(reply.data)
        if reply.category == record.FromClient:
            self._requested = (data[-32], data[-31]) if reply.id_base == self._own else None
        elif reply.category == record.FromServer:
            for fields in struct.iter_unpack("=BB18xhh4xH2x", data):
                self._event(*fields)

    def _event(self, kind: int, detail: int, x: int, y: int, state: int) -> None:
        ours = self._requested is not None and self._requested[0] == kind
        ours = ours and (kind == X.MotionNotify or self._requested == (kind, detail))
        if ours:
            self._requested = None
            self._rest = (x, y) if kind == X.MotionNotify else self._rest
        elif (
            kind == X.KeyPress
            and detail == self._hotkey_code
            and (state & self._hotkey_mask == self._hotkey_mask)
        ):
            self._cancel.stop(f"Stopped with {self._hotkey}.")
        elif kind in (X.KeyPress, X.ButtonPress):
            self._on_user_input()
        elif kind == X.MotionNotify:
            if in_corner((x, y), self._screen) and not self._is_taken_over():
                self._cancel.stop(STOPPED_IN_CORNER)
            elif abs(x - self._rest[0]) + abs(y - self._rest[1]) > JITTER:
                self._rest = x, y
                self._on_user_input()

    def close(self) -> None:
        with contextlib.suppress(error.ConnectionClosedError, NotReady, Stopped):
            self._display.record_disable_context(self._context)
            self._display.sync()
            self._thread.join(2)
