"""Resolves targets against the live screen: strictly, and with patience."""

import dataclasses
import time
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from desktop_agent.desktop.base import Reach
from desktop_agent.errors import Refused, TaskFailed
from desktop_agent.runner.loading import Loading
from desktop_agent.runner.workspace import Workspace
from desktop_agent.safety.hiding import HIDDEN
from desktop_agent.screen import match
from desktop_agent.screen.element import Box, Element, Snapshot, Window
from desktop_agent.screen.naming import Namer
from desktop_agent.steps import printer, ranges
from desktop_agent.steps.syntax import Name, Target
from desktop_agent.steps.text import Text

_DOUBT = 0.5  # seconds for which two matches may be a screen in transition


class Resolved(NamedTuple):
    snapshot: Snapshot
    element: Element


class Finder:
    def __init__(
        self,
        workspace: Workspace,
        readable: Callable[[Snapshot], Snapshot],
        redact: Callable[[str], str],
    ) -> None:
        self._workspace, self._readable, self._redact = workspace, readable, redact
        self._cancel = workspace.cancel
        self.loading = Loading(workspace.cancel, lambda: workspace.desktop.last_event())
        self.every = 0.04  # seconds between two looks for a target
        self.this_row: Callable[[Snapshot], Element | None] = lambda _: None
        # Looks for a target in what a page makes only as it is scrolled.
        self.search: Callable[[Target], None] = lambda _: None
        # Waits while the user has the desktop, and says whether they had.
        self.wait_for_user: Callable[[], bool] = lambda: False

    def fixed(self, target: Target) -> Callable[[Snapshot], list[Element]]:
        """Finds a target in which `this row` keeps the meaning that it has now."""
        this_row = self.this_row
        is_relative = any(part.this for part in match.parts(target))
        return lambda seen: match.find(target, seen, this_row(seen) if is_relative else None)

    def look(self, reach: Reach) -> Snapshot | None:
        snapshot = self._workspace.look(reach)
        return snapshot and self._readable(snapshot)

    def unhidden(self, name: Name, texts: Iterable[str]) -> Name:
        """A name that was shown with a secret hidden in it also stands for what it hid."""
        if not any(HIDDEN in str(option) for option in name):
            return name
        meant = (text for text in texts if match.fits(name, self._redact(text)))
        return (*name, *map(Text.of, dict.fromkeys(meant)))

    def find(self, target: Target, snapshot: Snapshot | None) -> list[Element]:
        if not snapshot:
            return []

        def unhidden(part: Target) -> Target:
            texts = (text for e in snapshot.elements for text in (e.name, e.value or ""))
            return dataclasses.replace(
                part,
                name=self.unhidden(part.name, texts),
                containing=part.containing and unhidden(part.containing),
                inside=part.inside and unhidden(part.inside),
                after=part.after and unhidden(part.after),
            )

        return self.fixed(unhidden(target))(snapshot)

    def matches(
        self, target: Target, *, values: bool = True
    ) -> tuple[Snapshot | None, list[Element]]:
        """Waits first for a page that is loading. Without `values`, no pixels are read just to
        tell what a drop-down shows."""
        return self.loading.wait_for(lambda: self._matches_now(target, values))

    def attempts(self, seconds: float) -> Iterator[None]:
        """Turns to look in. Unless the step says `within`, the time counts from a load's end.
        It starts again when the user gives the desktop back."""
        turns = self._turns(seconds)
        while next(turns, False):
            yield
            if self.wait_for_user():
                turns = self._turns(seconds)

    def _turns(self, seconds: float) -> Iterator[bool]:
        start = time.monotonic()
        yield from (True for _ in self._cancel.attempts(seconds, self.every))
        if not self.loading.is_bounded and self.loading.last_wait > start and seconds:
            left = self.loading.last_wait + seconds - time.monotonic()
            yield from (True for _ in self._cancel.attempts(left, self.every))

    def _matches_now(self, target: Target, values: bool) -> tuple[Snapshot | None, list[Element]]:
        """Cheapest first: the visible tree, then what is scrolled out of view, then the pixels."""
        parts = match.parts(target)
        addresses = (str(n) for part in parts if part.role == "cell" for n in part.name)
        reach = Reach(cells=tuple(filter(None, map(ranges.cell_position, addresses))))
        if not (snapshot := self.look(reach)):
            return None, []
        found = self.find(target, snapshot)
        counted = any(part.index or part.after for part in parts)
        in_this_row = any(part.this for part in parts)
        if snapshot.clipped and in_this_row:
            if not found:
                snapshot = self.look(dataclasses.replace(reach, everything=True))
                found = self.find(target, snapshot)
        elif snapshot.clipped and (not found or counted or self._has_twin(found)):
            names = tuple(n for part in parts if part.role in _IN_ROWS for n in part.name)
            wanted = None if counted or not names else lambda text: match.fits(names, text)
            if wanted or counted or any(e.url for e in snapshot.elements):
                snapshot = self.look(dataclasses.replace(reach, everything=True, wanted=wanted))
                found = self.find(target, snapshot)
        holes = snapshot and any("opaque" in e.states for e in snapshot.reachable)
        by_words = holes and any(part.role in ("text", "item") for part in parts)
        by_colour = any(part.role == "image" and part.name for part in parts)
        has_drawn_value = any(e.role == "combobox" and "opaque" in e.states for e in found)
        if (values and has_drawn_value) or (not found and (by_words or by_colour)):
            snapshot = self.look(dataclasses.replace(reach, pixels=True))
            found = self.find(target, snapshot)
        return snapshot, found

    def _has_twin(self, found: list[Element]) -> bool:
        return len(found) == 1 and self._workspace.desktop.has_twin(found[0])

    def one(self, target: Target, seconds: float, *, usable: bool = False) -> Resolved:
        """With `usable`, a match that is disabled or behind a dialog is waited for as well."""
        start, may_scroll = time.monotonic(), True
        for _ in self.attempts(seconds):
            snapshot, found = self.matches(target, values=not usable)
            start = max(start, self.loading.last_wait)
            if not found and may_scroll and time.monotonic() - start >= min(_DOUBT, seconds):
                self.search(target)
                (snapshot, found), may_scroll = self.matches(target), False
            if snapshot and len(found) == 1 and not (usable and _hindrance(found[0], snapshot)):
                return Resolved(snapshot, found[0])
            if len(found) > 1 and time.monotonic() - start > _DOUBT:
                break
        raise self.failure(target, snapshot, found)

    def failure(
        self, target: Target, snapshot: Snapshot | None, found: list[Element]
    ) -> TaskFailed:
        if not snapshot:
            return self._workspace.absence()
        if snapshot.partial:
            return TaskFailed(snapshot.note)
        if any(part.this for part in match.parts(target)) and not self.this_row(snapshot):
            message = f"This row is no longer in its table{in_the_way(snapshot)}"
            return TaskFailed(message, hint="Or it has changed too much to be known again.")
        if not snapshot.window.id:  # of `windows`: an error names none that a rule denies
            roots = [root for root in snapshot.roots if self._is_readable(root)]
            if len(roots) < len(snapshot.roots) and not set(found) <= set(roots):
                return TaskFailed(f"Several windows match {printer.target(target)}")
            snapshot = Snapshot(snapshot.window, roots)
        return mismatch(target, snapshot, found)

    def _is_readable(self, root: Element) -> bool:
        assert isinstance(root.handle, Window)
        try:
            self._readable(Snapshot(root.handle, []))
        except Refused:
            return False
        return True

    def windows(self, target: Target) -> tuple[Snapshot, list[Element]]:
        """Looks among all windows, by their titles alone."""
        roots = [
            Element("dialog" if w.dialog else "window", w.title, w.box, handle=w)
            for w in self._workspace.windows()
        ]
        snapshot = Snapshot(Window(0, "", "", Box()), roots)
        return snapshot, self.find(target, snapshot)

    def readable_titles(self) -> list[str]:
        """Of all windows that no rule denies."""
        return [root.name for root in self.windows(Target("window"))[1] if self._is_readable(root)]

    def window(self, target: Target, seconds: float) -> Window:
        for _ in self._cancel.attempts(seconds):
            snapshot, found = self.windows(target)
            if found:
                break
        if len(found) != 1:
            raise self.failure(target, snapshot, found)
        assert isinstance(found[0].handle, Window)
        return found[0].handle


