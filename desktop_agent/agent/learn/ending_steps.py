"""The steps that end a learned skill: `expect` for what its run changed, `read` for its answer."""

import re
from collections.abc import Sequence
from pathlib import Path

from desktop_agent.agent.learn.inputs import Inputs
from desktop_agent.screen import match, view
from desktop_agent.screen.element import Element, Snapshot
from desktop_agent.screen.naming import LONGEST_NAME, Namer
from desktop_agent.skills.goal_text import Goal
from desktop_agent.steps import syntax as s
from desktop_agent.steps.text import Mark, Part, Text, Variable

_LARGEST_FILE = 5_000_000


def on_disk(made: Sequence[Path], inputs: Inputs, home: Path) -> list[s.Step]:
    steps: list[s.Step] = []
    for path in made:
        given = next((v for v in inputs.values.values() if Path(v).name == path.name), path.name)
        where = inputs.within(Text.of(given))
        if not given.startswith("~") and not Path(given).is_absolute():
            folder = Path(*path.parts[: -len(Path(given).parts)])
            shown = Path("~", folder.relative_to(home)) if folder.is_relative_to(home) else folder
            where = Text.of(f"{shown.as_posix()}/", *where.parts)
        small = path.is_file() and path.stat().st_size < _LARGEST_FILE
        content = path.read_bytes() if small else b""
        held = [n for n, v in inputs.values.items() if v != given and v.encode() in content]
        steps.append(s.Expect(s.File(where, Text.of(Variable(held[0])) if held else None)))
    return steps


def on_screen(before: Snapshot | None, after: Snapshot | None, inputs: Inputs) -> list[s.Step]:
    """The most telling thing that the last step brought about, in a form that other values fit."""
    if not before or not after:
        return []

    def is_new(target: s.Target) -> bool:
        bound = s.bind(target, lambda variable: Text.of(inputs.values[variable.name]))
        return bool(match.find(bound, after)) and not match.find(bound, before)

    known = {(e.role, e.name) for e in before.elements}
    in_browser = any(e.url for e in after.elements)
    fresh = [
        (e, _pattern(e.name, inputs))
        for e in after.elements
        if e.role in ("text", "row", "item", "window", "dialog")
        and 0 < len(e.name) <= LONGEST_NAME
        and (e.role, e.name) not in known
        and "ocr" not in e.states
        and (not in_browser or e.within("page"))
    ]
    with_value = [s.Target(e.role, (name,)) for e, name in fresh if name.variables]
    said = [
        s.Target(e.role, (name,))
        for e, name in fresh
        if re.search(r"[^\W\d]{3}", e.name) and (e.role == "dialog" or _is_message(e))
    ]
    if target := next(filter(is_new, (*with_value, *said)), None):
        return [s.Expect(s.Present(target))]
    closed = [r.name for r in before.roots if r.role == "dialog" and r.name]
    targets = (s.Target.named("dialog", name) for name in closed)
    gone = [inputs.target(target) for target in targets if not match.find(target, after)]
    return [s.Expect(s.Gone(target)) for target in gone[-1:]]


def _is_message(element: Element) -> bool:
    """Not a status bar's hint, nor data that a search turned up."""
    outer = {each.role for each in element.ancestors()}
    shown = element.within("page") or "dialog" in outer
    return element.role == "text" and bool(shown) and not outer & {"row", "list", "table"}


def _pattern(name: str, inputs: Inputs) -> Text:
    """Figures differ from run to run, and so does a folder in a window's title."""
    pieces: list[Part] = []
    for part in inputs.within(Text.of(name)).parts:
        runs = re.split(r"\S*[\d/]\S*", part) if isinstance(part, str) else [part]
        pieces += [piece for run in runs for piece in (Mark.WILDCARD, run)][1:]
    return Text.of(*pieces)


def reading(answer: str, goal: Goal, screen: Snapshot | None) -> list[s.Step] | None:
    """None unless the goal itself says where the answer stands: a skill can't compare or count."""
    if not screen or not answer.strip():
        return None
    namer = Namer(screen)
    for element in screen.reachable:
        lead, found, rest = element.shown.partition(answer)
        step = None
        if found and element.value is not None and not lead and not rest:
            target = namer.target(element)
            if isinstance(target, s.Target) and _is_named_in(goal, target):
                step = s.Read(target, "answer")
        elif found and element.role == "text" and view.overlap(f"{lead} {rest}", goal.wording):
            pattern = Text.of(lead, Mark.WILDCARD, rest)
            target = s.Target("text", (pattern,))
            if len(match.find(target, screen)) == 1:
                step = s.Read(target, "answer", pattern)
        if step:
            return [step, s.Done(Text.of(Variable("answer")))]
    return None


def _is_named_in(goal: Goal, target: s.Target) -> bool:
    places = [part for part in match.parts(target) if part.role in ("text", "row")]
    names = [str(name) for part in places for name in part.name]
    if target.role == "cell" and not places:
        names = [str(name) for name in target.name]
    said = view.stems(goal.text)
    return not target.index and all(view.stems(name) <= said for name in names)
