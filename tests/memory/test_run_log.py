"""The record of runs: its report, its cap, and its survival."""

import contextlib
import json
import random
import resource
import sqlite3
import time

from tests.support.desk import events, finish


def stored(data, statement):
    with contextlib.closing(sqlite3.connect(data / "store.sqlite3")) as db:
        return db.execute(statement).fetchall()


def test_the_report_in_a_real_browser(desk, site, tmp_path):
    hostile = f"<img src={site.page('').rpartition('/')[0]}/hit/loaded>"
    run = desk.do('launch "mousepad"', f'fill textbox with "{hostile}"').run
    assert desk.cli("runs", "report", run, "--out", tmp_path / "report.html").returncode == 0
    desk.browse((tmp_path / "report.html").as_uri())
    seen = desk.look().elements
    assert any(hostile in element.name for element in seen)
    assert any("approved by --yes" in element.name for element in seen)
    pictures = [element for element in seen if element.role == "image"]
    assert [picture.name for picture in pictures[-2:]] == [
        "The window before the step",
        "The window after the step",
    ]
    assert all(picture.box[2] > 300 for picture in pictures[:1]) and site.hits == []


def test_export_and_remove(desk, data):
    run = desk.do('launch "galculator"', 'type "90210"').run
    (exported,) = events(desk.cli("runs", "export"))
    assert [step["line"] for step in exported["steps"]] == ['launch "galculator"', 'type "90210"']
    assert desk.cli("runs", "remove", run[-6:]).returncode == 0
    assert not any(b"90210" in file.read_bytes() for file in data.glob("store*"))


def test_old_pictures_are_pruned_to_the_cap(desk, site, data):
    (data / "config.toml").write_text("pictures_mb = 1")
    words = " ".join(str(random.Random(n).random()) for n in range(600))
    desk.browse(site.page(f"<button>Go</button><p>{words}</p>"))
    desk.do(*['hover button "Go"'] * 8)
    ((total, newest, count),) = stored(data, "SELECT sum(bytes), max(step), count(*) FROM pictures")
    assert 500_000 < total <= 1_000_000 and count < 8
    assert [(newest,)] == stored(data, "SELECT max(id) FROM steps")


def test_kill_9_never_corrupts_the_store(desk, data):
    desk.do('launch "galculator"')
    for moment in (0, 0.03, 0.11, 0.27):
        agent = desk.spawn("do", "--json", *['read button "1" as one'] * 500)
        agent.stdout.readline()
        time.sleep(moment)
        agent.kill()
        finish(agent)
        assert stored(data, "PRAGMA integrity_check") == [("ok",)]
    assert len(events(desk.cli("runs", "list", "--json"))) == 5


def test_a_disk_that_fills_up_is_a_message_and_harms_nothing(desk, data):
    desk.do('launch "galculator"')

    agent = desk.spawn("do", "--yes", "--json", *['click button "1"'] * 50)
    while '"event": "step",' not in agent.stdout.readline():
        assert agent.poll() is None
    resource.prlimit(agent.pid, resource.RLIMIT_FSIZE, (200_000, 200_000))
    done = finish(agent)
    assert done.returncode == 4 and "full" in json.loads(done.stdout.splitlines()[-1])["error"]
    assert stored(data, "PRAGMA integrity_check") == [("ok",)]
    assert desk.do('click button "2"').ok
