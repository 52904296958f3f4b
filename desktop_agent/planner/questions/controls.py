"""The controls and the words in view, in sections: the likeliest first."""

from collections import Counter
from collections.abc import Container, Iterable

from desktop_agent.planner.questions.moves import Move
from desktop_agent.planner.questions.ranking import Ranking
from desktop_agent.planner.questions.scene import Entry, Scene
from desktop_agent.screen import view
from desktop_agent.screen.element import FIELDS, Element
from desktop_agent.steps import syntax as s

_ROOM = 230  # tokens for one section
_MOST_RANKED = 600  # entries
_TOOLS = ("button", "checkbox", "radio", *FIELDS)


def move(entry: Entry) -> Move:
    """The model names the control, and code knows how one of its kind is worked."""

    def steps() -> list[s.Step]:
        element, target = entry.element, entry.target
        if element.role in ("checkbox", "radio"):
            return [s.Check(target, element.role == "radio" or "checked" not in element.states)]
        is_picked = element.role == "row" and "selected" in element.states
        return [s.Click(target, "double-click" if is_picked else "click")]

    return Move((entry.name,), steps, entry.note, entry)


def can_be_chosen(element: Element) -> bool:
    """A page may make any words clickable, and not say so."""
    if element.role == "text" and not element.states & {"clickable", "ocr"}:
        return bool(element.within("page"))
    return element.role != "textbox" or "readonly" not in element.states


def _is_prose(element: Element) -> bool:
    return element.role in ("text", "image") and "clickable" not in element.states


def _is_a_detail(entry: Entry) -> bool:
    """A tag or a date that many records have, or the box around a record's own controls."""
    element = entry.element
    if element.role in ("item", "row") and element.within("page"):
        return any(inner.role in FIELDS for inner in element.walk())
    is_a_tag = _is_prose(element) and len(element.name) < 16
    return is_a_tag and bool(entry.target.after or entry.target.inside)


def sections(
    scene: Scene,
    rank: Ranking,
    new: Container[str],
    without: Container[Element],
    *,
    reading: bool,
) -> list[list[Entry]]:
    """Each is in reading order. `new` has the lines that the last
    step brought. With `reading`, words count as much as controls."""

    def is_toolbar(element: Element) -> bool:
        """Its commands are in the menus too. A status bar counts as one, unless it is read."""
        is_beside = scene.document or scene.cells or scene.folder
        is_status = element.role == "text" and not reading
        return bool(is_beside) and (is_status or element.role in _TOOLS)

    def worth(entry: Entry) -> float:
        element = entry.element
        is_prose = _is_prose(element)
        said = element.name if is_prose and not reading else entry.line.removeprefix(element.role)
        said += " ".join(["", *element.options[:8]])
        score = rank(said) + rank.spells(element.name)
        score += 0.15 * (element.role in FIELDS) + 0.2 * (entry.line in new)
        score += 0.5 * scene.is_in_front(element) + 0.2 * ("default" in element.states)
        score -= 0.1 * ("offscreen" in element.states)
        return score - 0.15 * (is_prose and not reading)

    entries = [
        entry
        for entry in scene.entries[:_MOST_RANKED]
        if entry.element not in without
        and not is_toolbar(entry.element)
        and entry.element not in scene.keypad
        and (reading or not _is_a_detail(entry))
    ]
    scores, twins = {entry: worth(entry) for entry in entries}, Counter[object]()
    for entry in sorted(entries, key=scores.__getitem__, reverse=True):
        kind = entry.element.role, entry.element.name
        scores[entry] -= 0.1 * twins[kind]  # or the buttons of a long list would fill the section
        twins[kind] += 1
    ranked = sorted(entries, key=scores.__getitem__, reverse=True)
    found = _cut(ranked)
    if scene.folder and not reading:  # a side pane's places draw the model out of the folder
        named = [entry for entry in ranked if rank.spells(entry.element.name)]
        found = [named, *_cut(entry for entry in ranked if entry not in named)]
    return [sorted(section, key=entries.index) for section in found]


def _cut(ranked: Iterable[Entry]) -> list[list[Entry]]:
    found: list[list[Entry]] = [[]]
    used = 0
    for entry in ranked:
        if found[-1] and used + view.tokens(entry.line) > _ROOM:
            found.append([])
            used = 0
        found[-1].append(entry)
        used += view.tokens(entry.line)
    return found