_IN_ROWS = ("item", "row", "cell", "text")


def names_a_window(target: Target) -> bool:
    return target.role in ("window", "dialog") and len(match.parts(target)) == 1


def _hindrance(element: Element, snapshot: Snapshot) -> str | None:
    if element.within("blocked"):
        front = next(root for root in reversed(snapshot.roots) if "popup" not in root.states)
        return f'is behind the dialog "{front.name}"'
    return "is disabled" if "disabled" in element.states else None


def mismatch(target: Target, snapshot: Snapshot, found: list[Element]) -> TaskFailed:
    wanted, namer = printer.target(target), Namer(snapshot)
    if len(found) == 1:
        return TaskFailed(f"{wanted} {_hindrance(found[0], snapshot)}", place=target.place)
    if found:
        more = [f"and {len(found) - 10} more"] if len(found) > 10 else []
        options = "\n  ".join(["Use one of:", *map(namer.line, found[:10]), *more])
        return TaskFailed(f"{len(found)} elements match {wanted}", hint=options, place=target.place)
    nearest = namer.nearest(target)
    hints = ["\n  ".join(["The nearest are:", *nearest]) if nearest else "", snapshot.note]
    if snapshot.loading:
        hints.append("The page is still loading. If the site is slow, add: within 2m")
    where = f' in "{snapshot.window.title}"' if snapshot.window.title else ""
    return TaskFailed(
        f"Nothing matches {wanted}{where}{in_the_way(snapshot)}",
        hint="\n".join(filter(None, hints)),
        place=target.place,
    )


def in_the_way(snapshot: Snapshot) -> str:
    """The end of an error's message, if a dialog is open: that is the likeliest cause."""
    dialogs = [e for e in snapshot.reachable if e.role == "dialog"] if snapshot.window.id else []
    if not dialogs:
        return ""
    said = " ".join(e.name for e in dialogs[-1].children if e.role == "text")
    name = f"The dialog {printer.brief(dialogs[-1].name)}" if dialogs[-1].name else "A dialog"
    return f". {name} is open" + (f", and says {printer.brief(said, 160)}" if said else "")
