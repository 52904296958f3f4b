"""A control in a small model's terms: what it is called, what it belongs to, and its move."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cached_property

from desktop_agent.planner import grammar
from desktop_agent.planner.questions import moves
from desktop_agent.planner.questions.moves import Move, Purpose
from desktop_agent.planner.questions.ranking import Ranking
from desktop_agent.planner.questions.scene import SceneEntry
from desktop_agent.safety import labels
from desktop_agent.screen import view
from desktop_agent.screen.element import FIELDS, SETTINGS, Element
from desktop_agent.steps import printer
from desktop_agent.steps import syntax as s
from desktop_agent.steps.text import Text

_MOST_IN_A_RECORD = 20  # elements
_TELLING = 0.4  # the rank of words that are worth showing
_TAB = re.compile(r"(?i)(?<![a-z])(tab|nav)(?![a-z])")  # in the class that a page gives it
CURRENT = {"active", "current", "selected"}  # as a state, or as a class
OPENERS = ("Edit", "More", "Options", "Menu")
_MORE = re.compile(r"\b(more|expand|menu)|[⋮⋯]")  # in the class of an icon
_ANY_ICON = ("", "btn", "button", "icon", "link")  # words of a class that tell nothing
_WORD = re.compile(r"[^\W\d]{2}")


def can_be_chosen(element: Element) -> bool:
    """A page may make any words clickable, and not say so."""
    if element.role == "text" and not element.states & {"clickable", "ocr"}:
        return bool(element.within("page"))
    return element.role != "textbox" or "readonly" not in element.states


def has_words(text: str) -> bool:
    return bool(_WORD.search(text))


def _search_words(goal: str) -> moves.MoveBlank:
    """Many searches find only what holds the words just as they are given. So there are few,
    unless the goal has more in quotes."""
    quoted = map(printer.quote, re.findall(r'"([^"]+)"', goal))
    rules = [r'"\"" word ( " " word )? "\""', *map(grammar.literal, quoted)]
    return moves.MoveBlank("<one or two words>", f"( {' | '.join(rules)} )")


def _are_initials(text: str) -> bool:
    return len(text) <= 3 and text.isupper()


@dataclass(frozen=True)
class Control:
    entry: SceneEntry
    before: tuple[str, ...] = ()  # the texts right before it, the nearest last
    style: str = ""  # its own, or that of a twin, since only what is in view has one

    @property
    def element(self) -> Element:
        return self.entry.element

    @cached_property
    def label(self) -> str:
        """An icon with no name is told by the last word of the class that its page gives it."""
        element, names = self.element, self.entry.target.name
        name = str(names[0]).rstrip("*") if names else ""
        if element.role == "textbox" and not name and not self.before:
            return "text field"
        if self.entry.role in SETTINGS:
            is_its_value = element.role == "text" and not element.alias
            return next(reversed(self.before), "") if is_its_value or not name else name
        if any(map(str.isalnum, name)) or element.role == "text":
            return name
        symbol = name.rstrip("\ufe0f")
        meaning = unicodedata.name(symbol, "").lower() if len(symbol) == 1 else ""
        words = [w for w in re.split(r"[-_ ]", self.style.partition(" ")[0]) if w not in _ANY_ICON]
        return f"{name} {words[-1] if words else meaning}".strip()

    @cached_property
    def record(self) -> Element | None:
        """The row or the card that it is a part of."""
        for outer in self.element.ancestors():
            if "page" in outer.states or outer.role == "dialog":
                break
            if outer.role in ("group", "row", "item"):
                return outer if self._is_a_record(outer) else None
        return None

    def _is_a_record(self, group: Element) -> bool:
        """In a side bar, a group is mostly a list of pages."""
        inner = list(group.walk())
        if len(inner) > _MOST_IN_A_RECORD or not self.element.within("aside"):
            return len(inner) <= _MOST_IN_A_RECORD
        return self.element.role == "button" and sum(each.role == "text" for each in inner) > 2

    @property
    def has_twins(self) -> bool:
        target = self.entry.target
        return bool(target.inside or target.after or target.index)

    @cached_property
    def context(self) -> list[str]:
        """The words that tell it from its twins, or say what it sets."""
        if self.record:
            inner = (e for e in self.record.walk() if e.role in ("text", "cell", "link"))
            found = [e.words for e in inner if has_words(e.words) and not _are_initials(e.words)]
        else:
            is_told_by_them = self.has_twins or self.entry.role in SETTINGS
            found = list(self.before) if is_told_by_them and self.entry.role != "text" else []
        return [words for words in dict.fromkeys(found) if words != self.label][:4]

    @property
    def is_search(self) -> bool:
        takes_words = self.element.role == "textbox" and "stepped" not in self.element.states
        return takes_words and view.stems("search") <= view.stems(self.label)

    @property
    def is_a_button(self) -> bool:
        """A page may make one of a word such as "Submit"."""
        is_a_word = self.entry.role == "text" and len(self.label.split()) == 1
        is_loose = is_a_word and not (self.record or self.is_navigation)
        return self.entry.role == "button" or (is_loose and bool(labels.listed(self.label)))

    @property
    def is_an_opener(self) -> bool:
        """A button that only brings up other controls."""
        is_said = self.label in OPENERS or "collapsed" in self.element.states
        return self.entry.role in ("button", "image") and (
            is_said or bool(_MORE.search(self.label))
        )

    @property
    def is_navigation(self) -> bool:
        element = self.element
        if element.role in ("button", "text") and _TAB.search(self.style) and not self.record:
            return True
        if element.role == "button":
            return bool(element.within("aside")) and not (element.form or self.record)
        return element.role == "tab" or (
            element.role in ("link", "text") and bool(element.within("aside"))
        )

    def move(self, rank: Ranking, worth: float, *, just_came: bool) -> Move:
        """`just_came`: it is one of a few that the last step brought, as a menu's items are."""
        element, target = self.element, self.entry.target
        if self.is_search:
            return Move(
                ("Search for ", _search_words(rank.goal)),
                lambda words: [s.Fill(target, words), s.Press(Text.of("enter"))],
                worth=worth,
                purpose=Purpose.LOOKS,
            )
        verb = self._verb(just_came)
        step: s.Step = s.Click(target)
        if element.role in ("checkbox", "radio"):
            step = s.Check(target, verb != "Untick")
        elif element.role == "row" and "selected" in element.states:
            step = s.Click(target, "double-click")
        name = f"{verb} {printer.brief(self.label, 60) if self.label else f'the {element.role}'}"
        name += self._whose(rank)
        return Move((name,), lambda: [step], self._state(), worth, self._purpose(verb), self.entry)

    def _purpose(self, verb: str) -> Purpose:
        if self.entry.role in FIELDS:
            return Purpose.EDITS
        is_a_command = verb == "Press" or len(self.label.split()) <= 3
        if is_a_command and self.entry.role not in SETTINGS and labels.listed(self.label):
            return Purpose.RISKS
        return Purpose.LOOKS if self.is_an_opener or verb in ("Open", "Go to") else Purpose.CHANGES

    def _verb(self, just_came: bool) -> str:
        role = self.entry.role
        if role == "checkbox":
            return "Untick" if "checked" in self.element.states else "Tick"
        if role in FIELDS:
            return "Type into" if role == "textbox" else "Change"
        if self.is_navigation:
            return "Go to"
        if role == "image" or self.is_a_button:
            return "Press"
        return "Choose" if role in ("radio", "item") or (just_came and role == "text") else "Open"

    def _whose(self, rank: Ranking) -> str:
        """A record is told by its first words, and by those that bear most on the task."""
        role, index = self.entry.role, self.entry.target.index
        context = [words for words in self.context if len(words) <= 80]
        best = max(context, key=rank, default="")
        if self.label in OPENERS and context:
            return f" for {printer.brief(best, 45)}"
        if self.record and context and (self.has_twins or role in ("text", "link")):
            is_its_title = self.record.name == self.label
            second = [best] if best != context[0] and rank(best) > _TELLING else context[1:2]
            told = [] if is_its_title else [context[0], *second]
        elif role in SETTINGS and not self.has_twins:
            told = [best] if best and rank(best) > max(rank(self.label), _TELLING) else []
        else:
            told = context[-1:]
        if not told:
            return f" number {index}" if index and role != "text" else ""
        words = printer.quote(", ".join(printer.cut(each, 45) for each in dict.fromkeys(told)))
        return f" {'of' if role == 'text' else 'for'} {words}"

    def _state(self) -> str:
        element = self.element
        value = element.name if "drop-down" in element.states else element.value
        if self.entry.role in FIELDS and value and "password" not in element.states:
            return f" (now {printer.brief(value, 40)})"
        if self.entry.is_default:
            return " (the usual choice)"
        is_on = {*element.style.split()[:2], *element.states} & {*CURRENT, "expanded", "on"}
        return " (active now)" if is_on else ""
