"""Each fault gets one message with its remedy, and the exit status that the docs give."""

import json
import sqlite3
import subprocess
import sys

import pytest

from tests.support.desk import cli, events, headless

WITHOUT_EXTRA = "import sys; sys.modules.update(llama_cpp=None, gguf=None); from desktop_agent.__main__ import main; main()"


@pytest.fixture
def no_models(tmp_path, monkeypatch):
    monkeypatch.setenv("DESKTOP_AGENT_MODELS", str(tmp_path / "models"))


@pytest.mark.parametrize(
    ("args", "status", "message"),
    [
        (["look"], 4, "add --sandbox"),
        (["do", 'press "enter"'], 4, "There is no display"),
        (["do", 'clik button "Save"'], 2, "Did you mean click?"),
        (["do", 'type "${nothing}"'], 2, "unknown variable"),
        (["do", " "], 2, "no step"),
        (["run", "  "], 2, "The goal is empty"),
        (["run", "write a note"], 4, "Run: desktop-agent model pull"),
        (["run", "x", "--model", "smollm2-1.7"], 2, "Did you mean smollm2-1.7b?"),
        (["run", "x", "--model", "absent.gguf"], 4, "no model file"),
        (["model", "use", "smollm2-135m"], 4, "model pull smollm2-135m"),
        (["model", "remove", "smollm2-135m"], 2, "not downloaded"),
        (["skill", "run", "sav-as"], 2, "Did you mean save-as?"),
        (["skill", "run", "save-as"], 2, "needs the input filename"),
        (["skill", "run", "save-as", "filname=a"], 2, "Did you mean filename?"),
        (["skill", "run", "save-as", "--resume"], 2, "need --each"),
        (["runs", "show"], 2, "no run"),
    ],
)
def test_message_and_status(no_models, args, status, message):
    done = cli(*args)
    assert (done.returncode, done.stdout) == (status, "")
    assert done.stderr.count(message) == 1


def test_json_ends_with_a_result_even_then():
    (result,) = events(cli("do", "--json", "clik"))
    assert (result["event"], result["status"], result["verified"]) == ("result", "failed", False)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"DBUS_SESSION_BUS_ADDRESS": "unix:path=/nonexistent"}, "no accessibility bus"),
        ({"XAUTHORITY": "/nonexistent"}, "no display at"),
        ({"WAYLAND_DISPLAY": "wayland-0"}, "Wayland"),
    ],
)
def test_a_desktop_that_is_not_ready(desk, change, message):
    done = desk.cli("look", "--json", env=desk.env | change)
    assert (done.returncode, done.stdout) == (4, "")
    assert message in done.stderr and "--sandbox" in done.stderr


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("mode = auto", "line 1"),
        ('mode = "fast"', "mode: Input should be"),
        ("max_step = 3", "Did you mean max_steps?"),
        ('stop_key = "ctrl+nope"', "unknown key"),
        ('[[rules]]\naction = "deny"\napplication = "x"', "rules.1.application"),
        ("format = 2", "format"),
    ],
)
def test_a_bad_config_names_the_setting(data, text, message):
    (data / "config.toml").write_text(text)
    done = cli("do", "done")
    assert done.returncode == 2 and message in done.stderr and "config.toml" in done.stderr


def test_a_store_from_a_newer_release_is_left_alone(data):
    subprocess.run([sys.executable, "-m", "desktop_agent", "runs", "list"], check=True)
    db = sqlite3.connect(data / "store.sqlite3")
    db.execute("PRAGMA user_version = 99")
    db.close()
    done = cli("runs", "list")
    assert done.returncode == 4 and "newer desktop-agent" in done.stderr


def test_help_and_doctor_need_no_display_and_no_local_extra(no_models):
    bare = {"command": [sys.executable, "-c", WITHOUT_EXTRA], "env": headless()}
    assert "doctor" in cli("--help", **bare).stdout
    done = cli("doctor", "--json", **bare)
    checks = {check["check"]: check for check in map(json.loads, done.stdout.splitlines())}
    assert done.returncode == 4
    assert [name for name, check in checks.items() if not check["ok"]] == [
        "desktop",
        "engine",
        "model",
    ]
    assert "model engine" in checks["engine"]["fix"] and "model pull" in checks["model"]["fix"]


def test_skill_check_warns_of_a_value_that_yaml_cuts_short(skill):
    done = cli("skill", "check", skill("done", head="inputs:\n  order:\n    default: Order #12"))
    assert done.returncode == 0 and "#12" in done.stderr
