"""What the sixth store holds besides: a schedule that has run once, and part of a map."""

import contextlib
import shutil
import sqlite3
from pathlib import Path

from tests.support.desk import cli, events


def test_the_schedule_is_still_approved_and_the_map_is_searched(data):
    shutil.copytree(Path(__file__).with_name("6"), data, dirs_exist_ok=True)
    with contextlib.closing(sqlite3.connect(data / "store.sqlite3")) as db, db:
        db.execute("UPDATE schedules SET job = replace(job, '/home/user/data', ?)", (str(data),))
    [schedule] = events(cli("schedule", "list", "--json"))
    assert (schedule["when"], schedule["state"]) == ("weekdays 07:30", "on")
    assert schedule["last"]["status"] == "failed"
    assert 'menu "File > Save As' in cli("look", "--find", "save as").stdout
