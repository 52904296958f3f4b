"""GNOME's windows. The shell lists them to no program, but its own accessibility tree has a panel
at the place of each, in stacking order. Applications tell their titles, and sizes pair the two.

A window with no accessibility tree stays unknown. It could be the agent's own terminal, so it is
never worked in, and only counts as lying in the way.
"""

import asyncio
import contextlib
from collections.abc import Callable, Coroutine, Iterator
from typing import Any, TypeVar

from dbus_fast import Variant

from desktop_agent.cancel import Cancel
from desktop_agent.desktop.atspi.bus import Bus, Ref
from desktop_agent.desktop.atspi.node import State
from desktop_agent.desktop.atspi.tops import Top, Tops
from desktop_agent.desktop.base import Position
from desktop_agent.desktop.common import adopted
from desktop_agent.desktop.wayland.panels import ShellPanel, pair, without_shadow
from desktop_agent.desktop.wayland.parts import OTHER_WAYS, Compositor, Seat
from desktop_agent.desktop.wayland.session import ConsentRefused, SessionBus
from desktop_agent.errors import NotReady, TaskFailed
from desktop_agent.screen.element import Box, Window, family
from desktop_agent.steps.keys import Chord

T = TypeVar("T")
_SHELL = "org.gnome.Shell", "/org/gnome/Shell"
_DISPLAYS = "org.gnome.Mutter.DisplayConfig", "/org/gnome/Mutter/DisplayConfig"
_LOGICAL_LAYOUT = 1


def shell_scale(session: SessionBus) -> int:
    """How many of the shell's pixels make one of an application's. Without fractional scaling, the
    shell and its portal count the monitor's own."""
    with contextlib.suppress(ConsentRefused):
        _, _, monitors, about = session.call_for_all(_DISPLAYS, f"{_DISPLAYS[0]}.GetCurrentState")
        if about.get("layout-mode", _LOGICAL_LAYOUT) != _LOGICAL_LAYOUT:
            return next((round(scale) for _, _, scale, _, first, *_ in monitors if first), 1)
    return 1


