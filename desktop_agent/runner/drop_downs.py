"""`select` in a drop-down that a page has made: open it, see what appeared, choose, check."""

import contextlib
import time
from collections import Counter

from desktop_agent.desktop.base import Position, Reach
from desktop_agent.errors import TaskFailed
from desktop_agent.runner import faces, options, side_steps
from desktop_agent.runner.finder import Found
from desktop_agent.runner.hands import Hands
from desktop_agent.runner.panels import OPENS, REOPENINGS, Closed, Panel, appeared, found_again
from desktop_agent.safety.effects import PRESSABLE, takes_text
from desktop_agent.screen import match
from desktop_agent.screen.element import Box, Element
from desktop_agent.steps import printer
from desktop_agent.steps import syntax as s
from desktop_agent.steps.text import Text

_ANSWERS = 2.0  # seconds for which a search may leave its list unchanged before it answers
_ANSWERS_AGAIN = 0.2  # and in which the answer to a later key may replace it
_LOADS = 0.5  # seconds for which a list that has just opened may still be filling
_HOLDS = 0.3  # seconds after the click at which the choice must still show
_SHOWS = 1.5  # seconds that it may take to show
_MOST_SCROLLS = 200
_NOTCH = 120  # pixels that one notch of the wheel scrolls at most
_THINNEST = 3  # pixels; a thinner field is there only to hold the focus


def select(hands: Hands, option: s.Name, target: s.Target) -> None:
    snapshot, holder = hands.finder.one(target, hands.seconds, usable=True)
    shown = faces.words(holder)
    if takes_text(holder) and holder.value in shown:  # it may have been typed, and not chosen
        shown.remove(holder.value)
    if faces.names(shown, option):  # a second click would take it out of a multiple choice
        hands.approve(snapshot, holder)
        return
    for _ in range(REOPENINGS):
        with contextlib.suppress(Closed):
            dropped = open_list(hands, target, option)
            dropped.choose()
            dropped.confirm(shown)
            return
    raise TaskFailed(f"The list of {printer.target(target)} closes before an option can be chosen")


def open_list(hands: Hands, target: s.Target, option: s.Name) -> "OpenList":
    holder = hands.finder.one(target, hands.seconds, usable=True).element
    if "expanded" in holder.states and holder.role == "combobox":
        side_steps.press(hands, "escape")
        hands.settle()
    for _ in range(2):
        found, at = _aim(hands, target)
        dropped = OpenList(hands, found, at, target, option)
        hands.click(at)
        hands.settle()
        for _ in dropped.watch(OPENS):
            in_view = [e for e in dropped.options() if "offscreen" not in e.states]
            if in_view or dropped.search_field():
                return dropped
            if len(options.among(appeared(dropped.snapshot, dropped.before))) > 1:
                break  # it was open, and the click has closed it
        else:
            break
    raise TaskFailed(f"A click on {printer.target(target)} opened no list", place=target.place)


def _aim(hands: Hands, target: s.Target) -> tuple[Found, Position]:
    """The drop-down, and the place that opens it. That may be on the words that lie over it."""
    holders: list[Element] = []

    def find() -> Found:
        snapshot, holder = hands.finder.one(target, hands.seconds, usable=True)
        holders.append(holder)
        texts = [e for e in faces.parts(holder) if e.role == "text"]
        texts = [e for e in texts if "offscreen" not in e.states] or texts
        if holder.role == "combobox" and texts and not holder.children:
            is_hidden = min(holder.box.width, holder.box.height) < _THINNEST
            if is_hidden or hands.desktop.obstacle(snapshot.window, holder, _free_spot(holder)):
                if not hands.approve(snapshot, holder):
                    return Found(snapshot, texts[-1])
                return find()
        return Found(snapshot, holder)

    snapshot, clicked = hands.aim(target, _free_spot, find)
    return Found(snapshot, holders[-1]), _free_spot(clicked)


def _free_spot(holder: Element) -> Position:
    """Beside its tags, whose crosses would take them out."""
    box, (x, y) = holder.box, holder.box.centre
    taken = [e.box for e in holder.walk() if e is not holder and e.role in (*PRESSABLE, "item")]
    spots = [(x, y), (box.right - 30, y), (box.right - 4, y)]
    return next((at for at in spots if not any(tag.holds(*at) for tag in taken)), (x, y))


