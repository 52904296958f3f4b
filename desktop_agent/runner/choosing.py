"""Menus, drop-downs and check boxes."""

import dataclasses
from collections.abc import Callable

from desktop_agent.desktop.base import Position
from desktop_agent.errors import TaskFailed
from desktop_agent.runner import drawn_choice
from desktop_agent.runner.filled import Filled
from desktop_agent.runner.finder import in_the_way, mismatch
from desktop_agent.runner.hands import Hands
from desktop_agent.screen import match
from desktop_agent.screen.element import Element, Snapshot
from desktop_agent.screen.naming import Namer
from desktop_agent.steps import printer
from desktop_agent.steps import syntax as s

_REOPENINGS = 3  # a prompt closes open menus, and a busy application may drop a click on one


def menu(hands: Hands, path: tuple[s.Name, ...]) -> None:
    try:
        for _ in range(_REOPENINGS):
            if _walk_menu(hands, path):
                return
        raise TaskFailed("The menu does not open, or closes before its item can be chosen.")
    except TaskFailed:
        _close_menus(hands)
        raise


def _walk_menu(hands: Hands, path: tuple[s.Name, ...]) -> bool:
    snapshot, parent = hands.look(), None
    for depth, name in enumerate(path):
        snapshot, entry = _entry(hands, snapshot, parent, name)
        last = depth == len(path) - 1
        if hands.approve(snapshot, entry):
            return False
        if not (entry.role == "menu" and _open_entries(entry)):
            if "offscreen" in entry.states or not entry.box.area:
                entry = hands.aim(_target_of(entry, snapshot)).element
            hands.require_clear(snapshot, entry.spot)
            if depth and not hands.stays_under_pointer(entry):  # its menu is still sliding in
                hands.settle()
                entry = _entry(hands, hands.look(), parent, name)[1]
            if last:
                hands.click(entry.spot)
            elif opened := _open(hands, entry):
                snapshot = opened
            else:
                return False
        parent = entry
    return True


def _open(hands: Hands, entry: Element) -> Snapshot | None:
    """On a page, a click may choose an entry where resting on it would open its submenu."""

    def opened(seconds: float) -> Snapshot | None:
        looks = (hands.look() for _ in hands.cancel.attempts(seconds, every=0.01))
        return next((now for now in looks if any(_entries(now, entry))), None)

    if entry.within("page"):
        hands.before_input()
        hands.desktop.move(entry.spot)
        if now := opened(1):
            return now
    hands.click(entry.spot)
    return opened(1.5)


def _target_of(element: Element, snapshot: Snapshot) -> s.Target:
    target = Namer(snapshot).target(element)
    return target if isinstance(target, s.Target) else s.Target.named(element.role, element.name)


def _open_entries(outer: Element) -> list[Element]:
    """The entries directly in a menu, whatever unnamed boxes the toolkit puts between."""
    found: list[Element] = []
    for child in outer.children:
        box = child.role == "menu" and child.name in ("", outer.name) and child.children
        if not (box and found and child.within("page")):  # the submenu of the entry before
            found += _open_entries(child) if box or child.role in ("group", "list") else [child]
    return [entry for entry in found if entry.role in ("item", "menu")]


def _submenu_beside(entry: Element) -> list[Element]:
    """A page's submenu follows its entry, rather than lying in it."""
    siblings = entry.parent.children if entry.parent and entry.within("page") else [entry]
    following = siblings[siblings.index(entry) + 1 :][:1]
    return [inner for e in following if e.role == "menu" for inner in _open_entries(e)]


def _entries(snapshot: Snapshot, parent: Element | None) -> list[list[Element]]:
    """Where the next level may be, the likeliest place first."""
    popups = [_open_entries(root) for root in reversed(snapshot.popups)]
    if parent:
        alike = (e for e in snapshot.reachable if (e.role, e.name) == (parent.role, parent.name))
        same = [e for e in alike if e.box.holds(*parent.spot)]  # it may grow under the pointer
        return [*map(_open_entries, same), *map(_submenu_beside, same), *popups]
    menus = [e for e in snapshot.reachable if e.role == "menu"]
    bar = [e for e in menus if e.name and not any(a.role == "menu" for a in e.ancestors())]
    return [[e for e in bar if not e.within("popup")], *popups, *map(_open_entries, menus)]


def _entry(
    hands: Hands, snapshot: Snapshot, parent: Element | None, name: s.Name
) -> tuple[Snapshot, Element]:
    for turn, _ in enumerate(hands.cancel.attempts(hands.seconds)):
        snapshot = hands.look() if turn else snapshot
        places = _entries(snapshot, parent)
        name = hands.finder.unhidden(name, (e.name for place in places for e in place))
        hits = (match.best(name, place, lambda e: (e.name,)) for place in places)
        found = next(filter(None, hits), [])
        if len(found) == 1 and "disabled" not in found[0].states:
            return snapshot, found[0]
    if found:
        raise mismatch(s.Target("item", name), snapshot, found)
    there = [printer.quote(e.name) for e in next(filter(None, places), []) if e.name]
    where = f"The menu {printer.quote(parent.name)}" if parent else "The menu bar"
    hint = f"It has: {', '.join(there)}" if there else "No menu can be reached in this window."
    raise TaskFailed(f"{where} has no {printer.name(name)}{in_the_way(snapshot)}", hint=hint)


