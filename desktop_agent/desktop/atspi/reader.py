"""Finds the accessible objects behind real windows, reads them, and asks things of them."""

import asyncio
import contextlib
import ctypes
import itertools
import time
from collections.abc import Coroutine
from typing import Any

from dbus_fast import Variant

from desktop_agent.desktop.atspi import editing, elements, gtk_popups, menus, placing, swing
from desktop_agent.desktop.atspi.bus import REGISTRY, Bus, Ref
from desktop_agent.desktop.atspi.geometry import Geometry
from desktop_agent.desktop.atspi.hits import HitTest
from desktop_agent.desktop.atspi.navigation import Navigation
from desktop_agent.desktop.atspi.node import Node, State
from desktop_agent.desktop.atspi.probe import EVERYWHERE, Context
from desktop_agent.desktop.atspi.toolbars import Toolbars, WalkWithKept
from desktop_agent.desktop.atspi.tops import Top, Tops
from desktop_agent.desktop.atspi.walk import Walk
from desktop_agent.desktop.base import VISIBLE, Height, Obstacle, Position, Reach
from desktop_agent.desktop.common import PATIENCE
from desktop_agent.errors import TaskFailed
from desktop_agent.screen.element import Box, Element, Snapshot, Window
from desktop_agent.steps.keys import Chord

_SCROLL_TYPES: dict[object, int] = {"top": 2, "bottom": 3}
_SCROLL_ANYWHERE = 6
_INNER_FRAME = 28  # a role
_SMALLEST_FRAME = 10  # pixels each way; a smaller one is not meant to be seen
_ALL, _ANY = 1, 2  # how a rule's lists must match
NO_TREE = (
    "This application offers no accessibility tree. If it is Chromium, Electron, Firefox or Qt, "
    "close it and start it with `launch`, which turns the tree on. GTK 2 and Java need a package "
    "as well: see docs/reference/applications.md."
)


