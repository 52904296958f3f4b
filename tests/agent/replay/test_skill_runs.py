"""Control steps and batches, judged by what a local server receives."""

import contextlib
import csv
import re
import time

import openpyxl
import pytest

from desktop_agent.cancel import Cancel
from desktop_agent.desktop import open_desktop
from desktop_agent.safety import desktop_lock
from tests.support import ROOT
from tests.support.desk import events, finish, until
from tests.support.doubles import ScriptedModel, ScriptedUser

DOCS = ROOT / "docs"
ENTRY = """<input id=who aria-label=Who><p id=said>Ready</p><button onclick="hit(who.value);
  said.textContent = who.value.startsWith('bad') ? 'Rejected' : 'Saved =' + who.value">Add</button>"""
ADD = (
    'if "${who}" is "early": fail "not this one"',
    'fill textbox "Who" with "${who}"',
    'click button "Add"',
    'read text "Saved =${who}" as receipt matching "Saved *" within 1s',
    'if "${who}" is "slow": expect text "never" within 1m',
)


def test_the_docs_first_example_from_cron_after_the_window_has_changed(desk, tmp_path):
    example = re.search(
        r"```yaml\n(.*?)```", (DOCS / "reference/skills.md").read_text(), re.DOTALL
    )[1]
    (tmp_path / "first.yaml").write_text(example)
    kept = ("DISPLAY", "XAUTHORITY", "DBUS_SESSION_BUS_ADDRESS", "HOME", "DESKTOP_AGENT_HOME")
    cron = {name: desk.env[name] for name in kept} | {"PATH": "/usr/bin:/bin"}

    def run(name):
        done = desk.cli(
            "skill", "run", tmp_path / "first.yaml", f"filename={name}", "--yes", "--json", env=cron
        )
        assert (done.returncode, events(done)[-1]["verified"], events(done)[-1]["model_calls"]) == (
            0,
            True,
            0,
        )
        return desk.read(f"Documents/{name}"), desk.look().elements[1].box

    (desk.home / "Documents").mkdir()
    editor = desk.start("mousepad", desk.write("a.txt", "one"), title="Mousepad")
    content, usual = run("b.txt")
    assert content == "one"
    editor.kill()
    until(lambda: not desk.title())
    desk.write(".config/gtk-3.0/settings.ini", "[Settings]\ngtk-font-name=DejaVu Serif 15")
    desk.tool("gsettings", "set", "org.xfce.mousepad.preferences.file", "session-restore", "never")
    desk.start(
        "mousepad", desk.write("c.txt", "two"), title="Mousepad", GTK_THEME="HighContrastInverse"
    )
    desk.move_window(37, 211, 900, 420)
    content, changed = run("d.txt")
    assert content == "two" and changed[3] > usual[3]


def test_blocks_loops_and_outputs(desk, site, skill):
    page = """<p id=n>Page 1</p><button onclick="hit(++i); n.textContent = 'Page ' + i; if (i == 4) this.remove()">Next</button>
    <ul aria-label=Tags><li>red<li>green</ul><script>i = 1</script>"""
    desk.browse(site.page(page))
    skill(
        'read text "Page *" in group "Page" as number matching "Page *"',
        "done",
        'fail "unreached"',
        name="where",
    )
    path = skill(
        'while button "Next" max 5: click button "Next"',
        "use where as at",
        'read list "Tags" as tags',
        'if "${at.number}" is "3" or button "Next":',
        '  fail "too early"',
        "else:",
        '  done "page ${at.number}"',
    )
    result = desk.agent().run_skill(path)
    assert (result.answer, result.outputs, site.hits) == (
        "page 4",
        {"tags": ["red", "green"]},
        ["2", "3", "4"],
    )
    assert "after 2 turns" in desk.attempt('while list "Tags" max 2: read list "Tags" as t').error


def test_verified_needs_a_change_that_this_run_made(desk, site):
    desk.browse(site.page(ENTRY))
    steps = 'click button "Add"', 'expect text "Saved*"'
    assert [desk.do(*steps).verified for _ in range(2)] == [True, False]
    written = desk.write("old.txt").stat().st_ctime
    until(lambda: time.time() > written + 0.1)  # a file's time is known only to a tick of the clock
    assert "not written during this run" in desk.attempt('expect file "~/old.txt" within 0s').error


def test_a_question_is_answered_or_refused_before_the_first_step(desk, site, skill):
    desk.browse(site.page(ENTRY))
    skill(
        'ask "Who?" as who', 'fill textbox "Who" with "${who}"', 'click button "Add"', name="inner"
    )
    path = skill('click button "Add"', "use inner")
    assert (desk.cli("skill", "run", path, "--yes").returncode, site.hits) == (3, [])
    assert desk.agent(approver=ScriptedUser("yes", says='a"\\${x}')).run_skill(path).ok
    until(lambda: site.hits == ["", 'a"\\${x}'])


