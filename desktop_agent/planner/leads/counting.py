"""Finds "the third result", over several pages if need be. A small model can't count."""

import re
from collections.abc import Iterator

from desktop_agent.planner.leads import submitting
from desktop_agent.planner.leads.scene import Lead, Scene, only
from desktop_agent.screen.element import Element

_WORDS = [
    "first",
    "second",
    "third",
    "fourth",
    "fifth",
    "sixth",
    "seventh",
    "eighth",
    "ninth",
    "tenth",
]
_KINDS = {"result": "link", "hit": "link", "link": "link", "button": "button", "tab": "tab"}
_NTH = re.compile(
    rf"\b(?:(\d+)(?:st|nd|rd|th)|({'|'.join(_WORDS)}))(?: \w+)? ({'|'.join(_KINDS)})\b", re.I
)
_NEXT = re.compile(r"(next( page)?|(show|load|see) more( \w+)?)\W*|[>›»→]", re.I)
_PAGER = re.compile(r"\d+|\W+|(next|prev|previous)( page)?\W*", re.I)


def leads(scene: Scene) -> Iterator[Lead]:
    asked, memory = _NTH.search(scene.wording), scene.memory
    if not asked or memory.passed < 0 or scene.progress.unused or submitting.is_pending(scene):
        return
    place = int(asked[1]) if asked[1] else _WORDS.index(asked[2].lower()) + 1
    series = _series(scene, asked[3].lower())
    if 0 < place - memory.passed <= len(series):
        chosen, memory.passed = series[place - memory.passed - 1], -1
        scene.progress.worked_out = True
        yield only(scene.click(chosen), final=True)
    elif series and (turn := onward(scene)):
        memory.passed += len(series)
        yield only(scene.click(turn))


def onward(scene: Scene) -> Element | None:
    """What leads to a list's next page."""
    return next((e for e in scene.having("link", "button") if _NEXT.fullmatch(e.name)), None)


def _series(scene: Scene, noun: str) -> list[Element]:
    """Results are the links that a search has brought, where the page had its own before."""
    found = [e for e in scene.having(_KINDS[noun]) if "aside" not in e.states]
    if noun == _KINDS[noun]:
        return found
    old = scene.memory.first if scene.progress.entered else set()
    return [e for e in found if e.name not in old and not _PAGER.fullmatch(e.name)]
