"""The `Desktop` for macOS and Windows: xa11y to see, mss for pictures, and a `Host` to act."""

import contextlib
import dataclasses
import time
from collections.abc import Callable, Iterator, Mapping, Sequence

import mss
import xa11y
from PIL import Image

from desktop_agent.cancel import Cancel
from desktop_agent.desktop.base import Position
from desktop_agent.desktop.common import (
    PATIENCE,
    Common,
    adopted,
    await_free_hands,
    keeping_focus,
)
from desktop_agent.desktop.native.host import Host
from desktop_agent.desktop.native.tree import NativeTree
from desktop_agent.desktop.native.watch import PollingWatch
from desktop_agent.desktop.screenshots import Camera
from desktop_agent.errors import NotReady, TaskFailed
from desktop_agent.screen.element import Box, Window
from desktop_agent.steps.keys import Chord

_DOUBT = 0.3  # seconds after which a surface that was no window is asked about again


class NativeDesktop(Common):
    def __init__(self, host: Host, environ: Mapping[str, str], cancel: Cancel) -> None:
        self._host, self.identity = host, host.name
        self._reader, self._watch = NativeTree(host, cancel), PollingWatch(host, cancel)
        super().__init__(environ, cancel, self._reader, host.launcher)
        self._camera = Camera()
        self._vetted: dict[int, Window] = {}
        self._doubted: dict[int, tuple[float, bool]] = {}  # until when, and if it counts till then

    def describe(self) -> str:
        return f"{self._host.name}, through xa11y"

    def stop_advice(self, hotkey: Chord) -> str:
        return self._host.stop_advice(hotkey)

    def close(self) -> None:
        self._camera.close()

    def windows(self) -> list[Window]:
        windows = self._host.windows()
        if self._host.lists_surfaces:
            front = next((surface.pid for surface in windows if surface.active), None)
            windows = list(filter(None, map(self._vet, windows)))
            if not any(window.active for window in windows):  # a sheet has the focus
                first = next((w.id for w in windows if front and w.pid == front), None)
                windows = [dataclasses.replace(w, active=w.id == first) for w in windows]
        return adopted(windows)

    def _vet(self, surface: Window) -> Window | None:
        """A window is asked about once. One with no tree counts too, to be read from its pixels."""
        until, counts = self._doubted.get(surface.id, (0.0, True))
        if surface.id not in self._vetted and (start := time.monotonic()) > until:
            try:
                if window := self._reader.vetted(surface):
                    self._vetted[surface.id] = window
                counts = False
            except LookupError:
                counts = True
            # The longer an application took to say nothing, the longer it is left alone.
            now = time.monotonic()
            self._doubted[surface.id] = now + _DOUBT + 10 * (now - start), counts
        if known := self._vetted.get(surface.id):
            return dataclasses.replace(surface, dialog=known.dialog, modal=known.modal)
        return surface if counts else None

    def active(self) -> int | None:
        return next((window.id for window in self.windows() if window.active), None)

    def activate(self, window: Window) -> None:
        _require_access(self._host, window)
        if not self._host.activate(window):
            self._reader.activate(window)

    def responds(self, window: Window) -> bool:
        _require_access(self._host, window)
        return self._reader.responds(window)

    def pointer(self) -> tuple[int, int]:
        return self._host.pointer()

    def screen(self) -> Box:
        return self._host.screen()

    def _grab(self, box: Box) -> Image.Image:
        try:
            return self._camera.picture(box)
        except mss.ScreenShotError as error:
            raise NotReady(f"The screen gives no picture: {error}", hint="Is it locked?") from None

    def _catch_up(self, sure: bool, seconds: float = 5 * PATIENCE) -> None:
        if active := next((window for window in self.windows() if window.active), None):
            self._reader.responds(active)

    @contextlib.contextmanager
    def _sending(self, *, pointer: bool) -> Iterator[None]:
        try:
            with self._watch.sending(pointer=pointer):
                yield
        except xa11y.XA11yError as error:
            raise TaskFailed(f"{self._host.name} did not take the input: {error}") from None

    def move(self, to: Position) -> None:
        with self._sending(pointer=True):
            self._host.mouse.move(to)

    def click(
        self, at: Position, button: str = "left", count: int = 1, holding: Sequence[str] = ()
    ) -> None:
        with self._sending(pointer=True):
            self._host.click(at, button, count, holding)

    def drag(self, start: Position, end: Position) -> None:
        with self._sending(pointer=True):
            self._host.mouse.drag(start, end)

    def scroll(self, at: Position, direction: str, notches: int) -> None:
        with self._sending(pointer=True):
            self._host.mouse.scroll(at, direction, notches)

    def press(self, chord: Chord) -> None:
        with self._sending(pointer=False):
            self._host.press(chord)

    def type(self, text: str, check: Callable[[], None]) -> None:
        host, check_focus = self._host, keeping_focus(self._host.focus, check)
        shortcuts = host.codes("ctrl") | host.codes("alt") | host.codes("super")
        for character in text:
            await_free_hands(lambda: bool(host.down() & shortcuts), check_focus)
            with self._sending(pointer=False):
                host.type(character)

    def watching(
        self, hotkey: Chord, on_user_input: Callable[[], None]
    ) -> contextlib.AbstractContextManager[None]:
        return self._watch.running(hotkey, on_user_input)


def _require_access(host: Host, window: Window) -> None:
    if barrier := host.barrier(window):
        raise NotReady(barrier)
