"""A capable model's blocks: how far they go, the skills they use, and how a run ends."""

import pytest

from desktop_agent import Agent, Answer
from tests.support import memory as ui
from tests.support.desk import events, until
from tests.support.doubles import AFRESH, ScriptedModel, ScriptedUser
from tests.support.site import form

NOTE = """description: Leave a note in a file.
inputs: {words: {description: What it says}}
steps: |
  set path to "~/note.txt"
  write "${words}" to file "${path}" replacing
"""


CLEAR = 'description: Clear the list.\nsteps: click button "Clear"'
ADD_GUEST = """description: Add a guest.
inputs: {who: }
steps: |
  fill textbox "Name" with "${who}"
  click button "Add"
"""


def add_skill(data, name, source):
    (data / "skills").mkdir(exist_ok=True)
    (data / f"skills/{name}.yaml").write_text(source)


def capable(*blocks):
    fenced = (f"```steps\n{block}\n```" if "```" not in block else block for block in blocks)
    return ScriptedModel(*fenced, capable=True, context=100_000)


@pytest.fixture
def run(tmp_path):
    """Runs a goal on windows that live in memory."""

    def on(windows, model, goal="Go", **options):
        run_options = {name: options.pop(name, False) for name in ("skills", "learn")}
        with (
            ui.MemoryDesktop(tmp_path, *windows).in_use(),
            Agent(model=model, **{"yes": True} | options) as agent,
        ):
            return agent.run(goal, **run_options)

    return on


def test_one_reply_goes_from_the_launch_to_a_verified_file(desk):
    model = capable(
        'launch "mousepad"\nfill textbox with "Hallo"\nmenu "File > Save As"\n'
        'fill textbox "Name" with "gruss.txt"\nclick button "Save"\n'
        'expect file "~/gruss.txt" contains "Hallo"\ndone'
    )
    result = desk.agent(model=model).run("Schreib einen Gruß auf und speichere ihn", **AFRESH)
    assert (desk.read("gruss.txt"), result.model_calls, result.verified) == ("Hallo", 1, True)
    assert result.evidence == ['file "~/gruss.txt" contains "Hallo"']


def test_checks_may_follow_in_a_reply_of_their_own_and_a_bare_thanks_is_no_proof(desk, site):
    site.after_post = "<h1>Submitted</h1><p>We will write to Ana"
    address = site.page(form("Name"))
    desk.browse(address)
    send = 'fill textbox "Name" with "Ana"\nclick button "Submit"'
    for check, verified in (('text "Submitted"', False), ('text "* to Ana"', True)):
        desk.do(f'go to "{address}"')
        model = capable(send, f"expect {check}\ndone")
        result = desk.agent(model=model).run("Sign her up", **AFRESH)
        assert (result.ok, result.evidence) == (True, [check] if verified else [])
    assert until(lambda: site.posts) == [{"name": "Ana"}] * 2


def asking_window():
    """Its button brings up a question, with a button of the same name and a field."""
    answer, pressed = ui.Field("Reason"), []
    again = ui.Button("Clear", does=lambda _: pressed.append("again"))
    question = ui.Dialog("Sure?", answer, again, ui.Button("Cancel", cancel=True))
    window = ui.Toplevel("List", ui.Button("Clear", does=lambda window: window.open(question)))
    return window, answer, pressed


@pytest.mark.parametrize(
    ("rest", "goes_on"),
    [
        ('click button "Clear"', False),
        ('type "old"', False),
        ('fill textbox with "old"', False),
        ("done", False),
        ("use clear-list", False),
        ('click button "Clear" in dialog', True),
        ('fill textbox "Reason" with "old"\nclick button "Clear"', True),
        ('expect dialog "Sure?"\ntype "old"', True),
        ('if dialog: type "old"', True),
    ],
)
def test_a_block_goes_into_a_dialog_only_if_it_foresaw_one(run, data, rest, goes_on):
    add_skill(data, "clear-list", CLEAR)
    window, answer, pressed = asking_window()
    model = capable(f'click button "Clear"\n{rest}', 'fail "enough"')
    run([window], model, "Clear the list now", skills=True)
    assert bool(answer.value or pressed) == goes_on
    assert ("Only the steps up to" in model.prompts[1]) != goes_on


