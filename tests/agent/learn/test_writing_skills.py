"""A capable model writes a skill from its run, and code tries it on the recorded screens.

The model is scripted, so that it can write what must not be admitted.
"""

import sqlite3
import textwrap
import zlib

import pytest

from desktop_agent import Agent, Answer, Learned, Notice, Reached, Result
from tests.agent.goal.test_whole_plans import ADD_GUEST, add_skill, guest_list
from tests.support import memory as ui
from tests.support.desk import cli, events, until
from tests.support.doubles import ScriptedModel, ScriptedUser


def written(steps, goal="do it", inputs="", name="job", constants=()):
    head = [f"Name: {name}", *(f"Constant: {each}" for each in constants)]
    body = f"description: A job.\ngoals:\n  - {goal}\ninputs: {{{inputs}}}\nsteps: |\n"
    return "\n".join([*head, "```yaml", body + textwrap.indent(steps, "  "), "```"])


def teacher(plan, *skills):
    answers = {"write-skill": list(skills)} if skills else {}
    return ScriptedModel(f"```steps\n{plan}\n```", answers=answers, capable=True, context=100_000)


def no_model():
    def never(_):
        raise AssertionError("the model was asked")

    return ScriptedModel(never, answers=dict.fromkeys(("recall", "parts"), never))


def of(kind, seen):
    return [event for event in seen if isinstance(event, kind)]


def own_skills(data):
    return sorted(path.stem for path in data.glob("skills/*.yaml"))


@pytest.fixture
def run(tmp_path):
    """Runs a goal on a window that lives in memory, and gives the result and all events."""

    def on(window, model, goal, **options):
        seen = []
        with (
            ui.MemoryDesktop(tmp_path, *filter(None, [window])).in_use(),
            Agent(model=model, on_event=seen.append, **{"yes": True} | options) as agent,
        ):
            return agent.run(goal), seen

    return on


def shop(site, *offers):
    rows = "".join(
        f"<tr><td>{name}<td>€{price}<td><button onclick=\"hit('{name}')\">Buy</button>"
        for name, price in offers
    )
    table = f"<table aria-label=Offers><tr><th>Item<th>Price<th>Order{rows}</table>"
    return site.page(table)


CHEAPEST = """focus window "*Chromium"
set least to 999999
for offer in table "Offers":
  if "${offer.item}" contains "${kind}" and "${offer.price}" < "${least}":
    set least to "${offer.price}"
    set best to "${offer.item}"
click button "Buy" in row containing text "${best}\""""


def test_a_choice_is_admitted_only_once_it_is_read_from_the_screen(desk, site, data):
    desk.browse(shop(site, ("Steel kettle", 40), ("Glass kettle", "25.50"), ("Tin mug", 3)))
    about = {"goal": "buy the cheapest ${kind}", "inputs": "kind: {example: kettle}"}
    model = teacher(
        'click button "Buy" 2\ndone',
        written('click button "Buy" 2', "buy the cheapest kettle"),
        written(CHEAPEST.replace('" < "', '" > "').replace("999999", "0"), **about),
        written(CHEAPEST, **about),
    )
    assert desk.agent(model=model).run("buy the cheapest kettle").ok
    opening, position, dearest = model.asked("write-skill")
    assert 'table "Offers" has the columns: Item | Price | Order' in opening
    assert 'These would be the same in every run: button "Buy" 2' in position
    assert "Steel kettle" in dearest and "Glass kettle" in dearest

    offers = ("Oak tray", 9), ("Blue kettle", 2), ("Red tray", 30), ("Cork tray", "8.99")
    desk.do(f'go to "{shop(site, *offers)}"')
    assert desk.agent(model=no_model()).run("buy the cheapest tray").skill == "job"
    assert until(lambda: site.hits[1:]) and site.hits == ["Glass kettle", "Cork tray"]


def test_a_loop_must_reach_the_very_rows_that_the_run_did(desk, site):
    desk.browse(shop(site, ("Pen", 2), ("Ink", 10), ("Pad", 4), ("Map", 30)))
    loop = (
        'for o in table "Offers":\n  if "${o.price}" %s "${most}": click button "Buy" in this row'
    )
    about = "buy all up to ${most}", "most: {type: number, example: 10}"
    plan = "\n".join(f'click button "Buy" {n}' for n in (1, 2, 3))
    model = teacher(f"{plan}\ndone", written(loop % "<", *about), written(loop % "<=", *about))
    assert desk.agent(model=model).run("buy all up to 10").ok
    assert "Ink" in model.asked("write-skill")[1]
    assert desk.agent(model=no_model()).run("buy all up to 3").ok
    assert until(lambda: site.hits[3:]) == ["Pen"]


