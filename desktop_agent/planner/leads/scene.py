"""One round as the leads see it: the part of the screen that matters, and what is left to do."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from desktop_agent.planner import lexicon, options
from desktop_agent.planner.options import Situation
from desktop_agent.planner.progress import Progress, is_dialog
from desktop_agent.safety.words import WORDS
from desktop_agent.screen import match, view
from desktop_agent.screen.element import FIELDS, Element, Window
from desktop_agent.screen.naming import Namer
from desktop_agent.steps import printer
from desktop_agent.steps import syntax as s
from desktop_agent.steps.text import Text

# Such a phrase says where the user is, and names no control.
_HERE = re.compile(r"\b(in|from|on|of) (this|the same|my home|the home|the current) \w+", re.I)
_VERB = re.compile(r"(?:^|[.,;:?!]|\b(?:and|then|please|you|to|just))\s*(?=(\w+))", re.I)
_LEADS_AWAY = re.compile(r'launch |focus window |menu "[^>]*$')
NUMBER = re.compile(r"-?\d+(?:[.,:/-]\d+)*")


@dataclass(frozen=True)
class Lead:
    plans: Sequence[str] = ()
    lines: Sequence[str] = ()  # what the model reads, if it is asked
    grammar: str = ""  # in place of plans, where the model has to write a value
    final: bool = False  # with nothing left over after it, the goal is reached

    @property
    def acts_here(self) -> bool:
        """It does more than go to another window, or look into a menu."""
        return not (self.plans and all(map(_LEADS_AWAY.match, self.plans)))


def only(*steps: str, final: bool = False) -> Lead:
    return Lead(["\n".join(filter(None, steps))], final=final)


def giving_up(reason: str) -> Lead:
    return only(printer.line(s.Fail(Text.of(reason))))


@dataclass(frozen=True)
class Carried:
    """A value from the screen, on its way to a field."""

    value: str
    written: str  # as it stands in a step
    window: Window  # where it was found


@dataclass
class Memory:
    windows: list[Window] = field(default_factory=list)  # each that has been in front
    first: set[str] = field(default_factory=set)  # the names on the first screen
    previous: set[str] = field(default_factory=set)  # and on the one before this
    carried: Carried | None = None
    passed: int = 0  # entries on the earlier pages of a list
    final: bool = False  # of the last lead
    record_done: bool = False
    led: set[str] = field(default_factory=set)  # the steps of final leads
    open_rounds: int = 0  # those with no lead


class Scene:
    def __init__(self, now: Situation, progress: Progress, memory: Memory) -> None:
        self.now, self.progress, self.memory = now, progress, memory
        self.goal, self.steps = progress.goal, progress.steps
        self.reachable = now.snapshot.reachable if now.snapshot else []
        self._namer = now.snapshot and Namer(now.snapshot)

    @cached_property
    def dialog(self) -> Element | None:
        """The front one. A page may have one lying about that stops nothing."""
        front = next(filter(is_dialog, reversed(self.reachable)), None)
        matters = self.progress.dialog_left_open or self.says("dialog|pop-?up")
        return front if front and (matters or not front.within("page")) else None

    @cached_property
    def page(self) -> Element | None:
        return next((e for e in self.reachable if "page" in e.states), None)

    @cached_property
    def elements(self) -> list[Element]:
        """Those of the dialog, else of the page, else of the window."""
        scope, snapshot = self.dialog or self.page, self.now.snapshot
        echo = view.echoes(snapshot, self.goal.text) if snapshot else set()
        return [e for e in (scope.walk() if scope else self.reachable) if e not in echo]

    @property
    def in_main_window(self) -> bool:
        return bool(self.now.snapshot) and not self.dialog and not self.page

    def having(self, *roles: str) -> list[Element]:
        return [e for e in self.elements if e.role in roles and "disabled" not in e.states]

    def is_search(self, field: Element) -> bool:
        """A site's search box takes any value, and does nothing with it that was asked for."""
        is_box = "aside" in field.states or re.match("search", field.name, re.I)
        return bool(self.page and field.role in FIELDS and is_box)

    @cached_property
    def wording(self) -> str:
        """The goal with its values, applications and places blanked, each word where it stood."""
        text = self.goal.masked
        apps = options.named_apps(self.goal, self.now.apps).values()
        for blanked in (_HERE, *(re.compile(re.escape(name), re.I) for name in apps)):
            text = blanked.sub(lambda found: " " * len(found[0]), text)
        return text

    def says(self, words: str) -> bool:
        found = re.finditer(rf"\b(?:{words})\b", self.wording, re.I)
        return any(not self.goal.bans(each.start()) for each in found)

    @cached_property
    def verbs(self) -> list[str]:
        """The words that stand where an order would begin."""
        return [w[1] for w in _VERB.finditer(self.wording) if not self.goal.bans(w.start(1))]

    def is_rash(self, control: Element) -> bool:
        """It pays, sends, deletes or the like, and the goal gives no such order."""
        words = (word for risky in WORDS.values() for word in risky.findall(control.name))
        orders = " ".join([*self.verbs, *self.goal.quoted])
        return any(lexicon.unmatched(lexicon.words(word), orders) for word in words)

    def bans(self, name: str) -> bool:
        """The goal has a word of the name after a "don't"."""
        words = re.finditer(r"\w+", self.wording)
        return any(view.overlap(w[0], name) and self.goal.bans(w.start()) for w in words)

    def before(self, value: str) -> str:
        """The wording up to a value or a name."""
        spans = (start for start, _, each in self.goal.spans if each == value)
        at = next(spans, None) or self.goal.masked.find(value)
        return self.wording[: max(0, at)].rstrip("\0 ")

    @cached_property
    def acted_on(self) -> list[str]:
        """The name in each step that chose something."""
        names = (name for step in self.steps for name in _chosen(step))
        return [plain(str(name)) for name in names]

    @property
    def carrying(self) -> Carried | None:
        carried = self.memory.carried
        return carried if carried and carried.value not in self.typed else None

    @property
    def typed(self) -> list[str]:
        entries = (step for step in self.steps if isinstance(step, s.Fill | s.Type))
        return [str(step.value if isinstance(step, s.Fill) else step.text) for step in entries]

    def target(self, element: Element) -> str:
        return self._namer.line(element) if self._namer else ""

    def spot(self, element: Element) -> s.Target | None:
        target = self._namer and self._namer.target(element)
        return target if isinstance(target, s.Target) else None

    def line(self, element: Element) -> str:
        return self.target(element) + view.details(element)

    def click(self, element: Element) -> str:
        return f"click {self.target(element)}"

    def among(self, elements: Iterable[Element], *, final: bool = False) -> Lead:
        """A click on one of them."""
        chosen = list(elements)
        return Lead([*map(self.click, chosen)], [*map(self.line, chosen)], final=final)


def plain(name: str) -> str:
    """Without the marks that a control takes on when it is used, as in "Price ▲"."""
    return match.loose(re.sub(r"(?<=\w)\s\W+$", "", name))


def _chosen(step: s.Step) -> Sequence[Text]:
    match step:
        case s.Click(s.Target(name=name)) | s.Check(s.Target(name=name)) | s.Select(name):
            return name
        case s.Menu(path):
            return [level[0] for level in path]
    return ()
