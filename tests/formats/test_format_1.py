"""What the first release wrote: settings, two skills with their history, trust, runs and a batch."""

import contextlib
import shutil
import sqlite3
from pathlib import Path

import pytest

from desktop_agent import config
from desktop_agent.store import Store
from tests.formats.stores import tables
from tests.support.desk import cli, events

WRITTEN = Path(__file__).with_name("1")


@pytest.fixture
def old(data):
    """The folder, as if it had always been here."""
    shutil.copytree(WRITTEN, data, dirs_exist_ok=True)
    with contextlib.closing(sqlite3.connect(data / "store.sqlite3")) as db, db:
        assert db.execute("PRAGMA user_version").fetchone() == (1,)
        for table, column in (("trust", "path"), ("batches", "skill"), ("batches", "file")):
            moved = f"UPDATE {table} SET {column} = replace({column}, '/home/user/data', ?)"
            db.execute(moved, (str(data),))
    return data


def test_the_store_keeps_every_row_and_the_settings_their_meaning(old):
    before = tables(old / "store.sqlite3")
    Store().close()
    after = tables(old / "store.sqlite3")
    for name, rows in before.items():
        assert rows, f"{name} would prove nothing"
        assert [{column: row[column] for column in rows[0]} for row in after[name]] == rows
    settings = config.load()
    assert (settings.mode, settings.max_steps, settings.model.name) == ("auto", 12, "smollm2-135m")
    assert (settings.sandbox.size, settings.rules[0].app) == ("800x600", "thunderbird")


def test_the_commands_read_it(old):
    runs = events(cli("runs", "list", "--json"))
    assert [(run["title"], run["status"]) for run in runs] == [
        ("greet", "failed"),
        ("greet-zoe", "done"),
    ]
    assert 'fill textbox with "Grüß dich, Zoë"' in cli("runs", "show", runs[1]["id"]).stdout
    assert [row["version"] for row in events(cli("skill", "history", "greet", "--json"))] == [1, 2]
    assert cli("skill", "revert", "greet").returncode == 0
    assert "Hello ${name}" in (old / "skills/greet.yaml").read_text()


@pytest.mark.slow
def test_trust_still_holds_and_the_batch_resumes(old, desk):
    trusted = events(desk.cli("skill", "run", "greet-zoe", "--mode", "ask", "--json"))[-1]
    assert (trusted["status"], trusted["answer"]) == ("done", "Grüß dich, Zoë")
    rows = ("--each", old / "people.csv", "--resume", "--retry", "3", "--keep-going")
    resumed = events(desk.cli("skill", "run", "greet", *rows, "--yes", "--json"))
    typed = [e["step"] for e in resumed if e["event"] == "step" and "fill" in e["step"]]
    assert typed == ['fill textbox with "Grüß dich, Ana"']
