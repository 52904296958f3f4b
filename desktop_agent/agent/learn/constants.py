"""What a skill has spelt out, though it might be data: the values that it enters, and the records
that it chooses. These stay the same in every run, so its writer has to mean that."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from desktop_agent.errors import Location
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


def of(skill: Skill, acted_on: Mapping[Location | None, Element]) -> list[Constant]:
    """`acted_on` has the element that each step reached in a trial."""
    steps = list(s.walk((*skill.setup, *skill.steps)))
    defaults = (spec.default for spec in skill.inputs.values() if spec.type != "secret")
    found = [_value(text) for text in defaults if text]
    carriers = _carriers(steps)
    for step in steps:
        texts = [*_entered(step), *_given_to(carriers, step, steps), *_answer(step, skill)]
        found += [_value(text)._replace(step=step) for text in texts]
        found += _choices(step, acted_on.get(step.place))
    return list({each.shown: each for each in found if each.words}.values())


def _words(texts: Sequence[Text]) -> tuple[str, ...]:
    plain = (part for text in texts for part in text.parts if isinstance(part, str))
    return tuple(word for part in plain for word in re.findall(r"[^\W_]+", part))


def _value(text: Text) -> Constant:
    return Constant(printer.quote(text), _words([text]))


def _names(step: s.Step) -> set[str]:
    return {variable.root for variable in s.variables(step)}


def _carriers(steps: Sequence[s.Step]) -> set[str]:
    """The variables whose values end up in an action or in the answer."""
    found = {
        n for step in steps if isinstance(step, s.Action | s.Use | s.Done) for n in _names(step)
    }
    for _ in steps:
        found |= {n for step in steps if found.intersection(s.assigned(step)) for n in _names(step)}
    return found


def _given_to(carriers: set[str], step: s.Step, steps: Sequence[s.Step]) -> Sequence[Text]:
    """What is spelt out for one of those. The number that a count or a sum starts from is not."""
    if not carriers.intersection(s.assigned(step)) or s.variables(step):
        return []
    if isinstance(step, s.For):
        return step.source.texts if isinstance(step.source, s.Items) else []
    if not isinstance(step, s.Set):
        return []
    is_worked_on = any(step.name in s.assigned(other) and s.variables(other) for other in steps)
    is_figures = not any(c.isalpha() for text in s.texts(step) for c in str(text))
    return [] if is_worked_on and is_figures else s.texts(step)


def _answer(step: s.Step, skill: Skill) -> Sequence[Text]:
    """One in which nothing was read or worked out."""
    return s.texts(step) if isinstance(step, s.Done) and _names(step) <= set(skill.inputs) else []


def _entered(step: s.Step) -> Sequence[Text]:
    match step:
        case s.Fill(value=text) | s.FillCells(value=text) | s.Type(text) | s.GoTo(text):
            return [text]
        case s.Launch(argument=Text() as text) | s.Highlight(Text() as text):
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