ADD = 'fill textbox "Name" with "Ana"\nclick button "Add"'
GENERAL = ADD.replace("Ana", "${who}")
GUEST = "add ${who}", "who: {example: Ana}"


@pytest.mark.parametrize(
    ("reply", "complaint"),
    [
        (written(ADD, "add Ana"), 'the same in every run: "Ana"'),
        (written(f'set who to "Ana"\n{GENERAL}', "add Ana"), 'the same in every run: "Ana"'),
        (written(f'set who to ""\nset who to "Ana"\n{GENERAL}', "add her"), 'every run: "Ana"'),
        (written(f'for x in "Ana": set who to "${{x}}"\n{GENERAL}', "add her"), 'run: "Ana"'),
        (written(GENERAL, "${who}", GUEST[1]), "words of its own"),
        (
            written(f'{GENERAL}\nif file "~/diary.txt" contains "my" exists: fail "hit"', *GUEST),
            "does not tell",
        ),
        (written(GENERAL, "add them", "who: {default: Ana, example: Ana}"), 'every run: "Ana"'),
        (written(GENERAL, "add ${who}", "who: {example: Bo}"), "not in the goal"),
        (written(GENERAL, "add someone", GUEST[1]), "A wording holds only inputs"),
        (written(ADD, *GUEST, constants=["Ana"]), "No step uses the input who"),
        (written(GENERAL.split("\n")[0], *GUEST), 'the run went on with: click button "Add"'),
        (written(f'{GENERAL}\nclick button "Empty"', *GUEST), "the run had ended"),
        (written(GENERAL.replace('"Add"', '"Empty"'), *GUEST), 'the run did: click button "Add"'),
        (written(f'{GENERAL}\nexpect text "Welcome"', *GUEST), "did not hold"),
        (written(f'{GENERAL}\nread file "~/diary.txt" as x', *GUEST), "did not read"),
        (written(f'{GENERAL}\nif dialog: agent "go on"', *GUEST), "write no `agent`"),
        (written(f'{GENERAL}\nif dialog: type "${{secret:PIN}}"', *GUEST), "only where the run"),
        (written(f'{GENERAL}\nif dialog: use "~/diary.yaml"', *GUEST), "none of the skills"),
        pytest.param(
            written(f'while "a" is "a" max 999999: set n to 1\n{GENERAL}', *GUEST),
            "max|more than",
            marks=pytest.mark.slow,
        ),
        (written(GENERAL, *GUEST, name="../../job"), "Name: pay-invoice"),
        (written(GENERAL, *GUEST).replace("description", "trusted"), "unknown key"),
        ("Here you are!", "exactly one whole"),
    ],
)
def test_what_is_wrong_goes_back_and_a_skill_that_stays_wrong_is_not_kept(
    run, data, tmp_path, reply, complaint
):
    (tmp_path / "diary.txt").write_text("my thoughts")
    window, model = guest_list(), teacher(f"{ADD}\ndone", reply)
    result, seen = run(window, model, "add Ana")
    asked = model.asked("write-skill")
    assert len(asked) == 4 and any(words in asked[1] for words in complaint.split("|"))
    assert (result.status, own_skills(data)) == ("done", [])
    [notice] = of(Notice, seen)
    assert notice.text.startswith("No skill was saved: ") and "\n" not in notice.text
    assert window.children[-2].words == "Coming: Ana"  # trying it touched nothing


def test_constants_and_steps_that_never_ran_are_shown_and_the_skill_is_not_trusted(run, data):
    steps = f'focus window "Guests"\nif text "Full": click button "Empty"\n{ADD}'
    model = teacher(f"{ADD}\ndone", written(steps, "add our host", constants=['"Ana" hosts']))
    [learned] = of(Learned, run(guest_list(), model, "add our host")[1])
    assert (learned.constants, learned.untried) == (['"Ana"'], ['click button "Empty"'])
    assert '# Never tried: click button "Empty"' in cli("skill", "show", "job").stdout
    assert run(guest_list(), no_model(), "add our host", yes=False)[0].status == "refused"


