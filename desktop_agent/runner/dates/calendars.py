"""Picks a day in the calendar that a field opens, as one must where the field takes no typing."""

import contextlib
import datetime

from desktop_agent.errors import TaskFailed
from desktop_agent.runner.dates import month_view
from desktop_agent.runner.dates.month_view import MonthView
from desktop_agent.runner.finder import Resolved
from desktop_agent.runner.input import aiming, side_steps, values
from desktop_agent.runner.input.hands import Hands
from desktop_agent.runner.lists.panels import OPENS, REOPENINGS, Closed, Panel, Pick, found_again
from desktop_agent.safety import words
from desktop_agent.screen.element import Element
from desktop_agent.steps import printer
from desktop_agent.steps import syntax as s
from desktop_agent.steps.text import Text

_MOST_TURNS = 150
_TURNS = 1.5  # seconds that a calendar may take to show another month


def pick(hands: Hands, target: s.Target, day: datetime.date) -> bool:
    """False if a click on the field opens no calendar."""
    for _ in range(REOPENINGS):
        snapshot, field = aiming.aim(hands, target)
        if "focused" in field.states and is_open(snapshot.elements):
            side_steps.press(hands, "escape")  # so that it can be seen to appear
            hands.settle()
            snapshot, field = aiming.aim(hands, target)
        calendar = Calendar(hands, Resolved(snapshot, field))
        hands.click(calendar.opener.spot)
        hands.settle()
        if not any(map(month_view.read, calendar.watch(OPENS))):
            return False
        with contextlib.suppress(Closed):
            calendar.choose(day)
            calendar.confirm(printer.target(target), day)
            return True
    raise TaskFailed(f"The calendar of {printer.target(target)} closes before a day can be chosen")


def is_open(elements: list[Element]) -> bool:
    return bool(month_view.read(elements))


class Calendar(Panel):
    def __init__(self, hands: Hands, field: Resolved) -> None:
        super().__init__(hands, field)
        self._has_tried_years = False

    def choose(self, day: datetime.date) -> None:
        try:
            self._turn_to(day)
            self._press(lambda elements: self._cell_of(day, elements))
            if not self.closes(is_open) and _agreeing(self.elements):
                self._press(_agreeing)
                self.closes(is_open)
        finally:
            if not self.hands.cancel.stopped:
                self.close(is_open, self.opener.spot)

    def confirm(self, name: str, day: datetime.date) -> None:
        shown = ""
        for _ in self.watch(_TURNS):
            field = found_again(self.opener, self.snapshot)
            shown = field.shown if field else ""
            if values.same_day(shown, str(day)):
                return
        raise values.mismatch(name, shown, str(day), "The calendar did not take that day.")

    def _await(self, pick: Pick) -> Element | None:
        """While one month slides out and the next in, the calendar can't be read."""
        return pick(self.elements) or next(filter(None, map(pick, self.watch(_TURNS))), None)

    def _press(self, pick: Pick) -> None:
        if not (element := self._await(pick)):
            raise Closed("The calendar closed before a day could be chosen.")
        self.click(pick, s.Click(side_steps.target_of(element)))

    def _cell_of(self, day: datetime.date, elements: list[Element]) -> Element | None:
        view = month_view.read(elements)
        if not view or self._month(view) != _month_of(day) or len(view.days) < day.day:
            return None
        cell = view.days[day.day - 1]
        if "disabled" in cell.states:
            raise TaskFailed(f"The calendar does not offer {day}")
        return cell

    def _month(self, view: MonthView | None) -> int | None:
        return view and view.month(self._drawn_on)

    def _drawn_on(self, button: Element) -> str:
        editor = self.hands.desktop.editor(button)
        return " ".join(part.text for part in editor.paragraphs()) if editor else button.name

    def _turn_to(self, day: datetime.date) -> None:
        shown = self._month_other_than(None)
        if shown is None:
            raise TaskFailed("The calendar does not tell which month it shows")
        for _ in range(_MOST_TURNS):
            if not (gap := _month_of(day) - shown):
                return
            jumped = abs(gap) > 12 and self._jump_to(day.year)
            now = self._month_other_than(shown) if jumped or self._turn(gap) else None
            if now is None or not (jumped or abs(_month_of(day) - now) < abs(gap)):
                break
            shown = now
        last = datetime.date(shown // 12, shown % 12 + 1, 1)
        raise TaskFailed(f"The calendar went no further than {last:%B %Y} on the way to {day}")

    def _month_other_than(self, former: int | None) -> int | None:
        months = (self._month(month_view.read(elements)) for elements in self.watch(_TURNS))
        found = next((month for month in months if month not in (None, former)), None)
        if found is None and not is_open(self.elements):
            raise Closed("The calendar closed before a day could be chosen.")
        return found

    def _turn(self, gap: int) -> bool:
        def arrow(elements: list[Element]) -> Element | None:
            view = month_view.read(elements)
            arrows = view.arrows() if view else {}
            useful = [n for n in arrows if abs(gap - n) < abs(gap)]
            best = arrows[min(useful, key=lambda n: abs(gap - n))] if useful else None
            return best if best and "disabled" not in best.states else None

        if not self._await(arrow):
            return False
        self._press(arrow)
        return True

    def _jump_to(self, year: int) -> bool:
        """Through a field for the year, or a list of years, where no arrow moves by a year."""
        view = month_view.read(self.elements)
        if self._has_tried_years or not view or 12 in view.arrows():
            return False
        self._has_tried_years = True
        controls = (e for e in view.head if e.role in ("textbox", "button"))
        if not (control := next((e for e in controls if month_view.YEAR.search(e.name)), None)):
            return False
        self._press(lambda _: found_again(control, self.snapshot))
        if control.role == "textbox":
            side_steps.retype(self.hands, control, Text.of(str(year)))
            self.hands.settle()
            return True

        def listed(elements: list[Element]) -> Element | None:
            return next((e for e in elements if e.words == str(year)), None)

        if not self._await(listed):
            raise TaskFailed(f"The calendar does not offer the year {year}")
        self._press(listed)
        return True


def _month_of(day: datetime.date) -> int:
    return day.year * 12 + day.month - 1


def _agreeing(elements: list[Element]) -> Element | None:
    buttons = (e for e in elements if e.role == "button" and "disabled" not in e.states)
    return next((e for e in buttons if words.AGREEING.fullmatch(e.name)), None)