class Gnome(Compositor):
    name = "GNOME"
    binding = "In Settings > Keyboard > Custom Shortcuts, give {hotkey} the command: {command}"

    def __init__(
        self, session: SessionBus, bus: Bus, tops: Tops, seat: Seat, cancel: Cancel
    ) -> None:
        self._cancel, self._scale = cancel, shell_scale(session)
        self._session, self._bus, self._tops, self._seat = session, bus, tops, seat
        self._ids: dict[Ref, int] = {}
        self._pairs: dict[Ref, Ref] = {}  # each top's panel
        self._unknown: dict[int, list[Box]] = {}  # by window, the strangers in front of it
        self._older: set[Ref] = set()  # panels from before the run; a later one may be a pop-up
        self._popups: list[Box] = []
        self._active: Top | None = None
        try:
            daemon = "org.freedesktop.DBus", "/org/freedesktop/DBus"
            self._pid = session.call(
                daemon, f"{daemon[0]}.GetConnectionUnixProcessID", "s", _SHELL[0]
            )
            self._stage, self._group = bus.run(self._find_windows(), 10)
        except (ConsentRefused, TimeoutError, LookupError):
            raise NotReady(
                "GNOME Shell does not tell where its windows are.",
                hint="Run: gsettings set org.gnome.desktop.interface toolkit-accessibility true\n"
                f"Then log in again. {OTHER_WAYS}",
            ) from None

    async def _find_windows(self) -> tuple[Ref, Ref]:
        """The windows are the bottom layer of what the stage holds."""
        stage = (await self._tops.of({self._pid}))[0].node.ref
        layers = await self._bus.children((await self._bus.children(stage))[0])
        return stage, [ref for ref in layers[:3] if await self._bus.children(ref)][0]  # noqa: RUF015

    async def _panel(self, ref: Ref) -> ShellPanel:
        states = await self._bus.call(ref, "Accessible.GetState") or [0]
        extents = await self._bus.call(ref, "Component.GetExtents", "u", 0) or ()
        return ShellPanel(
            ref, Box(*(each // self._scale for each in extents)), bool(states[0] & State.VISIBLE)
        )

    async def _look(self) -> tuple[list[ShellPanel], list[Top]]:
        others = set((await self._tops.running()).values()) - {self._pid}
        tops = await self._tops.without_waiting(others)
        refs = (await self._bus.children(self._group))[1:]  # the first is the wallpaper
        return await asyncio.gather(*map(self._panel, reversed(refs))), tops

    def _ask(self, work: Coroutine[Any, Any, T]) -> T:
        try:
            return self._bus.run(work, 20)
        except TimeoutError:
            raise TaskFailed("The desktop or the window in front is not responding.") from None

    def screen(self) -> Box:
        return self._ask(self._panel(self._stage)).box

    def windows(self) -> list[Window]:
        panels, tops = self._ask(self._look())
        pairs = pair(panels, [top for top in tops if not top.is_popup], self._pairs)
        self._pairs = {top.node.ref: panel.ref for panel, top in pairs.items()}
        self._popups = [p.box for p in reversed(panels) if p.showing and p not in pairs]
        self._active = next((top for top in tops if top.node.has(State.ACTIVE)), None)
        self._unknown, windows, strangers = {}, [], []
        for panel in panels:
            if not (top := pairs.get(panel)):
                strangers += [panel.box] if panel.showing and panel.ref in self._older else []
            else:
                window = Window(
                    id=self._ids.setdefault(top.node.ref, len(self._ids) + 1),
                    title=top.node.name,
                    app=top.app.name,
                    box=without_shadow(panel.box, top),
                    pid=top.app.pid,
                    dialog=top.is_dialog,
                    modal=top.is_modal,
                    active=top.node.has(State.ACTIVE),
                    hidden=not panel.showing,
                )
                windows.append(window)
                self._unknown[window.id] = list(strangers)
        return windows

    def popups(self) -> list[Box]:
        return self._popups

    def focus(self) -> object:
        """Asks the one application, which also keeps the typing from running ahead of it."""
        if self._active:
            ref = self._active.node.ref
            if (self._ask(self._bus.call(ref, "Accessible.GetState")) or [0])[0] & State.ACTIVE:
                return self._ids.get(ref)
        return super().focus()

    def hides(self, window: Window, at: Position) -> bool:
        return any(box.holds(*at) for box in self._unknown.get(window.id, []))

    @contextlib.contextmanager
    def running(self, hotkey: Chord, pressed: Callable[[], None]) -> Iterator[None]:
        self._leave_overview()
        self._older = {panel.ref for panel in self._ask(self._look())[0]}
        yield

    def _leave_overview(self) -> None:
        """While it is open, as it is after logging in, windows have no places."""
        overview = _SHELL[0], "OverviewActive"
        with contextlib.suppress(ConsentRefused):
            if self._session.get(_SHELL, ".".join(overview)):
                change = "org.freedesktop.DBus.Properties.Set"
                self._session.call(_SHELL, change, "ssv", *overview, Variant("b", False))
                self._comes_true(lambda: self._ask(self._panel(self._group)).showing, 3)

    def activate(self, window: Window) -> None:
        """The only way in is the user's own: the key that goes through the windows."""
        self._leave_overview()
        if self._comes_true(lambda: self._is_active(window), 0.5):  # a new window is, in a moment
            return
        # Backwards, each turn raises the window that has waited longest, so all get theirs.
        for _ in self._ask(self._look())[0]:
            self._raise_next()
            if self._is_active(window):
                return

    def _raise_next(self) -> None:
        before = self.focus()
        self._seat.press(Chord(("alt", "shift"), "escape"))
        self._comes_true(lambda: self.focus() not in (before, None), 1)

    def _is_active(self, window: Window) -> bool:
        """Itself, or another of its family. One that has closed counts, so that the turns end."""
        windows = adopted(self.windows())
        closed = all(other.id != window.id for other in windows)
        return closed or any(member.active for member in family(window, windows))

    def _comes_true(self, condition: Callable[[], bool], seconds: float) -> bool:
        return any(condition() for _ in self._cancel.attempts(seconds))
