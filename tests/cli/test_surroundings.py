"""Odd bytes, odd paths, a store that can't be used, and output that nobody reads."""

import contextlib
import os
import signal
import sqlite3
import subprocess
import threading

import pytest

from desktop_agent import Agent, BadInput, NotReady, paths, store
from desktop_agent.memory.runlog import RunLog
from desktop_agent.store import Store
from tests.support.desk import cli, events, finish, headless, spawn

LATIN_1 = os.fsdecode(b"caf\xe9")


@pytest.mark.parametrize(
    ("call", "what"),
    [
        (lambda agent: agent.do('press "enter"', f'type "{LATIN_1}"'), "Step 2"),
        (lambda agent: agent.run(LATIN_1), "The goal"),
        (lambda agent: agent.run_skill("save-as", {"filename": LATIN_1}), "The input filename"),
    ],
)
def test_text_that_is_not_utf8_is_refused_before_any_step(call, what):
    with Agent() as agent, pytest.raises(BadInput, match=f"{what} is not UTF-8"):
        call(agent)


def test_files_whose_names_are_not_utf8_are_used(desk, skill, tmp_path):
    path = skill('expect not file "~/${name}"', head="inputs:\n  name: {}", name=LATIN_1)
    rows, out = tmp_path / f"{LATIN_1}.csv", tmp_path / f"{LATIN_1}-out.csv"
    rows.write_text("name\nAna\n")
    done = desk.cli("skill", "run", path, "--each", rows, "--out", out, "--yes")
    assert done.returncode == 0, done.stderr
    assert "Ana,done" in out.read_text()


def test_a_path_in_the_home_of_no_user(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(BadInput, match="~no-such-user is not the home folder"):
        Agent(sandbox_home="~no-such-user/home")
    assert not (tmp_path / "~no-such-user").exists()
    assert str(paths.given("~draft.csv")) == "~draft.csv"
    done = cli("runs", "list", env=headless() | {"DESKTOP_AGENT_HOME": "~no-such-user/data"})
    assert done.returncode == 2 and "not the home folder" in done.stderr


def advice():
    with pytest.raises(NotReady) as raised, contextlib.closing(Store()) as opened:
        opened.query("DELETE FROM runs")
    return raised.value.hint


@pytest.mark.parametrize("damage", [lambda _: b"words" * 999, lambda whole: whole[:5000]])
def test_a_damaged_store_is_left_as_it_is_and_the_advice_works(data, damage):
    Store().close()
    path = data / "store.sqlite3"
    path.write_bytes(damaged := damage(path.read_bytes()))
    command = advice().partition("move it away: ")[2].splitlines()[0]
    subprocess.run(["sh", "-c", command], check=True)
    Store().close()
    assert (data / "store.sqlite3.damaged").read_bytes() == damaged


def test_a_locked_store_is_waited_for_and_then_named(data, monkeypatch):
    mine = Store()
    other = sqlite3.connect(mine.path, isolation_level=None, check_same_thread=False)
    with contextlib.closing(mine), contextlib.closing(other):
        other.execute("BEGIN IMMEDIATE")
        threading.Timer(0.3, other.rollback).start()
        mine.query("DELETE FROM runs")
        other.execute("BEGIN IMMEDIATE")
        monkeypatch.setattr(store, "LOCK_WAIT", 0.2)
        assert "Another program is writing" in advice()


@pytest.mark.parametrize(
    ("setting", "words"),
    [("query_only = ON", "a file that you can write"), ("max_page_count = 1", "disk space")],
)
def test_a_store_that_is_read_only_or_full(setting, words):
    with contextlib.closing(Store()) as opened, pytest.raises(NotReady, match=words):
        opened.query(f"PRAGMA {setting}")
        opened.query("CREATE TABLE big AS SELECT zeroblob(1000000)")


def test_a_folder_in_the_place_of_the_store(data):
    (data / "store.sqlite3").mkdir()
    assert "must be a file" in advice()


@contextlib.contextmanager
def closed_pipe():
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "w") as pipe:
        yield pipe


def test_a_closed_pipe_ends_the_command_quietly():
    with closed_pipe() as pipe:
        done = cli("skill", "run", "save-as", "filename=a", "--dry-run", stdout=pipe)
    assert (done.returncode, done.stderr) == (1, "")


def test_a_pipe_that_closes_during_a_run_stops_it_in_good_order(desk):
    agent = desk.spawn("do", "--yes", "--json", 'expect file "~/go" within 1m', 'launch "xterm"')
    agent.stdout.readline()
    agent.stdout.close()
    desk.write("go")
    assert (agent.wait(), agent.stderr.read(), desk.title()) == (1, "", "")
    with contextlib.closing(Store()) as opened:
        assert RunLog(opened).find("last")["status"] == "stopped"


def test_output_that_can_not_be_written_is_named():
    with open("/dev/full", "w") as full:  # noqa: PTH123
        done = cli("skill", "list", stdout=full)
    assert (done.returncode, done.stderr) == (4, "Standard output: No space left on device\n")


def test_ctrl_c_ends_a_command_that_waits_for_its_rows(tmp_path):
    os.mkfifo(rows := tmp_path / "rows.csv")
    agent = spawn("skill", "run", "save-as", "--each", rows, "--json")
    with rows.open("w"):  # returns once the agent has opened it
        agent.send_signal(signal.SIGINT)
        done = finish(agent)
    assert (done.returncode, events(done)[-1]["status"]) == (130, "stopped")
