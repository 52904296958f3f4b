"""Finds the accessible objects behind real windows, reads them, and asks things of them."""

import asyncio
import contextlib
import ctypes
from collections.abc import Coroutine
from typing import Any

from dbus_fast import Variant

from desktop_agent.desktop.atspi import editing, elements, gtk_popups, menus, placing
from desktop_agent.desktop.atspi.bus import NULL_PATH, REGISTRY, Bus, Ref
from desktop_agent.desktop.atspi.node import Node, Role, State
from desktop_agent.desktop.atspi.tops import Top, Tops
from desktop_agent.desktop.atspi.walk import EVERYWHERE, Context, Geometry, Walk
from desktop_agent.desktop.base import VISIBLE, Position, Reach
from desktop_agent.desktop.common import PATIENCE
from desktop_agent.errors import TaskFailed
from desktop_agent.screen.element import Box, Element, Snapshot, Window
from desktop_agent.steps.keys import Chord

_SCROLL_ANYWHERE = 6
_LABELLED_BY = 2
_ALL, _ANY = 1, 2  # how a rule's lists must match
NO_TREE = (
    "This application offers no accessibility tree. If it is Chromium, Electron, Firefox or Qt, "
    "close it and start it with `launch`, which turns the tree on."
)


class Reader:
    def __init__(self, bus: Bus, *, wayland: bool = False) -> None:
        """On Wayland an application knows positions only within each of its windows."""
        self._bus, self.tops = bus, Tops(bus, wayland=wayland)
        self.right_click: Position | None = None  # the last one: a context menu opens there

    def read(self, group: list[Window], popups: list[Box], screen: Box, reach: Reach) -> Snapshot:
        snapshot = Snapshot(group[0], [])
        tops: list[Top] = []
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
            if top := min(
                candidates, key=lambda top: placing.unlikeness(top, window), default=None
            ):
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
        walk = Walk(self._bus, Geometry(), reach)
        native = wayland and tops[0].extents[:2] == (0, 0)  # through Xwayland, places are true
        clues = gtk_popups.Clues(list(popups), self.right_click, screen)
        for top in tops:
            walk.geometry = _geometry(top.node)
            try:
                await walk.root(top.node, EVERYWHERE if wayland and top.popup else screen)
            finally:
                top.node.geometry = walk.geometry
                _hand_down(top.node)
            if top.gtk4:
                gtk_popups.place_gtk4(top.node, popups)
            elif native and top.app.toolkit.startswith(("gtk 3", "vcl")):
                await gtk_popups.place_gtk3(self._bus, top.node, clues)
                top.popup = top.popup and top.node.box
        snapshot.clipped = walk.clipped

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
        return self._ask(menus.enabled_paths(self._bus, _menu_bar(snapshot))) or []

    def shortcuts(self, snapshot: Snapshot) -> list[tuple[Chord, tuple[str, ...]]]:
        try:
            return self._bus.run(menus.shortcuts(self._bus, _menu_bar(snapshot)), PATIENCE)
        except TimeoutError:
            raise TaskFailed(f"{snapshot.window.app} is not responding.") from None

    def covering(self, element: Element, x: int, y: int) -> str | None:
        page = element.within("page")
        if not page or page is element or not isinstance(element.handle, Node):
            return None
        if any(outer.role in ("combobox", "menu") for outer in element.ancestors()):
            return None  # a hit test misses what hangs out of its parent's box
        outermost = [e for e in element.ancestors() if "page" in e.states][-1]
        found: str | None = self._ask(self._covering(_ref(outermost), element, x, y))
        return found

    async def _covering(self, page: Ref, element: Element, x: int, y: int) -> str | None:
        point = _geometry(element.handle).of_page().point(x, y)
        hit = page
        for pause in (0, 0.015):  # Chromium guesses at first, and knows a moment later
            await asyncio.sleep(pause)
            found = await self._bus.call(page, "Component.GetAccessibleAtPoint", "iiu", *point)
            hit = Ref(*found) if found and found[1] != NULL_PATH else page
        above = await self._lineage(hit, page)
        # Running text, the parts of a field, and the entries of a list that is scrolled or hangs
        # under a field are not hit themselves, but what holds them is.
        inner = element.role in ("text", "item") or (
            element.parent and element.parent.role == "textbox"
        )
        if _ref(element) in above or (inner and hit in await self._lineage(_ref(element), page)):
            return None
        if await self._is_labelled_by(element, above[:3], page):
            return None
        name = await self._bus.get(hit, "Accessible.Name")
        return f'"{name}"' if name else "another part of the page"

    async def _is_labelled_by(self, element: Element, hit: list[Ref], page: Ref) -> bool:
        """A click on a control's own label goes to the control."""
        relations = await self._bus.call(_ref(element), "Accessible.GetRelationSet") or []
        own = [Ref(*ref) for kind, refs in relations if kind == _LABELLED_BY for ref in refs]
        own += await self._lineage(_ref(element), page)
        labels = [ref for ref in hit if ref in own]
        return Role.LABEL in [await self._bus.call(ref, "Accessible.GetRole") for ref in labels]

    async def _lineage(self, ref: Ref, top: Ref) -> list[Ref]:
        line = [ref]
        while line[-1] != top and (parent := await self._bus.get(line[-1], "Accessible.Parent")):
            line.append(Ref(*parent))
        return line

    def reveal(self, element: Element) -> None:
        scroll = self._bus.call(_ref(element), "Component.ScrollTo", "u", _SCROLL_ANYWHERE)
        if not self._ask(scroll) and element.role in ("row", "cell"):
            self._ask(self._bus.call(_ref(element), "Component.GrabFocus"))

    def editor(self, element: Element) -> editing.TextEditor | None:
        return editing.editor(self._bus, element)

    def link_address(self, link: Element) -> str:
        return str(self._ask(self._bus.call(_ref(link), "Hyperlink.GetURI", "i", 0)) or "")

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
