"""The list that a page's drop-down has opened: finding an option in it, choosing, and closing."""

import time
from collections import Counter

from desktop_agent.desktop.base import Position, Reach
from desktop_agent.errors import TaskFailed
from desktop_agent.runner.finder import Resolved
from desktop_agent.runner.input import side_steps
from desktop_agent.runner.input.hands import Hands
from desktop_agent.runner.lists import options, shown_value
from desktop_agent.runner.lists.panels import Closed, Panel, found_again
from desktop_agent.safety.effects import takes_text
from desktop_agent.screen import match
from desktop_agent.screen.element import Box, Element
from desktop_agent.steps import printer
from desktop_agent.steps import syntax as s
from desktop_agent.steps.text import Text

LOADS = 0.5  # seconds for which a list that has just opened may still be filling
_ANSWERS = 2.0  # seconds for which a search may leave its list unchanged before it answers
_ANSWERS_AGAIN = 0.2  # and in which the answer to a later key may replace it
_CLICK_GUARD = 0.6  # seconds for which Chromium ignores clicks on its own suggestions
_MOST_SCROLLS = 200
_NOTCH = 120  # pixels that one notch of the wheel scrolls at most
_INDENT = 30  # pixels by which an option may stand out of line with the others


class OpenList(Panel):
    """`at` is the place on the drop-down that opens it."""

    def __init__(self, hands: Hands, holder: Resolved, at: Position, step: s.Select) -> None:
        super().__init__(hands, holder)
        self.at, self.step = at, step
        self.seen: dict[str, None] = {}  # the words of every option so far, in order
        self.typed = ""
        self.chosen: Element | None = None
        self.chosen_at = 0.0
        self.has_ticks = self.stayed_open = False
        self._column: range | None = None  # in which the options start, once more is read

    def options(self) -> list[Element]:
        holder = found_again(self.opener, self.snapshot)
        own = [holder, *shown_value.buttons(holder, self.elements)] if holder else []
        found = options.among([e for e in self.elements if e not in own])
        if self._column and not self.chosen:
            found = self._of_the_list([e for e in found if e.box.x in self._column])
        return found

    def _keep_to_column(self, rows: list[Element]) -> None:
        starts = [row.box.x for row in rows]
        self._column = self._column or range(min(starts) - _INDENT, max(starts) + _INDENT)

    def _of_the_list(self, found: list[Element]) -> list[Element]:
        """A reading beyond what is in view also brings up the rest of the page. The list is what
        follows on from the known options with nothing old in between."""
        fresh = set(self.elements)
        runs: list[list[Element]] = [[]]
        for element in self.snapshot.elements:
            if element in fresh:
                runs[-1].append(element)
            elif runs[-1] and element.words:
                runs.append([])
        known = (run for run in runs if any(options.plain(e.words) in self.seen for e in run))
        run = set(next(known, found))
        return [element for element in found if element in run]

    def search_field(self) -> Element | None:
        holder = found_again(self.opener, self.snapshot)
        own = [*self.elements, *(holder.walk() if holder else ())]
        fields = [e for e in own if takes_text(e) and "readonly" not in e.states]
        ready = [e for e in fields if side_steps.takes_keys(e, self.snapshot)]
        return next(iter(ready or [e for e in fields if e in self.elements]), None)

    def wanted(self, _: list[Element] | None = None) -> Element | None:
        listed, name = self.options(), self.step.option
        if listed and not self.typed:  # until it is scrolled, a list changes only as it loads
            names = dict.fromkeys(options.plain(e.words) for e in listed)
            self.seen = self.seen | names if self._column else names
        found = self.matching(name, listed)
        if not found and self.typed:
            found = options.offers_to_create(name, listed)
        if len(found) > 1:
            found = [e for e in found if "offscreen" in e.states or self.is_reachable(e)] or found
        # An option and its copy for screen readers differ in role.
        if len({options.plain(e.words) for e in found}) > 1 or len(found) > len(_roles(found)):
            listing = options.listing(e.words for e in found)
            raise self._failure("several options that match", f"It has: {listing}")
        return found[-1] if found else None

    def choose(self) -> None:
        """Leaves the list closed, whether the option is there or not."""
        try:
            self._click_option()
        except Closed:
            raise
        except TaskFailed:
            self._give_up()
            raise
        self.stayed_open = not self.closes(self.is_open)
        if self.stayed_open:
            self.close(self.is_open, self.at)

    def _click_option(self) -> None:
        option = self.wanted()
        if not option and not self.search_field():
            option = self._wait(LOADS)
        option = option or self._search() or self._scroll()
        if not option:
            raise self._missing()
        if "disabled" in option.states:
            raise TaskFailed(f"The option {printer.quote(option.words)} is disabled")
        self.has_ticks = options.have_ticks(self.elements)
        if options.is_ticked(option, self.elements):  # a click would take the tick away
            self.chosen = option
            return
        if option.within("popup") and self.opener.within("page"):
            self.hands.cancel.sleep(_CLICK_GUARD)
        if "offscreen" in option.states:
            self._keep_to_column([option])
        self.chosen = self.aim(self.wanted).element
        self.hands.click(self.chosen.spot)
        self.chosen_at = time.monotonic()
        self.hands.settle()

    def _wait(self, patience: float) -> Element | None:
        """For as long as the list changes, or the step says with `within`."""
        if self.step.within_ms is not None and (self.typed or not self._is_long()):
            patience = self.hands.seconds
        last, since = None, time.monotonic()
        for elements in self.watch(max(self.hands.seconds, patience)):
            if (words := [e.words for e in elements]) != last:
                last, since = words, time.monotonic()
            unchanged = time.monotonic() - since
            if self.wanted():
                if unchanged > _ANSWERS_AGAIN:
                    break
            elif unchanged > patience and not _is_loading(words):
                break
        return self.wanted()

    def _search(self) -> Element | None:
        for words in _queries(self.step.option):
            if not (field := self.search_field()):
                break
            if not side_steps.takes_keys(field, self.snapshot):
                field = self.click(lambda _: self.search_field())
            self.typed = words
            side_steps.retype(self.hands, field, Text.of(words))
            self.hands.settle()
            if option := self._wait(_ANSWERS):
                return option
        return None

    def _scroll(self) -> Element | None:
        """A long list may make its options only as they come into view."""
        if self.typed or not (rows := self._rows()):
            return None
        self._keep_to_column(rows)
        reach = Reach(everything=self.snapshot.clipped)
        if reach.everything:
            self.look(reach)
        is_virtual = False
        for end, direction in ((-1, "down"), (0, "up")):
            for _ in range(_MOST_SCROLLS):
                if option := self.wanted():
                    return option
                rows = self._rows()
                if not rows or not (is_virtual or "offscreen" in rows[end].states):
                    break
                self._turn_wheel(rows, end, direction)
                self.look(reach)
                if all(row.words == rows[end].words for row in self._rows()[end:][:1]):
                    break
                is_virtual = True
        return self.wanted()

    def _is_long(self) -> bool:
        return any("offscreen" in row.states for row in self._rows())

    def _rows(self) -> list[Element]:
        """The options of the commonest kind, which are those of the list that is drawn."""
        listed = self.options()
        return [e for e in listed if e.role == _roles(listed).most_common(1)[0][0]]

    def _turn_wheel(self, rows: list[Element], end: int, direction: str) -> None:
        """By as much as has been read, so that no option is passed over."""
        in_view = [e for e in rows if "offscreen" not in e.states] or rows
        read = Box.around([in_view[-1 - end].box, rows[end].box])
        at = in_view[len(in_view) // 2].spot
        self.hands.require_clear(self.snapshot, at)
        self.hands.before_input()
        self.hands.desktop.scroll(at, direction, max(1, read.height // _NOTCH))
        self.hands.settle()
        for _ in self.hands.cancel.attempts(LOADS):  # a page tells of a scroll late
            if self.hands.desktop.moved(rows[end]):
                break

    def _missing(self) -> TaskFailed:
        found = options.listing(options.plain(e.words) for e in self.options())
        hints = [f"It has: {options.listing(self.seen)}"] if self.seen else []
        if self.typed:
            hints.append(f"A search for {printer.quote(self.typed)} gave: {found or 'nothing'}")
        return self._failure("no option", "\n".join(hints))

    def _failure(self, problem: str, hint: str) -> TaskFailed:
        target, option = self.step.target, self.step.option
        message = f"{printer.target(target)} has {problem} {printer.name(option)}"
        return TaskFailed(message, hint=hint, place=target.place)

    def _give_up(self) -> None:
        self.look()
        if self.typed and (field := self.search_field()):
            former = "" if field in self.elements else self.opener.value or ""
            side_steps.retype(self.hands, field, Text.of(former))
            self.hands.settle()
        self.close(self.is_open, self.at)

    def is_open(self, _: list[Element] | None = None) -> bool:
        holder, chosen = found_again(self.opener, self.snapshot), self.chosen
        if holder and "expanded" in holder.states:
            return True
        own = shown_value.parts(holder) if holder else []
        listed = [e for e in self.options() if e not in own and "offscreen" not in e.states]
        if not chosen:
            return any(options.plain(e.words) in self.seen for e in listed)
        if any(e.box == chosen.box and e.words == chosen.words for e in listed):
            return True
        # The choice may have brought up a table that holds some of the same words.
        others = self.seen.keys() - {options.plain(chosen.words)}
        in_line = (e for e in listed if abs(e.box.x - chosen.box.x) <= _INDENT)
        return any(options.plain(e.words) in others for e in in_line)


def _roles(elements: list[Element]) -> Counter[str]:
    return Counter(element.role for element in elements)


def _is_loading(words: list[str]) -> bool:
    return any(each.casefold().startswith(("loading", "searching")) for each in words)


def _queries(option: s.Name) -> list[str]:
    """A search may know only the start of what its list shows, as of "Ana Bell (Sales)"."""
    whole = [max(match.pieces(each), key=len).strip() for each in option]
    queries = (*whole, *(words.split()[0] for words in whole if words))
    return [words for words in dict.fromkeys(queries) if words and words.isprintable()]
