"""`select` in a drop-down that a page has made: open it, see what appeared, choose, check."""

import contextlib
import time

from desktop_agent.desktop.base import Position
from desktop_agent.errors import TaskFailed
from desktop_agent.runner.finder import Resolved
from desktop_agent.runner.input import aiming, scrolling, side_steps
from desktop_agent.runner.input.hands import Hands
from desktop_agent.runner.lists import options, select_target, shown_value
from desktop_agent.runner.lists.open_lists import LOADS, OpenList
from desktop_agent.runner.lists.panels import OPENS, REOPENINGS, Closed, appeared, found_again
from desktop_agent.safety.effects import PRESSABLE, takes_text
from desktop_agent.screen import messages
from desktop_agent.screen.element import Element
from desktop_agent.steps import printer
from desktop_agent.steps import syntax as s

_HOLDS = 0.3  # seconds after the click at which the choice must still show
_SHOWS = 1.5  # seconds that it may take to show
_LONGEST_MESSAGE = 3  # texts; more are new content, which may speak of anything
_ROOM = 80  # pixels under a drop-down in which the start of its list can be seen
_THINNEST = 3  # pixels; a thinner field is there only to hold the focus


class NoList(TaskFailed):
    """A click on the drop-down opened nothing."""


def select(hands: Hands, step: s.Select, found: Resolved) -> None:
    snapshot, holder = found
    shown = shown_value.words(holder)
    if takes_text(holder) and holder.value in shown:  # it may have been typed, and not chosen
        shown.remove(holder.value)
    if shown_value.names(
        shown, step.option
    ):  # a second click would take it out of a multiple choice
        hands.approve(snapshot, holder)
        return
    if "expanded" in holder.states and holder.role == "combobox":
        side_steps.press(hands, "escape")
        hands.settle()
    for _ in range(REOPENINGS):
        with contextlib.suppress(Closed):
            dropped = _open(hands, step)
            dropped.choose()
            _confirm(dropped, shown)
            return
    name = printer.target(step.target)
    raise TaskFailed(f"The list of {name} closes before an option can be chosen")


def _open(hands: Hands, step: s.Select) -> OpenList:
    for _ in range(2):
        dropped = OpenList(hands, *_aim(hands, step.target), step)
        hands.click(dropped.at)
        hands.settle()
        for _ in dropped.watch(OPENS):
            listed = dropped.options()  # a lone one out of view is a note for screen readers
            if listed[1:] or any("offscreen" not in e.states for e in listed):
                return dropped
            if dropped.search_field():
                return dropped
        if not dropped.was_open():
            break
    target = step.target
    is_a_label = target.role == "text" and target.name
    by_label = printer.target(s.Target("combobox", target.name))
    hint = f"If these words are a drop-down's label, write: {by_label}" if is_a_label else ""
    message = f"A click on {printer.target(target)} opened no list"
    raise NoList(message, hint=hint, place=target.place)


def _aim(hands: Hands, target: s.Target) -> tuple[Resolved, Position]:
    """The drop-down, and the place that opens it."""
    found: list[Resolved] = []

    def find() -> Resolved:
        found.append(select_target.one(hands, target))
        snapshot, holder = found[-1]
        face = _face_in_its_stead(hands, found[-1])
        if face and hands.approve(snapshot, holder):
            return find()
        return Resolved(snapshot, face or holder)

    clicked = aiming.aim(hands, target, _free_spot, find).element
    page = clicked.within("page")
    if page and page.box.bottom - clicked.box.bottom < _ROOM:
        scrolling.reveal(hands, clicked, height=page.box.centre[1])
        clicked = aiming.aim(hands, target, _free_spot, find).element
    return found[-1], _free_spot(clicked)


def _face_in_its_stead(hands: Hands, found: Resolved) -> Element | None:
    """The words that are drawn over a field, or for one that can't be seen itself."""
    snapshot, holder = found
    texts = [e for e in shown_value.parts(holder) if e.role == "text"]
    if holder.role != "combobox" or holder.children or not texts:
        return None
    is_hidden = min(holder.box.width, holder.box.height) < _THINNEST
    if not is_hidden and not hands.desktop.obstacle(snapshot.window, holder, holder.spot):
        return None
    return next(reversed([e for e in texts if "offscreen" not in e.states] or texts), None)