def guest_list(*, keeps=True, guests=()):
    """Add puts the field's name onto the list, and says "Saved" whether it has or not."""
    name, listed, said = ui.Field("Name"), list(guests), []

    def add(_):
        listed.extend([name.value] if keeps else [])
        said.append("Saved")

    return ui.Toplevel(
        "Guests",
        name,
        ui.Checkbox("Vegan"),
        ui.Button("Add", does=add),
        ui.Button("Empty", does=lambda _: listed.clear()),
        ui.Text(lambda: f"Coming: {', '.join(listed)}" if listed else "Nobody"),
        ui.Text(lambda: "".join(said[:1]) or "Ready"),
    )


ADD = 'fill textbox "Name" with "Ana"\nclick button "Add"\n'
COMING, SAVED = 'text "Coming: Ana*"', 'text "Saved"'


@pytest.mark.parametrize(
    ("window", "block", "evidence"),
    [
        ({}, f"{ADD}expect {COMING}", [COMING]),
        ({}, f'{ADD}expect {SAVED} and {COMING}\nexpect button "Add"', [SAVED, COMING]),
        ({}, 'check checkbox "Vegan"\nexpect checkbox "Vegan" checked', ['checkbox "Vegan" checked']),
        ({}, 'write "x" to file "~/a.txt"\nexpect file "~/a.txt"', ['file "~/a.txt"']),
        ({}, ADD, []),
        ({}, f"{ADD}expect {SAVED}", []),
        ({}, f'{ADD}expect {SAVED} or {COMING}', []),
        ({}, f'{ADD}expect {COMING}\nclick button "Empty"', []),
        ({}, 'fill textbox "Name" with "Ana"\nexpect textbox "Name" is "Ana"', []),
        ({}, f'{ADD}expect "Ana" is "Ana"', []),
        ({}, 'write "x" to file "~/a.txt"\nclick button "Add"\nexpect file "~/a.txt" exists', []),
        ({"keeps": False}, f'{ADD}expect {SAVED} and textbox "Name" is "Ana"', []),
        ({"guests": ["Ana"]}, f"{ADD}expect {COMING}", []),
        ({"guests": ["Ana"]}, f'expect {COMING}', []),
    ],
)  # fmt: skip
def test_evidence_is_what_the_last_action_made_true_and_names_the_work(
    run, window, block, evidence
):
    model = capable(f"{block}\ndone")
    result = run([guest_list(**window)], model)
    assert (result.status, result.model_calls) == ("done", 1)
    assert (result.verified, result.evidence) == (bool(evidence), evidence)


@pytest.mark.parametrize("check", ['button "Send review" gone', 'text "Thanks for your review"'])
def test_the_way_to_a_form_is_not_the_work(run, check):
    def send(_):
        page.children.pop()
        status.name = "Thanks for your review"

    status, button = ui.Text("Welcome"), ui.Button("Send review", does=send)
    page = ui.Page("https://shop.example/", status, ui.Link("Review"), button)
    block = f'click link "Review"\nclick button "Send review"\nexpect {check}\ndone'
    result = run([ui.browser("Shop", page)], capable(block))
    assert (result.ok, result.model_calls, result.verified) == (True, 1, False)


def test_a_file_that_a_step_moved_is_seen_to_be_gone(run, tmp_path):
    old = tmp_path / "old.txt"
    window = ui.Toplevel("Files", ui.Text(lambda: old.name if old.exists() else "Empty"))
    for number, check in enumerate(('text "old.txt" gone', 'not file "~/old.txt" exists')):
        old.write_text("x")
        block = f'move file "~/old.txt" to "~/{number}.txt"\nexpect {check}\ndone'
        assert run([window], capable(block)).evidence == [check]


