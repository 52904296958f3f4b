"""Compares a skill's action with one that a run took."""

import dataclasses
from collections.abc import Callable
from pathlib import Path

from desktop_agent import paths
from desktop_agent.runner.conditions import is_checked
from desktop_agent.runner.trace import Moment, aims
from desktop_agent.screen import match
from desktop_agent.screen.element import Element
from desktop_agent.steps import printer
from desktop_agent.steps import syntax as s
from desktop_agent.steps.text import Text

Find = Callable[[s.Target, Moment], list[Element]]
_ANYWHERE = s.Target("window")


def is_the_same(step: s.Step, taken: Moment, find: Find, home: Path) -> bool:
    """It does the same thing, with the same values, to the same element."""
    if type(step) is not type(other := taken.step) or not other:
        return False
    if not _has_the_same_values(step, other, home):
        return False
    ours, theirs = aims(step), aims(other)
    is_relative = any(part.this for part in s.targets(step))
    if not is_relative and list(map(printer.target, ours)) == list(map(printer.target, theirs)):
        return True
    if isinstance(step, s.Focus) and {each.role for each in (*ours, *theirs)} == {"window"}:
        titles = [[t for t in taken.titles if _names(each, t)] for each in (*ours, *theirs)]
        return len(titles[0]) == 1 and titles[0] == titles[1]
    found = [find(target, taken) for target in ours]
    return len(found) == len(taken.elements) > 0 and all(map(_is_only, found, taken.elements))


def is_so_already(step: s.Step, now: Moment, find: Find) -> bool:
    """The run did without this step, since the screen was as the step would leave it."""
    if not (screen := now.screen):
        return False
    match step:
        case s.Focus(target) if target.role == "window":
            fitting = [t for t in now.titles or [screen.window.title] if _names(target, t)]
            return screen.window.title in fitting
        case s.GoTo(address):
            return str(address).rstrip("/") == screen.address.rstrip("/")
        case s.Check() | s.Select() | s.Fill() if isinstance(step.target, s.Target):
            found = find(step.target, now)
            return len(found) == 1 and _is_set(found[0], step)
    return False


def _is_set(control: Element, step: s.Check | s.Select | s.Fill) -> bool:
    if isinstance(step, s.Check):
        return is_checked(control) == step.on
    if isinstance(step, s.Fill):
        return "password" not in control.states and control.value == str(step.value)
    chosen = [control.value or "", *(e.name for e in control.walk() if is_checked(e))]
    return any(match.fits(step.option, each) for each in chosen)


def _names(window: s.Target, title: str) -> bool:
    return not window.name or match.fits(window.name, title)


def _is_only(found: list[Element], element: Element) -> bool:
    """A link and the words in it take the same click."""
    if len(found) != 1:
        return False
    is_nested = found[0] in element.ancestors() or element in found[0].ancestors()
    return found[0] is element or (is_nested and found[0].box == element.box)


def _has_the_same_values(step: s.Step, other: s.Step, home: Path) -> bool:
    if isinstance(step, s.Select) and isinstance(other, s.Select):
        return _is_the_name(step.option, other.option)
    if isinstance(step, s.Menu) and isinstance(other, s.Menu):
        return len(step.path) == len(other.path) and all(map(_is_the_name, step.path, other.path))
    return _values(step, home) == _values(other, home)


def _is_the_name(ours: s.Name, theirs: s.Name) -> bool:
    return any(match.fits(ours, str(option)) for option in theirs)


def _values(step: s.Step, home: Path) -> s.Step:
    """The step without its targets, and with one spelling for each path."""

    def whole(path: Text) -> Text:
        return path if "://" in str(path) else Text.of(str(paths.expand(str(path), home)))

    fields = vars(step).items()
    new: dict[str, object] = {k: _ANYWHERE for k, v in fields if isinstance(v, s.Target)}
    new |= {k: whole(v) for k, v in fields if k in ("path", "argument") and isinstance(v, Text)}
    if isinstance(step, s.MoveFile | s.CopyFile):
        name, place = Path(str(step.path)).name, Path(str(whole(step.destination)))
        new["destination"] = Text.of(str(place.parent if place.name == name else place))
    plain = dataclasses.replace(step, within_ms=None, **new)  # type: ignore[arg-type]
    return s.with_texts(plain, lambda text: Text.of(str(text)))
