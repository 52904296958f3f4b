"""Watches the real keyboard and mouse by asking for their state, a hundred times a second.

That needs no hook in the system's input. Keys are compared with the hotkey and then forgotten.
"""

import contextlib
import math
import threading
import time
from collections.abc import Callable, Iterator

from desktop_agent.cancel import Cancel
from desktop_agent.desktop.common import JITTER, STOPPED_IN_CORNER, in_corner
from desktop_agent.desktop.native.host import Host
from desktop_agent.steps.keys import Chord

_ECHO = 0.15  # seconds for which the agent's own input may still show in the state


class PollingWatch:
    def __init__(self, host: Host, cancel: Cancel) -> None:
        self._host, self._cancel = host, cancel
        self._keys_ours = self._pointer_ours = 0.0  # until when

    @contextlib.contextmanager
    def sending(self, *, pointer: bool) -> Iterator[None]:
        """What happens within this is the agent's doing. Only the hotkey is still looked for."""
        self._keys_ours = math.inf
        self._pointer_ours = math.inf if pointer else self._pointer_ours
        try:
            yield
        finally:
            self._keys_ours = time.monotonic() + _ECHO
            self._pointer_ours = min(self._pointer_ours, self._keys_ours)

    @contextlib.contextmanager
    def running(self, hotkey: Chord, on_user_input: Callable[[], None]) -> Iterator[None]:
        host, ended = self._host, threading.Event()
        chord = [host.codes(key) for key in (*hotkey.modifiers, hotkey.key)]
        screen, rest, before = host.screen(), host.pointer(), host.down()

        def watch() -> None:
            nonlocal rest, before
            while not ended.wait(0.01):
                at, down, now = host.pointer(), host.down(), time.monotonic()
                if all(codes & down for codes in chord):
                    self._cancel.stop(f"Stopped with {hotkey}.")
                elif down - before and now > self._keys_ours:
                    on_user_input()
                before = down
                if now <= self._pointer_ours:
                    rest = at
                elif at != rest and in_corner(at, screen):
                    self._cancel.stop(STOPPED_IN_CORNER)
                elif abs(at[0] - rest[0]) + abs(at[1] - rest[1]) > JITTER:
                    rest = at
                    on_user_input()

        watcher = threading.Thread(target=watch, name="input-watch", daemon=True)
        watcher.start()
        try:
            yield
        finally:
            ended.set()
            watcher.join()
