"""What a small model is asked, and what code does with its answers. The windows live in memory."""

import pytest

from desktop_agent import Agent, Answer
from tests.agent.goal.test_whole_plans import add_skill
from tests.support import memory as ui
from tests.support.doubles import AFRESH, ScriptedModel, ScriptedUser, choice, listed

NONE = choice("None of these")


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
    form, send = order_form(), choice('Press "Order"')
    values = '"Name": "Zoë \\"Z\\""\n"Town": "Ghent"\n"Size": "Large"\n"Gift": on'
    model = ScriptedModel(send, values, send, finished=["Do it: done by step 2"])
    result = run(on_a_page(form), model, "Order a large one")
    assert (result.ok, result.verified) == (True, False)
    assert [(sent["Name"], sent["Town"], sent["Size"]) for sent in form.sent] == [
        ('Zoë "Z"', "Ghent", "Large")
    ]
    assert '"Size": "Small" (one of "Small", "Large")' in model.prompts[1]
    assert 'Fill in "Name": "Zoë \\"Z\\"", "Size": "Large", "Gift": on' in model.prompts[2]


@pytest.mark.parametrize(("name", "is_used"), [("~/old.txt", True), ("old.txt", False)])
def test_a_skill_is_given_a_path_only_if_it_says_where_the_file_is(
    tmp_path, data, monkeypatch, name, is_used
):
    blank = 'description: Blank a file.\ninputs: {file: {type: path}}\nsteps: write "" to file "${file}" replacing'
    add_skill(data, "blank", blank)
    (elsewhere := tmp_path / "elsewhere").mkdir()
    monkeypatch.chdir(elsewhere)
    model = ScriptedModel(choice(f'Use the skill blank with file "{name}"'), 'fail "no more"')
    with ui.MemoryDesktop(tmp_path).in_use(), Agent(model=model, yes=True) as agent:
        agent.run(f"Blank the file {name}", learn=False)
    assert list(tmp_path.rglob("old.txt")) == ([tmp_path / "old.txt"] if is_used else [])


def test_an_answer_to_a_question_is_not_shown_as_steps_to_come(run):
    def written_bit_by_bit(request):
        request.on_text("Answer: ")
        return NONE(request)

    seen, model = [], ScriptedModel(written_bit_by_bit)
    run(on_a_page(ui.Button("Add")), model, on_event=seen.append)
    assert model.requests and "writing" not in [event.kind for event in seen]


def test_a_form_that_is_only_filled_in_is_not_taken_for_finished(run):
    form = order_form()
    replies = choice('Type into "Name"'), '"Name": "Ana"', choice('Press "Order"')
    assert run(on_a_page(form), ScriptedModel(*replies, finished=["Do it: done by step 1"])).ok
    assert len(form.sent) == 1


def test_a_long_text_is_not_written_over_with_a_copy_of_its_beginning(run):
    notes = ui.Field("Notes", "Leave it with the neighbours. " * 5)
    form = ui.Form(ui.Field("Name"), notes, ui.Submit("Order"))
    copy = f'"Name": "Ana"\n"Notes": "{notes.value[:90]} made up"'
    for field in ("Name", "Notes"):
        model = ScriptedModel(choice(f'Type into "{field}"'), copy, NONE)
        run(on_a_page(form), model)
        assert notes.value == "Leave it with the neighbours. " * 5
        assert ('\n"Notes": ' in model.prompts[1]) == (field == "Notes")


def test_an_option_that_is_not_offered_ends_the_run_with_nothing_sent(run):
    form = order_form()
    model = ScriptedModel(choice('Press "Order"'), '"Name": "Ana"\n"Size": not offered')
    result = run(on_a_page(form), model)
    assert 'not offered for "Size"' in result.error and (form.sent, result.changed) == ([], [])


@pytest.mark.parametrize(
    ("move", "size"),
    [('Choose "Large" for "Size"', "Large"), ("Tell the user that it is not here", "Small")],
)
def test_an_option_with_no_word_of_the_goal_is_asked_about_again(run, move, size):
    form = order_form()
    model = ScriptedModel(choice('Change "Size"'), '"Size": "Large"', choice(move), NONE)
    run(on_a_page(form), model, "Make it big")
    assert form.children[2].value == size


def test_the_name_of_a_button_is_not_typed_into_the_field_before_it(run):
    clicks, field = [], ui.Field("Note")
    model = ScriptedModel(choice('Press "Skip"'), '"Note": "Skip"', NONE)
    run(on_a_page(field, *buttons(clicks, "Skip")), model)
    assert (field.value, clicks) == ("", ["Skip"])


def test_a_value_that_a_field_refuses_is_not_entered_again_and_again(run):
    steps, form = [], ui.Form(ui.Field("Code", maxlength=2), ui.Submit("Order"))
    model = ScriptedModel(*[choice('Type into "Code"'), '"Code": "12345"'] * 3, NONE)
    run(on_a_page(form), model, on_event=lambda e: e.kind == "step" and steps.append(e.step))
    assert steps.count('fill textbox "Code" with "12345"') == 2  # once empty, once holding "12"


