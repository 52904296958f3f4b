"""What a skill has spelt out, though it might be data: the values that it enters, and the records
that it chooses. These stay the same in every run, so its writer has to mean that."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from desktop_agent.errors import Place
from desktop_agent.runner.trace import aims
from desktop_agent.screen import match
from desktop_agent.screen.element import Element
from desktop_agent.skills.file import Skill
from desktop_agent.steps import printer
from desktop_agent.steps import syntax as s
from desktop_agent.steps.text import Text

_RECORDS = ("row", "item", "cell")


class Constant(NamedTuple):
    shown: str  # a string in its quotes, or a target
    words: tuple[str, ...]  # what is spelt out in it
    step: s.Step | None = None

    def stands_in(self, text: str) -> bool:
        bounded = (rf"(?<!\w){re.escape(word)}(?!\w)" for word in self.words)
        return all(re.search(word, text, re.IGNORECASE) for word in bounded)


def of(skill: Skill, acted_on: Mapping[Place | None, Element]) -> list[Constant]:
    """`acted_on` has the element that each step reached in a trial."""
    steps = list(s.walk((*skill.setup, *skill.steps)))
    settings = Counter(name for step in steps for name in s.assigned(step))
    defaults = (spec.default for spec in skill.inputs.values() if spec.type != "secret")
    found = [_value(text) for text in defaults if text]
    for step in steps:
        is_set_once = isinstance(step, s.Set) and settings[step.name] == 1
        texts = s.texts(step) if is_set_once and not s.variables(step) else _entered(step)
        found += [_value(text)._replace(step=step) for text in texts]
        found += _choices(step, acted_on.get(step.place))
    return list({each.shown: each for each in found if each.words}.values())


def _words(texts: Sequence[Text]) -> tuple[str, ...]:
    plain = (part for text in texts for part in text.parts if isinstance(part, str))
    return tuple(word for part in plain for word in re.findall(r"[^\W_]+", part))


def _value(text: Text) -> Constant:
    return Constant(printer.quote(text), _words([text]))


def _entered(step: s.Step) -> Sequence[Text]:
    match step:
        case s.Fill(value=text) | s.FillCells(value=text) | s.Type(text) | s.GoTo(text):
            return [text]
        case s.Launch(argument=Text() as text) | s.Highlight(Text() as text):
            return [text]
        case s.Done(Text() as text) if not text.variables:
            return [text]
        case s.Select(option):
            return option
    is_about_files = isinstance(step, s.FileAction | s.ChooseFile | s.ReadFile)
    return s.texts(step) if is_about_files or isinstance(step, s.Use) else []


def _choices(step: s.Step, element: Element | None) -> Iterator[Constant]:
    """A place among equals, or the name of a record."""
    if isinstance(point := getattr(step, "target", None), s.Point):
        yield Constant(printer.target(point), (str(point.x), str(point.y)), step)
    if isinstance(step, s.Highlight) and step.number:
        yield Constant(printer.line(step), (str(step.number),), step)
    if isinstance(step, s.FillCells | s.ClickCells):
        yield _value(step.cells)._replace(step=step)
    for target in aims(step):
        parts = match.parts(target)
        numbers = [Text.of(str(part.index)) for part in parts if part.index]
        names = [name for part in _naming_a_record(target, element) for name in part.name]
        yield Constant(printer.target(target), _words([*names, *numbers]), step)


def _naming_a_record(target: s.Target, element: Element | None) -> list[s.Target]:
    parts = match.parts(target)
    if any(part.this for part in parts):
        return []
    if len(parts) == 1:
        is_in_a_row = element and any(outer.role == "row" for outer in element.ancestors())
        return parts if is_in_a_row or target.role in _RECORDS else []
    anchors = [p for part in parts for p in (part.containing, part.after) if p]
    return anchors + [part for part in parts if part.role in ("row", "item")]
