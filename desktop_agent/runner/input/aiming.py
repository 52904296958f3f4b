"""Brings a target into view and out from under what covers it, and the pointer onto it."""

import functools
import time
from collections.abc import Callable

from desktop_agent.desktop import still
from desktop_agent.desktop.base import Obstacle, Position
from desktop_agent.errors import TaskFailed
from desktop_agent.runner.finder import Resolved
from desktop_agent.runner.input import free_parts, name_boxes, scrolling, side_steps
from desktop_agent.runner.input.hands import Hands
from desktop_agent.screen.element import FIELDS, Box, Element
from desktop_agent.steps import printer
from desktop_agent.steps import syntax as s

_TRIES = 40  # to get a reading of the screen that still holds when it is acted on
_PAGE_SCROLLS = 4  # a page goes the whole way at once, unless it shifts as it is scrolled
_MOST_PARTS = 8  # of a covered element that are tried
_TRYING_PARTS = 0.3  # seconds for that, after the first time
_HEIGHTS = (1 / 2, 1 / 4, 3 / 4, 1 / 8)  # of a page, where a covered element may be free
_COVER_LEAVES = 0.7  # seconds in which a cover that is about to go shows a sign of that
_LIST_OPENS = 0.07  # seconds on top of a settle: GTK offers completions 0.1 s after the last key
_CLICK_GUARD = 0.6  # seconds for which Chromium ignores clicks on a dialog that has just appeared


def aim(
    hands: Hands,
    target: s.Target,
    at: Callable[[Element], Position] | None = None,
    find: Callable[[], Resolved] | None = None,
) -> Resolved:
    """Ends with the pointer on the place that `at` gives, and the approved target right under
    it. The box of one that is partly covered is its free part. With `find`, the target serves
    only for messages."""
    by_name = functools.partial(hands.finder.one, target, hands.seconds, usable=True)
    found = snapshot, element = _Aim(hands, target, at or functools.partial(grip, hands)).take(
        find or by_name
    )
    if element.within("page") and snapshot.focused and not snapshot.focused.within("page"):
        element.states.discard("focused")  # it claims so while keys go to the address bar
    return found