def test_a_switch_is_not_switched_back(run):
    box = ui.Checkbox("Autoplay")
    model = ScriptedModel(choice('Tick "Autoplay"'), NONE)
    result = run(ui.Toplevel("Player", box), model)
    assert box.checked and len(result.changed) == 1
    assert not any("Autoplay" in line for line in listed(model.requests[1]))


def buttons(clicks, *names):
    return [ui.Button(name, does=lambda _, n=name: clicks.append(n)) for name in names]


def test_a_dead_control_is_clicked_once_and_no_neighbour_takes_its_place(run):
    clicks = []
    model = ScriptedModel(choice('Press "Aa"'), NONE)
    assert "gave up" in run(ui.Toplevel("Panel", *buttons(clicks, "Aa", "Ab")), model).error
    assert clicks == ["Aa"] and 'Press "Aa"' not in listed(model.requests[1])


@pytest.mark.parametrize(
    ("name", "odds", "is_pressed"),
    [
        ("Shuffle", 0.9, True),
        ("Shuffle", 0.3, False),
        ("Delete", 0.9, True),
        ("Delete", 0.48, False),
    ],
)
def test_a_change_is_made_only_if_the_model_is_sure_enough(run, name, odds, is_pressed):
    clicks, press, rest = [], f'Press "{name}"', (1 - odds) / 3
    others = dict.fromkeys(['Press "Loop"', 'Press "Skip"', "None of these"], rest)
    model = ScriptedModel(choice(press, {press: odds} | others), NONE)
    run(ui.Toplevel("Player", *buttons(clicks, name, "Loop", "Skip")), model)
    assert clicks == [name] * is_pressed


def test_a_promising_link_is_followed_on_a_guess_which_finishes_nothing(run):
    clicks = []
    link = ui.Link("Refunds", does=lambda _: clicks.append("Refunds"))
    model = ScriptedModel(
        NONE, parts="Wants: a click\n- Get refunds", finished=["x: done by step 1"]
    )
    result = run(on_a_page(link), model, "Get refunds")
    assert (clicks, result.status) == (["Refunds"], "failed")


@pytest.mark.parametrize(("wants", "status"), [("a click", "done"), ("a change", "failed")])
def test_a_look_finishes_no_goal_that_wants_a_change(run, wants, status):
    parts, finished = f"Wants: {wants}\n- Do it", ["Do it: done by step 1"]
    model = ScriptedModel(choice('Open "Refunds"'), NONE, parts=parts, finished=finished)
    assert run(on_a_page(ui.Link("Refunds")), model).status == status


def test_a_filled_form_may_be_left_unsent_only_if_the_goal_forbids_something(run):
    for parts, may_end in (("- Do it", False), ("- Do it\n- Do not order yet", True)):
        model = ScriptedModel(choice('Type into "Name"'), '"Name": "Ana"', NONE, parts=parts)
        run(on_a_page(order_form()), model)
        assert ("Nothing: the task is done" in listed(model.requests[2])) == may_end


def test_a_long_page_is_shown_by_sections_the_likeliest_first(run):
    clicks = []
    names = [f"Chapter {n} of the long story of this shop" for n in range(22)]
    model = ScriptedModel(NONE)
    result = run(on_a_page(*buttons(clicks, *names, "Refund")), model, "I want a refund")
    first, second = map(listed, model.requests)
    assert first['Press "Refund"'] == "A" and set(first) & set(second) == {"None of these"}
    assert (result.status, clicks) == ("failed", [])


def test_a_failed_run_says_which_parts_are_left(run):
    model = ScriptedModel(
        choice('Tick "Autoplay"'),
        NONE,
        parts="- Turn on autoplay\n- Print the list\n- Do not share it",
        finished=["Turn on autoplay: done by step 1", "Print the list: not yet"],
    )
    result = run(ui.Toplevel("Player", ui.Checkbox("Autoplay")), model)
    assert (result.changed, result.left) == (['check checkbox "Autoplay"'], ["Print the list"])
    assert "Task: Print the list." in model.prompts[1]


def test_only_a_question_can_be_answered(run):
    window, answer = (
        ui.Toplevel("Hours", ui.Text("Open until 21:00")),
        choice('Tell the user the answer "21:00"'),
    )
    assert (
        run(
            window, ScriptedModel(answer, parts="Wants: an answer\n- Find out when it closes")
        ).answer
        == "21:00"
    )
    model = ScriptedModel(NONE)
    assert not run(window, model).ok and "Tell the user" not in model.prompts[0]


def test_a_letter_that_stands_for_no_move_runs_nothing(run):
    clicks = []
    result = run(ui.Toplevel("Panel", *buttons(clicks, "Aa")), ScriptedModel("Answer: Q"))
    assert "none of the choices" in result.error and clicks == []


def test_a_correction_is_part_of_the_goal_from_then_on(run):
    form, name = order_form(), choice('Type into "Name"')
    replies = name, '"Name": "Ana"', name, '"Name": "Bo"', choice('Press "Order"')
    model = ScriptedModel(*replies, finished=["Do it: done by step 3"])
    user = ScriptedUser(Answer("no", "it is for Bo"), "yes")
    assert run(on_a_page(form), model, yes=False, approver=user).ok
    assert form.sent[0]["Name"] == "Bo" and "it is for Bo" in model.prompts[3]
    assert "it is for Bo" in model.side_requests[1].messages[-1].content