class Reader:
    def __init__(
        self, bus: Bus, *, wayland: bool = False, toolbars: Toolbars | None = None
    ) -> None:
        """On Wayland an application knows positions only within each of its windows."""
        self._toolbars, self._navigation = toolbars, Navigation(bus)
        self._bus, self.tops = bus, Tops(bus, wayland=wayland)
        self.right_click: Position | None = None  # the last one: a context menu opens there

    def read(self, group: list[Window], popups: list[Box], screen: Box, reach: Reach) -> Snapshot:
        snapshot = Snapshot(group[0], [])
        tops: list[Top] = []
        if self._toolbars:
            self._toolbars.look_at(group[0])
        try:
            self._bus.run(self._walk(snapshot, tops, group, popups, screen, reach), PATIENCE)
        except TimeoutError:
            snapshot.partial, snapshot.note = True, f"{group[0].app} is not responding."
        by_window = {top.window: top for top in tops}
        for window in group:
            role = "dialog" if window.dialog else "window"
            if top := by_window.get(window):
                root = elements.window(top.node, role, window.title, window.box, gtk4=top.gtk4)
                if window.dialog and all(e.role == "group" for e in list(root.walk())[1:]):
                    root.children = []  # the object is not this dialog's, or tells nothing of it
                    root.states.add("opaque")
            else:
                root = Element(role, window.title, window.box, states={"opaque"})
                snapshot.note = snapshot.note or NO_TREE
            if window.modal or (top and top.node.has(State.MODAL)):
                for behind in snapshot.roots:
                    behind.states.add("blocked")
            snapshot.roots.append(root)
        if self.tops.wayland:  # what a compositor lists may be anything, and is only a clue
            popups = [top.popup for top in tops if top.popup]
        for box in popups:
            # One with no object of its own has its entries in the window's tree, or nowhere.
            popup = Element("group", box=box, states={"opaque"} if not tops else set())
            if top := next((top for top in tops if top.popup == box), None):
                popup = elements.window(top.node, "group", "", box, gtk4=top.gtk4)
            popup.states.add("popup")
            snapshot.roots.append(popup)
        if tops and tops[0].swing:
            swing.arrange(snapshot.roots)
        return snapshot

    async def _walk(
        self,
        snapshot: Snapshot,
        tops: list[Top],
        group: list[Window],
        popups: list[Box],
        screen: Box,
        reach: Reach,
    ) -> None:
        free, wayland = await self.tops.of({window.pid for window in group}), self.tops.wayland
        for window in group:
            candidates = (top for top in free if not (wayland and top.is_popup))
            if top := placing.top_of(window, candidates):
                free.remove(top)
                top.window = window
                tops.append(top)
        if not tops:
            return
        if wayland:
            placing.on_wayland(tops, free, popups)
        else:
            placing.on_x11(tops, free, popups)
        tops += [top for top in free if top.popup]
        walk = WalkWithKept(self._bus, reach)
        native = wayland and tops[0].extents[:2] == (0, 0)  # through Xwayland, places are true
        clues = gtk_popups.PopupClues(list(popups), self.right_click, screen)
        for top in tops:
            walk.geometry = _geometry(top.node)
            toolbars = self._toolbars if top.chromium and top.window == group[0] else None
            started, walk.kept = time.monotonic(), await toolbars.kept(top.node) if toolbars else {}
            try:
                await walk.root(top.node, EVERYWHERE if wayland and top.popup else screen)
            finally:
                top.node.geometry = walk.geometry
                _hand_down(top.node)
            if toolbars:
                toolbars.note(top.node, started, was_whole=not walk.kept)
            if top.gtk4:
                gtk_popups.place_gtk4(top.node, popups)
            elif native and top.app.toolkit.startswith(("gtk 3", "vcl")):
                await gtk_popups.place_gtk3(self._bus, top.node, clues)
                top.popup = top.popup and top.node.box
        snapshot.clipped = walk.clipped
        snapshot.loading = tops[0].chromium and await self._navigation.is_under_way(tops[0].node)

    def refresh(self, element: Element) -> Element | None:
        if not isinstance(old := element.handle, Node):
            return None
        geometry = _geometry(old)
        node = Node(old.ref, geometry=geometry)
        context = Context(element.box, in_page=old.in_page)
        self._ask(Walk(self._bus, geometry, VISIBLE).visit(node, context))
        _hand_down(node)
        holder = Node(old.ref, children=[node])
        found = elements.window(holder, "group", "", element.box, gtk4=geometry.gtk4).children
        return found[0] if found else None

    def moved(self, element: Element) -> bool:
        nodes = (e.handle for e in (element, *element.walk(), *element.ancestors()))
        node = next((n for n in nodes if isinstance(n, Node) and n.whole), None)
        if not node:
            return False
        now = self._ask(Walk(self._bus, _geometry(node), VISIBLE).extents(node.ref, node.in_page))
        return bool(now != node.whole)

    def has_twin(self, element: Element) -> bool:
        page, node = element.within("page"), element.handle
        if not page or not isinstance(node, Node):
            return False

        async def count() -> int:
            found = await self._with_role(_ref(page), node.role)
            names = (self._bus.get(ref, "Accessible.Name") for ref in found)
            return (await asyncio.gather(*names)).count(node.name)

        return bool((self._ask(count()) or 0) > 1)

    async def _with_role(self, holder: Ref, role: int) -> list[Ref]:
        roles = [0] * 5
        roles[role // 32] = ctypes.c_int32(1 << role % 32).value
        rule = [[0, 0], _ALL, {}, _ALL, roles, _ANY, [], _ALL, False]
        signature, canonical_order = "(aiia{ss}iaiiasib)uib", 1
        found = await self._bus.call(
            holder, "Collection.GetMatches", signature, rule, canonical_order, 0, True
        )
        return [Ref(*ref) for ref in found or []]

    def unread_frames(self, page: Element) -> list[Element]:
        walk = Walk(self._bus, _geometry(page.handle), VISIBLE)

        async def unread() -> list[Element]:
            found = []
            for ref in await self._with_role(_ref(page), _INNER_FRAME):
                inner = await self._bus.children(ref)
                is_empty = not inner or not await self._bus.get(inner[0], "Accessible.ChildCount")
                if not is_empty or await walk.states(ref) & State.SHOWING:
                    continue
                box = await walk.extents(ref, in_page=True)
                node = Node(ref, whole=box, in_page=True, geometry=walk.geometry)
                if min(box.width, box.height) >= _SMALLEST_FRAME:
                    found.append(Element("group", box=box, handle=node, parent=page))
            return found

        return self._ask(unread()) or []

    def menus(self, snapshot: Snapshot) -> list[tuple[str, ...]]:
        return self._ask(menus.enabled_paths(self._bus, snapshot, _menu_bar(snapshot))) or []

    def shortcuts(self, snapshot: Snapshot) -> list[tuple[Chord, tuple[str, ...]]]:
        try:
            return self._bus.run(menus.shortcuts(self._bus, _menu_bar(snapshot)), PATIENCE)
        except TimeoutError:
            raise TaskFailed(f"{snapshot.window.app} is not responding.") from None

    def covering(self, element: Element, x: int, y: int) -> Obstacle | None:
        page = element.within("page")
        if not page or page is element or not isinstance(element.handle, Node):
            return None
        holders = [outer.role for outer in element.ancestors()]
        if ("menu", "combobox") in itertools.pairwise(holders):
            return None  # the list of a <select> is drawn by the browser, outside the page
        found: Obstacle | None = self._ask(HitTest(self._bus, element, (x, y)).obstacle())
        return found

    def reveal(self, element: Element, height: Height | None) -> None:
        ref, node = _ref(element), element.handle
        if isinstance(height, int) and isinstance(node, Node):
            x, y, _ = _geometry(node).of_page().point((node.whole or node.box).x, height)
            self._ask(self._bus.call(ref, "Component.ScrollToPoint", "uii", 0, x, y))
            return
        kind = _SCROLL_TYPES.get(height, _SCROLL_ANYWHERE)
        scroll = self._bus.call(ref, "Component.ScrollTo", "u", kind)
        if not self._ask(scroll) and element.role in ("row", "cell"):
            self._ask(self._bus.call(ref, "Component.GrabFocus"))

    def editor(self, element: Element) -> editing.AtspiEditor | None:
        return editing.editor(self._bus, element)

    def link_address(self, link: Element) -> str:
        return str(self._ask(self._bus.call(_ref(link), "Hyperlink.GetURI", "i", 0)) or "")

    def tool_tip(self, element: Element) -> str:
        return str(self._ask(self._bus.get(_ref(element), "Accessible.Description")) or "")

    def give_focus(self, element: Element) -> None:
        self._ask(self._bus.call(_ref(element), "Component.GrabFocus"))

    def set_text(self, element: Element, text: str) -> None:
        self._ask(self._bus.call(_ref(element), "EditableText.SetTextContents", "s", text))

    def insert(self, element: Element, text: str) -> bool:
        """Puts text in at the caret, as typing would. False if the element has no such means."""

        async def insert(ref: Ref) -> bool:
            if "org.a11y.atspi.EditableText" not in (
                await self._bus.call(ref, "Accessible.GetInterfaces") or ()
            ):
                return False
            start = end = await self._bus.get(ref, "Text.CaretOffset") or 0
            if await self._bus.call(ref, "Text.GetNSelections"):
                start, end = sorted(await self._bus.call(ref, "Text.GetSelection", "i", 0))
                await self._bus.call(ref, "EditableText.DeleteText", "ii", start, end)
            size = len(text.encode())
            await self._bus.call(ref, "EditableText.InsertText", "isi", start, text, size)
            if await self._bus.get(ref, "Text.CaretOffset") == start:
                await self._bus.call(ref, "Text.SetCaretOffset", "i", start + len(text))
            return True

        try:
            return self._bus.run(insert(_ref(element)), PATIENCE)
        except TimeoutError:
            raise TaskFailed("The application stopped responding as it was typed into.") from None

    def set_number(self, element: Element, number: float) -> None:
        self._ask(self._bus.set(_ref(element), "Value.CurrentValue", Variant("d", number)))

    def _ask(self, work: Coroutine[Any, Any, Any]) -> Any:
        """A request whose effect the caller checks, so that no answer is no error."""
        with contextlib.suppress(TimeoutError):
            return self._bus.run(work, PATIENCE)


def _ref(element: Element) -> Ref:
    return element.handle.ref if isinstance(element.handle, Node) else REGISTRY


def _menu_bar(snapshot: Snapshot) -> list[menus.Entry]:
    bar = (e for e in snapshot.reachable if e.role == "menu" and e.name)
    tops = (e for e in bar if not any(a.role in ("menu", "combobox") for a in e.ancestors()))
    return [(_ref(menu), (menu.name,)) for menu in tops]


def _geometry(node: object) -> Geometry:
    return (node.geometry if isinstance(node, Node) else None) or Geometry()


def _hand_down(node: Node) -> None:
    for child in node.children:
        child.geometry = node.geometry
        _hand_down(child)
