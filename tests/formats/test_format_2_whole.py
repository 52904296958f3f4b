"""One folder as 47a6428 left it: a learned skill that is trusted, notes, and a batch that stopped."""

import contextlib
import shutil
import sqlite3
from pathlib import Path

import pytest

from desktop_agent import Agent, Each
from desktop_agent.store import Store
from tests.formats.stores import tables
from tests.support.desk import events
from tests.support.memory import MemoryDesktop


@pytest.fixture
def old(data):
    """The folder, as if it had always been here."""
    shutil.copytree(Path(__file__).with_name("2-whole"), data, dirs_exist_ok=True)
    with contextlib.closing(sqlite3.connect(data / "store.sqlite3")) as db, db:
        assert db.execute("PRAGMA user_version").fetchone() == (2,)
        for table, column in (("trust", "path"), ("batches", "skill"), ("batches", "file")):
            moved = f"UPDATE {table} SET {column} = replace({column}, '/home/user/data', ?)"
            db.execute(moved, (str(data),))
    return data


def test_the_store_keeps_every_row(old):
    before = tables(old / "store.sqlite3")
    Store().close()
    after = tables(old / "store.sqlite3")
    for name in ("runs", "skill_versions", "standing", "trust", "memories", "batch_rows"):
        kept = [{column: row[column] for column in before[name][0]} for row in after[name]]
        assert kept == before[name]


def test_the_batch_goes_on_after_its_done_row(old, tmp_path):
    (tmp_path / "Bob").touch()
    (tmp_path / "Cy").touch()  # and no Ana, whose row would now fail
    with MemoryDesktop(tmp_path).in_use(), Agent(yes=True) as agent:
        rows = Each(old / "work/people.csv", resume=True)
        assert agent.run_skill(old / "work/greet.yaml", each=rows).rows["done"] == 3


@pytest.mark.slow
def test_the_learned_skill_still_runs_without_asking(old, desk):
    done = desk.cli("skill", "run", "mousepad-jot", "text=Zoë", "filename=z.txt", "--json")
    assert (events(done)[-1]["status"], desk.read("z.txt")) == ("done", "Zoë")
