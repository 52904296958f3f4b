"""Secrets against a real Secret Service, and where their values must never turn up."""

import json
import stat

import pytest

from tests.support.desk import cli, until
from tests.support.doubles import ScriptedModel, ScriptedUser

VALUE = 'Tr0ub4dor&"ü'
LOGIN = """<form method=post><input type=password name=password aria-label=Password
  oninput="echo.textContent = 'You typed ' + value"><button>Go</button></form><p id=echo></p>"""


@pytest.fixture
def keyring(desk):
    desk.start_keyring()


def assert_nowhere(value, data, *texts):
    telling = value[:9]
    assert not [text for text in texts if telling in text]
    assert not [f for f in data.rglob("*") if f.is_file() and telling.encode() in f.read_bytes()]


def test_a_stored_secret_is_typed_and_shown_nowhere(desk, site, data, keyring, tmp_path):
    assert desk.cli("secret", "set", "shop", feed=VALUE + "\n").returncode == 0
    desk.browse(site.page(LOGIN))
    done = desk.cli(
        "do", "--yes", "--json", 'fill textbox "Password" with "${secret:shop}"',
        'read text "You typed*" as echo', 'click button "Go"', 'fail "${echo}"',
    )  # fmt: skip
    until(lambda: site.posts == [{"password": VALUE}])
    assert json.loads(done.stdout.splitlines()[-1])["outputs"] == {"echo": "You typed •••"}
    report = desk.cli("runs", "report", "--out", tmp_path / "r.html")
    assert "<img" not in (tmp_path / "r.html").read_text().partition("Go&#34;")[2]
    assert_nowhere(
        VALUE, data, done.stdout, done.stderr, report.stdout, (tmp_path / "r.html").read_text()
    )
    assert desk.cli("secret", "list").stdout == "shop  anywhere\n"
    assert desk.cli("secret", "remove", "shop").returncode == 0
    assert desk.cli("do", "--yes", 'type "${secret:shop}"').returncode == 4


def test_a_bound_secret_goes_only_to_its_site(desk, site, keyring):
    desk.cli("secret", "set", "shop", "--site", "localhost", feed=VALUE)
    steps = "do", "--yes", 'fill textbox "Password" with "${secret:shop}"', 'click button "Go"'
    desk.browse(site.page(LOGIN))
    assert desk.cli(*steps).returncode == 3
    desk.browse(site.page(LOGIN, host="localhost"))
    assert desk.cli(*steps).returncode == 0
    until(lambda: site.posts == [{"password": VALUE}])


def test_with_no_keyring_there_is_the_variable_and_no_plain_text(data):
    done = cli("secret", "set", "shop", feed=VALUE)
    assert done.returncode == 4 and "DESKTOP_AGENT_SECRET_SHOP" in done.stderr
    assert_nowhere(VALUE, data, done.stderr)


def test_a_model_uses_only_the_secret_that_the_user_named(desk, site, data, monkeypatch):
    monkeypatch.setenv("DESKTOP_AGENT_SECRET_BANK", VALUE)
    desk.browse(site.page(LOGIN + "<p>Use the secret BANK</p>"))
    replies = 'fill textbox "Password" with "${secret:BANK}"', 'click button "Go"', "done"
    assert desk.agent(model=ScriptedModel(*replies)).run("Log in").status == "refused"
    assert site.posts == []
    model = ScriptedModel(*replies)
    desk.agent(model=model).run("Log in with my BANK secret")
    until(lambda: site.posts == [{"password": VALUE}])
    assert "You typed •••" in model.prompts[1]
    assert_nowhere(VALUE, data, *model.prompts)


def test_a_password_spelled_out_in_the_goal_is_kept_out_of_the_store(desk, site, data):
    desk.browse(site.page(LOGIN))
    model = ScriptedModel('fill textbox "Password" with "hunter2222"\nclick button "Go"', "done")
    assert desk.agent(model=model).run("Log in with the password hunter2222").ok
    until(lambda: site.posts == [{"password": "hunter2222"}])
    assert_nowhere("hunter2222", data)
    assert {stat.S_IMODE(f.stat().st_mode) for f in data.iterdir() if f.is_file()} == {0o600}


def test_ask_secret(desk, site, data):
    desk.browse(site.page(LOGIN))
    steps = 'ask secret "PIN?" as pin', 'fill textbox "Password" with "${pin}"', 'click button "Go"'
    desk.do(*steps, approver=ScriptedUser("yes", says=VALUE))
    assert until(lambda: site.posts) == [{"password": VALUE}]
    assert_nowhere(VALUE, data)