class OpenList(Panel):
    def __init__(
        self, hands: Hands, holder: Found, at: Position, target: s.Target, option: s.Name
    ) -> None:
        super().__init__(hands, holder)
        self._at, self._target, self._option = at, target, option
        self._seen: dict[str, None] = {}  # the words of every option so far, in order
        self._typed = ""
        self._chosen: Element | None = None
        self._chosen_at = 0.0
        self._stayed_open = False

    def options(self) -> list[Element]:
        holder = found_again(self.opener, self.snapshot)
        own = [holder, *faces.buttons(holder, self.elements)] if holder else []
        found = options.among([e for e in self.elements if e not in own])
        if not self._chosen and not self._typed:
            self._seen |= dict.fromkeys(options.plain(e.words) for e in found)
        return found

    def search_field(self) -> Element | None:
        holder = found_again(self.opener, self.snapshot)
        own = [*self.elements, *(holder.walk() if holder else ())]
        fields = [e for e in own if takes_text(e) and "readonly" not in e.states]
        return next((e for e in fields if side_steps.takes_keys(e, self.snapshot)), None) or next(
            (e for e in fields if e in self.elements), None
        )

    def choose(self) -> None:
        """Leaves the list closed, whether the option is there or not."""
        try:
            if not (self._is_listed() or self._search() or self._scroll() or self._wait(_LOADS)):
                raise self._missing()
            option = self._wanted(self.elements)
            assert option
            if "disabled" in option.states:
                raise TaskFailed(f"The option {printer.quote(option.words)} is disabled")
            self._chosen = option
            if "checked" not in option.states:
                self._chosen = self.aim(self._wanted).element
                self.hands.click(self._chosen.spot)
                self._chosen_at = time.monotonic()
                self.hands.settle()
        except Closed:
            raise
        except TaskFailed:
            self._chosen = None
            self._give_up()
            raise
        self._stayed_open = not self.closes(self._is_open)
        if self._stayed_open:
            self.close(self._is_open, self._at)

    def _wanted(self, _: list[Element]) -> Element | None:
        listed = self.options()
        found = self.matching(self._option, listed)
        if not found and self._typed:
            found = options.offers_to_create(self._option, listed)
        if len(found) > 1:
            found = [e for e in found if "offscreen" in e.states or self.is_reachable(e)] or found
        if len({options.plain(e.words) for e in found}) > 1 or _are_twins(found):
            raise TaskFailed(
                f"{printer.target(self._target)} has several options that match "
                f"{printer.name(self._option)}",
                hint=f"It has: {options.listing(e.words for e in found)}",
                place=self._target.place,
            )
        return found[-1] if found else None

    def _is_listed(self) -> bool:
        return bool(self._wanted(self.elements))

    def _wait(self, patience: float) -> bool:
        """For as long as the list changes, or the step says with `within`."""
        if self.hands.intent.step.within_ms is not None:
            patience = self.hands.seconds
        last, since = None, time.monotonic()
        for elements in self.watch(max(self.hands.seconds, patience)):
            if (words := [e.words for e in elements]) != last:
                last, since = words, time.monotonic()
            unchanged = time.monotonic() - since
            if self._is_listed():
                if unchanged > _ANSWERS_AGAIN:
                    break
            elif unchanged > patience and not _is_loading(words):
                break
        return self._is_listed()

    def _search(self) -> bool:
        if not self.search_field():
            return False
        for words in _queries(self._option):
            if not (field := self.search_field()):
                return False
            if not side_steps.takes_keys(field, self.snapshot):
                field = self.click(lambda _: self.search_field())
            self._typed = words
            side_steps.retype(self.hands, field, Text.of(words))
            self.hands.settle()
            if self._wait(_ANSWERS):
                return True
        return False

    def _scroll(self) -> bool:
        """A long list may make its options only as they come into view."""
        if self.snapshot.clipped:
            self.look(Reach(everything=True))
        if self._typed or not any("offscreen" in e.states for e in self._rows()):
            return self._is_listed()
        for end, direction in ((-1, "down"), (0, "up")):
            edge = None
            for _ in range(_MOST_SCROLLS):
                if self._is_listed():
                    return True
                if not (rows := self._rows()) or rows[end].words == edge:
                    break
                edge = rows[end].words
                self._turn_wheel(rows, end, direction)
        return False

    def _rows(self) -> list[Element]:
        """The options of the commonest kind, which are those of the list that is drawn."""
        listed = self.options()
        kinds = Counter(e.role for e in listed).most_common(1)
        return [e for e in listed if e.role == kinds[0][0]]

    def _turn_wheel(self, listed: list[Element], end: int, direction: str) -> None:
        """By as much as has been read, so that no option is passed over."""
        in_view = [e for e in listed if "offscreen" not in e.states] or listed
        read = Box.around([in_view[-1 - end].box, listed[end].box])
        at = in_view[len(in_view) // 2].spot
        self.hands.require_clear(self.snapshot, at)
        self.hands.before_input()
        self.hands.desktop.scroll(at, direction, max(1, read.height // _NOTCH))
        self.hands.settle()
        self.look(Reach(everything=self.snapshot.clipped))

    def _missing(self) -> TaskFailed:
        found = options.listing(options.plain(e.words) for e in self.options())
        hints = [f"It has: {options.listing(self._seen)}"] if self._seen else []
        if self._typed:
            hints.append(f"A search for {printer.quote(self._typed)} gave: {found or 'nothing'}")
        message = f"{printer.target(self._target)} has no option {printer.name(self._option)}"
        return TaskFailed(message, hint="\n".join(hints), place=self._target.place)

    def _give_up(self) -> None:
        self.look()
        if self._typed and (field := self.search_field()):
            former = "" if field in self.elements else self.opener.value or ""
            side_steps.retype(self.hands, field, Text.of(former))
            self.hands.settle()
        self.close(self._is_open, self._at)

    def _is_open(self, _: list[Element]) -> bool:
        holder, chosen = found_again(self.opener, self.snapshot), self._chosen
        if holder and "expanded" in holder.states:
            return True
        own = faces.parts(holder) if holder else []
        listed = [e for e in self.options() if e not in own and e is not holder]
        if not chosen:
            return any(options.plain(e.words) in self._seen for e in listed)
        others = self._seen.keys() - {options.plain(chosen.words)}
        is_still_there = any(e.box == chosen.box and e.words == chosen.words for e in listed)
        return is_still_there or sum(options.plain(e.words) in others for e in listed) > 0

    def confirm(self, before: list[str]) -> None:
        """`before` is what the drop-down showed."""
        for _ in self.watch(_SHOWS):
            if time.monotonic() > self._chosen_at + _HOLDS and self._shows_choice(before):
                return
        shown = ", ".join(self._shown() or [])
        if self._is_marked_when_reopened():
            return
        name, option = printer.target(self._target), printer.name(self._option)
        raise TaskFailed(
            f"{option} was clicked, but {name} shows {printer.brief(shown)}",
            hint="The page did not keep the choice. If this is a list of commands, use `menu`.",
            place=self._target.place,
        )

    def _holder(self) -> Element | None:
        if holder := found_again(self.opener, self.snapshot):
            return holder
        found = self.hands.finder.find(self._target, self.snapshot)
        return found[0] if len(found) == 1 else None

    def _shown(self) -> list[str] | None:
        holder = self._holder()
        return faces.words(holder) if holder else None

    def _shows_choice(self, before: list[str]) -> bool:
        """A drop-down that has gone away has had its effect."""
        assert self._chosen
        if (shown := self._shown()) is None:
            return True
        holder = self._holder()
        if self._stayed_open and holder and holder.value == self._typed and self._typed in shown:
            shown.remove(self._typed)
        label = options.plain(self._chosen.words)
        others = self._seen.keys() - {label}
        changed = [words for words in shown if words not in before]
        if faces.names(shown, self._option) or any(
            faces.stands_for(words, label, others) for words in changed
        ):
            return True
        is_told_elsewhere = not self._is_open(self.elements) and options.matching(
            self._option, options.among(self.elements)
        )
        return bool(is_told_elsewhere) and others.isdisjoint(shown)

    def _is_marked_when_reopened(self) -> bool:
        """For a drop-down that shows only a count or a title."""
        holder = self._holder()
        if not holder or not holder.box.holds(*self._at) or self._is_open(self.elements):
            return False
        if self.hands.desktop.obstacle(self.snapshot.window, holder, self._at):
            return False
        again = OpenList(
            self.hands, Found(self.snapshot, holder), self._at, self._target, self._option
        )
        with side_steps.judged_as(self.hands):
            if self.hands.approve(self.snapshot, holder):
                return False
        self.hands.click(self._at)
        self.hands.settle()
        option = next(filter(None, map(again._wanted, again.watch(_LOADS))), None)
        is_marked = bool(option and options.is_marked(option, again.elements))
        again.close(again._is_open, self._at)
        return is_marked


def _are_twins(found: list[Element]) -> bool:
    """Two options with the same words. An option and its copy for screen readers differ in role."""
    return len(found) > len({e.role for e in found})


def _is_loading(words: list[str]) -> bool:
    return any(each.casefold().startswith(("loading", "searching")) for each in words)


def _queries(option: s.Name) -> list[str]:
    """A search may know only the start of what its list shows, as of "Ana Bell (Sales)"."""
    whole = [max(match.pieces(each), key=len).strip() for each in option]
    queries = (*whole, *(words.split()[0] for words in whole if words))
    return [words for words in dict.fromkeys(queries) if words and words.isprintable()]
