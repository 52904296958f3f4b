"""`select`: lists, tab bars, radio groups, and the drop-downs that tell their options."""

import dataclasses

from desktop_agent.desktop.base import Position
from desktop_agent.errors import TaskFailed
from desktop_agent.runner.finder import Resolved
from desktop_agent.runner.input import aiming
from desktop_agent.runner.input.entering import confirm
from desktop_agent.runner.input.hands import Hands
from desktop_agent.runner.lists import drawn_choice, drop_downs, select_target
from desktop_agent.runner.verbs import grid_cells, menus
from desktop_agent.runner.verbs.filled import Filled
from desktop_agent.screen import match
from desktop_agent.screen.element import CONTAINERS, Element, Snapshot
from desktop_agent.steps import printer
from desktop_agent.steps import syntax as s

_LIST_OPENS = 2.0  # seconds
_SURELY_WHOLE = 900  # options


def select(hands: Hands, filled: Filled, option: s.Name, target: s.Target) -> None:
    found = _, holder = select_target.one(hands, target)
    inner = {element.role for element in holder.walk()}
    role = next((role for role in ("tab", "radio", "item") if role in inner - {holder.role}), "")
    if holder.role == "combobox" and "opaque" in holder.states:
        drawn_choice.select(hands, option, target)
    elif holder.role == "combobox" and not _is_scripted(holder):
        _from_known_options(hands, filled, option, target, holder)
    elif holder.role != "combobox" and (role or holder.role in CONTAINERS):
        _pick(hands, target, s.Target(role or "item", option, inside=target, place=target.place))
    elif holder.role == "cell" and holder.within("page"):
        grid_cells.edit(
            hands,
            target,
            lambda field: select(hands, filled, option, field),
            lambda shown: match.fits(option, shown),
        )
    else:
        _in_a_drop_down(hands, filled, option, target, found)


def _in_a_drop_down(
    hands: Hands, filled: Filled, option: s.Name, target: s.Target, found: Resolved
) -> None:
    step = s.Select(option, target, within_ms=hands.intent.step.within_ms)
    try:
        drop_downs.select(hands, step, found)
    except drop_downs.NoList:
        if hands.finder.find(target, found.snapshot):
            raise
        # The words behind the label were no drop-down. They may stand in for one that is loading.
        hands.finder.one(target, hands.seconds, usable=True)
        select(hands, filled, option, target)
    else:
        filled.note(dataclasses.replace(hands.intent, snapshot=found.snapshot), found.element)


def _is_scripted(combobox: Element) -> bool:
    """A page's own work. What such a one tells as its options may be its tags."""
    is_native = combobox.options and not any(e.role == "list" for e in combobox.children)
    return bool(combobox.within("page")) and not is_native


def _from_known_options(
    hands: Hands, filled: Filled, option: s.Name, target: s.Target, holder: Element
) -> None:
    option = hands.finder.unhidden(option, holder.options)
    choices = match.best(option, dict.fromkeys(holder.options), lambda name: (name,))
    if holder.options and len(choices) != 1:
        listed = ", ".join(map(printer.quote, (choices or holder.options)[:30]))
        problem = "several options that match" if choices else "no option"
        message = f"{printer.target(target)} has {problem} {printer.name(option)}"
        raise TaskFailed(message, hint=f"It has: {listed}", place=target.place)
    holder = aiming.aim(hands, target, _arrow).element
    if choices and holder.value == choices[0]:
        filled.note(hands.intent, holder, holder.value)
        return
    before = hands.intent
    hands.click(_arrow(holder))
    try:
        opened = _await_list(hands, holder)
        if item := _listed(opened, option):
            seen = [
                Resolved(opened, entry)
                for entry in match.find(item, opened)
                if "disabled" not in entry.states
            ]

            def find() -> Resolved:
                return seen.pop() if seen else hands.finder.one(item, hands.seconds, usable=True)

            hands.click(aiming.aim(hands, item, find=find).element.spot)
        elif not choices:
            hands.click(aiming.aim(hands, s.Target("item", option)).element.spot)
        else:  # far down a long list
            _require_open(hands, target)
            for key in (*_keys_to(holder, choices[0]), "enter"):
                hands.press(key)
    except TaskFailed:
        menus.close_all(hands)
        raise
    confirm(
        hands,
        holder,
        lambda now: match.fits(option, now.shown),
        f"does not show {printer.name(option)}",
    )
    filled.note(before, holder, choices[0] if choices else None)


def _arrow(combobox: Element) -> Position:
    box = combobox.box
    return box.right - min(12, box.width // 2), box.centre[1]


def _await_list(hands: Hands, holder: Element) -> Snapshot:
    """A page's list tells when it is open and in its place. A toolkit's may slide there."""
    if holder.within("page") and (window := hands.intent.window):
        for _ in hands.cancel.attempts(_LIST_OPENS, every=0.003):
            if hands.desktop.popup_opened(window):
                break
        for _ in hands.cancel.attempts(_LIST_OPENS, every=0.003):
            snapshot = hands.look()
            entries = [e for e in snapshot.elements if e.role == "item" and e.in_popup]
            boxes = [popup.box for popup in snapshot.popups]
            shown = [e.box for e in entries if "offscreen" not in e.states]
            if not boxes or (shown and all(any(b.clip(e).area for b in boxes) for e in shown)):
                return snapshot
    hands.settle()
    return hands.look()


def _keys_to(holder: Element, name: str) -> list[str]:
    """A page's list often begins with a blank or disabled entry, so it is counted from its end,
    unless it is too long to have been read whole."""
    index, count = holder.options.index(name), len(holder.options)
    if holder.within("page") and count < _SURELY_WHOLE:
        return ["end", *["up"] * (count - 1 - index)]
    return ["home", *["down"] * index]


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
        choice = aiming.aim(hands, option).element
        hands.click(choice.spot)
        hands.settle()
        lists = hands.finder.matches(holder)[1]
        now = [element.name for found in lists for element in found.walk() if chosen(element)]
        if not now or choice.name in now:
            return
    raise TaskFailed(f"{printer.target(option)} was not chosen", place=option.place)


def _listed(snapshot: Snapshot, option: s.Name) -> s.Target | None:
    """A target for the option in the list that has just opened, and not a namesake elsewhere."""
    plain = s.Target("item", option)
    everywhere = match.find(plain, snapshot)
    for index, item in enumerate(everywhere, 1):
        in_list = item.within("popup") or any(a.role == "combobox" for a in item.ancestors())
        if in_list and "offscreen" not in item.states:
            return dataclasses.replace(plain, index=index if len(everywhere) > 1 else None)
    return None
