"""`record --goal`: a capable model writes a general skill from what the user did."""

import contextlib
from collections.abc import Sequence
from pathlib import Path

from desktop_agent.agent.learn.learner import Learner, never_failing
from desktop_agent.agent.learn.run_record import RunRecord
from desktop_agent.agent.session import Session
from desktop_agent.errors import TaskFailed
from desktop_agent.models.base import Model
from desktop_agent.runner import reading
from desktop_agent.runner.runner import Runner
from desktop_agent.runner.trace import Trace
from desktop_agent.screen import match
from desktop_agent.screen.element import Snapshot
from desktop_agent.skills import variables
from desktop_agent.skills.file import Skill
from desktop_agent.steps import syntax as s
from desktop_agent.steps.typed import typed


def traced(recorded: Skill, screens: Sequence[Snapshot | None], home: Path) -> Trace:
    """`screens` has the one before each step, and then the last."""
    values, trace = variables.for_skill(recorded, {}, home), Trace()
    for step, screen in zip(recorded.steps, screens, strict=False):
        trace.saw(screen, [screen.window.title] if screen else [])
        _note(trace, s.bind(step, values.known), screen)
    trace.saw(screens[-1], [])
    return trace


def generalise(
    session: Session, runner: Runner, writer: Model, goal: str, recorded: Skill, trace: Trace
) -> None:
    """The recording stays as the skill's first version."""
    run = RunRecord(goal, trace, session.home, recorded.app)
    with never_failing(runner, "The skill stays as it was recorded"):
        Learner(session, runner, [], {}, writer, name=recorded.name).learn(run, verified=False)


def _note(trace: Trace, step: s.Step, screen: Snapshot | None) -> None:
    if isinstance(step, s.Action):
        trace.acted(step, find=match.find)
    elif isinstance(step, s.Expect):
        trace.read(step, typed(True))
    elif isinstance(step, s.Read) and screen and (found := match.find(step.target, screen)):
        with contextlib.suppress(TaskFailed):
            trace.read(step, reading.value_of(found[0], step, lambda *_: None))
