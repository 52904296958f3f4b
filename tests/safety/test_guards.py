"""Ways round the gate, tried in real applications."""

import json

import pytest

from desktop_agent import NotReady
from tests.support.desk import cli, until
from tests.support.site import form

PAY = form("Amount", button="Pay now")
TOKEN = "q8Zr41xwLm0pTe77Kd"


def deny(data, pattern):
    (data / "config.toml").write_text(f'[[rules]]\naction = "deny"\n{pattern}')


def test_each_kind_of_line_break_asks_before_it_pays(desk, site):
    desk.browse(site.page(PAY))
    desk.do('click textbox "Amount"')
    for text in (r"5\r", r"5\n", r"5\r\n", r"5\t ", r"5\t\r"):
        result = desk.attempt('click textbox "Amount"', f'type "{text}"', yes=False, mode="auto")
        assert result.status == "refused" and "spends money" in result.error
    assert site.posts == []


@pytest.mark.parametrize("value", ["5\r6", "5\n6", "5\t 6"])
def test_a_key_in_a_cell_presses_nothing(desk, site, skill, value):
    desk.browse(site.page(PAY))
    path = skill('click textbox "Amount"', 'type "${amount}"', head="inputs: {amount: }")
    rows = desk.write("rows.jsonl", json.dumps({"amount": value}))
    result = desk.agent().run_skill(path, each=rows)
    assert result.rows["failed"] == 1 and "would take as a key" in result.error
    assert site.posts == []


def test_a_denied_button_is_not_pressed_by_keys(desk, site, data):
    desk.browse(site.page(PAY + "<input aria-label=Note><button onclick='hit(1)'>Delete</button>"))
    for target, field, keys in [
        ("Pay now", "Amount", 'press "enter"'),
        ("Delete", "Note", r'type "abc\t\n"'),
        ("Delete", "Note", r'type "\t "'),
    ]:
        deny(data, f'target = "{target}"')
        assert desk.attempt(f'click textbox "{field}"', keys).status == "refused"
    desk.do('click textbox "Amount"', r'type "5\n"')
    assert (until(lambda: site.posts), site.hits) == ([{"amount": "5"}], [])


def test_a_title_does_not_meet_an_allow_rule(desk, site, data):
    (data / "config.toml").write_text('[[rules]]\naction = "allow"\npath = "~/Scratch"')
    page = "<script>document.title = 'Clean ~/Scratch'</script><button onclick='hit(1)'>Go</button>"
    desk.browse(site.page(page))
    assert (desk.attempt('click button "Go"', yes=False).status, site.hits) == ("refused", [])


def test_a_denied_frame_is_neither_read_nor_clicked(desk, site, data):
    inner = site.page("<p>Balance 9999</p><button onclick='hit(1)'>Next</button>", host="localhost")
    desk.browse(site.page(f"<p>Portal</p><iframe src='{inner}'></iframe>"))
    desk.do('expect text "Balance 9999"')
    x, y, width, height = next(e.box for e in desk.look().elements if e.name == "Next")
    deny(data, f'url = "{inner.rpartition("/")[0]}/"')
    seen = desk.look()
    assert "9999" not in repr(seen) and "Portal" in repr(seen) and "a rule denies" in seen.note
    assert not desk.attempt('read text "Balance*" as sum within 200ms').ok
    assert desk.attempt(f"click point {x + width // 2} {y + height // 2}").status == "refused"
    assert site.hits == []


@pytest.mark.parametrize("editor", ["mousepad", "featherpad"])
def test_a_relative_name_starts_from_the_dialogs_folder(desk, data, editor):
    (desk.home / "Taxes").mkdir()
    desk.do(f'launch "{editor}" with "{desk.write("Work/a.txt", "a")}"', 'menu "File > Save As"')
    deny(data, 'path = "~/Taxes"')
    field = 'textbox "Name"|"File name"'
    assert desk.attempt(f'fill {field} with "../Taxes/b.txt"', 'press "enter"').status == "refused"
    # After a typed "../", Qt's dialog may go up a folder at Enter, and not save.
    desk.do(f'fill {field} with "b.txt"', 'press "enter"', 'expect file "~/Work/b.txt"')
    assert not list((desk.home / "Taxes").iterdir())


def test_a_denied_menu_item_is_not_chosen_by_its_shortcut(desk, data):
    desk.do(f'launch "mousepad" with "{desk.write("a.txt", "old")}"', 'type "new"')
    deny(data, 'target = "Save"')
    assert desk.attempt('press "mod+s"').status == "refused"
    assert desk.attempt('press "alt+f"', 'press "s"').status == "refused"
    assert desk.read("a.txt") == "old"


def test_a_secret_that_is_cut_short_shows_nowhere(desk, site, data):
    desk.browse(site.page("<input aria-label=Code maxlength=12><input aria-label=Token>"))
    env = desk.env | {"DESKTOP_AGENT_SECRET_A": TOKEN, "DESKTOP_AGENT_SECRET_B": TOKEN[::-1] * 13}
    for steps in (
        ['fill textbox "Code" with "${secret:A}"'],
        ['fill textbox "Token" with "${secret:B}"', 'expect textbox "Token" is "x" within 100ms'],
    ):
        done = desk.cli("do", "--yes", *steps, env=env)
        stored = b"".join(file.read_bytes() for file in data.iterdir() if file.is_file())
        assert done.returncode == 1 and "•••" in done.stderr
        for part in (TOKEN[:8], TOKEN[::-1][:8]):
            assert part not in done.stderr and part.encode() not in stored


def test_a_failure_is_pictured_until_a_secret_has_been_typed(desk, monkeypatch, tmp_path):
    monkeypatch.setenv("DESKTOP_AGENT_SECRET_A", TOKEN)
    desk.do('launch "mousepad"')
    desk.attempt('click button "Log in" within 100ms', 'type "${secret:A}"')
    cli("runs", "report", "--out", tmp_path / "r.html")
    assert "<img" in (tmp_path / "r.html").read_text()


def test_a_run_that_cannot_start_is_on_record(desk, skill):
    with pytest.raises(NotReady):
        desk.agent().run_skill(skill('type "${secret:missing}"', name="nightly"))
    assert cli("skill", "run", skill('type "a"', name="headless")).returncode == 4
    assert (
        cli("skill", "run", skill('type "a"', name="rowless"), "--each", "no.csv").returncode == 2
    )
    runs = [json.loads(line) for line in cli("runs", "list", "--json").stdout.splitlines()]
    assert {run["title"]: run["status"] for run in runs} == dict.fromkeys(
        ("nightly", "headless", "rowless"), "failed"
    )
