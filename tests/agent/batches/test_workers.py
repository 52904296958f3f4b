"""`--workers`, judged by what a server receives and by the files that are written."""

import csv
import threading
from pathlib import Path

import psutil
import pytest

from benchmarks import workers
from desktop_agent import Agent, BadInput, Each
from desktop_agent.desktop.sandbox import Sandbox
from tests.support.desk import below, cli, events, finish, until
from tests.support.doubles import ScriptedModel, ScriptedUser
from tests.support.office import ENTER, PASSWORD, rows

pytestmark = pytest.mark.usefixtures("here")

NAME = "inputs: {name: }"


def results():
    with Path("out.csv").open(encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


def test_rows_are_shared_under_one_approval_and_a_copied_login(office, tmp_path):
    site = office(login=True)
    file, names = rows(tmp_path, 6)
    with Agent(sandbox=True, yes=True) as agent:
        login = f'fill textbox "Password" with "{PASSWORD}"', 'click button "Log in"'
        assert agent.do(
            f'launch "chromium" with "{site.address}"', *login, 'expect textbox "Name"'
        ).ok
    both, heard, user = threading.Barrier(2), [], ScriptedUser("yes")
    site.on_row = lambda name: both.wait(60) if name in names[:2] else None
    skill = site.skill(tmp_path, ENTER + '  write row "${{name}}" to file "~/ledger.xlsx"\n')
    with Agent(sandbox=True, approver=user, on_event=heard.append) as agent:
        result = agent.run_skill(skill, each=Each(file, workers=2, out="out.csv"))
        ledger = agent.do('for row in rows "~/ledger.xlsx": set last to "${row.1}"')
    assert result.ok and ledger.ok, (result.error, ledger.error)
    assert (len(user.approvals), len(site.logins), site.most_at_once) == (1, 1, 2)
    assert site.received == dict.fromkeys(names, 1)
    assert [row["receipt"] for row in results()] == [f"Saved {name}" for name in names]
    assert [event.finished for event in heard if event.kind == "row"] == [1, 2, 3, 4, 5, 6]
    steps = events(cli("runs", "export", result.run))[0]["steps"]
    assert len(steps) == result.steps == 2 * 2 + 6 * 4 and {s["status"] for s in steps} == {"done"}
    assert not Sandbox.running()


@pytest.mark.parametrize(
    "victim", ["workers.worker", pytest.param("chromium/chromium", marks=pytest.mark.slow)]
)
def test_a_worker_that_dies_is_replaced_and_its_row_is_not_run_again(
    office, tmp_path, started, victim
):
    site = office()
    file, names = rows(tmp_path, 3)
    site.on_row = lambda name: name == names[1] and [p.kill() for p in below(batch.pid, victim)]
    words = (
        "skill",
        "run",
        site.skill(tmp_path, ENTER.replace("receipt within 1m", "receipt within 15s")),
    )
    words += "--each", file, "--workers", 1, "--yes", "--out", "out.csv"
    done = finish(batch := started(*words))
    assert done.returncode == 1 and "--resume --retry 3" in done.stderr
    assert [row["status"] for row in results()] == ["done", "uncertain", "done"]
    assert "Worker 1 was lost" in results()[1]["error"]
    assert cli(*words, "--resume").returncode == 1
    assert site.received == dict.fromkeys(names, 1)


@pytest.mark.parametrize("ending", ["stop", "kill"])
def test_the_end_of_the_command_is_the_end_of_every_worker(office, tmp_path, started, ending):
    site, released = office(), threading.Event()
    site.on_row = lambda _: released.wait(120)
    file, _ = rows(tmp_path, 5)
    batch = started("skill", "run", site.skill(tmp_path), "--each", file, "--workers", 2, "--yes")
    until(lambda: site.at_once == 2, 120)
    processes = psutil.Process(batch.pid).children(recursive=True)
    cli("stop") if ending == "stop" else batch.kill()
    assert finish(batch).returncode == (130 if ending == "stop" else -9)
    released.set()
    until(lambda: not any(p.is_running() and p.status() != "zombie" for p in processes), 30)
    (record,) = events(cli("runs", "batches", "--json"))
    assert record["rows"] == {"done": 0, "failed": 0, "uncertain": 2, "pending": 3}


def run(skill, count, workers=3, each=(), **options):
    file, names = rows(Path(), count)
    with Agent(sandbox=True, **{"yes": True} | options) as agent:
        return agent.run_skill(skill, each=Each(file, workers=workers, **dict(each))), names


def test_rows_that_workers_add_to_one_file_are_all_there(skill):
    result, names = run(skill('write row "${name}" to file "all.csv"', head=NAME), 150)
    assert result.ok and sorted(Path("all.csv").read_text().splitlines()) == names


def test_workers_share_the_commands_model(skill):
    model = ScriptedModel("Travel")
    path = skill('infer "Which?" from "${name}" as kind one of "Travel"|"Office"', head=NAME)
    result, _ = run(path, 4, model=model, each={"out": "out.csv"})
    assert (result.model_calls, len(model.requests)) == (4, 4)
    assert [row["kind"] for row in results()] == ["Travel"] * 4


def test_a_failure_lets_no_further_row_begin_unless_told_to_keep_going(skill):
    path = skill('if "${name}" contains "000": fail "no"', head=NAME)
    result, _ = run(path, 14, workers=1)
    assert result.rows == {"done": 0, "failed": 1, "uncertain": 0, "pending": 13}
    result, _ = run(path, 14, workers=2, each={"resume": True, "keep_going": True})
    assert result.rows == {"done": 4, "failed": 10, "uncertain": 0, "pending": 0}


def test_a_setup_that_works_for_nobody_is_not_tried_again(skill):
    setup = 'setup: |\n  write row "try" to file "tries.csv"\n  fail "Wrong password"'
    result, _ = run(skill("done", head=f"{NAME}\n{setup}"), 3, workers=1)
    assert "Wrong password" in result.error and Path("tries.csv").read_text() == "try\n"


def test_rules_hold_for_what_only_a_worker_gets_to_know(skill, data):
    path = skill('set to to "${name}"', 'write "x" to file "${to}.txt"', head=NAME)
    (data / "config.toml").write_text('rules = [{action = "deny", path = "*0001.txt"}]')
    assert run(path, 2, workers=1)[0].status == "refused"
    assert [file.name for file in Path().glob("*.txt")] == ["Person 0000.txt"]


def test_a_question_that_comes_up_in_all_workers_is_put_once(skill, data):
    path = skill('set to to "${name}"', 'write "x" to file "${to}.txt"', head=NAME)
    (data / "config.toml").write_text('rules = [{action = "ask", path = "*.txt"}]')
    result, _ = run(path, 9, yes=False, approver=(user := ScriptedUser("yes")))
    assert result.ok and [len(approval.steps) for approval in user.approvals] == [2, 1]


def test_workers_need_a_sandbox_and_a_sound_skill(skill):
    file, _ = rows(Path(), 1)
    path, each = skill("done", head=NAME), Each(file, workers=2)
    with Agent() as agent, pytest.raises(BadInput, match="sandbox"):
        agent.run_skill(path, each=each)
    for words in (["--workers", 0], ["--ray", "auto"], ["--workers", 2, "--step"]):
        assert cli("skill", "run", path, "--each", file, *words).returncode == 2


@pytest.mark.slow
@pytest.mark.timeout(600)
def test_on_ray_a_node_may_die_and_no_log_holds_a_secret():
    found = workers.ray(30)
    assert (
        found["done"] + found["reported"] == 30
        and found["reported"] <= found["workers_killed"] == 2
    )
    assert found["received_twice"] == found["done_but_not_received"] == 0
    assert found["logs"] and not found["logs_with_the_secret"]


def test_a_setup_that_fails_later_costs_a_worker_and_is_not_repeated(skill):
    """Only one worker gets the ticket. The other's failure is told once the first is at a row."""

    def note(event):
        if event.kind == "notice" and "goes on with 1" in event.text:
            Path("lost").touch()

    Path("ticket").write_text("one")
    setup = """setup: |
  write row "try" to file "tries.csv"
  move file "ticket" to "taken"
on_failure: |
  expect file "begun" exists within 1m
"""
    row = 'write "x" to file "begun" replacing', 'expect file "lost" exists within 1m'
    result, _ = run(skill(*row, head=f"{NAME}\n{setup}"), 60, workers=2, on_event=note)
    assert result.ok and Path("tries.csv").read_text().split() == ["try", "try"]