def _close_menus(hands: Hands) -> None:
    for _ in range(6):
        if not (hands.acted and hands.close_popup()):
            return


def select(hands: Hands, filled: Filled, option: s.Name, target: s.Target) -> None:
    holder = hands.finder.one(target, hands.seconds, usable=True).element
    if holder.role != "combobox":
        inner = {element.role for element in holder.walk()}
        role = next((role for role in ("tab", "radio") if role in inner), "item")
        _pick(hands, target, s.Target(role, option, inside=target, place=target.place))
        return
    if "opaque" in holder.states:
        drawn_choice.select(hands, option, target)
        return
    option = hands.finder.unhidden(option, holder.options)
    choices = match.best(option, dict.fromkeys(holder.options), lambda name: (name,))
    if holder.options and len(choices) != 1:
        listed = ", ".join(map(printer.quote, (choices or holder.options)[:30]))
        problem = "several options that match" if choices else "no option"
        message = f"{printer.target(target)} has {problem} {printer.name(option)}"
        raise TaskFailed(message, hint=f"It has: {listed}", place=target.place)
    holder = hands.aim(target, _arrow).element
    if choices and holder.value == choices[0]:
        filled.note(hands.intent, holder, holder.value)
        return
    before = hands.intent
    hands.click(_arrow(holder))
    try:
        hands.settle()
        item = _listed(hands, option)
        if item or not choices:
            hands.click(hands.aim(item or s.Target("item", option)).element.spot)
        else:  # far down a long list
            _require_open(hands, target)
            for key in ("home", *["down"] * holder.options.index(choices[0]), "enter"):
                hands.press(key)
    except TaskFailed:
        _close_menus(hands)
        raise
    _confirm(
        hands,
        holder,
        lambda now: match.fits(option, now.shown),
        f"does not show {printer.name(option)}",
    )
    filled.note(before, holder, choices[0] if choices else None)


def _arrow(combobox: Element) -> Position:
    box = combobox.box
    return box.right - min(12, box.width // 2), box.centre[1]


def _mark(checkbox: Element) -> Position:
    """A wide one reacts only on its mark and its words, which stand at the left."""
    box = checkbox.box
    return box.x + min(box.width, box.height) // 2, box.centre[1]


def _require_open(hands: Hands, target: s.Target) -> None:
    """With the list closed, Enter would send the form."""
    for _ in hands.cancel.attempts(2):
        snapshot, found = hands.finder.matches(target)
        in_a_field = snapshot and snapshot.focused and snapshot.focused.role == "textbox"
        on_page = any(holder.within("page") for holder in found)
        if snapshot and snapshot.popups and not (on_page and in_a_field):
            return
    raise TaskFailed(f"The list of {printer.target(target)} did not open", place=target.place)


def _pick(hands: Hands, holder: s.Target, option: s.Target) -> None:
    """A list that is partly out of view scrolls as it is clicked, and the click lands on a
    neighbour. It is then in view, so a second click is right."""

    def chosen(element: Element) -> bool:
        return element.role == option.role and bool(element.states & {"selected", "checked"})

    for _ in range(2):
        choice = hands.aim(option).element
        hands.click(choice.spot)
        hands.settle()
        lists = hands.finder.matches(holder)[1]
        now = [element.name for found in lists for element in found.walk() if chosen(element)]
        if not now or choice.name in now:
            return
    raise TaskFailed(f"{printer.target(option)} was not chosen", place=option.place)


def _confirm(
    hands: Hands, element: Element, worked: Callable[[Element], bool], otherwise: str
) -> None:
    """An element that has gone away has had its effect."""
    for _ in hands.cancel.attempts(2):
        if not (now := hands.desktop.refresh(element)) or worked(now):
            return
    raise TaskFailed(f"{printer.target(s.Target.named(element.role, element.name))} {otherwise}")


def _listed(hands: Hands, option: s.Name) -> s.Target | None:
    """A target for the option in the list that has just opened, and not a namesake elsewhere."""
    plain = s.Target("item", option)
    everywhere = match.find(plain, hands.look())
    for index, item in enumerate(everywhere, 1):
        in_list = item.within("popup") or any(a.role == "combobox" for a in item.ancestors())
        if in_list and "offscreen" not in item.states:
            return dataclasses.replace(plain, index=index if len(everywhere) > 1 else None)
    return None


def check(hands: Hands, filled: Filled, target: s.Target, on: bool) -> None:
    element = hands.finder.one(target, hands.seconds).element
    if element.role not in ("checkbox", "radio", "item", "button"):
        raise TaskFailed(f"{printer.target(target)} can't be checked", place=target.place)
    if ("checked" in element.states) == on:
        return
    element = hands.aim(target, _mark).element
    hands.click(_mark(element))
    _confirm(hands, element, lambda now: ("checked" in now.states) == on, "did not change")
    filled.note(hands.intent, element)
