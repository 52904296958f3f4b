"""What a run leaves behind, and what the next one makes of it. The model is scripted here."""

import pytest

from desktop_agent import Agent, Answer, BadInput, Learned, Notice, Recalled
from tests.support.desk import cli, events
from tests.support.doubles import ScriptedModel, ScriptedUser, choice

NOTE = [
    'launch "mousepad"',
    'fill textbox with "Buy milk"\nmenu "Search > Go to"',
    'click button "Cancel"',
    'menu "File > Save As"',
    'fill textbox "Name" with "wrong.txt"',
    'fill textbox "Name" with "list.txt"\nclick button "Save"',
    "done",
]
FORM = """<title>Guests</title><form method=post autocomplete=off>
<label>Guest <input name=guest></label><button>Add</button></form>"""


def never(_):
    raise AssertionError("the model was asked")


def pursue(desk, goal, *replies, **options):
    seen, model = [], ScriptedModel(*replies or [never], answers=options.pop("answers", ()))
    flags = {key: options.pop(key) for key in ("learn", "skills") if key in options}
    with Agent(sandbox=True, model=model, on_event=seen.append, **{"yes": True} | options) as agent:
        return agent.run(goal, **flags), seen, model


def of(kind, seen):
    return [event for event in seen if isinstance(event, kind)]


def own_skills(data):
    return sorted(path.stem for path in data.glob("skills/*.yaml"))


def standing_of(name):
    return next(s["standing"] for s in events(cli("skill", "list", "--json")) if s["name"] == name)


def test_a_run_becomes_a_readable_skill_that_replays_with_other_values(desk, data):
    _, seen, _ = pursue(desk, 'In Mousepad, jot "Buy milk" into list.txt', *NOTE)
    [learned] = of(Learned, seen)
    assert (data / "skills" / f"{learned.skill}.yaml").read_text() == (
        "format: 1\n"
        "description: In Mousepad, jot TEXT into FILENAME.\n"
        "app: mousepad\n"
        "goals:\n"
        "  - In Mousepad, jot ${text} into ${filename}\n"
        "inputs:\n"
        "  text:\n    example: Buy milk\n"
        "  filename:\n    example: list.txt\n"
        "steps: |\n"
        '  launch "mousepad"\n'
        '  fill textbox with "${text}"\n'
        '  menu "File > Save As"\n'
        '  fill textbox "Name" with "${filename}"\n'
        '  click button "Save"\n'
        '  expect file "~/${filename}" contains "${text}"\n'
    )
    assert standing_of(learned.skill) == "draft"
    again = desk.cli(
        "run",
        "in mousepad jot 'Zoë: ${x} * 2' into b.txt.",
        "--yes",
        "--json",
        "--model",
        "no.gguf",
    )
    result = events(again)[-1]
    assert (result["verified"], result["model_calls"], result["skill"]) == (True, 0, learned.skill)
    assert desk.read("b.txt") == "Zoë: ${x} * 2"


def test_a_goal_of_two_parts_chains_skills_and_keeps_the_rest_out_of_the_name(desk, data):
    desk.do('launch "mousepad"', 'fill textbox with "kept"')
    plan = ['menu "File > Close Window"', "done"]
    answers = {"parts": ["- Save it as a.txt\n- close the window", "- Do it"]}
    goal = "save it as a.txt and then close the window"
    result, seen, model = pursue(desk, goal, *plan, answers=answers)
    assert result.ok and [path.name for path in desk.home.glob("*.txt*")] == ["a.txt"]
    assert "Goal: close the window" in model.prompts[-1]
    [learned] = of(Learned, seen)
    steps = cli("skill", "show", learned.skill).stdout.partition("steps: |\n")[2]
    assert steps == '  use save-as with filename="${filename}"\n  menu "File > Close Window"\n'


@pytest.fixture
def guests(desk, site):
    url = site.page(FORM)
    desk.browse(url)
    return url


def add(name):
    return [f'fill textbox "Guest" with "{name}"\nclick button "Add"', "done"]


def test_a_near_duplicate_adds_a_wording_and_keeps_its_trust(desk, site, data, guests):
    [first] = of(Learned, pursue(desk, 'add the guest "Ana"', *add("Ana"))[1])
    cli("skill", "trust", first.skill)
    desk.do('press "alt+left"', 'expect textbox "Guest"')
    [second] = of(Learned, pursue(desk, 'add "Bo" to the party', *add("Bo"), skills=False)[1])
    assert (second.skill, second.improved, own_skills(data)) == (first.skill, True, [first.skill])
    desk.do('press "alt+left"', 'expect textbox "Guest"')
    result, seen, _ = pursue(desk, 'Please add "Cy" to the party', yes=False)
    assert result.ok and of(Recalled, seen)[0].inputs == {"guest": "Cy"}
    assert [record["guest"] for record in site.posts] == ["Ana", "Bo", "Cy"]


def test_only_a_run_that_worked_becomes_a_skill(desk, site, data, guests):
    failed, *_ = pursue(desk, 'add the guest "Ana"', 'click button "Enrol" within 0s', 'fail "no"')
    _, seen, _ = pursue(desk, 'enter the guest "Ana"', 'focus textbox "Guest"', "done")
    unlearned, *_ = pursue(desk, 'add the guest "Bo"', *add("Bo"), learn=False)
    assert failed.status == "failed" and own_skills(data) == []
    assert of(Notice, seen)[0].text == "No skill was saved: it did nothing."
    [lesson] = events(cli("memory", "list", "--json"))
    assert (lesson["kind"], lesson["app"]) == ("lesson", "chromium")
    assert 'click button "Enrol"' in lesson["text"]
    pursue(desk, "sign in with sesame", 'fill textbox "Code" with "sesame" within 0s', 'fail "no"')
    assert "Code" in (notes := cli("memory", "list").stdout) and "sesame" not in notes

    path = cli("runs", "learn", unlearned.run, "--name", "guest").stdout.strip()
    assert 'fill textbox "Guest" with "${guest}"' in cli("skill", "show", path).stdout
    with Agent() as agent, pytest.raises(BadInput, match="can't become a skill"):
        agent.learn(failed.run)