def test_an_agent_step_hands_a_goal_to_the_model(desk, site, skill):
    desk.browse(site.page(ENTRY))
    path = skill('fill textbox "Who" with "Ana"', 'agent "add her"', 'expect text "Saved =Ana"')
    result = desk.agent(model=ScriptedModel('click button "Add"', "done")).run_skill(path)
    assert (result.ok, result.model_calls, site.hits) == (True, 4, ["Ana"])


def test_a_table_that_makes_its_rows_as_it_scrolls(desk, site):
    page = """<div style="height:200px;overflow:auto" onscroll="more()"><table aria-label=Log><tr><th>N</table></div>
    <script>n = 0; function more() { for (k = 0; k < 20 && n < 70; k++)
      document.querySelector("table").insertRow().insertCell().textContent = ++n }; more()</script>"""
    desk.browse(site.page(page))
    desk.do(
        'read table "Log" into file "~/log.csv"', 'read table "Log" into file "~/log.csv" append'
    )
    assert desk.read("log.csv").split() == ["N", *[str(n) for n in range(1, 71)] * 2]


@pytest.fixture
def batch(desk, site, skill, tmp_path):
    desk.browse(site.page(ENTRY))
    head = 'inputs: {who: }\nsetup: expect textbox "Who"\non_failure: fill textbox "Who" with "cleared"'
    path = skill(*ADD, head=head)

    def start(rows, *options):
        (tmp_path / "rows.csv").write_text("id,who\n" + "\n".join(rows.split()))
        return desk.spawn("skill", "run", path, "--each", tmp_path / "rows.csv", "--yes", *options)

    return start


def statuses(path):
    return [row["status"] for row in csv.DictReader(path.read_text().splitlines())]


def test_a_failure_stops_the_batch_and_a_row_that_acted_is_held_back(desk, batch, site, tmp_path):
    out = ("--out", tmp_path / "out.csv")
    assert finish(batch("1,a 2,bad 3,c", *out)).returncode == 1
    assert (site.hits, statuses(out[1])) == (["a", "bad"], ["done", "failed", "pending"])
    assert desk.do('read textbox "Who" as who').outputs == {"who": "cleared"}
    assert "--resume" in finish(batch("1,a 2,bad 3,c")).stderr
    assert finish(batch("3,c 2,bad 1,a", "--resume", *out)).returncode == 1
    assert (site.hits, statuses(out[1])) == (["a", "bad", "c"], ["done", "failed", "done"])
    assert "--key COLUMN" in finish(batch("3,c 2,b 1,A", "--resume")).stderr
    assert finish(batch("3,c 2,b 1,A", "--resume", "--key", "id", "--retry", "2")).returncode == 0
    until(lambda: site.hits == ["a", "bad", "c", "b"])


def test_keep_going_and_what_is_written_stays_text(batch, site, tmp_path):
    done = finish(batch("1,early 2,1+1", "--keep-going", "--json", "--out", tmp_path / "out.xlsx"))
    assert (done.returncode, events(done)[-1]["rows"]["failed"]) == (1, 1)
    sheet = openpyxl.load_workbook(tmp_path / "out.xlsx").active
    assert [cell.value for cell in sheet[1]] == ["id", "who", "status", "receipt", "error"]
    assert (sheet["D3"].value, sheet["D3"].data_type, sheet["E2"].value) == (
        "=1+1",
        "s",
        "not this one",
    )


def test_a_row_that_was_cut_off_is_uncertain_and_equal_rows_each_run_once(batch, site, tmp_path):
    running = batch("1,a 1,a 2,slow 1,a")
    until(lambda: "slow" in site.hits)
    running.kill()
    finish(running)
    done = finish(batch("1,a 1,a 2,slow 1,a", "--resume", "--out", tmp_path / "out.csv"))
    assert done.returncode == 1 and "--retry 4" in done.stderr
    assert statuses(tmp_path / "out.csv") == ["done", "done", "uncertain", "done"]
    until(lambda: site.hits == ["a", "a", "slow", "a"])


@pytest.mark.parametrize(
    ("options", "exits"),
    [(["--resume"], [0, 0]), pytest.param([], [0, 2], marks=pytest.mark.slow)],
    ids=["resumes", "fresh starts"],
)
def test_two_commands_that_wait_for_the_desktop_send_each_row_once(
    desk, batch, site, options, exits
):
    names = [f"r{number}" for number in range(1, 5)]
    rows = " ".join(f"{name},{name}" for name in names)
    with contextlib.closing(open_desktop(desk.env, Cancel())) as desktop:
        identity = desktop.identity
    racing = []
    with desktop_lock.holding(identity, "a test", 0, Cancel()):
        for _ in range(2):
            racing.append(batch(rows, *options, "--wait", "120"))
            assert "match no input" in racing[-1].stderr.readline()  # it has read the progress
    assert sorted(finish(process).returncode for process in racing) == exits
    until(lambda: site.hits == names)
