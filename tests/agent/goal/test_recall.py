"""Choosing a skill for a goal, among the bundled ones and a few more."""

import contextlib
import re

import pytest

from desktop_agent.agent.goal.recall.choice import Recall
from desktop_agent.planner.short_question import Asker
from desktop_agent.skills.goal_text import Goal
from desktop_agent.skills.search import SkillIndex
from desktop_agent.store import Store
from tests.support.desk import cli, events
from tests.support.doubles import ScriptedModel

OWN = {
    "view": "goals:\n  - view ${file}\ninputs:\n  file:\n    example: a.txt",
    "lock": "goals:\n  - lock the layer ${layer}\ninputs:\n  layer:",
    "age": "goals:\n  - what is ${who}'s age\ninputs:\n  who:",
    "mail": "goals:\n  - mail ${who}, the file ${file}\ninputs:\n  who:\n  file:",
    "book": "goals:\n  - book a ${size} room for ${day}\ninputs:\n  day: {type: date}\n"
    "  size: {type: choice, options: [small, large]}",
    "lend": "goals:\n  - lend ${helper} to ${team}\ninputs:\n  helper:\n  team:",
    "pay": "goals:\n  - pay ${payee} ${amount}\ninputs:\n  payee:\n  amount:\n    example: 12",
}


@pytest.fixture
def recall(data):
    (data / "skills").mkdir()
    for name, head in OWN.items():
        (data / "skills" / f"{name}.yaml").write_text(f"{head}\nsteps: done\n")

    def leg(goal, restated=None, **answers):
        """`restated` is the listed command that the model picks, with its values."""

        def pick(request):
            form = re.sub(r"\[.*?\]", "", restated or "")
            lines = re.findall(r"(?m)^- (.*)", request.messages[-1].content)
            return restated if form in (re.sub("<.*?>", "", line) for line in lines) else "None"

        model = ScriptedModel("never asked", answers={"recall": pick} | answers)
        asker = Asker(lambda: model, lambda _: None, str)
        return Recall(index, asker, lambda *_: True, set()).next_part(Goal(goal))

    with contextlib.closing(Store()) as store, contextlib.closing(SkillIndex(store)) as index:
        yield leg


@pytest.mark.parametrize(
    ("goal", "skill", "inputs"),
    [
        ("Save it as a.txt.", "save-as", {"filename": "a.txt"}),
        ('please save it as "a and then b"', "save-as", {"filename": "a and then b"}),
        ("create folder called Tax Returns", "new-folder", {"name": "Tax Returns"}),
        ("calculate 12 * (3 + 4)", "calculate", {"expression": "12 * (3 + 4)"}),
        ("go to https://example.org/?a=1,2", "open-page", {"url": "https://example.org/?a=1,2"}),
        ("lock the layer The End", "lock", {"layer": "The End"}),
        ("view the a.txt", "view", {"file": "a.txt"}),
        ("What is Ana Ruiz's age?", "age", {"who": "Ana Ruiz"}),
        ("mail Ana Ruiz, the file a.txt please", "mail", {"who": "Ana Ruiz", "file": "a.txt"}),
        ("pay Ana 3.50", "pay", {"payee": "Ana", "amount": "3.50"}),
    ],
)
def test_a_wording_is_matched_with_no_model(recall, goal, skill, inputs):
    pick = recall(goal).pick
    assert (pick.card.name, pick.inputs, pick.by) == (skill, inputs, "wording")


@pytest.mark.parametrize(
    "goal",
    [
        "delete report.txt",
        "don't view report.txt",
        "view everything",
        "view settings",
        "go to sleep",
        "save it as a.txt in the Documents folder",
        "save it as a.txt and then close it, unless it is empty",
        "create a folder called Tom and Jerry",
        "create a folder called reports on the desktop",
        "write a poem and save it as a.txt",
        "replace tabs with spaces in ~/a.txt",
        "rename ~/A.txt to lowercase",
        "copy ~/a.txt to ~/b.txt",
        "pay Ana back",
        "pay Ana Maria 12 50",
    ],
)
def test_a_near_miss_matches_no_wording(recall, goal):
    assert recall(goal).pick is None


