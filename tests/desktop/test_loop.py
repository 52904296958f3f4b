"""The loop's handling of faults, with a scripted model on a real desktop."""

import json

import pytest

from desktop_agent import Answer
from desktop_agent.models.base import ContextFull, Reply
from tests.support.desk import events, until
from tests.support.doubles import AFRESH, ScriptedModel, ScriptedUser
from tests.support.site import form

SAVE = 'menu "File > Save As"', 'fill textbox "Name" with "a.txt"\nclick button "Save"'


def test_a_saved_file_is_evidence(desk):
    model = ScriptedModel('launch "mousepad"', 'fill textbox with "Hi"', *SAVE, "done")
    result = desk.agent(model=model).run('In Mousepad write "Hi" and save it as a.txt', **AFRESH)
    assert (result.status, result.verified, result.model_calls) == ("done", True, 5)
    assert desk.read("a.txt") == "Hi"
    for earlier, later in zip(model.requests, model.requests[1:], strict=False):
        assert later.messages[: len(earlier.messages)] == earlier.messages


def test_a_file_that_was_there_already_is_no_evidence(desk):
    desk.write("a.txt", "Hi")
    desk.do('launch "mousepad"')
    model = ScriptedModel('fill textbox with "Hi a.txt"', "done")
    result = desk.agent(model=model).run('Write "Hi" and save it as a.txt', **AFRESH)
    assert not result.verified


@pytest.mark.parametrize(
    ("reply", "filled", "verified"),
    [
        ("<h1>Thank you</h1>", 'fill textbox "City" with "Oslo"\n', True),
        (
            "<h1>Thank you, but it could not be saved</h1>",
            'fill textbox "City" with "Oslo"\n',
            False,
        ),
        ("<h1>Thank you</h1>", "", False),
    ],
)
def test_a_confirmation_is_evidence_only_if_all_went_in(desk, site, reply, filled, verified):
    site.after_post = reply
    desk.browse(site.page(form("Name", "City")))
    plan = f'fill textbox "Name" with "Ana"\n{filled}click button "Submit"'
    model = ScriptedModel(plan, *['click button "Submit"'] * (not filled), "done")
    result = desk.agent(model=model).run("Submit the form for Ana from Oslo", **AFRESH)
    assert (len(site.posts), result.ok, result.verified) == (1, True, verified)


def test_a_claim_of_done_with_work_left_is_sent_back(desk):
    desk.do('launch "mousepad"')
    model = ScriptedModel("done")
    result = desk.agent(model=model).run('Write "Hi"', **AFRESH)
    assert result.status == "failed"
    assert '"Hi" has not been entered' in model.prompts[1]


def test_clicking_a_dead_control_ends_the_run(desk, site):
    desk.browse(site.page("<button onclick='hit(1)'>Dead</button>"))
    model = ScriptedModel('click button "Dead"')
    result = desk.agent(model=model).run("Go on", **AFRESH)
    assert "going nowhere" in result.error
    assert len(site.hits) <= 4
    assert "Nothing changed" in model.prompts[-1]
    assert "Dead" in model.requests[0].grammar and "Dead" not in model.requests[-1].grammar


def test_bad_replies_go_back_and_are_never_acted_on(desk, site):
    desk.browse(site.page("<button onclick='hit(1); this.remove()'>Go</button>"))
    cut = Reply('click button "Go"', cut_off=True)
    model = ScriptedModel(cut, "__import__('os')", 'click button "Go"', "done")
    assert desk.agent(model=model).run("Press Go", **AFRESH).ok
    until(lambda: site.hits == ["1"])
    assert "cut off" in model.prompts[1] and "not a valid step" in model.prompts[2]


def test_the_rest_of_a_plan_is_dropped_when_a_dialog_surprises_it(desk):
    desk.do('launch "mousepad"')
    model = ScriptedModel('menu "File > Open"\ntype "stray"', 'click button "Cancel"', "done")
    desk.agent(model=model).run("Show the files", **AFRESH)
    assert "stray" not in model.prompts[1] and 'In dialog "Open File"' in model.prompts[1]


def test_a_refusal_with_words_goes_back_to_the_model(desk, site):
    desk.browse(
        site.page(
            "<button onclick='hit(1)'>A1</button><button onclick='hit(2); this.remove()'>B2</button>"
        )
    )
    model = ScriptedModel('click button "A1"', 'click button "B2"', "done")
    user = ScriptedUser(Answer("no", "the other one"), "yes")
    assert desk.agent(model=model, yes=False, approver=user).run("Press one", **AFRESH).ok
    assert "the other one" in model.prompts[1]
    assert until(lambda: site.hits) == ["2"]


def test_max_steps(desk):
    desk.do('launch "galculator"')
    result = desk.agent(model=ScriptedModel('click button "1"')).run("Count", max_steps=2, **AFRESH)
    assert (result.status, result.steps) == ("failed", 2)
    assert desk.do('press "mod+c"') and desk.tool("xclip", "-o", "-selection", "clipboard") == "11"


def test_a_full_context_starts_a_shorter_conversation(desk):
    def overflow(_):
        raise ContextFull

    model = ScriptedModel('launch "mousepad"', overflow, 'fill textbox with "Hi"', "done")
    assert desk.agent(model=model).run('Write "Hi" in Mousepad', **AFRESH).ok
    assert len(model.requests[2].messages) == model.requests[2].fixed + 1
    assert 'Done so far:\nlaunch "mousepad"' in model.prompts[2]


def test_closed_menus_are_searched_and_later_turns_hold_only_changes(desk):
    desk.do('launch "featherpad"')
    model = ScriptedModel('fill textbox with "x"', "done")
    desk.agent(model=model).run("Turn on line numbers", **AFRESH)
    assert 'menu "Options > Line Numbers"' in model.prompts[0]
    assert "Line Numbers" not in model.prompts[1] and 'textbox is "x"' in model.prompts[1]


def test_a_run_is_stored_as_it_happens(desk):
    running = desk.spawn("do", "--yes", 'launch "mousepad"', 'expect text "never" within 1m')

    def steps():
        return json.loads(desk.cli("runs", "show", "--json").stdout or "{}").get("steps", [])

    until(lambda: len(steps()) == 2)
    running.kill()
    running.communicate()
    assert [(step["status"], step["approved_by"]) for step in steps()] == [
        ("done", "--yes"),
        (None, None),
    ]
    assert events(desk.cli("runs", "list", "--json"))[0]["status"] is None


def test_a_value_that_the_model_read_may_be_entered(desk, site):
    desk.browse(site.page("<p>K-77</p>" + form("Code")))
    plan = 'read text "K-*" as code', 'fill textbox "Code" with "${code}"\nclick button "Submit"'
    assert desk.agent(model=ScriptedModel(*plan, "done")).run("Send the code", **AFRESH).ok
    assert site.posts == [{"code": "K-77"}]
