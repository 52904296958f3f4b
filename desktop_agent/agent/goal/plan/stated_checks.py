"""Tells which of the `expect` steps that end a model's run show that the run had its effect.

Nothing here reads the goal. The model states what should hold, and the steps say what was done.
"""

import contextlib
import re
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path, PurePath

from desktop_agent import paths
from desktop_agent.errors import TaskFailed
from desktop_agent.runner.past_screen import PastScreen
from desktop_agent.screen import match
from desktop_agent.screen.element import FIELDS, Element
from desktop_agent.steps import printer
from desktop_agent.steps import syntax as s
from desktop_agent.steps.text import Text

_CLOCK_TICK = 0.01  # seconds: file times come from a coarser clock
_RECORDS = ("row", "item", "cell")
_CONTROLS = ("button", "textbox", "combobox", "checkbox", "radio", "tab", "menu", "dialog")


@dataclass(frozen=True)
class _Action:
    step: s.Step
    before: PastScreen
    started: float


class StatedChecks:
    def __init__(self, home: Path) -> None:
        self._home = home
        self._actions: list[_Action] = []  # those that worked
        self._running: tuple[PastScreen, float] | None = None  # stays if the action fails
        self._held: list[s.Condition] = []  # since the last action

    def before_action(self, screen: PastScreen) -> None:
        self._running, self._held = (screen, time.time()), []
        time.sleep(_CLOCK_TICK)  # so that what the action writes is dated after this

    def acted(self, step: s.Step) -> None:
        """`step` has its values put in."""
        assert self._running
        self._actions.append(_Action(step, *self._running))
        self._running = None

    def held(self, condition: s.Condition, screen: PastScreen) -> None:
        checks = condition.conditions if isinstance(condition, s.Both) else [condition]
        self._held += [check for check in checks if not _tests_a_draft(check, screen)]

    def failed(self) -> None:
        """The checks before a failure were not the whole outcome."""
        self._held = []

    def evidence(self) -> list[str]:
        """The checks that the last action made true, if one of them names what the run was about.
        Any page can say "Submitted", whatever it was sent."""
        if self._running or not self._actions:
            return []
        new = [check for check in self._held if self._is_new(check)]
        if not any(map(self._names_the_work, new)):
            return []
        return list(dict.fromkeys(map(printer.condition, new)))

    def _is_new(self, check: s.Condition) -> bool:
        last = self._actions[-1]
        match check:
            case s.File(path):
                with contextlib.suppress(OSError):
                    facts = self._located(path).stat()
                    return max(facts.st_mtime, facts.st_ctime) > last.started
                return False
            case s.Not(s.File(path, exists=True)):
                removals = (a.step for a in self._actions)
                removed = (x.path for x in removals if isinstance(x, s.TrashFile | s.MoveFile))
                return self._located(path) in map(self._located, removed)
        return not _only_enters_or_looks(last.step) and last.before.lacked(check)

    def _located(self, path: Text) -> Path:
        return paths.expand(str(path), self._home)

    def _names_the_work(self, check: s.Condition) -> bool:
        """A file, or a value, a record or a control of some action. What could be seen before
        that action is not its work."""
        if any(isinstance(clause, s.File) for clause in s.clauses(check)):
            return True
        if isinstance(check, s.Either):
            return False
        for number, action in enumerate(self._actions):
            if _names(check, action.step):
                earlier = (each.before for each in self._actions[: number + 1])
                return isinstance(check, s.Gone | s.Not) or not any(e.had(check) for e in earlier)
        return False


def _tests_a_draft(check: s.Condition, screen: PastScreen) -> bool:
    """What a document, a form or a dialog holds has yet to be saved or sent."""

    def is_a_draft(control: Element) -> bool:
        in_a_dialog = any(outer.role == "dialog" for outer in control.ancestors())
        is_unsent = in_a_dialog or control.form is not None or "multiline" in control.states
        return control.role in (*FIELDS, "checkbox", "radio") and is_unsent

    with contextlib.suppress(TaskFailed):
        tested = (screen.matches(target) for target in s.targets(s.Expect(check)))
        return any(found and all(map(is_a_draft, found)) for found in tested)
    return False


def _only_enters_or_looks(step: s.Step) -> bool:
    if isinstance(step, s.Type):
        return not str(step.text).endswith("\n")
    return isinstance(step, s.FieldEdit | s.FillCells | s.OnlySelects)


def _names(check: s.Condition, step: s.Step) -> bool:
    stating = s.Expect(check)
    is_about_a_state = not isinstance(next(s.clauses(check)), s.Present | s.Gone)
    acted_on = {_words(name) for target in s.targets(step) for name in target.name}
    tested = {_words(name) for target in s.targets(stating) for name in target.name}
    if is_about_a_state and acted_on & tested:
        return True
    labels = {_words(name) for t in s.targets(stating) if t.role in _CONTROLS for name in t.name}
    said = {_words(text) for text in s.texts(stating)} - labels
    return any(_quotes(part, _words(text)) for text in _data_of(step) for part in said)


def _data_of(step: s.Step) -> Iterator[Text]:
    """The values that a step enters, and the names of the records and files that it acts on.
    A link that it clicks may be only the way to a page, unlike the words that say which link."""
    match step:
        case s.Fill(value=text) | s.FillCells(value=text) | s.Type(text):
            yield from map(Text.of, str(text).splitlines())
        case s.Select(option):
            yield from option
        case s.TrashFile(path) | s.MoveFile(path) | s.CopyFile(path) | s.MakeFolder(path):
            yield Text.of(PurePath(str(path)).name)
    for target in s.targets(step):
        is_a_place = target is not getattr(step, "target", None) and target.role not in _CONTROLS
        if is_a_place or target.role in _RECORDS:
            yield from target.name


def _words(text: Text) -> str:
    return " ".join(re.findall(r"[^\W_]+", " ".join(match.pieces(text)).casefold()))


def _quotes(said: str, data: str) -> bool:
    """In whole words: all of the data, or at least half of it."""
    if not said or not data:
        return False
    return f" {data} " in f" {said} " or (f" {said} " in f" {data} " and 2 * len(said) >= len(data))