@pytest.mark.slow
def test_a_correction_is_remembered_and_the_refused_step_is_not(desk, data):
    desk.do('launch "mousepad"')
    user = ScriptedUser(Answer("no", "always sign as Dr Lee"), "yes")
    plans = ['fill textbox with "Sam"', 'fill textbox with "Dr Lee"', "done"]
    pursue(desk, "sign the letter", *plans, yes=False, approver=user)
    cli("memory", "add", "Letters are signed in blue")
    cli("memory", "add", "The printer is upstairs")
    cli("memory", "add", "Never use emoji", "--always", "--app", "mousepad")
    cli("memory", "add", "Use tabs", "--always", "--app", "thunar")
    *_, model = pursue(desk, "sign this letter too", 'fill textbox with "x"', "done")
    told = [line for line in model.prompts[0].split("\n") if line.startswith("Remember")]
    assert told[0] == "Remember: Never use emoji" and len(told) == 3
    assert "Dr Lee" in " ".join(told) and "in blue" in " ".join(told)
    assert "Sam" not in cli("memory", "list").stdout


def test_a_question_is_learned_as_a_read_and_never_as_its_answer(desk, site, data):
    rows = "<tr><th>Item<th>Price<tr><td>Lamp<td>40<tr><td>Desk<td>215"
    desk.browse(site.page(f"<title>Shop</title><table>{rows}</table>"))
    pursue(desk, "What is the price of the Lamp?", 'done "40"')
    assert pursue(desk, "what is the price of the Desk")[0].answer == "215"
    _, seen, _ = pursue(desk, "Which price is highest?", 'done "215"', skills=False)
    assert "worked out" in of(Notice, seen)[0].text and len(own_skills(data)) == 1


def test_a_skill_is_proven_by_replays_and_set_aside_when_it_keeps_failing(desk, data):
    (data / "skills").mkdir()
    (data / "skills" / "ready.yaml").write_text(
        'goals:\n  - see if ready\nsteps: |\n  expect file "~/flag" exists within 0s\n'
    )
    flag = desk.write("flag")
    assert standing_of("ready") is None
    assert [pursue(desk, "see if ready")[0].skill for _ in range(3)] == ["ready"] * 3
    assert standing_of("ready") == "proven"
    flag.unlink()
    for _ in range(3):
        desk.cli("skill", "run", "ready")
    assert standing_of("ready") == "demoted"
    assert not of(Recalled, pursue(desk, "see if ready", 'fail "no"')[1])


def test_a_typed_password_is_never_written_into_a_skill(desk, site, data):
    desk.browse(site.page(FORM.replace("<input", "<input type=password")))
    _, seen, _ = pursue(desk, 'add the guest "hunter22"', *add("hunter22"))
    assert of(Learned, seen)
    assert not any(b"hunter22" in f.read_bytes() for f in data.rglob("*") if f.is_file())


def test_adding_to_a_document_keeps_its_text_also_in_the_replay(desk):
    desk.do(f'launch "mousepad" with "{desk.write("list.txt", "tea")}"')
    plan = choice('Add a last line "rice"'), 'menu "File > Save"', "done"
    assert not of(Notice, pursue(desk, 'add "rice" and save', *plan)[1])
    assert pursue(desk, 'add "salt" and save')[0].ok
    assert desk.read("list.txt") == "tea\nrice\nsalt"


def test_a_value_that_was_copied_from_the_screen_makes_no_skill(desk, site, data):
    desk.browse(site.page(f"<p>Next in line: Ana Ruiz</p>{FORM}"))
    _, seen, _ = pursue(desk, "add the next guest", *add("Ana Ruiz"))
    assert "was taken from the screen" in of(Notice, seen)[0].text and not own_skills(data)


@pytest.mark.slow
def test_a_choice_that_the_model_says_would_differ_makes_no_skill(desk, site, data):
    rows = "".join(f"<tr><td>{name}<td><button onclick=hit(1)>Buy</button>" for name in "AB")
    desk.browse(site.page(f"<table>{rows}</table>"))
    plan = 'click button "Buy" 2', "done"
    _, seen, model = pursue(desk, "buy the cheapest", *plan, answers={"differs": "depends"})
    assert model.asked("differs") == ['Task: buy the cheapest\nStep: click button "Buy" 2']
    assert "would differ" in of(Notice, seen)[0].text and not own_skills(data)
    [learned] = of(Learned, pursue(desk, "buy the second", *plan)[1])
    assert learned.constants == ['button "Buy" 2']


def test_an_edited_plan_runs_in_place_of_the_one_shown(desk):
    desk.do('launch "mousepad"')
    user = ScriptedUser(Answer("edit", 'fill textbox with "mine"'))
    pursue(desk, "write a word", 'fill textbox with "its own"', "done", yes=False, approver=user)
    assert desk.do("read textbox as text").outputs == {"text": "mine"}
    desk.do('fill textbox with "other"', 'press "mod+a"', yes=False, approver=user)
    assert desk.do("read textbox as text").outputs == {"text": "mine"} and len(user.approvals) == 2