@pytest.mark.parametrize("failing", ['expect text "Paid"', 'click button "Send"'])
def test_done_after_a_failure_is_not_verified(run, failing):
    model = capable(f"{ADD}expect {COMING}\n{failing}\ndone", "done")
    result = run([guest_list()], model)
    assert (result.status, result.verified, result.model_calls) == ("done", False, 2)


def test_a_block_may_end_the_run_from_inside_an_if(run):
    block = 'if text "Nobody":\n  done "none"\nclick button "Add"\nfail "some"'
    assert run([guest_list()], capable(block)).answer == "none"
    assert "gave up: some" in run([guest_list(guests=["Li"])], capable(block)).error


def test_the_first_prompt_offers_skills_and_only_those_can_be_used(run, tmp_path, data):
    add_skill(data, "leave-note", NOTE)
    (tmp_path / "other.yaml").write_text(NOTE)
    use = 'use leave-note with words="Back at 3" as r\nexpect file "~/note.txt"\ndone'
    model = capable(f'use "{tmp_path}/other.yaml" with words="no"', use)
    user = ScriptedUser("yes")
    goal = "Leave a note saying when I return"
    result = run([guest_list()], model, goal, skills=True, yes=False, approver=user)
    assert "- leave-note: Leave a note in a file. Inputs: words (What it says)." in model.prompts[0]
    assert "none of the skills listed" in model.prompts[1]
    assert ((tmp_path / "note.txt").read_text(), result.verified) == ("Back at 3", True)
    assert result.skill == "leave-note"
    assert any('write "Back at 3"' in step.line for step in user.approvals[0].steps)

    model = capable(use, 'fail "no skill"')
    assert not run([guest_list()], model, goal).ok and "leave-note:" not in model.prompts[0]


@pytest.mark.slow
def test_a_run_that_gives_up_says_what_it_changed_and_what_is_left(desk, site, provider):
    desk.browse(site.page(form("Name")))
    steps = 'hover button "Submit"\nfill textbox "Name" with "Ana"\nfail "no town field"'
    reply = f"- [x] Enter the name\n- [ ] Enter the town\n```steps\n{steps}\n```"
    provider.replies = [reply]
    command = "run", "Sign up", "--yes", "--model", "openai:big", "--base-url", provider.url()
    result = events(desk.cli(*command, "--json"))[-1]
    assert result["changed"] == ['fill textbox "Name" with "Ana"']
    assert result["left"] == ["Enter the town"]
    assert "Still to do:\n  Enter the town" in desk.cli(*command).stderr


def test_no_with_words_to_a_recalled_skill_goes_to_the_model(run, tmp_path, data):
    add_skill(data, "leave-note", "goals: ['note ${words}']\n" + NOTE)
    model = capable('write "Hi" to file "~/door.txt"\ndone')
    user = ScriptedUser(Answer("no", "put it in door.txt"), "yes")
    result = run([guest_list()], model, 'note "Hi"', skills=True, yes=False, approver=user)
    assert result.ok and "put it in door.txt" in model.prompts[0]
    assert [path.name for path in tmp_path.glob("*.txt")] == ["door.txt"]


@pytest.mark.parametrize("is_capable", [True, False])
def test_declined_steps_are_not_proposed_again_and_the_new_value_ends_the_run(run, is_capable):
    window, old, new = guest_list(), *(f'fill textbox "Name" with "{n}"' for n in ("Ana", "Bo"))
    model = ScriptedModel(old, old, new, "done", capable=is_capable, context=100_000)
    user = ScriptedUser(Answer("no", 'make it "Bo"'), "yes")
    assert run([window], model, 'Enter "Ana"', yes=False, approver=user).ok
    assert [approval.steps[0].line for approval in user.approvals] == [old, new]
    assert window.children[0].value == "Bo"
    assert 'make it "Bo"' in model.prompts[1]


