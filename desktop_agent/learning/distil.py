"""Turns a run that worked into a skill."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from desktop_agent.errors import BadInput
from desktop_agent.learning import detours, outcome
from desktop_agent.learning.goal import Goal
from desktop_agent.learning.inputs import Inputs
from desktop_agent.runner.runner import Performed
from desktop_agent.screen import match, view
from desktop_agent.screen.element import Snapshot
from desktop_agent.skills import standing, writing
from desktop_agent.skills.file import Input
from desktop_agent.steps import printer
from desktop_agent.steps import syntax as s
from desktop_agent.steps.text import Mark, Text, Variable


@dataclass(frozen=True)
class Experience:
    goal: Goal
    trace: Sequence[Performed]
    app: str
    title: str | None  # of the window in which it began
    home: Path
    screen: Snapshot | None = None  # as it ended
    made: Sequence[Path] = ()
    answer: str | None = None


@dataclass(frozen=True)
class Draft:
    name: str
    description: str
    app: str
    wording: Text | None
    inputs: dict[str, Input]
    steps: Sequence[s.Step]
    controls: set[int] = field(default_factory=set)  # see `standing.controls`

    @property
    def source(self) -> bytes:
        goals = [self.wording] if self.wording else []
        return writing.source(self.description, self.app, goals, self.inputs, self.steps)


def distil(run: Experience) -> Draft:
    """Raises BadInput if the run can't be done again without a model."""
    trace = detours.direct(run.trace, run.screen)
    if chosen := next(filter(None, (_unnamed_choice(each, run.goal) for each in trace)), None):
        raise BadInput(f"it chose {chosen}, which the goal does not name")
    steps = _on_a_new_line(list(_guarded(trace)))
    if run.answer and run.goal.is_question:
        if not (reading := outcome.reading(run.answer, run.goal, run.screen)):
            raise BadInput("its answer was worked out, and is not just read from the screen")
        steps += reading
    if not steps:
        raise BadInput("it took no step")
    inputs = Inputs(run.goal, steps)
    own_window = isinstance(steps[0], s.Launch)
    steps = [inputs.step(step) for step in steps]
    if isinstance(steps[-1], s.Click | s.Press | s.Menu | s.Drag):
        # In a window that was open before, the folder is whichever the user has gone to.
        named_in_full = any(Path(v).expanduser().is_absolute() for v in inputs.values.values())
        files = outcome.on_disk(run.made, inputs, run.home) if own_window or named_in_full else []
        steps += files or outcome.on_screen(trace[-1].before, run.screen, inputs)
    finds_window = isinstance(steps[0], s.Focus) and steps[0].target.role == "window"
    if run.title and not finds_window and not isinstance(steps[0], s.Launch | s.Use):
        first = next((each.before for each in trace if each.before), run.screen)
        steps.insert(0, focusing(run.title, run.app, first))
    described = inputs.wording.bind(lambda variable: Text.of(variable.name.upper()))
    sentence = str(described).strip()
    return Draft(
        _name(inputs.wording, run.app),
        sentence[0].upper() + sentence[1:] + "." * sentence[-1].isalnum(),
        run.app,
        inputs.wording,
        {name: Input(name, example=value) for name, value in inputs.values.items()},
        steps,
        set().union(*(standing.controls_in(each.before) for each in run.trace)),
    )


def _unnamed_choice(performed: Performed, goal: Goal) -> str | None:
    """A file, a record or a cell that stood for "it" or "the oldest" is the wrong one next time."""
    target, element = getattr(performed.step, "target", None), next(iter(performed.elements), None)
    if not isinstance(target, s.Target) or not element:
        return None
    is_data = element.role == "row" or "ocr" in element.states or element.within("sheet")
    if is_data and any(outer.role == "dialog" for outer in element.ancestors()):
        return None  # a page of the settings, or a place to save in
    holders = [part for part in match.parts(target) if part.containing]
    parts = [target] * bool(is_data) + [p for each in holders for p in match.parts(each.containing)]
    said = view.stems(goal.text)
    names = (str(name) for part in parts for name in part.name)
    return printer.target(target) if any(not view.stems(n) <= said for n in names) else None


def _guarded(trace: Sequence[Performed]) -> Iterator[s.Step]:
    """Filling a document that happened to be empty must not wipe out one that is not."""
    own_window = False
    for each in trace:
        own_window |= isinstance(each.step, s.Launch) and not each.step.argument
        blank = (e for e in each.elements if "multiline" in e.states and not e.within("page"))
        field = each.step.target if isinstance(each.step, s.Fill) else None
        if isinstance(field, s.Target) and not own_window and any(not e.value for e in blank):
            yield s.Expect(s.Is(field, (Text(),)), within_ms=0)
        yield each.step


def _on_a_new_line(steps: list[s.Step]) -> list[s.Step]:
    """Whether text added to a document needs a line break first depends on the document."""
    line_break, to_end = s.Type(Text.of("\n")), s.Press(Text.of("mod+end"))
    result: list[s.Step] = []
    for step in steps:
        if result[-1:] == [to_end] and result[1:] and isinstance(field := result[-2], s.Focus):
            ended = s.Is(field.target, (Text.of(Mark.WILDCARD, "\n"),))
            result.append(s.If(s.Not(ended), (line_break,)))
            if step == line_break:
                continue
        result.append(step)
    return result


def focusing(title: str, app: str, screen: Snapshot | None) -> s.Focus:
    """Any window of an editor will do, but in a browser the page is what matters."""
    ending = re.split(r" [-–—] ", title)[-1]
    is_page = screen and any(element.url for element in screen.elements)
    general = view.overlap(ending, app) and ending != title and not is_page
    name = Text.of(Mark.WILDCARD, ending) if general else Text.of(title)
    return s.Focus(s.Target("window", (name,)))


def _name(wording: Text, app: str) -> str:
    plain = " ".join(str(part) for part in wording.parts if not isinstance(part, Variable))
    words = re.findall(r"[^\W_]+", Goal(f"{plain} .").wording.casefold())
    telling = [
        w for w in dict.fromkeys(words) if view.stems(w) and w not in app.casefold().split("-")
    ]
    if len(telling) > 1 and app and telling[0] in ("open", "launch", "start", "use"):
        del telling[0]
    own = re.sub(r"\W+", "-", app.casefold().rpartition(".")[2])
    return "-".join(filter(None, [own, *telling[:4]]))[:60] or "skill"
