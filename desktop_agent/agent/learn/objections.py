"""What speaks against making a skill of a small model's run."""

from collections.abc import Iterator, Sequence

from desktop_agent.agent.learn import distil
from desktop_agent.agent.learn.constants import Constant
from desktop_agent.agent.learn.run_record import RunRecord
from desktop_agent.planner.short_question import Asker
from desktop_agent.screen import messages
from desktop_agent.skills.goal_text import Goal
from desktop_agent.steps import printer
from desktop_agent.steps import syntax as s

_SHORTEST_TELLING = 3  # characters: a shorter text is on most screens by chance
_CONTENT = ("link", "text", "image", "radio", "checkbox")  # their names may be a page's data
_SURE = 0.25  # that a step stays the same: a small model leans to "depends"


def of_the_outcome(run: RunRecord) -> str | None:
    """For a run that was not verified."""
    last = next((each.screen for each in reversed(run.trace.actions) if each.screen), None)
    said = messages.texts(run.screen) - messages.texts(last) if last else set()
    if complaint := next(filter(messages.TROUBLE.search, sorted(said)), None):
        return f"the application says {printer.quote(printer.cut(complaint, 80))}"
    if all(isinstance(step, s.Focus | s.Scroll) for step in run.trace.steps):
        return "it did nothing"
    return None


def of_the_values(run: RunRecord) -> str | None:
    seen: set[str] = set()
    entered = "\n".join(printer.lines(run.trace.steps))
    for each in distil.needed(run):
        assert each.step
        seen |= {element.words for element in each.screen.elements} if each.screen else set()
        typed = s.entered(each.step).strip()
        is_telling = len(typed) >= _SHORTEST_TELLING and typed.casefold() not in run.said.casefold()
        if is_telling and any(typed in words for words in seen):
            return f"{printer.brief(typed, 80)} was taken from the screen, and may change"
    if run.corrections and any(value not in entered for value in Goal(run.goal).values):
        return "after your correction, the steps no longer have the goal's values"
    return None


def of_the_choices(run: RunRecord, constants: Sequence[Constant], asker: Asker) -> str | None:
    """The model is asked about each step that spells out something which the user did not."""
    for line in dict.fromkeys(map(printer.line, _unnamed(run, constants))):
        question = f"Task: {run.said}\nStep: {printer.cut(line, 200)}"
        if asker.chance("differs.txt", question, ["always", "depends"]) < _SURE:
            return f"on other data, this step would differ: {printer.cut(line, 120)}"
    return None


def _unnamed(run: RunRecord, constants: Sequence[Constant]) -> Iterator[s.Step]:
    yield from (each.step for each in constants if each.step and not each.stands_in(run.said))
    for moment in distil.needed(run):
        content = (e for e in moment.elements if e.role in _CONTENT and e.within("page"))
        names = (e.name for e in content if not e.within("aside"))
        if moment.step and any(name.casefold() not in run.said.casefold() for name in names):
            yield moment.step
