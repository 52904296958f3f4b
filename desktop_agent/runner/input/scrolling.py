"""Scrolls an element into view."""

from desktop_agent.runner.finder import Resolved
from desktop_agent.runner.input.hands import Hands
from desktop_agent.screen.element import Element

_TELLS_OF_A_SCROLL = 0.5  # seconds for which Chromium may report where things were before one
_TELLS_AT_ONCE = 0.1  # the same, if there may be nothing to scroll
_MARGIN = 4  # pixels at the edge of a group, where no field is


def reveal(hands: Hands, element: Element, *, height: int | None = None) -> bool:
    """Asks the application to. `height` is where on the screen. False if nothing moved."""
    hands.before_input()
    hands.desktop.reveal(element, height)
    hands.settle()
    seconds = _TELLS_OF_A_SCROLL if "offscreen" in element.states else _TELLS_AT_ONCE
    attempts = hands.cancel.attempts(seconds if element.within("page") else 0, every=0.01)
    return any(hands.desktop.moved(element) for _ in attempts)


def turn_wheel_towards(hands: Hands, found: Resolved) -> None:
    element = found.element
    around = next(e for e in element.ancestors() if "offscreen" not in e.states and e.box.area)
    order = list(around.walk())
    later = any("offscreen" not in e.states for e in order[1 : order.index(element)])
    spot = around.box.centre
    if around.role == "group" and not around.within("page"):  # the wheel changes a field under it
        spot = around.box.x + _MARGIN, spot[1]
    hands.require_clear(found.snapshot, spot)
    hands.desktop.scroll(spot, "down" if later else "up", 3)
    hands.settle()
