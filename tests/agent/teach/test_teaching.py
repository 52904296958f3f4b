"""`record`, with xdotool playing the user, and `practice`."""

import contextlib
import re
import signal
import subprocess
import sys
import time

import pytest

from desktop_agent import Agent, Learned, NotReady, Practised
from desktop_agent.agent.confined import process
from desktop_agent.agent.learn import trial
from desktop_agent.skills import program
from tests.agent.learn.test_writing_skills import CHEAPEST, shop, written
from tests.support.desk import cli, events, finish, headless, until
from tests.support.doubles import ScriptedModel
from tests.support.providers import Provider


class User:
    """Finds each control as a person would, by looking, and so takes a person's time."""

    def __init__(self, desk, name, *options):
        self.desk, self.recorder = desk, desk.spawn("record", name, *options)
        assert "Recording" in self.recorder.stderr.readline()

    def click(self, target):
        def box():
            return next(
                (e.box for e in self.desk.look().elements if e.target.startswith(target)), None
            )

        x, y, width, height = until(box)
        press = "mousedown", 1, "sleep", 0.2, "mouseup", 1  # some controls act before the release
        self.act("mousemove", x + width // 2, y + height // 2, "sleep", 0.3, *press)

    def await_step(self, words):
        """On a busy machine, the recorder may need longer than a person to read a new screen."""
        while words not in (line := self.recorder.stderr.readline()):
            assert line

    def act(self, *words):
        self.desk.tool("xdotool", *words)
        time.sleep(0.5)

    def stop(self):
        self.act("key", "ctrl+alt+Escape")
        return finish(self.recorder)


def test_a_recording_replays_with_other_values_after_the_window_has_moved(desk):
    desk.do('launch "mousepad"')
    user = User(desk, "jot")
    user.click("textbox")
    user.act("type", "Helo")
    user.act("key", "BackSpace", "l", "o", "Return", "W")
    user.click('menu "File"')
    user.click('item "Save As')
    user.click('textbox "Name')
    user.act("type", "first.txt")
    user.click('button "Save"')
    until(lambda: (desk.home / "first.txt").exists())
    assert user.stop().returncode == 0
    shown = cli("skill", "show", "jot").stdout
    assert shown.partition("steps: |\n")[2] == (
        '  focus window "*Mousepad"\n'
        "  click textbox\n"
        '  type "${text}"\n'
        '  menu "File > Save As"\n'
        '  choose file "${file}"\n'
    )
    assert 'default: "Hello\\nW"' in shown and "default: ~/first.txt" in shown
    desk.move_window(400, 250, 700, 420)
    assert desk.cli("skill", "run", "jot", "text=Zoë", "file=~/b.txt", "--yes").returncode == 0
    until(lambda: (desk.home / "b.txt").exists() and desk.read("b.txt") == "Hello\nWZoë")


@pytest.mark.slow
def test_a_form_is_recorded_by_name_and_its_password_as_a_secret(desk, site, data):
    desk.browse(
        site.page("""<title>Join</title><form method=post><label>User <input name=u></label>
        <label>Password <input name=p type=password></label>
        <label>Plan <select name=plan><option>Free<option>Gold</select></label>
        <label><input type=checkbox name=ok> Agree</label><button>Join</button></form>""")
    )
    user = User(desk, "join")
    user.click('textbox "User"')
    user.act("type", "ana")
    user.act("key", "Tab")
    user.act("type", "hunter22")
    for target in ('combobox "Plan"', 'item "Gold"', 'checkbox "Agree"', 'button "Join"'):
        user.click(target)
    user.recorder.send_signal(signal.SIGINT)
    said = finish(user.recorder)
    assert "secret set password" in said.stderr and "hunter22" not in said.stderr
    assert not any(b"hunter22" in f.read_bytes() for f in data.rglob("*") if f.is_file())
    desk.do('press "escape"', 'press "alt+left"', 'expect textbox "User"')
    env = desk.env | {"DESKTOP_AGENT_SECRET_PASSWORD": "other-pass"}
    done = desk.cli("skill", "run", "join", "user=bo", "--yes", env=env)
    assert done.returncode == 0, done.stderr
    assert until(lambda: site.posts[1:]) == [
        {"u": "bo", "p": "other-pass", "plan": "Gold", "ok": "on"}
    ]


@pytest.mark.slow
def test_an_address_quick_clicks_and_marks_are_recorded(desk, site):
    boxes = "".join(f"<p><label><input type=checkbox> {name}</label>" for name in "ABCDEF")
    address = site.page(f"{boxes}<p>Order 17 saved</p><p>Thank you</p>")
    desk.browse(site.page("start"))
    user = User(desk, "tick")
    user.act("key", "ctrl+l")
    user.act("type", address)
    user.act("key", "Return")
    until(lambda: any(e.name == "Thank you" for e in desk.look().elements))
    spots = {e.name: (e.box[0] + 6, e.box[1] + 6) for e in desk.look().elements}
    clicks = (("mousemove", *spots[name], "click", 1, "sleep", 0.25) for name in "ABCDEF")
    user.act(*(word for click in clicks for word in click))
    user.act("mousemove", *spots["Order 17 saved"], "key", "ctrl+alt+shift+r")
    user.act("mousemove", *spots["Thank you"], "key", "ctrl+alt+shift+e")
    assert user.stop().returncode == 0
    shown = cli("skill", "show", "tick").stdout
    assert shown.partition("steps: |\n")[2].splitlines()[1:] == [
        '  go to "${address}"',
        *(f'  check checkbox "{name}"' for name in "ABCDEF"),
        '  read text "Order * saved" as order matching "Order * saved"',
        '  expect text "Thank you"',
    ]
    assert desk.cli("skill", "run", "tick", "--yes").stdout == "order: 17\n"


def test_a_stop_key_that_repeats_loses_neither_the_recording_nor_the_browser(desk, site):
    desk.browse(site.page("<label>Note <input></label>"))
    user = User(desk, "note")
    user.click('textbox "Note"')
    while user.recorder.poll() is None:
        desk.tool("xdotool", "key", "--delay", 1, *["ctrl+alt+Escape"] * 60)
    assert finish(user.recorder).returncode == 0
    assert 'click textbox "Note"' in cli("skill", "show", "note").stdout
    desk.do('fill textbox "Note" with "alive"')


@pytest.mark.slow
def test_a_recording_with_a_goal_is_made_general(desk, site):
    desk.browse(shop(site, ("Steel kettle", 40), ("Glass kettle", 25)))
    about = "buy the cheapest ${kind}", "kind: {example: kettle}"
    with contextlib.closing(Provider()) as provider:
        provider.replies = [written(CHEAPEST, *about)]
        model = "--model", "openai:big", "--base-url", provider.url()
        user = User(desk, "buy", "--goal", "buy the cheapest kettle", *model)
        user.click('button "Buy" in row containing text "Glass')
        assert "Improved the skill buy" in user.stop().stderr
    desk.do(f'go to "{shop(site, ("Oak tray", 9), ("Red tray", 30))}"')
    assert desk.cli("skill", "run", "buy", "kind=tray", "--yes").returncode == 0
    assert until(lambda: site.hits[1:]) == ["Oak tray"]


def test_the_jail_has_no_network_and_none_of_the_users_files(site, tmp_path):
    url, private = site.page("here"), tmp_path / "private.txt"
    private.write_text("mine")
    for probe in (f"open({str(private)!r})", f"import urllib.request as u; u.urlopen({url!r})"):
        command = [sys.executable, "-c", probe]
        assert subprocess.run(command).returncode == 0
        jailed = subprocess.run([*process.command(), *command], capture_output=True, text=True)
        assert "No such file" in jailed.stderr or "refused" in jailed.stderr


def test_practice_with_no_jail_says_so(tmp_path):
    for name in ("Xvfb", "dbus-daemon", "openbox", "mousepad"):
        (tmp_path / name).symlink_to(f"/usr/bin/{name}")
    done = cli("practice", "mousepad", "--json", env=headless() | {"PATH": str(tmp_path)})
    assert done.returncode == 4 and "--unconfined" in events(done)[-1]["error"]


@pytest.mark.slow
def test_practice_feeds_the_verdict_back_and_keeps_what_replays(desk):
    def reply(request):
        """Leaves the dialog empty at first, and then follows the critic's advice."""
        asked = request.messages[-1].content
        if "Steps taken" in asked or "Remember: Enter each" not in asked:
            return "done"
        entries = re.findall(r'"(\S+)"(?: for ([^,\n]+))?', re.search("Goal: .*", asked)[0])
        fills = (f'fill textbox "{name}" with "{value}"' for value, name in entries)
        return "\n".join([*fills, 'press "enter"'])

    seen = []

    def watch(event):
        seen.append(event)
        if isinstance(event, Learned) and seen[-2].attempt == 2:
            agent.stop()

    with Agent(model=ScriptedModel(reply), on_event=watch) as agent:
        result = agent.practice("mousepad", minutes=3)
    tries = [event for event in seen if isinstance(event, Practised)]
    assert tries[-2].verdict.startswith("Enter each") and tries[-1].attempt == 2
    lines = "some words on a line\\n" * 5
    desk.do('launch "mousepad"', f'fill textbox with "{lines}"', 'press "mod+a"')
    name = result.outputs["skills"][-1]
    assert desk.agent().run_skill(name, trial.examples(program.load(name))).ok


@pytest.mark.slow
def test_a_teacher_sets_a_task_that_builds_on_a_skill(desk):
    goal = 'In Mousepad, make it all upper case and save it as "{}"'
    steps = 'menu "Edit > Convert > To Uppercase"\nuse save-as with filename="{}"'
    wording = goal.replace('"{}"', "${file}")
    skill = written(steps.format("${file}"), wording, "file: {example: a.txt}", name="shout")
    task = f"Task: {goal.format('a.txt')}\nAgain: {goal.format('b.txt')}"
    answers = {"set-task": [task, "That is all."], "write-skill": skill}
    plan = f"```steps\n{steps.format('a.txt')}\ndone\n```"
    with Agent(model=ScriptedModel(plan, answers=answers, capable=True, context=99_000)) as agent:
        assert agent.practice("mousepad", minutes=3).outputs == {"skills": ["shout"]}
    desk.do('launch "mousepad"', 'fill textbox with "some words"', 'press "mod+a"')
    assert desk.agent().run_skill("shout", {"file": "c.txt"}).ok
    assert desk.read("c.txt") == "SOME WORDS"


def test_a_practice_process_that_dies_at_once_is_reported(monkeypatch):
    monkeypatch.setattr(process, "command", lambda: ["false"])
    with Agent(model=ScriptedModel("x")) as agent, pytest.raises(NotReady, match="process died"):
        agent.practice("mousepad")


@pytest.mark.slow
def test_a_recording_adds_the_dialogs_that_it_passes_through_to_the_map(desk):
    desk.do('launch "mousepad"')
    user = User(desk, "prefer")
    user.click('menu "Edit"')
    user.click('item "Preferences')
    user.await_step("Preferences")
    user.click('tab "Editor"')
    user.await_step("Editor")
    user.click('checkbox "Enable automatic')
    assert user.stop().returncode == 0
    best = events(cli("look", "--find", "tab width", "--json"))[0]
    assert best["steps"] == ['menu "Edit > Preferences"', 'click tab "Editor"']
