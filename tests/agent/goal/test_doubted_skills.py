"""A small model is not sure that a skill is meant. It is scripted, so that its odds are known."""

import pytest

from desktop_agent import Agent, Answer, Notice
from desktop_agent.models.base import Reply
from tests.agent.goal.test_whole_plans import add_skill
from tests.support import memory as ui
from tests.support.doubles import ScriptedModel, ScriptedUser

GOAL = "Put Ana Reis on the guest list, she is coming"
SKILL = """description: Add a guest.
goals:
  - add ${who} to the guest list in Partyplan
  - add the guest ${who}
inputs: {who: {example: Bo Lind}}
steps: write "${who}" to file "~/guests.txt" replacing
"""


def doubting(*odds):
    """These are its odds for "same", in turn. As a planner, it gives up."""
    same = [Reply("same", odds={"same": each, "different": 1 - each}) for each in odds]

    def restate(request):
        line = request.messages[-1].content.split("\n")[0]
        return line.removeprefix("- ").replace("<who>", "[Ana Reis]")

    return ScriptedModel('fail "planned"', answers={"recall": restate, "same": same})


@pytest.fixture
def run(tmp_path, data):
    add_skill(data, "add-guest", SKILL)
    guests = tmp_path / "guests.txt"

    def with_model(model, goal=GOAL, **options):
        """Gives the guest list and the notices."""
        seen = []
        with (
            ui.MemoryDesktop(tmp_path).in_use(),
            Agent(model=model, on_event=seen.append, **options) as agent,
        ):
            agent.run(goal)
        notices = [event.text for event in seen if isinstance(event, Notice)]
        return guests.read_text().strip() if guests.exists() else None, notices

    return with_model


def test_another_wording_can_settle_the_doubt(run):
    model = doubting(0.3, 0.9)
    assert run(model, yes=True)[0] == "Ana Reis"
    assert sorted("Partyplan" in asked for asked in model.asked("same")) == [False, True]


def test_a_clear_no_is_final(run):
    user, model = ScriptedUser("yes"), doubting(0.02, 0.9)
    assert run(model, approver=user) == (None, [])
    assert not user.approvals and len(model.asked("same")) == 1


def test_the_user_settles_the_doubt_once(run):
    user = ScriptedUser("yes")
    assert run(doubting(0.3), approver=user)[0] == "Ana Reis"
    question, steps = user.approvals
    assert question.title == "Do you mean the skill add-guest?"
    assert [each.line for each in question.steps] == ["Add a guest.", "who=Ana Reis"]
    assert steps.title == "add-guest" and steps.is_a_plan and not question.may_be_lasting

    model = doubting()
    assert run(model, GOAL.replace("Ana Reis", "Eva Kern"), yes=True)[0] == "Eva Kern"
    assert not model.side_requests


@pytest.mark.parametrize("words", ["", "use the other list"])
def test_after_a_no_the_goal_is_planned(run, words):
    model = doubting(0.3)
    assert run(model, approver=ScriptedUser(Answer("no", words)))[0] is None
    assert model.prompts and words in model.prompts[0]


def test_with_yes_a_doubted_skill_is_named_and_not_run(run):
    user = ScriptedUser("yes")
    guests, notices = run(doubting(0.3), yes=True, approver=user)
    assert guests is None and not user.approvals
    assert notices[0].endswith("run: desktop-agent skill run add-guest 'who=Ana Reis'")