def test_a_correction_leaves_escalation_on(run, provider, data):
    settings = f'[escalation]\nname = "openai:big"\nbase_url = "{provider.url()}"'
    (data / "config.toml").write_text(settings)
    provider.replies = ['```steps\nfill textbox "Name" with "Bo"\ndone\n```']
    window, model = guest_list(), ScriptedModel('click button "Add"', 'fail "how?"')
    user = ScriptedUser(Answer("no", "type his name first"), "yes")
    assert run([window], model, yes=False, approver=user).ok
    assert "type his name first" in provider.requests[0]["messages"][-1]["content"]
    assert window.children[0].value == "Bo"


def test_the_view_has_long_values_whole_and_says_what_it_cuts(run):
    letter, book = "word " * 400 + "end", "page " * 9000
    towns = [f"Town {n}" for n in range(60)]
    fields = ui.Field("Letter", letter), ui.Field("Book", book), ui.Dropdown("Town", *towns)
    model = capable("done")
    run([ui.Toplevel("Desk", *fields)], model)
    assert letter in model.prompts[0] and '"Town 59"' in model.prompts[0]
    assert f"the middle of its {len(book)} characters is left out" in model.prompts[0]


def test_a_dialog_that_a_skill_leaves_open_stops_the_block(run, data):
    add_skill(data, "clear-list", CLEAR)
    window, _, pressed = asking_window()
    model = capable('use clear-list\nclick button "Clear"', 'fail "enough"')
    run([window], model, "Clear the list now", skills=True)
    assert not pressed and "Only the steps up to use clear-list" in model.prompts[1]


def test_an_approval_does_not_show_the_output_of_an_earlier_use(run, data):
    add_skill(data, "get-name", 'description: Get the name.\nsteps: read textbox "Name" as who')
    window, user = guest_list(), ScriptedUser("yes")
    window.children[0].value = "Ana"
    again = 'use get-name as r\nwrite "${r.who}" to file "~/a.txt"\ndone'
    model = capable("use get-name as r", again)
    assert run([window], model, "Get the name now", skills=True, yes=False, approver=user).ok
    assert '${r.who} is "Ana"' in model.prompts[1]
    assert user.approvals[0].steps[-1].line == 'write "${r.who}" to file "~/a.txt"'


@pytest.mark.parametrize(
    "more", ['on_failure: trash file "~/a.txt"', 'setup: type "${secret:PIN}"', 'setup: agent "go"']
)
def test_a_skill_that_does_more_than_a_plan_may_is_not_offered(run, data, more):
    add_skill(data, "leave-note", NOTE)
    add_skill(data, "other-note", f"{NOTE}{more}")
    model = capable("done")
    run([guest_list()], model, "Why is there a note in a file?", skills=True)
    assert "- leave-note:" in model.prompts[-1] and "other-note" not in model.prompts[-1]


@pytest.mark.parametrize(
    "block",
    [
        'click checkbox "Vegan"\nexpect checkbox "Vegan" checked',
        'check checkbox "Vegan"\nexpect checkbox "Vegan" checked',
        'click textbox "Notes"\ntype "Hello\\n"\nexpect text "Hello*"',
    ],
)
def test_what_an_unsent_form_holds_is_no_evidence(run, block):
    fields = ui.Form(ui.Checkbox("Vegan"), ui.Field("Notes", lines=3), ui.Submit("Send"))
    window = ui.browser("Shop", ui.Page("https://shop.example/", fields))
    result = run([window], capable(f"{block}\ndone"))
    assert (result.ok, result.model_calls, result.verified) == (True, 1, False)


def test_a_no_that_names_a_file_does_not_allow_it(run, tmp_path):
    (tmp_path / "diary.txt").write_text("my thoughts")
    model = capable('read file "~/diary.txt" as a', 'read file "~/diary.txt" as b', "done")
    user = ScriptedUser(Answer("no", "never read diary.txt"))
    assert run([guest_list()], model, yes=False, approver=user).status == "refused"
    assert len(user.approvals) == 2 and "my thoughts" not in "".join(model.prompts)


def test_checks_alone_do_not_make_a_denied_run_done(run, data):
    (data / "config.toml").write_text('[[rules]]\naction = "deny"\ntarget = "Add"')
    model = capable('click button "Add"', 'expect text "Nobody"\ndone')
    assert run([guest_list()], model).status == "refused"
