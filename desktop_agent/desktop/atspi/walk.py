"""Walks an application's tree with concurrent calls, reading little of what isn't on screen."""

import asyncio
from dataclasses import replace

from desktop_agent.desktop.atspi import (
    details,
    gecko,
    gtk_popups,
    hidden_inputs,
    overlays,
    page_details,
    runs,
    spans,
    tables,
)
from desktop_agent.desktop.atspi.bus import NULL_PATH, Bus, Ref
from desktop_agent.desktop.atspi.geometry import Geometry
from desktop_agent.desktop.atspi.node import Node, Role, State
from desktop_agent.desktop.atspi.probe import EVERYWHERE, MANY, Context, Probe
from desktop_agent.desktop.base import Reach
from desktop_agent.screen.element import Box, tab_title

SPARE = 250  # scrolled-out objects that an ordinary look may read as well
SURVEYED = 1500  # objects of the longest page that a survey reads whole
_PAGE = 16
_LEAVES = ("textbox", "checkbox", "radio", "slider", "image")


class _OverBudget(Exception):
    pass


class Walk(Probe):
    """One reading. Nodes are filled in place, so a walk that is cut short leaves what it had."""

    def __init__(self, bus: Bus, geometry: Geometry, reach: Reach) -> None:
        super().__init__(bus, geometry, reach)
        self._seen: set[Ref] = set()
        self._deferred: list[tuple[Node, Context]] = []
        self._budget: int | None = None
        self._tables: list[Node] = []  # of pages
        self._pages: list[Node] = []

    async def root(self, node: Node, screen: Box) -> None:
        await self.visit(node, Context(screen, whole=self.reach.everything))
        await self._spare()
        await asyncio.gather(*(spans.add(self.bus, table) for table in self._tables))
        pages, self._pages = self._pages, []
        for page in reversed(pages):  # a frame first, so that its page has the last word
            _count_unread(page, 0)
            await overlays.mark(self, page)

    async def _spare(self) -> None:
        """Reads what is scrolled out of view as well, if that is little."""
        deferred, self._deferred = self._deferred, []
        self.clipped |= len(deferred) > MANY
        if self.clipped or not deferred:
            return
        self._budget = SPARE
        visits = (self._fill(later, context) for later, context in deferred)
        results = await asyncio.gather(*visits, return_exceptions=True)
        self._budget = None
        if any(isinstance(result, BaseException) for result in results):
            self.clipped = True
            for later, _ in deferred:
                later.role, later.unread = 0, True

    async def visit(self, node: Node, context: Context) -> bool:
        """Reads an object and what is in it. True if it is on screen."""
        if node.ref in self._seen:
            return False
        node.states = await self.states(node.ref)
        if self.geometry.gecko and not node.has(State.SHOWING):
            await gecko.correct_showing(self, node, context)
        if self.geometry.gtk2_menus and context.viewport is EVERYWHERE:
            gtk_popups.mark_gtk2_entry(node, await self.extents(node.ref), self.geometry.gtk2_menus)
        if context.in_page and node.has(State.CHECKABLE):
            await hidden_inputs.find_stand_in(self, node)
        if node.has(State.VISIBLE if self.geometry.gtk4 else State.SHOWING):
            if context.in_page and context.offscreen:  # it may overflow a box that is out of view
                context = replace(context, offscreen=False)
            await self._fill(node, context)
            return not node.offscreen
        if context.scrolling and node.has(State.VISIBLE):
            if context.whole or context.offscreen:
                await self._fill(node, replace(context, offscreen=True))
            else:
                node.unread = True
                self._deferred.append((node, replace(context, offscreen=True)))
        return False

    async def _fill(self, node: Node, context: Context) -> None:
        if self._budget is not None:
            self._budget -= 1
            if self._budget < 0:
                raise _OverBudget
        self._seen.add(node.ref)
        node.unread = False
        role = await self.bus.call(node.ref, "Accessible.GetRole") or 0
        if role in Role.IGNORED:
            return
        node.name = await self.bus.get(node.ref, "Accessible.Name") or ""
        node.role, node.in_page = role, context.in_page or role == Role.WEB_PAGE
        if role == Role.WEB_PAGE:
            context = await self._enter_page(node, context)
        elif self.geometry.chromium and node.kind == "tab" and not node.in_page:
            node.name = tab_title(node.name)
        count = await self._child_count(node)
        is_qts_area = self.geometry.qt and role == Role.FILLER and node.has(State.FOCUSABLE)
        scrolls = role in Role.SCROLLING or is_qts_area
        needs_box = scrolls or role == Role.VIEWER_PAGE  # a scan is read by OCR
        layout = node.kind == "group" and count and not node.name and not needs_box
        if (node.in_page or not layout) and not await self._place(node, context):
            node.role = 0
            return
        await (page_details if node.in_page else details).add(self, node, count)
        if node.in_page and node.kind == "table":
            self._tables.append(node)
        if scrolls and node.box.area:
            context = Context(node.box, True, node.in_page, node.offscreen, context.whole)
        elif node.kind == "menu" or role == Role.COMBO_BOX:
            context = Context(EVERYWHERE, False, node.in_page, node.offscreen, context.whole)
        if count:
            await self._descend(node, count, context)
        if self.geometry.gecko:
            await gecko.complete(self, node, context)
        elif role == Role.VIEWER_PAGE:
            await runs.add_lines(self, node, context)

    async def _enter_page(self, page: Node, context: Context) -> Context:
        self._pages.append(page)
        if self.geometry.page_scale is None:
            await self._measure(page.ref)
        if self.reach.survey and not context.whole:
            size = await page_details.size(self.bus, page.ref, SURVEYED + 1)
            return replace(context, whole=0 < size <= SURVEYED)
        return context

    async def _measure(self, page: Ref) -> None:
        """A page fills the view that holds it, and that is counted as the window is."""
        view = await self.bus.get(page, "Accessible.Parent")
        if view and (width := (await self.extents(page)).width):
            ratio = (await self.extents(Ref(*view))).width / width
            self.geometry = replace(self.geometry, page_scale=ratio if 0 < ratio < 0.95 else 1)

    async def _child_count(self, node: Node) -> int:
        run = node.role == Role.STATIC and node.name  # with no name, it is <code> or the like
        plain = run or (node.role == Role.LABEL and not node.in_page)
        named = (
            node.kind == "button"
            and node.name.isprintable()
            and node.name
            and not self.geometry.gtk4
        )
        compound = node.role in (Role.DATE_EDITOR, Role.TEXT_DOCUMENT)
        if plain or named or (node.kind in _LEAVES and not compound):
            return 0
        count: int = await self.bus.get(node.ref, "Accessible.ChildCount") or 0
        return count

    async def _place(self, node: Node, context: Context) -> bool:
        """Sets the visible part as the box. False for a widget that has no place at all."""
        node.whole = await self.extents(node.ref, node.in_page)
        node.uncut = whole = (
            node.box if node.box.area else node.whole
        )  # that of a stand-in, if it has one
        visible = whole.clip(context.viewport)
        sliver = min(visible.width, visible.height) < min(whole.width, whole.height, 6)
        node.offscreen = context.offscreen or (whole.area > 0 and sliver)
        node.box = whole if node.offscreen else visible
        return not (context.offscreen and not context.in_page and not whole.area)

    async def _descend(self, node: Node, count: int, context: Context) -> None:
        if node.kind in ("table", "list") and node.has(State.MANAGES_DESCENDANTS):
            await tables.read_table(self, node, context)
        elif count > MANY and not context.whole:
            self.clipped = True
            await self._visible_range(node, count, context)
        else:
            node.children = [Node(ref) for ref in await self.bus.children(node.ref)]
            await self.each(node.children, context)

    async def each(self, nodes: list[Node], context: Context) -> list[bool]:
        if len(nodes) == 1:
            return [await self.visit(nodes[0], context)]
        shown: list[bool] = []
        for start in range(0, len(nodes), MANY):
            batch = nodes[start : start + MANY]
            shown += await asyncio.gather(*(self.visit(node, context) for node in batch))
        return shown

    async def _child(self, node: Node, index: int) -> Ref:
        child = await self.bus.call(node.ref, "Accessible.GetChildAtIndex", "i", index)
        return Ref(*child) if child else Ref(node.ref.app, NULL_PATH)

    async def _visible_range(self, node: Node, count: int, context: Context) -> None:
        """Bisects to the first child in view, then reads on until a page of children is out of it.

        Both ends are read too, because that is where pages put their fixed bars and overlays.
        """
        low, high = 0, count
        while low < high:
            middle = (low + high) // 2
            box = await self.extents(await self._child(node, middle), node.in_page)
            low, high = (
                (middle + 1, high) if box.bottom <= context.viewport.y + 1 else (low, middle)
            )
        found: dict[int, Node] = {}

        async def page(start: int) -> bool:
            wanted = [i for i in range(max(0, start), min(count, start + _PAGE)) if i not in found]
            refs = await asyncio.gather(*(self._child(node, index) for index in wanted))
            found.update(zip(wanted, map(Node, refs), strict=True))
            node.children = [found[index] for index in sorted(found)]
            return any(await self.each([found[index] for index in wanted], context))

        for start, step in ((low, _PAGE), (low - _PAGE, -_PAGE)):
            while await page(start):
                start += step
        await page(0)
        await page(count - _PAGE)
        for index in (index for index in list(found) if index and index - 1 not in found):
            found[index - 1] = Node(Ref(node.ref.app, NULL_PATH), unread=True)
        node.children = [found[index] for index in sorted(found)]


def _count_unread(node: Node, count: int) -> int:
    node.unread_before = count
    if node.unread:
        return count + 1
    for child in node.children:
        count = _count_unread(child, count)
    return count