def test_a_goal_of_several_wordings_needs_no_model(recall):
    leg = recall("save it as a.txt and then view b.txt", parts=None, recall=None)
    assert (leg.pick.inputs, leg.rest.text) == ({"filename": "a.txt"}, "view b.txt")


def test_the_first_part_of_a_goal_may_have_a_skill_unless_the_parts_lose_something(recall):
    goal, save = "Speicher das als a.txt und druck b.txt", "- Save it as a.txt\n"
    leg = recall(goal, parts=f"{save}- Print b.txt")
    assert (leg.pick.inputs, leg.pick.by) == ({"filename": "a.txt"}, "model")
    assert leg.rest.text == "Print b.txt"
    for rest in ("- Print it", "- Print b.txt and c.txt", "- Print b.txt\n- Do not close it"):
        assert recall(goal, parts=save + rest).pick is None


@pytest.mark.parametrize(
    ("goal", "restated", "inputs"),
    [
        ("the Guides layer needs a lock", "lock the layer [Guides]", {"layer": "Guides"}),
        ("Sperre die Ebene Hilfslinien", "lock the layer [Hilfslinien]", {"layer": "Hilfslinien"}),
        (
            "verrouille la couche « Ciel bleu »",
            "lock the layer [Ciel bleu]",
            {"layer": "Ciel bleu"},
        ),
        ('lock "a\nb", the layer', "lock the layer [a\\nb]", {"layer": "a\nb"}),
        (
            "I need a big room on 3 March 2027",
            "book a [large] room for [3 March 2027]",
            {"size": "large", "day": "2027-03-03"},
        ),
    ],
)
def test_the_model_picks_and_fills_a_reworded_goal(recall, goal, restated, inputs):
    pick = recall(goal, restated).pick
    assert (pick.inputs, pick.by) == (inputs, "model")
    assert recall(goal, restated, same="different").pick is None
    assert recall(goal, restated, content="no").pick is None


@pytest.mark.parametrize(
    ("goal", "restated"),
    [
        ("the Guides layer needs a lock", "lock the layer [Invented]"),
        ("lock the Guides layer of plan.svg", "lock the layer [Guides]"),
        ("lock the Guides layer for 10 minutes", "lock the layer [Guides]"),
        ('lock the layers "Sky" and "Sea"', "lock the layer [Sky]"),
        ("give Ana 12 in payment", "pay [Ana 12] [12]"),
        ("give Ana her payment back", "pay [Ana] [back]"),
    ],
)
def test_code_overrules_values_that_are_made_up_left_over_or_of_another_kind(
    recall, goal, restated
):
    assert recall(goal, restated).pick is None


def test_two_values_of_one_kind_go_in_the_order_that_the_model_finds_the_same(recall):
    def same(request):
        return "same" if "lend Ana to Bo" in request.messages[-1].content else "different"

    pick = recall("Bo needs to borrow Ana for a day", "lend [Bo] to [Ana]", same=same).pick
    assert pick.inputs == {"helper": "Ana", "team": "Bo"}


def test_the_model_is_told_the_skills_application_where_the_goal_names_it(recall):
    def same(request):
        return (
            "same" if "Command: Open Mousepad, and" in request.messages[-1].content else "different"
        )

    goal, restated = 'Use Mousepad to write "Hi" into a.txt', "write [Hi] and save it as [a.txt]"
    assert recall(goal, restated, same=same).pick.card.name == "write-note"


def test_search_goes_by_meaning_and_without_its_model_by_words(monkeypatch, tmp_path):
    def best(*words):
        return [found["name"] for found in events(cli("skill", "search", *words, "--json"))][:1]

    assert best("multiply") == ["calculate"]
    monkeypatch.setenv("DESKTOP_AGENT_MODELS", str(tmp_path))
    assert (best("multiply"), best("renaming")) == ([], ["rename-file"])