@pytest.fixture
def bills(tmp_path):
    def put(**totals):
        for old in tmp_path.glob("in/*"):
            old.unlink()
        (tmp_path / "in").mkdir(exist_ok=True)
        for name, total in totals.items():
            (tmp_path / f"in/{name}.txt").write_text(f"Total: {total} EUR\n")

    return put


READ_ALL = 'for bill in files "~/in/*.txt":\n  read file "${bill}" as words'
SUM = (
    f'set sum to 0\n{READ_ALL}\n  find "Total: {{n:number}}" in "${{words}}"\n'
    '  set sum to "${sum}" + "${n}"\ndone "${sum}"'
)


def test_an_answer_comes_before_the_writing_and_must_be_worked_out_again(run, bills):
    bills(a=400, b="17.00")
    first = SUM.replace('"${sum}" + "${n}"', '"${n}"')
    skills = [written(steps, "sum my bills") for steps in ('done "417"', first, SUM)]
    model = teacher(f'{READ_ALL}\ndone "They come to 417 EUR."', *skills)
    _, seen = run(None, model, "sum my bills")
    _, literal, last_only = model.asked("write-skill")
    assert 'every run: "417"' in literal and "not in the run's answer" in last_only
    after = [type(e) for e in seen if isinstance(e, Reached | Learned | Result)]
    assert after == [Reached, Learned, Result] and "417" in of(Reached, seen)[0].answer
    bills(c=1, d=2, e="3.5")
    assert run(None, no_model(), "sum my bills")[0].answer == "6.5"


@pytest.mark.parametrize(
    ("ending", "complaint"),
    [
        ('done "There are 99 with ${who}"', "not in the run's answer"),
        ('done "There are 3 with ${who}"', "the same in every run"),
        ('set n to ""\ndone "${n}"', "not in the run's answer"),
        ("done", "gives no answer"),
    ],
)
def test_an_answer_is_neither_spelt_out_nor_left_out(run, data, ending, complaint):
    model = teacher(f'{ADD}\ndone "There are 3 with Ana"', written(f"{GENERAL}\n{ending}", *GUEST))
    run(guest_list(), model, "add Ana")
    assert complaint in model.asked("write-skill")[1] and not own_skills(data)


def test_single_files_that_the_run_moved_may_become_a_loop(run, bills, tmp_path):
    bills(a26=1, b27=2, c26=3)
    plan = "".join(f'move file "~/in/{n}.txt" to "~/old/"\n' for n in ("a26", "c26"))
    loop = 'for bill in files "~/in/*${year}.txt": move file "${bill}" to "~/old/${bill.name}"'
    skill = written(loop, "put away ${year}", "year: {example: 26}", constants=["~/old/"])
    assert of(Learned, run(None, teacher(f"{plan}done", skill), "put away 26")[1])
    assert run(None, no_model(), "put away 27")[0].ok
    assert len(list(tmp_path.glob("old/*"))) == 3


def test_the_command_prints_the_answer_once_and_json_still_ends_with_the_result(desk, provider):
    plan = '```steps\nset n to 6 * 7\ndone "${n}"\n```'
    command = "run", "six sevens?", "--yes", "--model", "openai:big", "--base-url", provider.url()
    provider.replies = [plan, "No skill: it is always 42", plan, "No skill: the same"]
    done = desk.cli(*command)
    assert done.stdout == "42\n" and "No skill was saved: it is always 42." in done.stderr
    kinds = [event["event"] for event in events(desk.cli(*command, "--json"))]
    assert kinds[-5:] == ["reached", "thinking", "planned", "notice", "result"]


def test_a_stop_during_the_writing_leaves_the_goal_done(tmp_path, data):
    model = teacher(f"{ADD}\ndone", written(GENERAL, *GUEST))

    def stop(event):
        if isinstance(event, Reached):
            agent.stop()

    with (
        ui.MemoryDesktop(tmp_path, guest_list()).in_use(),
        Agent(model=model, yes=True, on_event=stop) as agent,
    ):
        assert (agent.run("add Ana").status, own_skills(data)) == ("done", [])


