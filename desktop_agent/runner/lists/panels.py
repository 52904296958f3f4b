"""What a click makes appear: a list, a menu or a calendar, whatever roles it has or lacks."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from functools import partial

from desktop_agent.desktop.base import VISIBLE, Position, Reach
from desktop_agent.errors import TaskFailed
from desktop_agent.runner.finder import Resolved
from desktop_agent.runner.input import aiming, side_steps
from desktop_agent.runner.input.hands import Hands
from desktop_agent.runner.lists import options
from desktop_agent.screen.element import FIELDS, Box, Element, Snapshot
from desktop_agent.steps import syntax as s

REOPENINGS = 3  # a prompt closes open menus, and a busy application may drop a click on one
OPENS = 2.0  # seconds that a panel may take to appear
_CLOSES = 0.5  # and to fade out
_REDRAWS = 0.5  # seconds for which a part of an open panel may be missing
_NEAR, _WIDEST = 90, 300  # pixels from its opener to a list's first option: down, and across

Pick = Callable[[list[Element]], Element | None]


class Closed(TaskFailed):
    """The panel went away before the click."""


def appeared(before: Snapshot, now: Snapshot) -> list[Element]:
    """A page may draw everything anew, or shift it, so what only did that is left out."""
    old: dict[Hashable, list[Element]] = defaultdict(list)
    new: dict[Hashable, list[Element]] = defaultdict(list)
    for snapshot, groups in ((before, old), (now, new)):
        for element in snapshot.elements:
            groups[element.role, element.name or element.words].append(element)
    fresh = {e for key, alike in new.items() for e in _unpaired(alike, old[key])}
    return [element for element in now.elements if element in fresh]


def _unpaired(new: list[Element], old: list[Element]) -> list[Element]:
    likenesses: tuple[Callable[[Element], Hashable], ...] = (
        lambda e: e.identity or e,
        lambda e: e.box,
        lambda e: (e.box.x, e.box.width),
    )
    for likeness in likenesses:
        waiting: dict[Hashable, list[Element]] = defaultdict(list)
        for element in old:
            waiting[likeness(element)].append(element)
        new = [e for e in new if not (waiting[likeness(e)] and waiting[likeness(e)].pop())]
        old = [element for alike in waiting.values() for element in alike]
    return new


def found_again(element: Element, snapshot: Snapshot) -> Element | None:
    """The same object or, if the page has drawn it anew, the like one in its place."""
    alike = [e for e in snapshot.elements if e.role == element.role]
    if same := [e for e in alike if element.identity and e.identity == element.identity]:
        return same[0]
    there = [e for e in alike if e.box.clip(element.box).area]
    return max(there, key=lambda e: _overlap(e, element), default=None)


def _overlap(one: Element, other: Element) -> float:
    return one.box.clip(other.box).area / max(one.box.area, other.box.area)


def _hang_from(opener: Element, elements: list[Element]) -> bool:
    """Whether some of them stand in a column that starts near the opener, as a list does."""
    boxes = [e.box for e in options.among(elements) if e.within("page") is opener.within("page")]
    x, y, width, height = opener.box
    near = Box(x - _WIDEST, y - _NEAR, width + 2 * _WIDEST, height + 2 * _NEAR)
    starts = (box for box in boxes if box.clip(near).area)
    return any(abs(a.x - b.x) < _NEAR and a.y != b.y for a in starts for b in boxes)


class Panel:
    """All that is on the screen now and was not when `opener` was read."""

    def __init__(self, hands: Hands, opener: Resolved) -> None:
        self.hands, self.before, self.opener = hands, opener.snapshot, opener.element
        self.snapshot = self.before
        self.elements: list[Element] = []

    def look(self, reach: Reach = VISIBLE) -> list[Element]:
        self.snapshot = self.hands.look(reach)
        self.elements = options.joined(appeared(self.before, self.snapshot))
        if self.opener.within("page"):  # the browser's own bars change by themselves
            self.elements = [e for e in self.elements if e.within("page") or e.within("popup")]
        return self.elements

    def watch(self, seconds: float) -> Iterator[list[Element]]:
        return (self.look() for _ in self.hands.cancel.attempts(seconds))

    def is_reachable(self, element: Element) -> bool:
        """Some libraries keep a second, unseen list for screen readers."""
        window = self.snapshot.window
        return not self.hands.desktop.obstacle(window, element, element.spot)

    def matching(self, name: s.Name, listed: list[Element]) -> list[Element]:
        return options.matching(self.hands.finder.unhidden(name, (e.words for e in listed)), listed)

    def aim(self, pick: Pick, step: s.Step | None = None) -> Resolved:
        """Has a part of the panel approved, in view and under the pointer. It is judged as `step`,
        or else as the step that is running."""
        first = pick(self.elements)
        unused = [Resolved(self.snapshot, first)] if first else []

        def find() -> Resolved:
            if unused:
                return unused.pop()
            for elements in self.watch(_REDRAWS):
                if element := pick(elements):
                    return Resolved(self.snapshot, element)
            raise Closed("What had opened closed again before anything in it could be chosen.")

        with side_steps.judged_as(self.hands, step):
            for _ in self.hands.cancel.attempts(OPENS):
                found = aiming.aim(
                    self.hands, side_steps.target_of(first or self.opener), find=find
                )
                if self._is_at_rest(found.element):
                    break
            return found

    def _is_at_rest(self, element: Element) -> bool:
        """A panel may still be sliding or growing into its place."""
        self.hands.settle()
        return self.is_reachable(element) and not self.hands.desktop.moved(element)

    def click(self, pick: Pick, step: s.Step | None = None) -> Element:
        element = self.aim(pick, step).element
        self.hands.click(element.spot)
        self.hands.settle()
        return element

    def was_open(self) -> bool:
        """Whether the click on the opener has closed a panel, so that another would open it. A
        plain button may have deleted what has gone, and is never pressed twice for that."""
        opener, now = self.opener, found_again(self.opener, self.snapshot)
        if opener.role in ("button", "link") and "expanded" not in opener.states:
            return False
        is_unchanged = now and (now.words, now.box) == (opener.words, opener.box)
        return bool(is_unchanged) and _hang_from(opener, appeared(self.snapshot, self.before))

    def closes(self, is_open: Callable[[list[Element]], bool]) -> bool:
        """Whether it goes away by itself."""
        return not all(map(is_open, self.watch(_CLOSES)))

    def close(self, is_open: Callable[[list[Element]], bool], at: Position) -> None:
        """A hand-made panel may leave Escape to the dialog around it, which would then close. So
        that key comes first only for a field."""
        escape, click = partial(self._send, "escape"), partial(self._click_opener, at)
        ways: dict[str, list[Callable[[], bool]]] = {
            "combobox": [escape, click],
            "textbox": [escape, partial(self._send, "tab"), escape],  # the next may open its own
        }
        for way in ways.get(self.opener.role, [click, escape]):
            if not is_open(self.look()) or (way() and self.closes(is_open)):
                return

    def _send(self, key: str) -> bool:
        side_steps.press(self.hands, key)
        self.hands.settle()
        return True

    def _click_opener(self, at: Position) -> bool:
        hands, opener = self.hands, found_again(self.opener, self.snapshot)
        if not opener or not (opener.role in FIELDS or _hang_from(opener, self.elements)):
            return False
        at = at if opener.box.holds(*at) else opener.spot
        on_a_tag = any(
            e.words and e.box.holds(*at) for e in list(opener.walk())[1:] if e in self.elements
        )
        if on_a_tag or hands.desktop.obstacle(self.snapshot.window, opener, at):
            return False
        with side_steps.judged_as(hands):
            if hands.approve(self.snapshot, opener):
                return False
        hands.click(at)
        hands.settle()
        return True
