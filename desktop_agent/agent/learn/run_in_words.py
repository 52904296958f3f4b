"""A run in words, for the model that writes a skill from it."""

from collections.abc import Iterator

from desktop_agent.agent.learn.run_record import RunRecord
from desktop_agent.planner.fullview import FullView
from desktop_agent.planner.situation import Situation
from desktop_agent.runner.trace import Moment
from desktop_agent.screen import view
from desktop_agent.steps import printer

_ROOM_FOR_A_SCREEN = (6000, 2500, 1000, 400, 150)  # tokens: the most with which the run fits


def of(run: RunRecord, budget: int) -> str:
    """Within about `budget` tokens, unless its steps alone take more."""
    for room in _ROOM_FOR_A_SCREEN:
        if view.tokens(text := "\n".join(_lines(run, room))) <= budget:
            break
    return text


def _lines(run: RunRecord, room: int) -> Iterator[str]:
    screens = FullView(run.goal, room)
    for moment in run.trace.moments:
        if moment.call and not moment.begins_call:
            continue
        if moment.screen:
            shown = screens.lines(Situation(moment.screen, [], [], [], run.home, []))
            yield from ("<screen>", *shown, "</screen>")
        yield from _readings(moment, room)
        if step := moment.call or moment.step:
            yield f"Step: {printer.line(step)}"
    for folder, files in run.trace.folders.items():
        names = printer.cut(", ".join(each.name for each in files), room)
        yield f"When the run first used it, {folder} held: {names}"
    for path, words in run.trace.files.items():
        yield f"The run read {path}: {printer.brief(str(words), room // 3)}"


def _readings(moment: Moment, room: int) -> Iterator[str]:
    for asked, value in moment.readings.items():
        yield f"Asked: {printer.cut(asked, 300)} Got: {printer.brief(str(value).rstrip(), room)}"
