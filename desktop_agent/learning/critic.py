"""Decides whether a run that ended with `done` has earned a skill. It asks no model."""

from collections.abc import Sequence

from desktop_agent.planner import lexicon
from desktop_agent.planner.goal import Goal
from desktop_agent.planner.progress import Progress
from desktop_agent.runner.runner import Performed
from desktop_agent.screen import news, view
from desktop_agent.screen.element import Snapshot
from desktop_agent.steps import printer
from desktop_agent.steps import syntax as s

_SHORTCUTS = {
    f'press "{modifier}+{key}"': verb
    for modifier in ("mod", "ctrl")
    for key, verb in {"s": "save", "w": "close", "q": "quit", "c": "copy", "x": "move"}.items()
}


def objection(goal: Goal, trace: Sequence[Performed], final: Snapshot | None) -> str | None:
    """For a run whose outcome was not verified: what speaks against its having worked."""
    progress = Progress(goal)
    for each in trace:
        progress.saw(each.before)
        progress.steps.append(each.step)
    progress.saw(final)
    if unused := [*progress.unused, *progress.unused_names]:
        return f"no step used {printer.quote(unused[0])}"
    last = next((each.before for each in reversed(trace) if each.before), None)
    said = news.texts(final) - news.texts(last) if last else set()
    if complaint := next(filter(news.TROUBLE.search, sorted(said)), None):
        return f"the application says {printer.quote(printer.cut(complaint, 80))}"
    done = " ".join(line.removeprefix("click ") for line in progress.lines)
    if part := next((part for part in goal.parts if not view.overlap(part, done)), None):
        return f"no step speaks of {printer.quote(part)}"
    acts = f"{done} {' '.join(_SHORTCUTS.get(line, '') for line in progress.lines)}"
    for part in goal.parts:
        if verb := lexicon.must_show(Goal(part).wording, acts):
            return f"no step does the {printer.quote(verb)}"
    if all(isinstance(each.step, s.Focus | s.Scroll | s.Read) for each in trace):
        return "it did nothing"
    return None
