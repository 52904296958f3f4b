"""`select` in a drop-down that tells its options and its choice only while its list is open."""

from desktop_agent.desktop.base import Reach
from desktop_agent.errors import TaskFailed
from desktop_agent.runner.input import aiming
from desktop_agent.runner.input.hands import Hands
from desktop_agent.screen import match
from desktop_agent.screen.element import Element
from desktop_agent.steps import printer
from desktop_agent.steps import syntax as s
from desktop_agent.steps.text import Text

_OPENS = 2.0  # seconds
_MOST_LISTED = 30


def select(hands: Hands, option: s.Name, target: s.Target) -> None:
    step = hands.intent
    try:
        holder, entries = _open(hands, target)
        wanted = _only_match(hands, option, target, entries)
        if "selected" in wanted.states:
            hands.close_popup()
            return
        hands.click(aiming.aim(hands, _target_of(hands, wanted)).element.spot)
        hands.settle()
        # One that has gone away, or has opened a dialog, has had its effect.
        if not hands.desktop.refresh(holder) or _has_new_dialog(hands, holder):
            return
        hands.intent = step
        chosen = [entry.name for entry in _open(hands, target)[1] if "selected" in entry.states]
        hands.close_popup()
    except TaskFailed:
        if hands.acted:
            hands.close_popup()
        raise
    if chosen and wanted.name not in chosen:
        message = f"{printer.target(target)} shows {printer.brief(chosen[0])}"
        raise TaskFailed(f"{message} instead of {printer.brief(wanted.name)}", place=target.place)


def _open(hands: Hands, target: s.Target) -> tuple[Element, list[Element]]:
    holder = aiming.aim(hands, target).element
    hands.click(holder.spot)
    hands.settle()
    for _ in hands.cancel.attempts(_OPENS):
        listed = hands.look(Reach(everything=True)).reachable
        if entries := [e for e in listed if e.within("popup") and match.has_role(e, "item")]:
            return holder, entries
    raise TaskFailed(f"The list of {printer.target(target)} did not open", place=target.place)


def _only_match(hands: Hands, option: s.Name, target: s.Target, entries: list[Element]) -> Element:
    option = hands.finder.unhidden(option, (entry.name for entry in entries))
    found = match.best(option, entries, lambda entry: (entry.name,))
    if len({entry.name for entry in found}) == 1:
        return found[0]
    names = [entry.name for entry in found or entries if entry.name]
    problem = "several options that match" if found else "no option"
    raise TaskFailed(
        f"{printer.target(target)} has {problem} {printer.name(option)}",
        hint=f"It has: {', '.join(map(printer.quote, names[:_MOST_LISTED]))}",
        place=target.place,
    )


def _target_of(hands: Hands, entry: Element) -> s.Target:
    """The list is read last, so its entry is the last of its namesakes."""
    name = (Text.of(entry.name),)
    count = len(hands.finder.matches(s.Target("item", name))[1])
    return s.Target("item", name, index=count if count > 1 else None)


def _has_new_dialog(hands: Hands, holder: Element) -> bool:
    same = (e for e in hands.look().elements if e.identity == holder.identity)
    return any(element.within("blocked") for element in same)