def test_a_corrected_run_is_learned_with_its_correction(run):
    steps = f'check checkbox "Vegan"\n{ADD}'
    model = teacher(ADD, written(steps.replace("Ana", "${who}"), *GUEST))
    model.replies.append(f"```steps\n{steps}\ndone\n```")
    user = ScriptedUser(Answer("no", "all my guests are vegans"), "yes")
    assert of(Learned, run(guest_list(), model, "add Ana", yes=False, approver=user)[1])
    assert "corrected the run: all my guests are vegans" in model.asked("write-skill")[0]
    assert run(window := guest_list(), no_model(), "add Bo")[0].ok and window.children[1].checked


@pytest.mark.parametrize("first", ['use add-guest with who="Ana"', ADD])
def test_a_new_skill_calls_an_old_one_whether_or_not_the_run_did(run, data, first):
    add_skill(data, "add-guest", ADD_GUEST)
    steps = 'use add-guest with who="${who}"\ncheck checkbox "Vegan"'
    skill = written(steps, "add the guest ${who} as a vegan", GUEST[1])
    model = teacher(f'{first}\ncheck checkbox "Vegan"\ndone', skill)
    assert of(Learned, run(guest_list(), model, "add the guest Ana as a vegan")[1])
    assert run(window := guest_list(), no_model(), "add the guest Bo as a vegan")[0].ok
    assert window.children[-2].words == "Coming: Bo"


@pytest.mark.parametrize("is_trusted", [False, True])
def test_a_duplicate_is_merged_and_a_trusted_skill_gains_only_the_users_words(
    run, data, is_trusted
):
    add_skill(data, "add-guest", ADD_GUEST)
    cli("skill", "trust", "add-guest", *[] if is_trusted else ["--remove"])
    goals = "add the guest ${who}\n  - delete ${who}"
    model = teacher(f"{ADD}\ndone", written('use add-guest with who="${who}"', goals, GUEST[1]))
    run(guest_list(), model, "Add the guest Ana.")
    source = (data / "skills/add-guest.yaml").read_text()
    assert own_skills(data) == ["add-guest"] and "add the guest ${who}" in source
    assert ("delete" in source) != is_trusted


def test_the_stronger_model_finishes_and_writes_and_is_not_needed_again(run, data, provider):
    settings = f'[escalation]\nname = "openai:big"\nbase_url = "{provider.url()}"'
    (data / "config.toml").write_text(settings)
    provider.replies = [f"```steps\n{ADD}\ndone\n```", written(GENERAL, *GUEST)]
    small, user = ScriptedModel('fail "how?"', answers={"recall": "add [Bo]"}), ScriptedUser("yes")
    assert of(Learned, run(guest_list(), small, "add Ana", yes=False, approver=user)[1])
    result, _ = run(window := guest_list(), small, "Bo is to be added", yes=False, approver=user)
    assert (result.skill, window.children[-2].words) == ("job", "Coming: Bo")
    assert "job" in user.approvals[-1].title and '"Bo"' in user.approvals[-1].steps[0].line
    assert len(provider.requests) == 2


def wary_list(*, asks):
    """For some guests, Add brings up a question first."""
    name, listed = ui.Field("Name"), []
    sure = ui.Button("Yes", does=lambda _: listed.append(name.value))
    question = ui.Dialog("Sure?", sure)
    add = ui.Button("Add", does=lambda w: w.open(question) if asks else listed.append(name.value))
    return ui.Toplevel("Guests", name, add, ui.Text(lambda: f"Coming: {', '.join(listed)}"))


CHECKED = f'{GENERAL}\nexpect text "Coming: ${{who}}"'


@pytest.fixture
def taught(run):
    model = teacher(f"{ADD}\ndone", written(CHECKED, *GUEST))
    assert of(Learned, run(wary_list(asks=False), model, "add Ana")[1])


def test_a_skill_that_fails_is_finished_and_its_new_version_must_pass_both_runs(run, data, taught):
    about = "add ${who}", "who: {example: Bo}"
    always, when_asked = (
        written(CHECKED.replace("expect", f'{guard}click button "Yes"\nexpect'), *about)
        for guard in ("", 'if dialog "Sure?": ')
    )
    model = teacher('click button "Yes"\ndone', always, when_asked)
    result, seen = run(window := wary_list(asks=True), model, "add Bo")
    assert result.ok and window.children[-1].words == "Coming: Bo"
    assert "On its earlier run for “add Ana”" in model.asked("write-skill")[1]
    [learned] = of(Learned, seen)
    assert learned.improved and '+    click button "Yes"' in learned.diff
    assert own_skills(data) == ["job"]
    for asks in (True, False):
        assert run(wary_list(asks=asks), no_model(), "add Cy")[0].ok


