"""What a goal's run leaves behind: a skill, a lesson, and the screens that it adds to a map."""

import contextlib
from collections.abc import Sequence
from typing import cast

from desktop_agent.agent.goal import applications
from desktop_agent.agent.goal.carry_out import FinishedPart
from desktop_agent.agent.goal.context import GoalContext
from desktop_agent.agent.goal.plan.loop import Achieved
from desktop_agent.agent.goal.plan.planned_steps import OutOfSteps
from desktop_agent.agent.learn import lessons
from desktop_agent.agent.learn.learner import Learner, never_failing
from desktop_agent.agent.learn.run_record import RunRecord
from desktop_agent.errors import AgentError, NotReady, TaskFailed
from desktop_agent.events import Reached
from desktop_agent.memory.notes import Notes
from desktop_agent.skills import program
from desktop_agent.steps import syntax as s


def from_success(context: GoalContext, parts: Sequence[FinishedPart], *, verified: bool) -> None:
    """A run is offered to the learner if a model had a part in it, and no part was a guess."""
    has_news = any(part.by_model for part in parts)
    if not context.request.learn or not has_news or any(part.is_a_guess for part in parts):
        return
    runner, trace = context.runner, context.trace
    runner.emit(Reached(cast(str | None, context.result.get("answer")), verified))
    planned = next((part.planned for part in reversed(parts) if part.planned), None)
    with never_failing(runner):
        calls = [trace.failed_call[0]] if trace.failed_call else []
        calls += [each.call for each in trace.actions if each.call]
        known = {call.skill: program.load(call.skill) for call in calls}
        known |= planned.offered if planned else {}
        cards, writer = context.request.index.cards.current(), planned.writer if planned else None
        learner = Learner(context.session, runner, cards, known, writer)
        learner.learn(_record(context, planned), verified=verified)


def from_failure(context: GoalContext, error: AgentError) -> None:
    if isinstance(error, TaskFailed | OutOfSteps):
        _note(context, lessons.of_failure(context.request.goal, context.runner), importance=0.4)


def from_any_run(context: GoalContext) -> None:
    goal, runner = context.request.goal, context.runner
    if context.request.learn:
        with contextlib.suppress(NotReady):  # a lost display must not hide why the run ended
            context.session.places.grow(context.trace.moments)
    for words in runner.gate.corrections:
        _note(context, lessons.of_correction(goal, runner, words), importance=0.7)


def _record(context: GoalContext, planned: Achieved | None) -> RunRecord:
    runner, trace, first = context.runner, context.trace, context.first_window
    launched = (str(step.app) for step in trace.steps if isinstance(step, s.Launch))
    window = next((each.screen.window for each in trace.moments if each.screen), None)
    on_screen = not trace.steps or any(map(s.needs_screen, trace.steps))
    return RunRecord(
        context.request.goal.text,
        trace,
        runner.desktop.home,
        next(launched, "") or (applications.app_of(window, runner) if on_screen else ""),
        first.title if first else None,
        planned.made if planned else (),
        planned.answer if planned else None,
        runner.gate.corrections,
    )


def _note(context: GoalContext, lesson: str | None, importance: float) -> None:
    if context.request.learn and lesson:
        with contextlib.suppress(NotReady):
            Notes(context.session.store).add("lesson", lesson, min(context.apps()), importance)