def _free_spot(holder: Element) -> Position:
    """Beside its tags, whose crosses would take them out."""
    box, (x, y) = holder.box, holder.box.centre
    taken = [e.box for e in holder.walk() if e is not holder and e.role in (*PRESSABLE, "item")]
    spots = [(x, y), (box.right - 30, y), (box.right - 4, y)]
    return next((at for at in spots if not any(tag.holds(*at) for tag in taken)), (x, y))


def _confirm(dropped: OpenList, before: list[str]) -> None:
    """`before` is what the drop-down showed. One that has gone away has had its effect."""
    for _ in dropped.watch(_SHOWS):
        if time.monotonic() > dropped.chosen_at + _HOLDS:
            holder = _holder(dropped)
            if not holder or _shows_choice(dropped, holder, before):
                return
            if dropped.has_ticks and shown_value.words(holder) == before and dropped.stayed_open:
                break  # only the list will tell
    if not (holder := _holder(dropped)) or _is_marked_when_reopened(dropped, holder):
        return
    target, shown = dropped.step.target, printer.brief(", ".join(shown_value.words(holder)))
    option = printer.name(dropped.step.option)
    raise TaskFailed(
        f"{option} was clicked, but {printer.target(target)} shows {shown}",
        hint="Nothing tells that the page kept the choice. For a list of commands, use `menu`.",
        place=target.place,
    )


def _holder(dropped: OpenList) -> Element | None:
    named = select_target.among(dropped.hands.finder, dropped.step.target, dropped.snapshot)
    same = found_again(dropped.opener, dropped.snapshot)
    if len(named) == 1 and not dropped.step.target.index:
        return same if same and same.identity == dropped.opener.identity else named[0]
    return same


def _shows_choice(dropped: OpenList, holder: Element, before: list[str]) -> bool:
    assert dropped.chosen
    shown, label = shown_value.words(holder), options.plain(dropped.chosen.words)
    if dropped.stayed_open and holder.value == dropped.typed and dropped.typed in shown:
        shown.remove(dropped.typed)
    others = dropped.seen.keys() - {label}
    changed = [words for words in shown if words not in before]
    if shown_value.names(shown, dropped.step.option):
        return True
    if any(shown_value.stands_for(words, label, others) for words in changed):
        return True
    if dropped.is_open() or not others.isdisjoint(shown):
        return False
    if (
        len(changed) == 1
        and not dropped.stayed_open
        and shown_value.may_be_a_code(changed[0], others)
    ):
        return True
    return not dropped.has_ticks and _page_tells(dropped, holder)


def _page_tells(dropped: OpenList, holder: Element) -> bool:
    """For a drop-down that shows no option: the choice stands elsewhere on the page now. A button
    with a title, such as Sort, needs only to have changed the page with no complaint."""
    fresh = [e for e in dropped.elements if e.words and "offscreen" not in e.states]
    gone = [e for e in appeared(dropped.snapshot, dropped.before) if e.words and e.within("page")]
    if options.matching(dropped.step.option, options.among(fresh)):
        return True
    complains = len(fresh) <= _LONGEST_MESSAGE and any(
        messages.TROUBLE.search(e.words) for e in fresh
    )
    return holder.role == "button" and bool(fresh or gone) and not complains


def _is_marked_when_reopened(dropped: OpenList, holder: Element) -> bool:
    """For a drop-down that shows only a count or a title."""
    hands, snapshot, at = dropped.hands, dropped.snapshot, _free_spot(holder)
    if dropped.is_open() or hands.desktop.obstacle(snapshot.window, holder, at):
        return False
    with side_steps.judged_as(hands):
        if hands.approve(snapshot, holder):
            return False
    again = OpenList(hands, Resolved(snapshot, holder), at, dropped.step)
    hands.click(at)
    hands.settle()
    option = next(filter(None, map(again.wanted, again.watch(LOADS))), None)
    is_marked = option and (
        "selected" in option.states or options.is_ticked(option, again.elements)
    )
    again.close(again.is_open, at)
    return bool(is_marked)