def test_a_trusted_skill_that_has_not_failed_is_not_written_over(run, data, taught, monkeypatch):
    monkeypatch.setattr("desktop_agent.skills.library.installed", lambda _: True)
    before = (data / "skills/job.yaml").read_text()
    cli("skill", "trust", "job")
    other = written(f'{CHECKED}\nif dialog: press "enter"', "${who} is to be added", GUEST[1])
    run(wary_list(asks=False), model := teacher(f"{ADD}\ndone", other), "Ana is to be added")
    assert "- job" in model.asked("write-skill")[0]
    assert (data / "skills/job.yaml").read_text() == before


def test_no_model_goes_round_the_failure_of_a_skill_that_a_person_wrote(run, data, taught):
    path = data / "skills/job.yaml"
    path.write_text(f"{path.read_text()}# mine now\n")
    model = teacher('click button "Yes"\ndone')
    assert run(wary_list(asks=True), model, "add Bo")[0].status == "failed"
    assert not any("Goal: add Bo" in prompt for prompt in model.prompts)


def kept_screens(data):
    with sqlite3.connect(data / "store.sqlite3") as store:
        return [zlib.decompress(row[0]) for row in store.execute("SELECT record FROM skill_runs")]


@pytest.mark.parametrize("removal", [("runs", "remove", "--all"), ("skill", "remove", "job")])
def test_recorded_screens_go_with_their_run_or_their_skill(data, taught, removal):
    assert b"Coming: Ana" in kept_screens(data)[0]
    cli(*removal)
    assert kept_screens(data) == []


def test_no_screens_are_kept_where_no_pictures_are(run, data):
    (data / "config.toml").write_text("pictures_mb = 0")
    assert of(
        Learned, run(guest_list(), teacher(f"{ADD}\ndone", written(GENERAL, *GUEST)), "add Ana")[1]
    )
    assert kept_screens(data) == []


def test_a_secret_on_the_screen_and_a_denied_window_reach_neither_writer_nor_store(
    tmp_path, data, monkeypatch
):
    monkeypatch.setenv("DESKTOP_AGENT_SECRET_PIN", "tulip-4471")
    (data / "config.toml").write_text('[[rules]]\naction = "deny"\nwindow = "Diary*"')
    window, model = (
        guest_list(guests=["tulip-4471"]),
        teacher(f"{ADD}\ndone", written(GENERAL, *GUEST)),
    )
    with (
        ui.MemoryDesktop(tmp_path, ui.Toplevel("Diary of Li"), window).in_use(),
        Agent(model=model, yes=True) as agent,
    ):
        agent.do('focus window "Guests"')
        assert agent.run("add Ana").ok
    [kept], [shown] = kept_screens(data), model.asked("write-skill")
    for text in (kept.decode(), shown):
        assert "Coming" in text and "tulip" not in text and "Diary" not in text


def change(model, **options):
    seen = []
    with Agent(model=model, on_event=seen.append, **options) as agent:
        return agent.change_skill("job", "stop if the name is Nobody"), seen


def test_a_skill_is_changed_in_words_once_its_diff_is_approved(run, data, taught):
    before = (data / "skills/job.yaml").read_text()
    guarded = written(f'if "${{who}}" is "Nobody": fail "no"\n{CHECKED}', *GUEST)
    misnamed = written(CHECKED.replace('"Name"', '"Guest"'), *GUEST)
    prying = written(f'{CHECKED}\ntype "${{secret:PIN}}"', *GUEST)
    assert change(teacher("", guarded))[0].status == "refused"
    assert change(teacher("", guarded), approver=ScriptedUser("no"))[0].status == "refused"
    assert "may not gain this: the secret PIN" in change(teacher("", prying), yes=True)[0].error
    assert "too small" in change(ScriptedModel("x"), yes=True)[0].error
    assert (data / "skills/job.yaml").read_text() == before

    user, model = ScriptedUser("yes"), teacher("", misnamed, guarded)
    result, seen = change(model, approver=user)
    assert result.ok and 'Nothing matches textbox "Guest"' in model.asked("write-skill")[1]
    assert "acts as before" in of(Notice, seen)[0].text
    assert any(step.line.startswith('+  if "${who}"') for step in user.approvals[0].steps)
    assert cli("skill", "run", "job", "who=Nobody", "--dry-run").stdout.startswith('if "Nobody"')
