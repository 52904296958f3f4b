"""The loop's handling of faults, with a scripted model on a real desktop."""

import json

import pytest
from openpyxl import Workbook

from desktop_agent import Answer, BadInput
from desktop_agent.models.base import ContextFull, Reply
from tests.support.desk import events, until
from tests.support.doubles import AFRESH, ScriptedModel, ScriptedUser, choice, listed
from tests.support.site import form

NOT_YET = "Do it: not yet"
DOCUMENT = "tea\nrice\nplums\nmore tea"


def test_a_file_saved_with_the_quoted_text_is_evidence(desk):
    moves = "Start Mousepad", 'Write "Hi"', 'Use the menu "File > Save As"'
    replies = [*map(choice, moves), '"Name": "a.txt"', choice('Press "Save"')]
    model = ScriptedModel(*replies, finished=[NOT_YET, "Do it: done by step 5"])
    result = desk.agent(model=model).run('In Mousepad write "Hi" and save it as a.txt', **AFRESH)
    assert (desk.read("a.txt"), result.evidence) == ("Hi", ['file "~/a.txt" contains "Hi"'])
    assert '5. Press "Save" -> saved "a.txt"' in model.side_requests[-1].messages[-1].content


def test_a_file_that_was_there_already_is_no_evidence(desk):
    desk.write("a.txt", "Hi")
    desk.do('launch "mousepad"')
    model = ScriptedModel(
        choice('Write "Hi"'),
        choice("Nothing: the task is done"),
        finished=["Do it: done by step 1"],
    )
    result = desk.agent(model=model).run('Write "Hi" and save it as a.txt', **AFRESH)
    assert (result.ok, result.verified) == (True, False)


def test_an_edit_that_is_not_saved_is_asked_about_before_the_run_ends(desk):
    desk.do(f'launch "mousepad" with "{desk.write("a.txt", "tea")}"')
    moves = 'Add a last line "salt"', "Save the file", 'Use the menu "File > Save"'
    model = ScriptedModel(*map(choice, moves), finished=["x: done by step 1", "x: done by step 2"])
    assert desk.agent(model=model).run("Put salt into a.txt", **AFRESH).ok
    assert desk.read("a.txt") == "tea\nsalt"


def test_the_moves_on_a_document_change_only_what_they_name(desk):
    desk.do(f'launch "mousepad" with "{desk.write("a.txt", DOCUMENT)}"')
    moves = (
        'Replace every "tea" with "green tea"',
        "Delete line 2",
        'Add a last line "salt"',
        'Change line 2 to "figs"',
        'Use the menu "Edit > Convert > To Uppercase"',
        "Select lines 2 to 3",
        'Use the menu "File > Save"',
        "Nothing: the task is done",
    )
    goal = "Convert to uppercase, and save"
    assert desk.agent(model=ScriptedModel(*map(choice, moves))).run(goal, **AFRESH).ok
    assert desk.read("a.txt") == "green tea\nFIGS\nMORE GREEN TEA\nsalt"


def test_the_moves_in_a_folder_act_on_the_one_in_front(desk):
    for name in ("a.txt", "b.txt", "c.txt"):
        desk.write(f"Papers/{name}", name)
    desk.do('launch "thunar" with "~/Papers"')
    moves = (
        'Make a folder "Old"',
        'Move "a.txt" into "Old"\nMove "b.txt" into "Old"',
        'Rename "c.txt" to "d.txt"',
        "Nothing: the task is done",
    )
    model = ScriptedModel(*map(choice, moves))
    assert desk.agent(model=model).run("Tidy a.txt, b.txt and c.txt", **AFRESH).ok
    files = sorted(str(path.relative_to(desk.home)) for path in desk.home.glob("Papers/**/*.txt"))
    assert files == ["Papers/Old/a.txt", "Papers/Old/b.txt", "Papers/d.txt"]


@pytest.mark.parametrize("has_a_file", [True, False])
def test_the_disk_says_whether_a_folder_that_shows_no_name_is_empty(desk, has_a_file):
    desk.write("Papers/.hidden", "a.txt\n")  # the names that Thunar does not show
    if has_a_file:
        desk.write("Papers/a.txt", "tea")
    desk.do('launch "thunar" with "~/Papers"')
    first = 'Rename "a.txt" to "b.txt"' if has_a_file else 'Make a folder "Old"'
    model = ScriptedModel(choice(first), choice("Nothing: the task is done"))
    assert desk.agent(model=model).run("Tidy this folder", **AFRESH).ok
    assert ("The folder is empty." in model.requests[0].messages[-1].content) != has_a_file
    assert (desk.home / "Papers/b.txt").exists() == has_a_file


