"""The top-level objects of applications: their windows, dialogs and pop-ups."""

import asyncio
from collections.abc import Collection
from dataclasses import dataclass

from desktop_agent.desktop.atspi.bus import REGISTRY, Bus, Ref
from desktop_agent.desktop.atspi.geometry import Geometry
from desktop_agent.desktop.atspi.node import Node, Role, State
from desktop_agent.screen.element import Box, Window

_SLOW = 1.0  # seconds after which a list of all windows goes on without an application


@dataclass(frozen=True)
class App:
    ref: Ref
    pid: int | None
    name: str
    toolkit: str  # in lower case, with its version


@dataclass
class Top:
    app: App
    node: Node
    extents: Box
    role: int = 0  # on Wayland only
    content: Box = Box()  # noqa: RUF009 (a tuple); on Wayland only: the extents without the shadow
    window: Window | None = None
    popup: Box | None = None

    @property
    def gtk4(self) -> bool:
        return self.app.toolkit.startswith("gtk 4")

    @property
    def gtk2(self) -> bool:
        return self.app.toolkit.startswith("gail")

    @property
    def swing(self) -> bool:
        return self.app.toolkit.startswith("j2se")

    @property
    def chromium(self) -> bool:
        return self.app.toolkit.startswith("chromium")

    @property
    def gecko(self) -> bool:
        return self.app.toolkit.startswith("gecko")

    @property
    def qt(self) -> bool:
        return self.app.toolkit.startswith("qt")

    @property
    def is_dialog(self) -> bool:
        return self.role in Role.DIALOGS or self.node.has(State.MODAL)

    @property
    def is_modal(self) -> bool:
        """Qt doesn't say, and most of its dialogs are: so one counts while it has the focus."""
        guessed = self.app.toolkit.startswith("qt") and self.role in Role.DIALOGS
        return self.node.has(State.ACTIVE if guessed else State.MODAL)

    @property
    def is_popup(self) -> bool:
        if self.role == Role.FRAME:
            return self.chromium and not self.node.name
        return self.role not in (*Role.DIALOGS, *Role.IGNORED)


class Tops:
    def __init__(self, bus: Bus, *, wayland: bool) -> None:
        self._bus, self.wayland = bus, wayland
        self._pids: dict[Ref, int | None] = {}
        self._apps: dict[Ref, App] = {}
        self._asked: dict[Ref, asyncio.Task[list[Top]]] = {}
        self._last: dict[Ref, list[Top]] = {}

    async def running(self) -> dict[Ref, int | None]:
        """Each application's process. This asks none of them."""
        refs = await self._bus.children(REGISTRY)
        self._pids = {ref: self._pids.get(ref) or await self._bus.pid(ref.app) for ref in refs}
        return self._pids

    async def of(self, pids: Collection[int | None]) -> list[Top]:
        """The showing top-level objects of some processes. Other applications aren't spoken to."""
        refs = [ref for ref, pid in (await self.running()).items() if pid in pids]
        return [top for ref in refs for top in await self._of_app(ref)]

    async def without_waiting(self, pids: Collection[int | None] | None = None) -> list[Top]:
        """Those of some or all processes. A frozen one is waited for once, and then remembered."""
        refs = [ref for ref, pid in (await self.running()).items() if pids is None or pid in pids]
        idle = (ref for ref in refs if ref not in self._asked or self._asked[ref].done())
        if new := {ref: asyncio.create_task(self._of_app(ref)) for ref in idle}:
            self._asked |= new
            await asyncio.wait(new.values(), timeout=_SLOW)
        self._last |= {ref: self._asked[ref].result() for ref in refs if self._asked[ref].done()}
        return [top for ref in refs for top in self._last.get(ref, [])]

    async def answers(self, pid: int | None) -> bool:
        """Waits for a process to answer something. False if it is not on the bus."""
        refs = [ref for ref, other in (await self.running()).items() if other == pid]
        for ref in refs:
            await self._bus.get(ref, "Accessible.ChildCount")
        return bool(refs)

    def toolkit(self, pid: int | None) -> str:
        """That of a process whose windows have been read."""
        return next((app.toolkit for app in self._apps.values() if app.pid == pid), "")

    async def _of_app(self, ref: Ref) -> list[Top]:
        if ref not in self._apps:
            asked = ("Accessible.Name", "Application.ToolkitName", "Application.Version")
            name, *toolkit = [await self._bus.get(ref, each) or "" for each in asked]
            self._apps[ref] = App(ref, self._pids.get(ref), name, " ".join(toolkit).lower())
        children = await self._bus.children(ref)
        found = await asyncio.gather(*(self._top(self._apps[ref], child) for child in children))
        return [top for top in found if top]

    async def _top(self, app: App, ref: Ref) -> Top | None:
        states = await self._bus.call(ref, "Accessible.GetState")
        if not states or not states[0] & State.SHOWING:
            return None
        name = await self._bus.get(ref, "Accessible.Name") or ""
        top = Top(app, Node(ref, states=states[0], name=name), Box())
        top.extents = top.content = await self._extents(ref, top.gtk4)
        if top.swing:  # it is right only about where the window's content is
            parts = [await self._extents(part) for part in await self._bus.children(ref)]
            top.extents = top.content = Box.around(parts)
        if self.wayland:
            top.role = await self._bus.call(ref, "Accessible.GetRole") or 0
            if app.toolkit.startswith("gtk 3") and not top.is_popup:
                parts = [await self._extents(part) for part in await self._bus.children(ref)]
                content = Box.around(part.clip(top.extents) for part in parts)
                top.content = content if content.area else top.extents
        return top

    async def _extents(self, ref: Ref, in_window: bool = False) -> Box:
        return Geometry().box(await self._bus.call(ref, "Component.GetExtents", "u", in_window))
