"""Does one part of a goal: with its skill if it has one, and else with the planner."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import cast

from desktop_agent.agent.goal.context import GoalContext
from desktop_agent.agent.goal.plan import loop
from desktop_agent.agent.goal.plan.loop import Achieved, Background, PlanningLoop
from desktop_agent.agent.goal.recall import doubted_skill, on_this_desktop
from desktop_agent.agent.goal.recall.choice import Part, Pick
from desktop_agent.agent.replay.skill_run import SkillRun
from desktop_agent.agent.session import Session
from desktop_agent.errors import AgentError, NotReady, TaskFailed
from desktop_agent.events import Notice, Recalled
from desktop_agent.memory.notes import Notes
from desktop_agent.models import abilities
from desktop_agent.safety.gate import Declined
from desktop_agent.skills import offers, program, track_record
from desktop_agent.skills.goal_text import Goal
from desktop_agent.steps import syntax as s
from desktop_agent.steps.text import Text

_NOTE_TOKENS = 100


@dataclass(frozen=True)
class FinishedPart:
    evidence: list[str]  # the checks that were seen to become true; none if it is not verified
    by_model: bool  # a model planned it, or picked its skill
    is_a_guess: bool  # a small model picked a skill, and nothing showed that it was the right one
    planned: Achieved | None = None


def part(context: GoalContext, part: Part) -> FinishedPart:
    pick, steps_before = part.pick, len(context.trace.actions)
    start: Callable[[PlanningLoop], Achieved] = PlanningLoop.pursue
    try:
        if pick := pick or _confirmed(context, part.doubted):
            return _replay(context, pick, is_confirmed=pick is part.doubted)
    except Declined as declined:
        if not declined.words or not _has_a_model(context.session):
            raise
        start = partial(PlanningLoop.pursue, declined=declined)
    except TaskFailed as failure:
        assert pick
        if _did_no_harm(context, steps_before):
            context.runner.emit(Notice(f"{pick.card.name} does not fit: {failure.message}"))
        elif _may_be_finished_by_a_model(context.session, pick):
            context.runner.emit(Notice(f"{pick.card.name} failed halfway: {failure.message}"))
            start = partial(PlanningLoop.finish, failure=failure)
        else:
            raise
    if pick:
        context.result |= {"skill": None, "outputs": {}}
    return _plan(context, part.goal, start)


def _confirmed(context: GoalContext, doubted: Pick | None) -> Pick | None:
    may_ask = context.runner.gate.attended and not context.session.yes
    if doubted and doubted_skill.is_meant(doubted, context.runner, may_ask=may_ask):
        return doubted
    return None


def _replay(context: GoalContext, pick: Pick, *, is_confirmed: bool) -> FinishedPart:
    """`is_confirmed`: the user has said that this skill is what they mean."""
    runner, linked = context.runner, program.load(str(pick.card.path))
    runner.emit(Recalled(pick.card.name, pick.inputs, pick.by))
    given = {name: Text.of(value) for name, value in pick.inputs.items()}
    skill_run = SkillRun(
        context.session,
        linked,
        given,
        loop.delegated,
        repair=True,
        trusting=pick.by == "wording",
        skip=on_this_desktop.steps_to_skip(linked, runner),
    )
    with context.trace.calling(s.Use(pick.card.name, tuple(given.items()))):
        skill_run.run(runner, skill_run.plan(), context.result)
    evidence, by_model = cast(list[str], context.result["evidence"]), pick.by == "model"
    return FinishedPart(evidence, by_model, is_a_guess=by_model and not (is_confirmed or evidence))


def _plan(
    context: GoalContext, goal: Goal, start: Callable[[PlanningLoop], Achieved]
) -> FinishedPart:
    session, request = context.session, context.request
    notes = Notes(session.store).bearing_on(goal.text, context.apps(), _NOTE_TOKENS)
    search = partial(offers.for_goal, goal.text, request.index, session.store)
    background = Background(
        [note.text for note in notes], list(context.earlier), search if request.skills else dict
    )
    planning = PlanningLoop(session, context.runner, goal, background, request.max_steps)
    try:
        achieved = start(planning)
    except AgentError:
        context.left_of_part = planning.left
        raise
    context.result["answer"] = achieved.answer
    if used := achieved.used:
        context.result |= {"skill": used.program.skill.name, "outputs": used.outputs}
    is_a_guess = bool(used) and not (achieved.verified or achieved.writer)
    return FinishedPart(achieved.evidence, by_model=True, is_a_guess=is_a_guess, planned=achieved)


def _did_no_harm(context: GoalContext, steps_before: int) -> bool:
    """The skill missed its target before it had changed anything."""
    done = context.trace.steps[steps_before:]
    return context.runner.missed and all(
        isinstance(step, s.Launch | s.Focus | s.Scroll) for step in done
    )


def _may_be_finished_by_a_model(session: Session, pick: Pick) -> bool:
    """Only a learned skill: where a person's own fails, that may be just what they meant it to do.
    And only a capable model can go on from halfway."""
    is_learned = track_record.is_learned(session.store, program.load(str(pick.card.path)))
    if not is_learned or not _has_a_model(session):
        return False
    return bool(session.config.escalation.name) or abilities.of(session.model()).capable


def _has_a_model(session: Session) -> bool:
    try:
        session.model()
    except NotReady:
        return False
    return True
