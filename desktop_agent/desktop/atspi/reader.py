"""Finds the accessible objects behind real windows, reads them, and asks things of them."""

import asyncio
import contextlib
import ctypes
from collections.abc import Coroutine
from dataclasses import dataclass
from typing import Any

from dbus_fast import Variant

from desktop_agent.desktop.atspi import elements
from desktop_agent.desktop.atspi.bus import NULL_PATH, REGISTRY, Bus, Ref
from desktop_agent.desktop.atspi.node import Node, Role, State
from desktop_agent.desktop.atspi.walk import Context, Geometry, Walk
from desktop_agent.desktop.base import VISIBLE, Reach
from desktop_agent.screen.element import Box, Element, Snapshot, Window

PATIENCE = 2.0  # seconds without any answer after which an application counts as frozen
_SCROLL_ANYWHERE = 6
_ALL, _ANY = 1, 2  # how a rule's lists must match
NO_TREE = (
    "This application offers no accessibility tree. If it is Chromium, Electron, Firefox or Qt, "
    "close it and start it with `launch`, which turns the tree on."
)


@dataclass
class _Top:
    """One of an application's top-level objects."""

    node: Node
    extents: Box
    gtk4: bool
    chromium: bool
    window: Window | None = None
    popup: Box | None = None


class Reader:
    def __init__(self, bus: Bus) -> None:
        self._bus = bus
        self._pids: dict[str, int | None] = {}
        self._toolkits: dict[str, str] = {}
        self._geometry: dict[str, Geometry] = {}

    def read(self, group: list[Window], popups: list[Box], screen: Box, reach: Reach) -> Snapshot:
        """`group` is a window and then its dialogs; `popups` are the menus open on the screen."""
        snapshot = Snapshot(group[0], [])
        tops: list[_Top] = []
        try:
            self._bus.run(self._walk(snapshot, tops, group, popups, screen, reach), PATIENCE)
        except TimeoutError:
            snapshot.partial, snapshot.note = True, f"{group[0].app} is not responding."
        by_window = {top.window: top for top in tops}
        for window in group:
            role = "dialog" if window.dialog else "window"
            if top := by_window.get(window):
                root = elements.window(top.node, role, window.title, window.box, gtk4=top.gtk4)
            else:
                root = Element(role, window.title, window.box, states={"opaque"})
                snapshot.note = snapshot.note or NO_TREE
            if window.modal or (top and top.node.has(State.MODAL)):
                for behind in snapshot.roots:
                    behind.states.add("blocked")
            snapshot.roots.append(root)
        for box in popups:
            # One with no object of its own has its entries in the window's tree, or nowhere.
            popup = Element("group", box=box, states={"opaque"} if not tops else set())
            if top := next((top for top in tops if top.popup == box), None):
                popup = elements.window(top.node, "group", "", box, gtk4=top.gtk4)
            popup.states.add("popup")
            snapshot.roots.append(popup)
        return snapshot

    async def _walk(
        self,
        snapshot: Snapshot,
        tops: list[_Top],
        group: list[Window],
        popups: list[Box],
        screen: Box,
        reach: Reach,
    ) -> None:
        free = await self._tops({window.pid for window in group})
        for window in group:
            if top := min(free, key=lambda top: _unlikeness(top, window), default=None):
                free.remove(top)
                top.window = window
                tops.append(top)
        if not tops:
            return
        scale = max(1, round(group[0].box.width / max(1, tops[0].extents.width)))
        for top in free:
            box = Geometry(scale).box(list(top.extents))
            alike = (p for p in popups if box.clip(p).area > 0.6 * max(box.area, p.area))
            top.popup = next(alike, None)
            tops += [top] if top.popup else []
        walk = Walk(self._bus, Geometry(), reach)
        for top in tops:
            walk.geometry = self._geometry[top.node.ref.app] = _geometry(top, scale)
            await walk.root(top.node, screen)
        snapshot.clipped = walk.clipped

    async def _tops(self, pids: set[int | None]) -> list[_Top]:
        """The showing top-level objects of some processes. Other applications aren't spoken to."""
        apps = await self._bus.children(REGISTRY)
        self._pids = {a.app: self._pids.get(a.app) or await self._bus.pid(a.app) for a in apps}
        found = []
        for app in apps:
            if self._pids[app.app] not in pids:
                continue
            if app.app not in self._toolkits:
                toolkit = await self._bus.get(app, "Application.ToolkitName") or ""
                version = await self._bus.get(app, "Application.Version") or ""
                self._toolkits[app.app] = f"{toolkit} {version}".lower()
            found += await asyncio.gather(*map(self._top, await self._bus.children(app)))
        return [top for top in found if top]

    async def _top(self, ref: Ref) -> _Top | None:
        states = await self._bus.call(ref, "Accessible.GetState")
        if not states or not states[0] & State.SHOWING:
            return None
        toolkit = self._toolkits.get(ref.app, "")
        gtk4 = toolkit.startswith("gtk 4")
        name = await self._bus.get(ref, "Accessible.Name") or ""
        extents = await self._bus.call(ref, "Component.GetExtents", "u", int(gtk4)) or ()
        return _Top(
            Node(ref, states=states[0], name=name),
            Box(*extents),
            gtk4,
            toolkit.startswith("chromium"),
        )

    def refresh(self, element: Element) -> Element | None:
        if not isinstance(old := element.handle, Node):
            return None
        node, geometry = Node(old.ref), self._geometry[old.ref.app]
        context = Context(element.box, in_page=old.in_page)
        self._ask(Walk(self._bus, geometry, VISIBLE).visit(node, context))
        holder = Node(old.ref, children=[node])
        found = elements.window(holder, "group", "", element.box, gtk4=geometry.gtk4).children
        return found[0] if found else None

    def moved(self, element: Element) -> bool:
        nodes = (e.handle for e in (element, *element.walk(), *element.ancestors()))
        node = next((n for n in nodes if isinstance(n, Node) and n.whole), None)
        if not node:
            return False
        now = self._ask(
            Walk(self._bus, self._geometry[node.ref.app], VISIBLE).extents(node.ref, node.in_page)
        )
        return bool(now != node.whole)

    def has_twin(self, element: Element) -> bool:
        page, node = element.within("page"), element.handle
        if not page or not isinstance(node, Node):
            return False
        roles = [0] * 5
        roles[node.role // 32] = ctypes.c_int32(1 << node.role % 32).value
        rule = [[0, 0], _ALL, {}, _ALL, roles, _ANY, [], _ALL, False]

        async def count() -> int:
            signature, canonical_order = "(aiia{ss}iaiiasib)uib", 1
            found = await self._bus.call(
                _ref(page), "Collection.GetMatches", signature, rule, canonical_order, 0, True
            )
            names = (self._bus.get(Ref(*ref), "Accessible.Name") for ref in found or [])
            return (await asyncio.gather(*names)).count(node.name)

        return bool((self._ask(count()) or 0) > 1)

    def menus(self, snapshot: Snapshot) -> list[tuple[str, ...]]:
        bars = [e for e in snapshot.reachable if e.role == "menu" and e.name]
        tops = [e for e in bars if not any(a.role in ("menu", "combobox") for a in e.ancestors())]

        async def all_paths() -> list[list[tuple[str, ...]]]:
            return await asyncio.gather(*(self._paths(_ref(e), (e.name,)) for e in tops))

        return [path for paths in self._ask(all_paths()) or [] for path in paths]

    async def _paths(self, menu: Ref, path: tuple[str, ...]) -> list[tuple[str, ...]]:
        async def below(item: Ref) -> list[tuple[str, ...]]:
            name = (await self._bus.get(item, "Accessible.Name") or "").strip()
            states = (await self._bus.call(item, "Accessible.GetState") or [0])[0]
            if await self._bus.call(item, "Accessible.GetRole") == Role.POPUP_MENU:
                return await self._paths(item, path)
            if not name or not states & (State.ENABLED | State.SENSITIVE):
                return []
            return await self._paths(item, (*path, name))

        items = await self._bus.children(menu) if len(path) < 5 else []
        found = await asyncio.gather(*map(below, items[:200]))
        return [path for paths in found for path in paths] if items else [path]

    def covering(self, element: Element, x: int, y: int) -> str | None:
        """The thing that a web page has laid over an element at a position, if any."""
        page = element.within("page")
        if not page or page is element or not isinstance(element.handle, Node):
            return None
        if any(outer.role == "combobox" for outer in element.ancestors()):
            return None
        found: str | None = self._ask(self._covering(_ref(page), element, x, y))
        return found

    async def _covering(self, page: Ref, element: Element, x: int, y: int) -> str | None:
        point = self._geometry[page.app].of_page().point(x, y)
        hit = page
        for _ in range(2):  # Chromium guesses at first, and knows a moment later
            found = await self._bus.call(page, "Component.GetAccessibleAtPoint", "iiu", *point)
            hit = Ref(*found) if found and found[1] != NULL_PATH else page
            await asyncio.sleep(0.015)
        above = await self._lineage(hit, page)
        # Running text and the parts of a field are not hit themselves, but what holds them is.
        inner = element.role == "text" or (element.parent and element.parent.role == "textbox")
        if _ref(element) in above or (inner and hit in await self._lineage(_ref(element), page)):
            return None
        roles = [await self._bus.call(ref, "Accessible.GetRole") for ref in above[:2]]
        if Role.LABEL in roles:
            return None
        name = await self._bus.get(hit, "Accessible.Name")
        return f'"{name}"' if name else "another part of the page"

    async def _lineage(self, ref: Ref, top: Ref) -> list[Ref]:
        line = [ref]
        while line[-1] != top and (parent := await self._bus.get(line[-1], "Accessible.Parent")):
            line.append(Ref(*parent))
        return line

    def reveal(self, element: Element) -> None:
        scroll = self._bus.call(_ref(element), "Component.ScrollTo", "u", _SCROLL_ANYWHERE)
        if not self._ask(scroll) and element.role in ("row", "cell"):
            self._ask(self._bus.call(_ref(element), "Component.GrabFocus"))

    def set_text(self, element: Element, text: str) -> None:
        self._ask(self._bus.call(_ref(element), "EditableText.SetTextContents", "s", text))

    def set_number(self, element: Element, number: float) -> None:
        self._ask(self._bus.set(_ref(element), "Value.CurrentValue", Variant("d", number)))

    def _ask(self, work: Coroutine[Any, Any, Any]) -> Any:
        """A request whose effect the caller checks, so that no answer is no error."""
        with contextlib.suppress(TimeoutError):
            return self._bus.run(work, PATIENCE)


def _ref(element: Element) -> Ref:
    return element.handle.ref if isinstance(element.handle, Node) else REGISTRY


def _unlikeness(top: _Top, window: Window) -> tuple[bool, int, bool]:
    """Two windows can have one title and one place; then the focus tells them apart."""

    def distance(scale: int) -> int:
        return sum(abs(a * scale - b) for a, b in zip(top.extents, window.box, strict=True))

    nearest = min(map(distance, (1, 2, 3)))
    return top.node.name != window.title, nearest, top.node.has(State.ACTIVE) != window.active


def _geometry(top: _Top, scale: int) -> Geometry:
    if not top.gtk4 or not top.window:
        return Geometry(scale, chromium=top.chromium)
    box = top.window.box
    border = (box.width - top.extents.width * scale) // 2
    return Geometry(scale, (box.x + border, box.y + border), gtk4=True)
