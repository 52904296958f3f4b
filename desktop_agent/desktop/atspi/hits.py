"""What a click on a web page would land on."""

from __future__ import annotations

import asyncio
import itertools
import math
import time
from collections.abc import Sequence
from urllib.parse import urlsplit

from desktop_agent.desktop.atspi.bus import NULL_PATH, Bus, Ref
from desktop_agent.desktop.atspi.geometry import Geometry
from desktop_agent.desktop.atspi.node import ROLES, Node, Role, State
from desktop_agent.desktop.base import Obstacle, Position
from desktop_agent.screen.element import FIELDS, OUT_OF_SIGHT, Box, Element

_OUTSIDE = (-30_000, -30_000, 0)  # a point at which a page finds only itself
_BUSY = 1.0  # seconds for which a page may be too busy for a hit test
_ANSWERS = 0.25  # and that a second one may take right after the first
_ANSWERS_AT_ONCE = 0.04  # the same, on a machine that is not busy
_PLAIN = ("text", "link", "button", "textbox")  # roles on which a test has a result
_WITH_SILENT_WORDS = ("tab", "item", "checkbox", "radio", "slider", "menu", "image")
_POLL = 0.001
_LABELLED_BY = 2
_UNNAMED = "another part of the page"


async def object_at(
    bus: Bus, page: Ref, geometry: Geometry, at: Position, elsewhere: Position | None = None
) -> Ref:
    """What is on top at a position on the screen.

    Chromium starts a true test, but answers at once: with the result of the last one if that
    object holds the point, else with a guess that knows nothing of what lies on top. So the last
    result is first made the page itself. The next answer that differs is then the true one.

    On the words of a page's own tab, option or checkbox, the test gives no result at all. A test
    of a plain object `elsewhere` then takes the page's place, and the guess is what is left.
    """

    async def ask(point: tuple[int, int, int]) -> Ref:
        found = await bus.call(page, "Component.GetAccessibleAtPoint", "iiu", *point)
        return Ref(*found) if found and found[1] != NULL_PATH else page

    point = geometry.point(*at)
    if not geometry.chromium:
        return await ask(point)
    hit, deadline = None, time.monotonic() + _BUSY
    while hit != page and time.monotonic() < deadline:
        await ask(_OUTSIDE)
        await asyncio.sleep(_POLL)
        hit = await ask(point)

    async def next_answer(seconds: float) -> Ref:
        deadline = time.monotonic() + seconds
        while (hit := await ask(point)) == page and time.monotonic() < deadline:
            await asyncio.sleep(_POLL)
        return hit

    hit = await next_answer(_ANSWERS_AT_ONCE if elsewhere else _ANSWERS)
    if hit != page or not elsewhere:
        await ask(_OUTSIDE)  # the next test then has half its work done
        return hit
    await ask(geometry.point(*elsewhere))
    guess = hit = await next_answer(_ANSWERS)
    deadline = time.monotonic() + 2 * _ANSWERS_AT_ONCE  # a true result would come right behind
    while hit == guess != page and time.monotonic() < deadline:
        await asyncio.sleep(10 * _POLL)
        hit = await ask(point)
    return hit


