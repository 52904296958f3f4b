"""Recall for a running goal: it knows the desktop, and which model will plan."""

from functools import partial

from desktop_agent.agent.goal import applications
from desktop_agent.agent.goal.context import GoalContext
from desktop_agent.agent.goal.recall.choice import Part, Recall
from desktop_agent.agent.goal.recall.on_this_desktop import FitsDesktop
from desktop_agent.agent.session import Session
from desktop_agent.models import abilities
from desktop_agent.planner.short_question import Asker
from desktop_agent.skills import offers, program
from desktop_agent.skills.cards import Card
from desktop_agent.skills.goal_text import Goal


def find(context: GoalContext, goal: Goal) -> Part:
    session, runner = context.session, context.runner
    named = applications.named_apps(goal, runner.desktop.applications())
    recall = Recall(
        context.request.index,
        Asker(session.model, runner.emit, runner.secrets.redact, "looking for a skill"),
        FitsDesktop(session.store, runner, list(named), goes_on=bool(context.earlier)),
        context.apps(),
        bool(runner.workspace.window()),
        partial(_is_left_to_planner, session),
    )
    return recall.next_part(goal)


def _is_left_to_planner(session: Session, card: Card) -> bool:
    """A capable model chooses among the skills as it plans."""
    is_capable = abilities.of(session.model()).capable
    return is_capable and offers.suits_a_plan(program.load(str(card.path)))
