"""What a small model is asked, and what code does with its answers. The windows live in memory."""

import pytest

from desktop_agent import Agent, Answer
from tests.support import memory as ui
from tests.support.doubles import AFRESH, ScriptedModel, ScriptedUser, choice

NONE, FINISHED = choice("none of these"), choice("nothing is left to do")


@pytest.fixture
def run(tmp_path):
    def on(window, model, goal="Go", **options):
        with (
            ui.MemoryDesktop(tmp_path, window).in_use(),
            Agent(model=model, **{"yes": True} | options) as agent,
        ):
            return agent.run(goal, **AFRESH)

    return on


def on_a_page(*widgets):
    return ui.Toplevel("Shop", ui.Page("https://shop.example/", *widgets, title="Shop"))


def order_form():
    fields = ui.Field("Name"), ui.Field("Town", "Ghent"), ui.Dropdown("Size", "Small", "Large")
    return ui.Form(*fields, ui.Checkbox("Gift"), ui.Submit("Order"))


def test_a_form_is_one_question_and_is_asked_about_before_its_button_is_clicked(run):
    form, send = order_form(), choice('click button "Order"')
    values = '"Name": "Zoë \\"Z\\""\n"Town": "Ghent"\n"Size": "Large"\n"Gift": on'
    model = ScriptedModel(send, values, send, finished=["Do it: done by step 2"])
    result = run(on_a_page(form), model)
    assert (result.ok, result.verified) == (True, False)
    assert [(sent["Name"], sent["Town"], sent["Size"]) for sent in form.sent] == [
        ('Zoë "Z"', "Ghent", "Large")
    ]
    assert '"Size": "Small" (one of "Small", "Large")' in model.prompts[1]
    assert 'filled in "Name": "Zoë \\"Z\\"", "Size": "Large", "Gift": on' in model.prompts[2]


def test_a_form_that_is_only_filled_in_is_not_taken_for_finished(run):
    form = order_form()
    replies = choice('fill textbox "Name"'), '"Name": "Ana"', choice('click button "Order"')
    assert run(on_a_page(form), ScriptedModel(*replies, finished=["Do it: done by step 1"])).ok
    assert len(form.sent) == 1


def test_a_long_text_is_not_written_over_with_a_copy_of_its_beginning(run):
    notes = ui.Field("Notes", "Leave it with the neighbours. " * 5)
    form = ui.Form(ui.Field("Name"), notes, ui.Submit("Order"))
    copy = f'"Name": "Ana"\n"Notes": "{notes.value[:90]} made up"'
    for field in ("Name", "Notes"):
        model = ScriptedModel(choice(f'fill textbox "{field}"'), copy, FINISHED, NONE)
        run(on_a_page(form), model)
        assert notes.value == "Leave it with the neighbours. " * 5
        assert ("Notes" in model.prompts[1]) == (field == "Notes")


def test_an_option_that_is_not_offered_ends_the_run_with_nothing_sent(run):
    form = order_form()
    model = ScriptedModel(choice('click button "Order"'), '"Name": "Ana"\n"Size": not offered')
    result = run(on_a_page(form), model)
    assert 'not offered for "Size"' in result.error and (form.sent, result.changed) == ([], [])


def test_a_value_that_a_field_refuses_is_not_entered_again_and_again(run):
    steps, form = [], ui.Form(ui.Field("Code", maxlength=2), ui.Submit("Order"))
    model = ScriptedModel(*[choice('fill textbox "Code"'), '"Code": "12345"'] * 4, NONE)
    run(on_a_page(form), model, on_event=lambda e: e.kind == "step" and steps.append(e.step))
    assert steps.count('fill textbox "Code" with "12345"') == 2  # once empty, once holding "12"


def test_a_switch_is_not_switched_back(run):
    box, tick = ui.Checkbox("Autoplay"), choice('click checkbox "Autoplay"')
    model = ScriptedModel(tick, tick, NONE)
    result = run(ui.Toplevel("Player", box), model)
    assert box.checked and len(result.changed) == 1
    assert 'it is now checkbox "Autoplay" (checked)' in model.prompts[1]


def test_a_dead_control_is_clicked_once_and_no_neighbour_takes_its_place(run):
    clicks = []
    buttons = (ui.Button(name, does=lambda _, n=name: clicks.append(n)) for name in ("Aa", "Ab"))
    model = ScriptedModel(*[choice('click button "Aa"')] * 2, NONE)
    assert "gave up" in run(ui.Toplevel("Panel", *buttons), model).error
    assert clicks == ["Aa"]
    assert "Aa" not in model.prompts[1].partition("Choices:")[2]
    assert "Aa" in model.requests[1].grammar


def test_a_long_page_is_shown_by_sections_the_likeliest_first(run):
    links = [
        ui.Link(f"Chapter {n} of the long story of this shop and of its founders")
        for n in range(22)
    ]
    model = ScriptedModel(NONE)
    result = run(on_a_page(*links, ui.Link("Refunds")), model, "I want a refund")
    first, second, _ = (set(p.partition("Choices:\n")[2].split("\n")) for p in model.prompts)
    assert 'link "Refunds"' in first and first & second == {"none of these"}
    assert (result.status, result.changed) == ("failed", [])


def test_a_failed_run_says_which_parts_are_left(run):
    model = ScriptedModel(
        choice('click checkbox "Autoplay"'),
        NONE,
        parts="- Turn on autoplay\n- Print the list\n- Do not share it",
        finished=["Turn on autoplay: done by step 1\nPrint the list: not yet"],
    )
    result = run(ui.Toplevel("Player", ui.Checkbox("Autoplay")), model)
    assert (result.changed, result.left) == (['check checkbox "Autoplay"'], ["Print the list"])
    assert "To print the list, " in model.requests[1].grammar


def test_only_a_question_can_be_answered(run):
    window, answer = ui.Toplevel("Hours", ui.Text("Open until 21:00")), choice('answer "21:00"')
    assert run(window, ScriptedModel(answer, parts="- Find out when it closes")).answer == "21:00"
    assert "none of the choices" in run(window, ScriptedModel(answer)).error


def test_a_correction_is_part_of_the_goal_from_then_on(run):
    form, name = order_form(), choice('fill textbox "Name"')
    model = ScriptedModel(name, '"Name": "Ana"', name, '"Name": "Bo"', FINISHED)
    user = ScriptedUser(Answer("no", "it is for Bo"), "yes")
    assert run(on_a_page(form), model, yes=False, approver=user).ok
    assert form.children[0].value == "Bo" and "it is for Bo" in model.prompts[3]
    assert "it is for Bo" in model.side_requests[1].messages[-1].content
