"""Two batches of the second store, each killed in the row of Cy: one with a key, one without."""

import contextlib
import shutil
import sqlite3
from pathlib import Path

import pytest

from desktop_agent import BadInput
from desktop_agent.store import Store
from tests.formats.stores import tables
from tests.support.desk import cli
from tests.support.guestbook import Guestbook


@pytest.fixture
def work(data):
    """The folder with the skill and the rows, as if it had always been here."""
    shutil.copytree(Path(__file__).with_name("2-batches"), data, dirs_exist_ok=True)
    with contextlib.closing(sqlite3.connect(data / "store.sqlite3")) as db, db:
        assert db.execute("PRAGMA user_version").fetchone() == (2,)
        for column in ("skill", "file"):
            moved = f"UPDATE batches SET {column} = replace({column}, '/home/user/data', ?)"
            db.execute(moved, (str(data),))
    return data / "work"


def test_the_store_keeps_every_row(work, data):
    before = tables(data / "store.sqlite3")
    Store().close()
    after = tables(data / "store.sqlite3")
    for name in ("batches", "batch_rows"):
        assert [
            {column: row[column] for column in before[name][0]} for row in after[name]
        ] == before[name]


@pytest.mark.parametrize("how", ["in place", "added", "moved"])
def test_they_resume(work, tmp_path, how):
    skill, book = work / "add.yaml", Guestbook(tmp_path)
    if how == "added":
        assert cli("skill", "add", skill, "--name", skill := "greet").returncode == 0
    elif how == "moved":
        work = work.rename(tmp_path / "elsewhere")
        skill = work / "add.yaml"
    with pytest.raises(BadInput, match="unfinished"):
        book.run(skill, work / "people.csv")
    assert book.run(skill, work / "people.csv", resume=True).rows["uncertain"] == 1
    assert book.run(skill, work / "guests.csv", resume=True).rows["uncertain"] == 1
    assert book.added == ["Dee", "Eve", "Gus"]


def test_a_skill_that_was_renamed_is_in_doubt_since_that_store_has_only_its_path(work, tmp_path):
    skill, book = (work / "add.yaml").rename(work / "greet.yaml"), Guestbook(tmp_path)
    with pytest.raises(BadInput, match="--batch 2"):
        book.run(skill, work / "guests.csv", resume=True)
    book.run(skill, work / "guests.csv", resume=True, batch=2)
    assert book.added == ["Gus"]
