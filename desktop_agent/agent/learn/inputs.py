"""Finds the values that a run took from its goal, and puts named inputs in their place."""

import dataclasses
import functools
import re
from collections.abc import Callable, Iterable, Iterator, Sequence

from desktop_agent.safety.intent import Intent
from desktop_agent.screen.match import parts
from desktop_agent.skills.goal_text import Goal
from desktop_agent.skills.wording import kind_of
from desktop_agent.steps import syntax as s
from desktop_agent.steps.text import Part, Text, Variable

IsInput = Callable[[str], bool]  # asked of a control's name that stands in the goal, unquoted
_PLACES = ("textbox", "combobox", "window", "dialog", "group")  # their names are never values
_RECORDS = ("row", "cell")
_VALUES = ("value", "text", "argument", "address", "path", "destination")  # fields of steps
_BY_KIND = {"file": "filename", "address": "url", "path": "path", "email": "email", "cell": "cell"}
_QUOTES = "\"'`“”‘’"


def _bounded(value: str) -> str:
    return rf"(?<!\w)(?<!\w[.@-]){re.escape(value)}(?![.@-]?\w)"


def name_for(value: str, label: str, taken: Iterable[str]) -> str:
    words = re.findall(r"[^\W\d_]+", label.casefold())[:3]
    plain = "_".join(words) if words and words != ["name"] else ""
    base = plain or _BY_KIND.get(kind_of(value)) or ("name" if words else "text")
    names = (f"{base}_{n}" if n > 1 else base for n in range(1, 1000))
    return next(name for name in names if name not in taken)


class Inputs:
    def __init__(self, goal: Goal, steps: Sequence[s.Step], is_input: IsInput) -> None:
        """A value that would stay behind in some step, as B2 does in `=B2*2`, is no input."""
        self._goal, self._is_input = goal, functools.cache(is_input)
        self._typed = {str(Intent(step).text) for step in steps}
        labels: dict[str, str] = {}
        for step in steps:
            for value, label in self._sources(step):
                labels.setdefault(value, label)
        while True:
            self._choose(labels)
            texts = (text for step in steps for text in s.texts(self.step(step)))
            plain = "\n".join(p for text in texts for p in text.parts if isinstance(p, str))
            if not (left := [v for v in self.values.values() if re.search(_bounded(v), plain)]):
                break
            labels = {value: label for value, label in labels.items() if value not in left}

    def _choose(self, labels: dict[str, str]) -> None:
        goal = self._goal
        self.values: dict[str, str] = {}  # by name, in the order of the goal
        self._spans: list[tuple[int, int, str]] = []
        for value in sorted(labels, key=len, reverse=True):
            for found in re.finditer(_bounded(value), goal.text):
                start, end = found.span()
                part_of_one = any(a <= start and end <= b and v != value for a, b, v in goal.spans)
                if not part_of_one and all(end <= a or b <= start for a, b, _ in self._spans):
                    self._spans.append((start, end, value))
        self._spans.sort()
        for value in dict.fromkeys(value for _, _, value in self._spans):
            self.values[name_for(value, labels[value], self.values)] = value

    def _sources(self, step: s.Step) -> Iterator[tuple[str, str]]:
        """Each value of a step that stands in the goal, with the label of where it went."""
        target = getattr(step, "target", None)
        named = isinstance(target, s.Target) and target.name and target.role != "cell"
        label = str(target.name[0]) if target and named else ""
        entered: list[tuple[Text, str]] = []
        match step:
            case s.Fill(value=text) | s.Type(text=text) | s.Launch(argument=Text() as text):
                entered = [
                    (
                        text,
                        label
                        or (
                            "value"
                            if target is not None and not named and bool(target.name)
                            else ""
                        ),
                    )
                ]
            case s.FillCells(value=text) | s.GoTo(text) | s.Highlight(Text() as text):
                entered = [(text, "")]
            case s.ChooseFile() | s.MoveFile() | s.CopyFile() | s.TrashFile() | s.MakeFolder():
                entered = [(text, "") for text in s.texts(step)]
            case s.Use(inputs=given):
                entered = [(text, name) for name, text in given]
            case s.Select(option):
                yield from ((said, label or "option") for said in self._said(str(option[0])))
        for text, where in entered:
            inner = (v for v in self._goal.values if re.search(_bounded(v), str(text)))
            yield from ((v, where) for v in (str(text), *inner) if v.strip())
        for spot in (target, getattr(step, "to", None)):
            for part in parts(spot) if isinstance(spot, s.Target) else ():
                for said in self._said(str(part.name[0])) if part.name else ():
                    if self._is_data(part, said):
                        yield said, "" if kind_of(said) != "text" else part.role

    def _said(self, name: str) -> list[str]:
        """A name as the goal spells it. Names on the screen match in any case."""
        return re.findall(_bounded(name), self._goal.text, re.I)[:1] if name.strip() else []

    def _is_data(self, target: s.Target, said: str) -> bool:
        if target.role in _PLACES or (target.role == "button" and said in self._typed):
            return False
        return said in self._goal.values or target.role in _RECORDS or self._is_input(said)

    @property
    def wording(self) -> Text:
        names = {value: name for name, value in self.values.items()}
        text, at = self._goal.text, 0
        pieces: list[Part] = []
        for start, end, value in self._spans:
            quoted = value in self._goal.quoted and text[start - 1] in _QUOTES
            pieces += [text[at : start - quoted], Variable(names[value])]
            at = end + quoted
        return Text.of(
            *(re.sub(r"\s+", " ", p) if isinstance(p, str) else p for p in (*pieces, text[at:]))
        )

    def within(self, text: Text) -> Text:
        """A value that is only a part of the text must be long enough not to be there by chance."""
        if exact := next((n for n, v in self.values.items() if Text.of(v) == text), None):
            return Text.of(Variable(exact))
        names = {value: name for name, value in self.values.items() if len(value) > 2}
        if not names:
            return text
        any_value = "|".join(map(_bounded, sorted(names, key=len, reverse=True)))
        pieces: list[Part] = []
        for part in text.parts:
            if isinstance(part, str):
                runs = re.split(f"({any_value})", part)
                pieces += [Variable(names[run]) if n % 2 else run for n, run in enumerate(runs)]
            else:
                pieces.append(part)
        return Text.of(*pieces)

    def _name(self, name: s.Name) -> s.Name:
        said = self._said(str(name[0])) if name else []
        return (
            (self.within(Text.of(said[0])),) if said and said[0] in self.values.values() else name
        )

    def target(self, target: s.Target) -> s.Target:
        name = target.name
        if target.role in ("window", "dialog"):
            name = tuple(map(self.within, name))
        elif name and any(self._is_data(target, said) for said in self._said(str(name[0]))):
            name = self._name(name)
        return dataclasses.replace(
            target,
            name=name,
            containing=target.containing and self.target(target.containing),
            after=target.after and self.target(target.after),
            inside=target.inside and self.target(target.inside),
        )

    def step(self, step: s.Step) -> s.Step:
        fields = vars(step).items()
        new: dict[str, object] = {k: self.target(v) for k, v in fields if isinstance(v, s.Target)}
        new |= {k: self.within(v) for k, v in fields if isinstance(v, Text) and k in _VALUES}
        if isinstance(step, s.Select):
            new["option"] = self._name(step.option)
        elif isinstance(step, s.Use):
            new["inputs"] = tuple((name, self.within(text)) for name, text in step.inputs)
        return dataclasses.replace(step, **new)  # type: ignore[arg-type]
