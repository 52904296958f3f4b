"""The answer to a question, or the word that there is none. It is always words from the screen."""

import itertools
import re
from collections.abc import Iterator

from desktop_agent.planner import grammar
from desktop_agent.planner.leads import comparing, controls, facts, mentions
from desktop_agent.planner.leads.scene import Lead, Scene, giving_up, only, plain
from desktop_agent.screen import view
from desktop_agent.screen.element import Element
from desktop_agent.steps import printer
from desktop_agent.steps import syntax as s
from desktop_agent.steps.text import Text

_YES_OR_NO = re.compile(r"^\s*(is|are|does|do|has|did|was|were|can)\b", re.I)
_IS_NAME = re.compile(r"[A-ZÀ-Þ][a-z]|[A-Z]+\d")  # or a code, but not "ID" or a number
_ASKING = view.stems(
    "what which who when where how many much long tell me find out give look according say "
    "do does did has have had got be was are should s"
)
_MOST_LINES, _LONGEST_LINE, _MOST_HOPS, _MOST_LINKS = 5, 240, 4, 20


def done(answer: str) -> str:
    return printer.line(s.Done(Text.of(answer)))


def leads(scene: Scene) -> Iterator[Lead]:
    if not scene.goal.is_question or not scene.now.snapshot:
        return
    yield from _exact(scene)
    passages = _passages(scene)
    best = max(passages.values(), default=0)
    if len(scene.steps) < _MOST_HOPS:
        yield from controls.nearest(scene, _subject(scene), more_than=best - 1, sections=True)
        yield from controls.nearest(scene, _subject(scene), more_than=best - (best < 2))
    links = [e for e in scene.having("link") if plain(e.name) not in scene.acted_on]
    links = [e for e in links if not (scene.is_rash(e) or scene.bans(e.name))]
    if (_absent(scene) or not best) and len(scene.steps) < 2 and len(links) <= _MOST_LINKS:
        yield scene.among(links)  # the model may know where such things are kept
    if absent := _absent(scene):
        yield giving_up(f"Nothing here mentions {absent}.")
    elif lines := [line for line, score in passages.items() if score * 2 > best] or _news(scene):
        yield _reading(scene, lines[:_MOST_LINES])
    else:
        yield giving_up("Nothing here answers that.")


def _subject(scene: Scene) -> frozenset[str]:
    said = view.stems(" ".join([scene.wording, *scene.goal.quoted]))
    return said - mentions.HOW - _ASKING


def _exact(scene: Scene) -> Iterator[Lead]:
    """What code can compare, count or look up."""
    headers, rows = facts.table(scene)
    named = mentions.records(scene, rows)
    if comparing.is_asked(scene):
        if extreme := comparing.extreme(scene, rows, headers):
            row, cell = extreme
            name = next(c.shown for c in row.children if c.value)
            yield only(done(name if scene.says("who|which|whose|name|called") else cell.shown))
        elif rows:
            yield giving_up("It is not clear what to compare here.")
    elif scene.says("how many|count") and named and all(_is_a_trait(*each) for each in named):
        if scene.now.snapshot and not scene.now.snapshot.clipped:
            yield only(done(str(len(named))))
    elif (found := facts.found(scene)) and not _YES_OR_NO.match(scene.goal.text):
        lines = [f"text {printer.quote(f'{fact.label.strip()}: {fact.value}')}" for fact in found]
        yield Lead([done(fact.value) for fact in found], lines) if not _absent(scene) else Lead()


def _is_a_trait(row: Element, text: Element) -> bool:
    """Not what the row is called, but something that it has."""
    return text not in next(cell for cell in row.children if cell.value).walk()


def _absent(scene: Scene) -> str | None:
    there = view.stems(" ".join(f"{e.name} {e.words}" for e in scene.reachable))
    names = [n for n in scene.progress.unused_names if n in scene.wording and _IS_NAME.match(n)]
    return next((name for name in names if not view.stems(name) & there), None)


def _sentences(scene: Scene) -> Iterator[str]:
    for element in scene.having("text", "textbox", "row", "item", "combobox"):
        holder = element.parent
        is_part = holder and holder.role in ("text", "item", "cell")
        is_status = scene.in_main_window and element.role == "text" and "ocr" not in element.states
        if element.role == "row":
            yield ", ".join(cell.value for cell in element.children if cell.value)
        elif element.role in ("textbox", "combobox") and "multiline" not in element.states:
            yield f"{element.name}: {element.value}" * bool(element.name and element.value)
        elif not (is_part or is_status or "aside" in element.states):
            yield from re.split(r"\n|(?<=[.!?])\s+(?=[A-Z])", element.words)


def _passages(scene: Scene) -> dict[str, int]:
    """Each sentence that shares words with the question, and how many. A label or a heading comes
    with the text after it."""
    lines = [line.strip()[:_LONGEST_LINE] for line in _sentences(scene) if line.strip()]
    subject, found = _subject(scene), {}
    for line, following in itertools.pairwise([*lines, ""]):
        is_label = scene.page and (len(line.split()) <= 3 or line[-1] in ":?")
        passage = f"{line} {following}".strip() if is_label else line
        if score := len(view.stems(line) & subject):
            found[passage] = score
    return dict(sorted(found.items(), key=lambda pair: -pair[1]))


def _news(scene: Scene) -> list[str]:
    """What the steps have brought into view, such as the files of a folder."""
    listed = (e for e in scene.elements if e.role == "row" or "ocr" in e.states)
    names = [e.name for e in listed if e.name not in scene.memory.first]
    return names if scene.steps and scene.in_main_window else []


def _reading(scene: Scene, lines: list[str]) -> Lead:
    shown = [f"text {printer.quote(line)}" for line in lines]
    if _YES_OR_NO.match(scene.goal.text):
        return Lead([done("Yes"), done("No")], shown)
    if len(lines) == 1 and " " not in lines[0]:
        return only(done(lines[0]))
    rules = grammar.stretches([line.split() for line in lines], view.stems(scene.goal.text))
    if not rules:
        return giving_up("Nothing here answers that.")
    return Lead(lines=shown, grammar=grammar.source(rules | {"root": '"done " other'}))
