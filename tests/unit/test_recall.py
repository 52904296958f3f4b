"""Choosing a skill for a goal, among the bundled ones and a few more."""

import contextlib

import pytest

from desktop_agent.learning.asking import Asker
from desktop_agent.learning.goal import Goal
from desktop_agent.learning.recall import Recall
from desktop_agent.skills.search import Index
from desktop_agent.store import Store
from tests.support.desk import cli, events
from tests.support.doubles import ScriptedModel

OWN = {
    "view": "goals:\n  - view ${file}\ninputs:\n  file:\n    example: a.txt",
    "lock": "goals:\n  - lock the layer ${layer}\ninputs:\n  layer:",
    "age": "goals:\n  - what is ${who}'s age\ninputs:\n  who:",
    "mail": "goals:\n  - mail ${who}, the file ${file}\ninputs:\n  who:\n  file:",
    "pay": "goals:\n  - pay ${payee} ${amount}\ninputs:\n  payee:\n  amount:\n    example: 12",
}


@pytest.fixture
def recall(data):
    (data / "skills").mkdir()
    for name, head in OWN.items():
        (data / "skills" / f"{name}.yaml").write_text(f"{head}\nsteps: done\n")

    def leg(goal, *replies):
        model = ScriptedModel(*replies or ["none"])
        asker = Asker(lambda: model, lambda _: None, str)
        return Recall(index, asker, lambda *_: True, set()).next_leg(Goal(goal))

    with contextlib.closing(Store()) as store, contextlib.closing(Index(store)) as index:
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


def test_the_next_part_of_a_goal_stays_out_of_a_value(recall):
    leg = recall("save it as a.txt and then close it")
    assert (leg.pick.inputs, leg.rest.text) == ({"filename": "a.txt"}, "close it")


def test_the_model_picks_and_fills_a_reworded_goal(recall):
    pick = recall("the Guides layer needs a lock", "lock the layer [Guides]", "Yes").pick
    assert (pick.card.name, pick.inputs, pick.by) == ("lock", {"layer": "Guides"}, "model")


@pytest.mark.parametrize(
    ("goal", "reply"),
    [
        ("delete report.txt", "view [report.txt]"),
        ('add "rice" and save', "save it as [rice]"),
        (
            'Add "rice" to the end of this list and save',
            "write [end of this list] and save it as [rice]",
        ),
        ('Add "Li Wu" as a new last line and save', "write [last line] and save it as [Li Wu]"),
        ('Replace the text of the note with "Hi"', "make a note [Hi] that says [Replace]"),
        ("Export this document as a.pdf", "write [Export] and save it as [a.pdf]"),
        ("stop locking the layer Guides", "lock the layer [Guides]"),
        ("what does lock do to the layer Guides", "lock the layer [Guides]"),
        ("unlock the layer Guides", "lock the layer [Guides]"),
        ("do not lock the layer Guides", "lock the layer [Guides]"),
        ("the Guides layer needs a lock", "lock the layer [Invented]"),
        ("lock the Guides layer of plan.svg", "lock the layer [Guides]"),
    ],
)
def test_a_model_that_agrees_to_anything_is_overruled(recall, goal, reply):
    assert recall(goal, reply, "Yes").pick is None


def test_search_goes_by_meaning_and_without_its_model_by_words(monkeypatch, tmp_path):
    def best(*words):
        return [found["name"] for found in events(cli("skill", "search", *words, "--json"))][:1]

    assert best("multiply") == ["calculate"]
    monkeypatch.setenv("DESKTOP_AGENT_MODELS", str(tmp_path))
    assert (best("multiply"), best("renaming")) == ([], ["rename-file"])
