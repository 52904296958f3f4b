"""A run that worked, as a skill's writer gets it, and as the store keeps it."""

import dataclasses
import datetime
import json
import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from desktop_agent.runner.trace import Moment, Trace
from desktop_agent.screen.element import Box, Element, Snapshot, Span, Window
from desktop_agent.steps import parser, printer
from desktop_agent.steps import syntax as s
from desktop_agent.steps.text import Text
from desktop_agent.steps.typed import Cells, meaning_of, row_of, typed

Json = Any


@dataclass(frozen=True)
class RunRecord:
    goal: str
    trace: Trace
    home: Path
    app: str = ""
    title: str | None = None  # of the window in which it began
    made: Sequence[Path] = ()  # files and folders that it wrote under a name from the goal
    answer: str | None = None
    corrections: Sequence[str] = ()  # what the user said to do instead
    day: datetime.date = field(default_factory=datetime.date.today)

    @property
    def screen(self) -> Snapshot | None:
        """As the run left it."""
        return self.trace.moments[-1].screen

    @property
    def said(self) -> str:
        return "\n".join([self.goal, *self.corrections])


def packed(run: RunRecord, scrub: Callable[[Json], Json]) -> bytes:
    """`scrub` takes the secrets out of every value of nested data."""
    trace, failed = run.trace, run.trace.failed_call
    plain = {
        "goal": run.goal,
        "moments": list(map(_plain_moment, trace.moments)),
        "files": [[str(path), str(words)] for path, words in trace.files.items()],
        "folders": [[str(path), [p.name for p in names]] for path, names in trace.folders.items()],
        "failed": failed and [printer.line(failed[0]), failed[1]],
        "app": run.app,
        "title": run.title,
        "made": list(map(str, run.made)),
        "answer": run.answer,
        "corrections": list(run.corrections),
    }
    own = {"home": str(run.home), "day": run.day.isoformat()}
    return zlib.compress(json.dumps(scrub(plain) | own).encode())


def unpacked(content: bytes) -> RunRecord:
    plain = json.loads(zlib.decompress(content))
    trace = Trace(
        list(map(_moment, plain["moments"])),
        {Path(path): Text.of(words) for path, words in plain["files"]},
        {Path(path): [Path(path, name) for name in names] for path, names in plain["folders"]},
        plain["failed"] and (_call(plain["failed"][0]), plain["failed"][1]),
    )
    return RunRecord(
        plain["goal"],
        trace,
        Path(plain["home"]),
        plain["app"],
        plain["title"],
        list(map(Path, plain["made"])),
        plain["answer"],
        plain["corrections"],
        datetime.date.fromisoformat(plain["day"]),
    )


def _call(line: str) -> s.Use:
    [call] = parser.parse(line)
    assert isinstance(call, s.Use)
    return call


def _plain_moment(moment: Moment) -> Json:
    screen = moment.screen
    return {
        "step": moment.step and _plain_step(moment.step),
        "screen": screen and _plain_screen(screen),
        "elements": [screen.elements.index(each) for each in moment.elements if screen],
        "titles": moment.titles,
        "readings": [[asked, _plain_value(value)] for asked, value in moment.readings.items()],
        "call": moment.call and _plain_step(moment.call),
        "begins_call": moment.begins_call,
    }


def _moment(plain: Json) -> Moment:
    screen = plain["screen"] and _screen(plain["screen"])
    return Moment(
        plain["step"] and parser.parse(plain["step"])[0],
        screen,
        tuple(screen.elements[place] for place in plain["elements"]),
        plain["titles"],
        {asked: _value(value) for asked, value in plain["readings"]},
        plain["call"] and _call(plain["call"]),
        plain["begins_call"],
    )


def _plain_step(step: s.Step) -> str:
    return printer.line(s.with_texts(step, lambda text: Text(text.parts)))


def _plain_value(value: Text) -> Json:
    meaning = meaning_of(value)
    if isinstance(meaning, Cells):
        return {"headers": meaning.headers, "cells": list(map(str, meaning.values))}
    return list(map(_plain_value, meaning)) if isinstance(meaning, tuple) else str(value)


def _value(plain: Json) -> Text:
    if isinstance(plain, dict):
        return row_of(plain["headers"], plain["cells"])
    return typed(tuple(map(_value, plain))) if isinstance(plain, list) else Text.of(plain)


def _plain_screen(screen: Snapshot) -> Json:
    return {
        "title": screen.window.title,
        "app": screen.window.app,
        "roots": list(map(_plain_element, screen.roots)),
        "partial": screen.partial,
        "clipped": screen.clipped,
    }


def _screen(plain: Json) -> Snapshot:
    window = Window(1, plain["title"], plain["app"], Box())
    return Snapshot(window, list(map(_element, plain["roots"])), plain["partial"], plain["clipped"])


_KEPT = ("role", "name", "value", "alias", "style", "unread_before", "options", "length", "url")


def _plain_element(element: Element) -> Json:
    usual = Element("")
    own = {key: value for key in _KEPT if (value := vars(element)[key]) != vars(usual)[key]}
    return own | {
        "states": sorted(element.states),
        "box": list(element.box),
        "span": element.span and list(element.span),
        "children": list(map(_plain_element, element.children)),
    }


def _element(plain: Json) -> Element:
    return dataclasses.replace(
        Element(**{key: plain[key] for key in _KEPT if key in plain}),
        options=tuple(plain.get("options", ())),
        states=set(plain["states"]),
        box=Box(*plain["box"]),
        span=plain["span"] and Span(*plain["span"]),
        children=list(map(_element, plain["children"])),
    )
