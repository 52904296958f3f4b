"""What speaks against making a skill of a run that ended with `done`. It asks no model."""

from collections.abc import Sequence

from desktop_agent.runner.runner import Performed
from desktop_agent.screen import news
from desktop_agent.screen.element import Snapshot
from desktop_agent.steps import printer
from desktop_agent.steps import syntax as s

_SHORTEST_TELLING = 3  # characters: a shorter text is on most screens by chance


def objection(trace: Sequence[Performed], final: Snapshot | None) -> str | None:
    """For a run whose outcome was not verified."""
    last = next((each.before for each in reversed(trace) if each.before), None)
    said = news.texts(final) - news.texts(last) if last else set()
    if complaint := next(filter(news.TROUBLE.search, sorted(said)), None):
        return f"the application says {printer.quote(printer.cut(complaint, 80))}"
    if all(isinstance(each.step, s.Focus | s.Scroll | s.Read) for each in trace):
        return "it did nothing"
    return None


def taken_from_the_screen(goal: str, trace: Sequence[Performed]) -> str | None:
    """A text that was typed out, though the screen gave it and the goal did not."""
    seen: set[str] = set()
    for each in trace:
        seen |= {element.words for element in each.before.elements} if each.before else set()
        typed = s.entered(each.step).strip()
        is_telling = len(typed) >= _SHORTEST_TELLING and typed.casefold() not in goal.casefold()
        if is_telling and any(typed in words for words in seen):
            return typed
    return None