def grip(hands: Hands, element: Element) -> Position:
    """Where this step clicks an element. Spin boxes and search fields have buttons of their
    own on the right, so a field that is to be filled is clicked left of its middle."""
    if isinstance(hands.intent.step, s.FieldEdit) and element.role in ("textbox", "combobox"):
        box, inset = element.box, element.box.width // 3
        if "stepped" in element.states:  # GTK's buttons take up most of a narrow one
            inset = min(inset, box.height // 2)
        return box.x + inset, box.centre[1]
    return element.spot


def spot(hands: Hands, where: s.Target | s.Point) -> Position:
    if isinstance(where, s.Target):
        return aim(hands, where).element.spot
    snapshot = hands.approved_view(lambda snapshot: snapshot.at(where.x, where.y))
    hands.require_clear(snapshot, (where.x, where.y))
    hands.before_click()
    return where.x, where.y


class _Aim:
    """At one target. `at` gives the place on an element that is to be clicked."""

    def __init__(self, hands: Hands, target: s.Target, at: Callable[[Element], Position]) -> None:
        self._hands, self._desktop, self._target, self._at = hands, hands.desktop, target, at
        self._start, self._earlier_input = time.monotonic(), hands.workspace.last_input
        self._guard_has_passed = self._woken = self._raised = self._escaped = False
        self._scrolls = 0
        self._heights = list(_HEIGHTS)
        self._covers: list[Box] = []

    def take(self, find: Callable[[], Resolved]) -> Resolved:
        """Resolves, approves and resolves again until the target can be clicked as it was read."""
        tries = 0
        while tries < _TRIES:
            found = snapshot, element = find()
            spot = self._at(element)
            if self._hands.approve(snapshot, element) or self._prepares(found, spot):
                tries += 1
            elif obstacle := self._desktop.obstacle(snapshot.window, None, spot):
                self._overcome(found, obstacle)
            elif not self._points_at(found, spot):
                tries += 1
            elif (obstacle := self._obstacle(found, spot)) and not self._narrows(found, obstacle):
                self._overcome(found, obstacle)
            elif element.within("page") and self._desktop.moved(element):
                tries += 1  # a page tells of a scroll late, but before it answers a hit test
            else:
                return found
        raise self._failure("could not be brought into view")

    def _failure(self, reason: str) -> TaskFailed:
        return TaskFailed(f"{printer.target(self._target)} {reason}", place=self._target.place)

    def _prepares(self, found: Resolved, spot: Position) -> bool:
        """Does the next thing that has to come before a click. False if there is none."""
        hands, (snapshot, element) = self._hands, found
        if not self._guard_has_passed and _is_guarded(found):
            hands.cancel.sleep(_CLICK_GUARD)
            self._guard_has_passed = True
        elif _popup_in_the_way(found, spot):
            hands.close_popup()
        elif "offscreen" in element.states:
            self._scroll_to(found)
        elif not self._woken and name_boxes.is_on_the_menu_bar(element, spot):
            name_boxes.wake(hands, snapshot)
            self._woken = True
        else:
            return False
        return True

    def _scroll_to(self, found: Resolved) -> None:
        self._scrolls += 1
        page = found.element.within("page")
        if page and self._scrolls > _PAGE_SCROLLS:
            raise self._failure("could not be brought into view")
        if page and self._scrolls == 2:  # the nearest edge was not far enough
            scrolling.reveal(self._hands, found.element, height=page.box.centre[1])
        elif found.element.within("sheet"):
            name_boxes.go_to_cell(self._hands, found)
        elif not scrolling.reveal(self._hands, found.element):
            scrolling.turn_wheel_towards(self._hands, found)

    def _points_at(self, found: Resolved, spot: Position) -> bool:
        """False if the screen is no longer as it was read, once the pointer is there."""
        self._hands.before_click()
        if not self._hands.stays_under_pointer(found.element, spot):
            return False
        if not _leaves_a_field(found):
            return True
        # A completion list opens on a timer, which may run out after the screen was read.
        self._hands.cancel.sleep(self._start + _LIST_OPENS - time.monotonic())
        return not self._desktop.popup_opened(found.snapshot.window)

    def _obstacle(self, found: Resolved, spot: Position) -> Obstacle | None:
        obstacle = self._desktop.obstacle(found.snapshot.window, found.element, spot)
        if obstacle and obstacle.box.area:
            self._covers.append(obstacle.box)
        return obstacle

    def _narrows(self, found: Resolved, obstacle: Obstacle) -> bool:
        """Makes a free part of a page's element its box, and points at it. False if none is."""
        element = found.element
        if not element.within("page"):
            return False
        parts, covers = free_parts.beside(element.box, obstacle.box), [obstacle.box]
        deadline = time.monotonic() + _TRYING_PARTS
        for _ in range(_MOST_PARTS):
            if not parts or (time.monotonic() > deadline and self._raised):
                break
            part = parts.pop(0)
            with free_parts.narrowed(element, part) as keep:
                spot = self._at(element)
                if free_parts.has_a_control_at(element, spot):
                    continue
                if not self._hands.stays_under_pointer(element, spot):
                    return False
                if not (other := self._obstacle(found, spot)):
                    keep()
                    return True
            if other.box.area and other.box not in covers:
                covers.append(other.box)
                parts = [p for whole in (part, *parts) for p in free_parts.beside(whole, other.box)]
        return False

    def _overcome(self, found: Resolved, obstacle: Obstacle) -> None:
        """Does the next thing that may free the element. Fails if nothing is left to try."""
        hands, element = self._hands, found.element
        page = element.within("page")
        if not self._escaped and _is_under_suggestions(found):
            self._escaped = True
            side_steps.press(hands, "escape")
            hands.settle()
            return
        if not self._raised:
            self._raised = True
            if not page or self._desktop.obstacle(found.snapshot.window, None, self._at(element)):
                hands.workspace.bring_forward(always=True)
                scrolling.reveal(hands, element)
                return
            if scrolling.reveal(hands, element):  # a box that scrolls may have cut it off
                return
        while page and self._heights and not element.in_popup:
            y = page.box.y + int(page.box.height * self._heights.pop(0))
            if not any(cover.holds(element.box.centre[0], y) for cover in self._covers):
                if scrolling.reveal(hands, element, height=y):
                    return
                break
        if time.monotonic() > self._start + hands.seconds or not self._may_clear(found):
            raise self._failure(f"is covered by {obstacle}")
        hands.cancel.sleep(0.05)

    def _may_clear(self, found: Resolved) -> bool:
        """A cover is waited for only while something is going on that may take it away."""
        hands, now = self._hands, time.monotonic()
        if hands.intent.step.within_ms is not None or found.element.within("loading"):
            return True
        if now < max(self._earlier_input + hands.seconds, self._start + _COVER_LEAVES):
            return True
        before = self._desktop.screenshot(box := found.snapshot.window.box)
        looks = (self._desktop.screenshot(box) for _ in hands.cancel.attempts(still.QUIET * 2))
        return any(still.changed(before, after) for after in looks)


def _is_guarded(found: Resolved) -> bool:
    """It is in a dialog of the browser's own, such as a page's confirm()."""
    snapshot, element = found
    window = next((e.parent for e in element.ancestors() if e.role == "dialog"), None)
    if not window or element.within("page"):
        return False
    return len(window.children) == 1 or any(e.url for e in snapshot.elements)  # it hides the page


def _is_under_suggestions(found: Resolved) -> bool:
    """A covered control of a page, on which another field has left its list open."""
    snapshot, element = found
    if not element.within("page") or element.role not in (*FIELDS, "checkbox", "radio", "button"):
        return False
    fields = (e for e in snapshot.reachable if e.role == "combobox" and e is not element)
    return any("expanded" in e.states and e.value and e.within("page") for e in fields)


def _leaves_a_field(found: Resolved) -> bool:
    """The focus is in another field, of the kind that may offer completions."""
    field = found.snapshot.focused
    if not field or field is found.element or field.role != "textbox":
        return False
    return "multiline" not in field.states and not field.within("page")


def _popup_in_the_way(found: Resolved, at: Position) -> bool:
    """An open menu or completion list would swallow a click outside it."""
    popups, element = [root.box for root in found.snapshot.popups], found.element
    if not popups or element.in_popup or element.role == "menu":
        return False
    # Browsers let the click through, unless it lands on the pop-up itself.
    return not element.within("page") or any(box.holds(*at) for box in popups)
