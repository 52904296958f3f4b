"""`menu`: an application's own menus. Those of a page are in `page_menus`."""

from desktop_agent.errors import TaskFailed
from desktop_agent.runner.finder import Resolved, in_the_way, mismatch
from desktop_agent.runner.input import aiming
from desktop_agent.runner.input.hands import Hands
from desktop_agent.runner.lists import options
from desktop_agent.runner.lists.panels import REOPENINGS
from desktop_agent.runner.verbs import page_menus
from desktop_agent.screen import match
from desktop_agent.screen.element import Element, Snapshot
from desktop_agent.screen.naming import Namer
from desktop_agent.steps import printer
from desktop_agent.steps import syntax as s

_CLOSES = 1.5  # seconds


def menu(hands: Hands, path: tuple[s.Name, ...]) -> None:
    try:
        for _ in range(REOPENINGS):
            if _walk_menu(hands, path):
                return
        raise TaskFailed("The menu does not open, or closes before its item can be chosen.")
    except TaskFailed:
        close_all(hands)
        raise


def _walk_menu(hands: Hands, path: tuple[s.Name, ...]) -> bool:
    snapshot, parent = hands.look(), None
    for depth, name in enumerate(path):
        last = depth == len(path) - 1
        snapshot, entry = _entry(hands, snapshot, parent, name, last=last)
        if entry.within("page"):
            page_menus.walk(hands, Resolved(snapshot, entry), path[depth + 1 :])
            return True
        if hands.approve(snapshot, entry):
            return False
        if not (entry.role == "menu" and _open_entries(entry)):
            if "offscreen" in entry.states or not entry.box.area:
                entry = aiming.aim(hands, _target_of(entry, snapshot)).element
            hands.require_clear(snapshot, entry.spot)
            if depth and not hands.stays_under_pointer(entry):  # its menu is still sliding in
                hands.settle()
                entry = _entry(hands, hands.look(), parent, name, last=last)[1]
            if last:
                hands.click(entry.spot)
                return not _stays_open(hands, entry)
            if not (opened := _open(hands, entry)):
                return False
            snapshot = opened
        parent = entry
    return True


def _open(hands: Hands, entry: Element) -> Snapshot | None:
    hands.click(entry.spot)
    looks = (hands.look() for _ in hands.cancel.attempts(1.5, every=0.01))
    return next((now for now in looks if any(_entries(now, entry))), None)


def _stays_open(hands: Hands, entry: Element) -> bool:
    """GTK drops a click that comes just as a menu opens. Only an item that promises a dialog is
    safe to click again."""
    if entry.role != "item" or not entry.name.endswith(("...", "…")):
        return False
    for _ in hands.cancel.attempts(_CLOSES):
        now = hands.workspace.look()
        shown = (e for e in now.reachable if e.name == entry.name) if now and now.popups else ()
        if not any(each.box == entry.box for each in shown):
            return False
    return True


def _target_of(element: Element, snapshot: Snapshot) -> s.Target:
    target = Namer(snapshot).target(element)
    return target if isinstance(target, s.Target) else s.Target.named(element.role, element.name)


def _open_entries(outer: Element) -> list[Element]:
    """The entries directly in a menu, whatever unnamed boxes the toolkit puts between."""
    found: list[Element] = []
    for child in outer.children:
        box = child.role == "menu" and child.name in ("", outer.name) and child.children
        found += _open_entries(child) if box or child.role in ("group", "list") else [child]
    return [entry for entry in found if entry.role in ("item", "menu")]


def _entries(snapshot: Snapshot, parent: Element | None) -> list[list[Element]]:
    """Where the next level may be, the likeliest place first."""
    popups = [_open_entries(root) for root in reversed(snapshot.popups)]
    if parent:
        alike = (e for e in snapshot.reachable if (e.role, e.name) == (parent.role, parent.name))
        same = [e for e in alike if e.box.holds(*parent.spot)]  # it may grow under the pointer
        return [*map(_open_entries, same), *popups]
    menus = [e for e in snapshot.reachable if e.role == "menu"]
    bar = [e for e in menus if e.name and not any(a.role == "menu" for a in e.ancestors())]
    return [[e for e in bar if not e.within("popup")], *popups, *map(_open_entries, menus)]


def _names(entry: Element) -> list[str]:
    return options.labels(entry) if entry.within("page") else [entry.name]


def _entry(
    hands: Hands, snapshot: Snapshot, parent: Element | None, name: s.Name, *, last: bool
) -> tuple[Snapshot, Element]:
    for turn, _ in enumerate(hands.cancel.attempts(hands.seconds)):
        snapshot = hands.look() if turn else snapshot
        places = _entries(snapshot, parent)
        name = hands.finder.unhidden(name, (e.name for place in places for e in place))
        on_a_page = [] if parent else page_menus.starts(snapshot, last=last)
        hits = (match.best(name, place, _names) for place in (*places, *on_a_page))
        found = next(filter(None, hits), [])
        if len(found) == 1 and "disabled" not in found[0].states:
            return snapshot, found[0]
    if found:
        raise mismatch(s.Target("item", name), snapshot, found)
    there = [printer.quote(e.name) for e in next(filter(None, places), []) if e.name]
    where = f"The menu {printer.quote(parent.name)}" if parent else "The menu bar"
    hint = f"It has: {', '.join(there)}" if there else "No menu can be reached in this window."
    raise TaskFailed(f"{where} has no {printer.name(name)}{in_the_way(snapshot)}", hint=hint)


def close_all(hands: Hands) -> None:
    for _ in range(6):
        if not (hands.acted and hands.close_popup()):
            return
