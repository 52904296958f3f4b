"""Goes to the cells of a spreadsheet through its name box."""

from desktop_agent.desktop.base import Position
from desktop_agent.errors import TaskFailed
from desktop_agent.runner.finder import Resolved
from desktop_agent.runner.input.entering import type_until
from desktop_agent.runner.input.hands import Hands
from desktop_agent.screen.element import Element, Snapshot, menu_bar
from desktop_agent.steps.ranges import ADDRESS


def name_box(snapshot: Snapshot) -> Element | None:
    """The field of a spreadsheet that shows the current cell's address."""
    fields = (e for e in snapshot.reachable if e.role == "textbox" and e.value)
    return next((e for e in fields if ADDRESS.fullmatch(e.shown.partition(":")[0])), None)


def go_to_cell(hands: Hands, found: Resolved) -> None:
    if not (box := name_box(found.snapshot)):
        raise TaskFailed(f"cell {found.element.name} is out of view, and there is no name box")
    go_to_cells(hands, box, found.element.name)


def go_to_cells(hands: Hands, box: Element, address: str) -> None:
    snapshot = hands.look()
    if is_on_the_menu_bar(box, box.spot):
        wake(hands, snapshot)
    if not hands.stays_under_pointer(box):
        box = name_box(hands.look()) or box
    hands.click(box.spot)
    # A busy LibreOffice selects the box's text late, and the next key replaces what was typed.
    if not type_until(hands, box, address, lambda now: now.shown == address):
        _leave(hands, box)
        raise TaskFailed(f"The name box does not take {address}")
    hands.press("enter")
    hands.settle()
    _leave(hands, box)


def _leave(hands: Hands, box: Element) -> None:
    """LibreOffice keeps the focus there after a click, and a first Escape may only close a tip."""
    for _ in range(2):
        now, alone = hands.desktop.refresh(box), len(hands.workspace.family()) == 1
        if not (now and "focused" in now.states and alone):
            return
        hands.press("escape")
        hands.settle()


def is_on_the_menu_bar(element: Element, at: Position) -> bool:
    return any(menu.box.y <= at[1] < menu.box.bottom for menu in menu_bar(element)[:1])


def wake(hands: Hands, snapshot: Snapshot) -> None:
    """LibreOffice learns where its window is only from the pointer, and not while that is on the
    menu bar. Until then, all its positions are a menu bar too high."""
    hands.check()
    x, y = snapshot.roots[0].box.centre
    for nudge in (0, 1):
        hands.desktop.move((x + nudge, y))
    hands.settle()
