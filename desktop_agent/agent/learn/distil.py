"""Makes a skill of a run's own steps. This is for a model that can't write one: it only answers
which values are inputs, and whether a choice would differ on other data."""

import re
from collections.abc import Iterator, Sequence

from desktop_agent.agent.learn import detours, ending_steps
from desktop_agent.agent.learn.draft import Draft
from desktop_agent.agent.learn.inputs import Inputs, IsInput
from desktop_agent.agent.learn.run_record import RunRecord
from desktop_agent.errors import BadInput
from desktop_agent.runner.trace import Moment
from desktop_agent.screen import view
from desktop_agent.screen.element import Snapshot
from desktop_agent.skills import track_record
from desktop_agent.skills.file import Input
from desktop_agent.skills.goal_text import Goal
from desktop_agent.steps import syntax as s
from desktop_agent.steps.text import Mark, Text, Variable


def distil(run: RunRecord, is_input: IsInput) -> Draft:
    """Raises BadInput if the run can't be done again without a model."""
    goal, moments = Goal(run.goal), needed(run)
    steps = _on_a_new_line(list(_guarded(moments)))
    if run.answer:
        if not (reading := ending_steps.reading(run.answer, goal, run.screen)):
            raise BadInput("its answer was worked out, and is not just read from the screen")
        steps += reading
    if not steps:
        raise BadInput("it took no step")
    inputs = Inputs(goal, steps, is_input)
    own_window = isinstance(steps[0], s.Launch)
    steps = [inputs.step(step) for step in steps]
    if isinstance(steps[-1], s.Click | s.Press | s.Menu | s.Drag):
        # In a window that was open before, the folder is whichever the user has gone to.
        named_in_full = any(value.startswith(("/", "~")) for value in inputs.values.values())
        files = (
            ending_steps.on_disk(run.made, inputs, run.home) if own_window or named_in_full else []
        )
        steps += files or ending_steps.on_screen(moments[-1].screen, run.screen, inputs)
    finds_window = isinstance(steps[0], s.Focus) and steps[0].target.role == "window"
    needs_window = any(map(s.needs_screen, steps)) and not isinstance(steps[0], s.Launch | s.Use)
    if run.title and needs_window and not finds_window:
        steps.insert(0, focusing(run.title, run.app, run.trace.moments[0].screen))
    described = inputs.wording.bind(lambda variable: Text.of(variable.name.upper()))
    sentence = str(described).strip()
    return Draft(
        _name(inputs.wording, run.app),
        sentence[0].upper() + sentence[1:] + ("." if sentence[-1].isalnum() else ""),
        run.app,
        [inputs.wording],
        {name: Input(name, example=value) for name, value in inputs.values.items()},
        steps,
        controls(run),
    )


def controls(run: RunRecord) -> set[int]:
    return set().union(*(track_record.controls_in(each.screen) for each in run.trace.actions))


def needed(run: RunRecord) -> list[Moment]:
    """The actions without the detours, and with one `use` for the steps of each skill."""
    direct = detours.direct(run.trace.moments)
    return [
        Moment(each.call, each.screen) if each.call else each
        for each in run.trace.actions
        if each.begins_call or (each in direct and not each.call)
    ]


def _guarded(moments: Sequence[Moment]) -> Iterator[s.Step]:
    """Filling a document that happened to be empty must not wipe out one that is not."""
    own_window = False
    for each in moments:
        assert each.step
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