class HitTest:
    """Of one element of a page, at one position on the screen."""

    def __init__(self, bus: Bus, element: Element, at: Position) -> None:
        pages = [e for e in element.ancestors() if "page" in e.states]
        node, frame, page = element.handle, pages[0].handle, pages[-1].handle
        assert isinstance(node, Node) and isinstance(frame, Node) and isinstance(page, Node)
        self._bus, self._element, self._at = bus, element, at
        self._ref, self._frame, self._page = node.ref, frame.ref, page.ref
        assert node.geometry
        self._geometry = node.geometry.of_page()
        self._has_silent_words = (
            element.role in _WITH_SILENT_WORDS or node.role == Role.TOGGLE_BUTTON
        )
        self._is_foreign = len({urlsplit(each.url).hostname for each in pages}) > 1

    async def obstacle(self) -> Obstacle | None:
        if self._element.role == "text" and (unsure := await self._beside_the_first_line()):
            return Obstacle("the space between its lines", unsure)
        others: Sequence[Position | None] = (
            self._plain_neighbours() if self._has_silent_words else []
        )
        for elsewhere in others or [None]:
            hit = await object_at(self._bus, self._page, self._geometry, self._at, elsewhere)
            if hit == self._ref:
                return None
            if hit not in (own := await self._lineage(self._ref)):
                break
        own_in_frame = own[: own.index(self._frame) + 1] if self._frame in own else []
        is_silent = hit == self._page and self._has_silent_words and not others
        if (self._is_foreign or is_silent) and hit in own_in_frame:
            hit = await self._hit_by_boxes(own_in_frame)
        above = await self._lineage(hit)
        if self._ref in above or await self._is_labelled_by(above[:3], own):
            return None
        if hit in own:
            return None if await self._is_drawn_by(hit, own) else Obstacle(_UNNAMED)
        cover = [ref for ref in above if ref not in own]
        if self._element.role in FIELDS and await self._is_the_field_s_text(cover):
            return None
        name = await self._name(cover)
        return Obstacle(f'"{name}"' if name else _UNNAMED, await self._box(hit))

    async def _beside_the_first_line(self) -> Box | None:
        """The box of words that wrap takes in the gaps between their lines, where a click misses
        them, and the test can't tell. This is the part of it to keep away from, if the point is
        in one."""
        if self._element.children or not isinstance(self._element.handle, Node):
            return None
        extents = await self._bus.call(self._ref, "Text.GetCharacterExtents", "iu", 0, 0)
        first, whole = self._geometry.box(extents), self._element.handle.box
        wraps = 0 < 2 * first.height <= whole.height
        if not wraps or first.clip(whole) != first or first.y - whole.y >= first.height:
            return None
        below = whole._replace(y=first.bottom, height=whole.bottom - first.bottom)
        before = whole._replace(width=first.x - whole.x)
        return next((part for part in (below, before) if part.holds(*self._at)), None)

    def _plain_neighbours(self) -> list[Position]:
        """Where the nearest ones are."""
        page = self._element.within("page")
        leaves = (e for e in page.walk() if e.role in _PLAIN and not e.children) if page else ()
        shown = (e.box for e in leaves if e.box.area and not e.states & OUT_OF_SIGHT)
        places = (box.centre for box in shown if not box.holds(*self._at))
        return sorted(places, key=lambda place: math.dist(place, self._at))[:2]

    async def _hit_by_boxes(self, own: list[Ref]) -> Ref:
        """For when the test tells nothing: in another site's frame, it is off by as much as the
        page is scrolled. What overlaps the element's branch is taken to lie on it, but for a
        backdrop that precedes it."""
        for inner, outer in itertools.pairwise(own):
            branch, siblings = await self._box(inner), await self._bus.children(outer)
            boxes = await asyncio.gather(*map(self._box, siblings))
            earlier = set(itertools.takewhile(inner.__ne__, siblings))
            for other, box in zip(siblings, boxes, strict=True):
                is_backdrop = other in earlier and box.clip(branch) == branch
                overlaps = other != inner and box.holds(*self._at) and not is_backdrop
                if overlaps and await self._is_a_shown_box(other):
                    return other
        return self._ref

    async def _is_a_shown_box(self, ref: Ref) -> bool:
        """The box of running text takes in whatever stands between its lines."""
        states, _ = await self._bus.call(ref, "Accessible.GetState") or (0, 0)
        role = await self._bus.call(ref, "Accessible.GetRole")
        return bool(states & State.SHOWING) and role != Role.STATIC

    async def _is_drawn_by(self, holder: Ref, own: list[Ref]) -> bool:
        """Running text, the parts of a field, the entries of some lists, and a checkbox that its
        label stands in for are not hit themselves, but what holds them is."""
        element = self._element
        if element.parent and element.parent.role == "textbox":
            return True
        is_hidden = isinstance(element.handle, Node) and element.handle.hidden
        if not (is_hidden or element.role in ("text", "item") or element.in_popup):
            return False
        between = await asyncio.gather(*map(self._box, own[1 : own.index(holder)]))
        return all(box.holds(*self._at) for box in between if box.area)  # else it is cut off

    async def _is_the_field_s_text(self, cover: list[Ref]) -> bool:
        """A field's value or prompt may be drawn over it, as plain words that pass a click on."""
        words = await self._box(cover[0])
        if words.clip(self._element.box).area < 0.8 * words.area:
            return False
        for ref in cover:
            kind = ROLES.get(await self._bus.call(ref, "Accessible.GetRole"), "group")
            action = await self._bus.call(ref, "Action.GetName", "i", 0)
            is_larger = (await self._box(ref)).height > 2 * self._element.box.height
            if kind not in ("text", "group") or action != "clickAncestor" or is_larger:
                return False
        return True

    async def _is_labelled_by(self, hit: list[Ref], own: list[Ref]) -> bool:
        """A click on a control's own label goes to the control."""
        relations = await self._bus.call(self._ref, "Accessible.GetRelationSet") or []
        named_by = [Ref(*ref) for kind, refs in relations if kind == _LABELLED_BY for ref in refs]
        labels = [ref for ref in hit if ref in own or ref in named_by]
        return Role.LABEL in [await self._bus.call(ref, "Accessible.GetRole") for ref in labels]

    async def _name(self, cover: list[Ref]) -> str:
        """That of what was hit or of something around it, else the words that it begins with."""
        for ref in [*cover, *(await self._bus.children(cover[0]))[:1]]:
            if name := (await self._bus.get(ref, "Accessible.Name") or "").strip():
                return name
        return ""

    async def _box(self, ref: Ref) -> Box:
        return self._geometry.box(await self._bus.call(ref, "Component.GetExtents", "u", 0))

    async def _lineage(self, ref: Ref) -> list[Ref]:
        line = [ref]
        while line[-1] != self._page and (up := await self._bus.get(line[-1], "Accessible.Parent")):
            line.append(Ref(*up))
        return line
