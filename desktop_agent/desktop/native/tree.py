"""Reads windows through xa11y, whose calls block: each runs on a thread that can be left behind."""

import contextlib
import dataclasses
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import TypeVar

import xa11y

from desktop_agent.cancel import Cancel
from desktop_agent.desktop.base import Height, Reach
from desktop_agent.desktop.common import PATIENCE
from desktop_agent.desktop.native.elements import Builder, Handle, box_of, role_of
from desktop_agent.desktop.native.host import Host
from desktop_agent.errors import NotReady
from desktop_agent.screen.element import Box, Element, Snapshot, Window
from desktop_agent.screen.layout import join_labels
from desktop_agent.steps.keys import Chord

T = TypeVar("T")
_SILENCE = 3 * PATIENCE  # one call of xa11y's reads all of an object's children
_NO_TREE = "This application offers no accessibility tree."


class _Abandoned(Exception):
    pass


class NativeTree:
    def __init__(self, host: Host, cancel: Cancel) -> None:
        self._host, self._cancel = host, cancel
        self._answered = 0.0
        self._wanted: threading.Thread | None = None

    def _run(self, work: Callable[[], T], seconds: float = _SILENCE) -> T:
        """Raises TimeoutError when the application says nothing for `seconds`."""
        future: Future[T] = Future()

        def run() -> None:
            try:
                future.set_result(work())
            except Exception as error:  # noqa: BLE001 (it is raised again below)
                future.set_exception(error)

        self._answered, self._wanted = time.monotonic(), threading.Thread(target=run, daemon=True)
        self._wanted.start()
        try:
            while not wait([future], 0.02).done:
                self._cancel.check()
                if time.monotonic() - self._answered > seconds:
                    raise TimeoutError
            return future.result()
        except xa11y.PermissionDeniedError as error:
            raise NotReady(str(error), hint="Run: desktop-agent doctor") from None
        finally:
            self._wanted = None

    def _ask(self, work: Callable[[], T]) -> T | None:
        """A request whose effect the caller checks, so that no answer is no error."""
        with contextlib.suppress(TimeoutError, xa11y.XA11yError):
            return self._run(work)
        return None

    def _children(self, raw: xa11y.Element) -> list[xa11y.Element]:
        found = []
        with contextlib.suppress(xa11y.PlatformError, xa11y.SelectorNotMatchedError):  # it is gone
            found = raw.children()
        if threading.current_thread() is not self._wanted:
            raise _Abandoned
        self._answered = time.monotonic()
        return found

    def _tops(self, pid: int | None) -> list[xa11y.Element]:
        with contextlib.suppress(
            xa11y.SelectorNotMatchedError, xa11y.AccessibilityNotEnabledError, xa11y.PlatformError
        ):
            return self._children(xa11y.App.by_pid(pid, timeout=0).as_element()) if pid else []
        return []

    def _top(self, window: Window, tops: list[xa11y.Element]) -> xa11y.Element | None:
        def likeness(top: xa11y.Element) -> tuple[float, bool]:
            box = box_of(top)
            overlap = box.clip(window.box).area / max(1, box.area, window.box.area)
            titled = bool(window.title) and top.name == window.title
            return overlap + titled, top.active == window.active

        best = max(
            (t for t in tops if t.role not in ("menu", "menu_bar")), key=likeness, default=None
        )
        return best if best is not None and likeness(best)[0] > 0.9 else None

    def vetted(self, surface: Window) -> Window | None:
        """A surface as the window that it is. None for a sheet or a pop-up, which are part of one.

        Raises LookupError while its application says nothing of any window.
        """
        if not (tops := self._ask(lambda: self._tops(surface.pid))):
            raise LookupError
        if (top := self._top(surface, tops)) is None:
            return None
        dialog = top.role in ("dialog", "alert") or top.modal
        return dataclasses.replace(surface, dialog=dialog, modal=top.modal)

    def responds(self, window: Window) -> bool:
        try:
            self._run(lambda: self._tops(window.pid))
        except TimeoutError:
            return False
        return True

    def activate(self, window: Window) -> None:
        def activate() -> None:
            if (top := self._top(window, self._tops(window.pid))) is not None:
                top.activate()

        self._ask(activate)

    def read(self, group: list[Window], popups: list[Box], screen: Box, reach: Reach) -> Snapshot:
        roots = [Element("dialog" if w.dialog else "window", w.title, w.box) for w in group]
        snapshot = Snapshot(group[0], roots)
        builder = Builder(self._host, self._children, reach.everything)
        try:
            self._run(lambda: self._walk(snapshot, group, builder, screen))
        except (TimeoutError, xa11y.TimeoutError):
            snapshot.partial, snapshot.note = True, f"{group[0].app} is not responding."
        snapshot.clipped = builder.clipped
        for root in roots:
            join_labels(root)
            if not root.children:
                root.states.add("opaque")
                snapshot.note = snapshot.note or self._host.barrier(group[0]) or _NO_TREE
        return snapshot

    def _walk(self, snapshot: Snapshot, group: list[Window], builder: Builder, screen: Box) -> None:
        roots = snapshot.roots
        tops = [top for pid in {window.pid for window in group} for top in self._tops(pid)]
        for place, window in enumerate(group):
            top = self._top(window, [*tops, *builder.apart])
            if top is not None:
                builder.apart = [other for other in builder.apart if not _same(other, top)]
                tops = [other for other in tops if not _same(other, top)]
                builder.fill(roots[place], top, screen)
            if window.modal or (top is not None and top.modal):
                _block(roots[:place])
        if group[0].pid and (bar := self._host.menu_bar(group[0].pid)) is not None:
            builder.fill(roots[0], bar, screen)
        builder.apart += [top for top in tops if top.visible and self._is_menu(top)]
        while builder.apart:
            raw = builder.apart.pop(0)
            sheet = raw.role == "dialog" or raw.raw.get("ax_role") == "AXSheet"
            root = Element("dialog" if sheet else "group", raw.name or "", box_of(raw))
            if root.box.area:
                root.states |= set() if sheet else {"popup"}
                holder = root if sheet else Element("menu", children=root.children)
                builder.fill(holder, raw, screen)
                if root.children:
                    _block(roots if sheet else [])
                    roots.append(root)

    def _is_menu(self, top: xa11y.Element) -> bool:
        unnamed = top.role == "window" and not top.name
        return top.role == "menu" or (unnamed and [c.role for c in self._children(top)] == ["menu"])

    def _newer(self, element: Element) -> Handle | None:
        old = element.handle
        if not isinstance(old, Handle) or old.parent is None:
            return None
        alike = [
            (raw.stable_id != old.raw.stable_id, abs(index - old.index), index, raw)
            for index, raw in enumerate(self._children(old.parent))
            if raw.role == old.raw.role
        ]
        if not alike or (best := min(alike, key=lambda found: found[:2]))[0]:
            return None
        return Handle(best[3], old.parent, best[2], box_of(best[3]))

    def refresh(self, element: Element) -> Element | None:
        def read() -> list[Element]:
            handle = self._newer(element)
            return Builder(self._host, self._children).build(handle, handle.whole) if handle else []

        return next(iter(self._ask(read) or []), None)

    def moved(self, element: Element) -> bool:
        if not isinstance(element.handle, Handle):
            return False
        now = self._ask(lambda: self._newer(element))
        return not now or now.whole != element.handle.whole

    def has_twin(self, element: Element) -> bool:
        """A page is read whole, unless it is too long: then only reading on can tell."""
        return element.within("page") is not None

    def menus(self, snapshot: Snapshot) -> list[tuple[str, ...]]:
        def paths(raw: xa11y.Element, path: tuple[str, ...]) -> list[tuple[str, ...]]:
            if raw.role == "menu_item":
                if not raw.enabled or not (name := (raw.name or "").strip()):
                    return []
                path = (*path, name)
            inner = self._children(raw) if len(path) < 5 else []
            parts = [child for child in inner if role_of(child) in ("menu", "item")]
            return [found for child in parts for found in paths(child, path)] if parts else [path]

        handles = (e.handle for e in snapshot.reachable if isinstance(e.handle, Handle))
        bar = [h.raw for h in handles if h.parent is not None and h.parent.role == "menu_bar"]
        return self._ask(lambda: [path for raw in bar for path in paths(raw, ())]) or []

    def covering(self, element: Element, x: int, y: int) -> None:
        """xa11y has no hit test."""

    def _tell(self, element: Element, request: Callable[[xa11y.Element], None]) -> None:
        if isinstance(handle := element.handle, Handle):
            self._ask(lambda: request(handle.raw))

    def reveal(self, element: Element, height: Height | None) -> None:
        self._tell(element, lambda raw: raw.scroll_into_view())

    def unread_frames(self, page: Element) -> list[Element]:
        return []  # xa11y does not tell a frame from other groups

    def editor(self, element: Element) -> None:
        """xa11y does not tell where the caret is."""

    def link_address(self, link: Element) -> str:
        return ""  # xa11y does not tell it

    def tool_tip(self, element: Element) -> str:
        return element.alias

    def give_focus(self, element: Element) -> None:
        self._tell(element, lambda raw: raw.focus())

    def shortcuts(self, snapshot: Snapshot) -> list[tuple[Chord, tuple[str, ...]]]:
        return []  # xa11y does not tell them

    def set_text(self, element: Element, text: str) -> None:
        self._tell(element, lambda raw: raw.set_value(text))

    def set_number(self, element: Element, number: float) -> None:
        self._tell(element, lambda raw: raw.set_numeric_value(number))


def _same(one: xa11y.Element, other: xa11y.Element) -> bool:
    """Windows lists a dialog both under its owner and beside it."""
    return one is other or (
        (one.stable_id or "").startswith("hwnd:") and one.stable_id == other.stable_id
    )


def _block(roots: list[Element]) -> None:
    for root in roots:
        root.states.add("blocked")