def last_choice(request):
    return choice(list(listed(request))[-1])(request)


def test_no_neighbour_is_forced_in_place_of_a_missing_file(desk):
    desk.write("Papers/a.txt", "tea")
    desk.do('launch "thunar" with "~/Papers"')
    model = ScriptedModel(choice('Rename "b.txt" to "c.txt"'), last_choice)
    assert not desk.agent(model=model).run("Rename b.txt to c.txt", **AFRESH).ok
    assert "a.txt" not in model.requests[0].grammar and desk.read("Papers/a.txt") == "tea"


@pytest.mark.slow
def test_a_sheet_is_written_by_the_row(desk):
    Workbook().save(desk.home / "stock.xlsx")
    desk.do(
        'launch "libreoffice-calc" with "~/stock.xlsx" within 1m',
        'if dialog "Tip of the Day*" within 3s: click button "OK"',
    )
    rows = 'Write row 1 as "Item | Count"\nWrite row 2 as "tea | 4"'
    model = ScriptedModel(choice(rows), choice("None of these"))
    desk.agent(model=model).run("Write the table", **AFRESH)
    assert 'A1="Item" B1="Count"\nA2="tea" B2="4"' in model.prompts[1]


def test_a_skill_is_not_run_with_a_value_that_the_goal_lacks(desk):
    made_up = 'Use the skill write-note with text "tea" filename "made-up.txt"'
    asked = []

    def reply(request):
        offered = any("write-note" in line for line in listed(request))
        asked.append(offered)
        return (
            choice(made_up if offered else "None of these")(request) if listed(request) else "none"
        )

    result = desk.agent(model=ScriptedModel(reply)).run("Jot down a note about tea", learn=False)
    assert any(asked) and not result.ok and not (desk.home / "made-up.txt").exists()


def test_another_applications_skill_does_not_take_over_a_goal_about_this_window(desk):
    desk.write("Papers/a.txt", "tea")
    desk.do('launch "thunar" with "~/Papers"')
    eager = ScriptedModel("make a note [a.txt] that says [b.txt]", "Yes")
    result = desk.agent(model=eager).run('Change the name of the file "a.txt" to "b.txt"')
    assert result.skill is None and desk.read("Papers/a.txt") == "tea"
    assert not (desk.home / "a.txt").exists()


@pytest.mark.slow
def test_clicking_a_dead_control_ends_the_run(desk, site):
    desk.browse(site.page("<button onclick='hit(1)'>Dead</button>"))
    model = ScriptedModel('click button "Dead"')
    result = desk.agent(model=model).run("Go on", **AFRESH)
    assert "going nowhere" in result.error
    assert len(site.hits) <= 4
    assert "nothing changed" in model.prompts[-1]


def test_bad_replies_go_back_and_are_never_acted_on(desk, site):
    desk.browse(site.page("<button onclick='hit(1); this.remove()'>Go</button>"))
    cut = Reply('click button "Go"', cut_off=True)
    model = ScriptedModel(cut, "__import__('os')", 'click button "Go"', "done")
    assert desk.agent(model=model).run("Press Go", **AFRESH).ok
    until(lambda: site.hits == ["1"])
    assert "cut off" in model.prompts[1] and "no answer to the question" in model.prompts[2]


def test_the_rest_of_a_plan_is_dropped_when_a_dialog_surprises_it(desk):
    desk.do('launch "mousepad"')
    model = ScriptedModel('menu "File > Open"\ntype "stray"', 'click button "Cancel"', "done")
    desk.agent(model=model).run("Show the files", **AFRESH)
    assert 'only this was done: menu "File > Open"' in model.prompts[1]
    assert 'in dialog "Open File"' in model.prompts[1]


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


def test_a_screen_that_does_not_fit_the_context_is_a_message(desk):
    def overflow(_):
        raise ContextFull

    with pytest.raises(BadInput, match="fit the model's context"):
        desk.agent(model=ScriptedModel(overflow)).run('Write "Hi" in Mousepad', **AFRESH)


def test_closed_menus_are_searched(desk):
    desk.do('launch "featherpad"')
    model = ScriptedModel("done")
    desk.agent(model=model).run("Turn on line numbers", **AFRESH)
    assert 'menu "Options > Line Numbers"' in model.prompts[0]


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
