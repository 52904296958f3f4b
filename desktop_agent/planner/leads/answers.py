"""The answer to a question, or the word that there is none."""

import re
from collections.abc import Iterator

from desktop_agent.planner import grammar
from desktop_agent.planner.leads import facts, mentions
from desktop_agent.planner.leads.scene import NUMBER, Lead, Scene, giving_up
from desktop_agent.screen import view
from desktop_agent.steps import printer
from desktop_agent.steps import syntax as s
from desktop_agent.steps.text import Text

# The answer to such a question is not a value that stands beside a name.
_JUDGING = re.compile(
    r"(^|[.,] )(is|are|does|do|has|did)\b|\b(than|most|least|\w{3,}est|average|why|sum|both|all)\b",
    re.I,
)
_MOST_LINES = 12


def done(answer: str) -> str:
    return printer.line(s.Done(Text.of(answer)))


def leads(scene: Scene) -> Iterator[Lead]:
    if not scene.goal.is_question or not scene.now.snapshot:
        return
    if (absent := _absent(scene)) and not scene.now.snapshot.clipped:
        if not scene.page or not scene.having("link", "textbox", "tab"):  # nowhere else to look
            yield giving_up(f"Nothing here mentions {absent}.")
    elif (found := facts.found(scene)) and not _JUDGING.search(scene.wording):
        lines = [f"text {printer.quote(f'{fact.label.strip()}: {fact.value}')}" for fact in found]
        yield Lead([done(fact.value) for fact in found], lines)
    elif scene.progress.steps or _document_lines(scene):
        yield Lead(lines=_document_lines(scene) or _view(scene), grammar=grammar.ending("answer"))


def _absent(scene: Scene) -> str | None:
    there = view.stems(" ".join(f"{e.name} {e.words}" for e in scene.reachable))
    names = (n for n in scene.progress.unused_names if not NUMBER.fullmatch(n))
    return next((n for n in names if n in scene.wording and not view.stems(n) & there), None)


def _document_lines(scene: Scene) -> list[str]:
    """The view has only the two ends of a long text."""
    documents = (e for e in scene.having("textbox") if "multiline" in e.states)
    lines = [line[:200] for e in documents for line in e.words.split("\n") if line.strip()]
    said = view.stems(scene.goal.text) - mentions.HOW
    best = set(sorted(lines, key=lambda line: -len(view.stems(line) & said))[:_MOST_LINES])
    return [f"text {printer.quote(line)}" for line in dict.fromkeys(lines) if line in best]


def _view(scene: Scene) -> list[str]:
    assert scene.now.snapshot
    shown, _ = view.select(scene.now.snapshot, scene.goal.text, 260, ())
    new = [entry for entry in shown if entry.element.name not in scene.memory.first]
    return [entry.line for entry in new or shown]
