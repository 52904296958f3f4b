"""`--only-new`, judged by the names that reach a form and the rows that reach a file."""

import itertools
import os
from pathlib import Path

import pytest

from desktop_agent import Agent, BadInput, Each
from desktop_agent.agent.batches import file_marks
from tests.support.desk import spawn, until
from tests.support.guestbook import ADD, Guestbook

pytestmark = pytest.mark.usefixtures("here")


@pytest.fixture
def book(tmp_path):
    Path("add.yaml").write_text(ADD)
    return Guestbook(tmp_path)


def rows(*names, file="a.csv", head="name"):
    Path(file).write_text("\n".join([head, *names]))
    return file


def test_rows_of_any_earlier_batch_and_file_are_left_out(book):
    book.run("add.yaml", rows("Ana", "Bob"))
    for day in range(25):  # more than a resume looks back over
        book.run("add.yaml", rows(f"Guest {day}", file=f"{day}.csv"))
    del book.added[:]
    result = book.run(
        "add.yaml", rows("Cy", "Bob", "Guest 0", file="b.csv"), only_new=True, out="o.csv"
    )
    assert (book.added, result.rows["done"]) == (["Cy"], 1)
    assert Path("o.csv").read_text("utf-8-sig").split()[1:3] == ["Cy,done,", "Bob,done,"]
    again = book.run("add.yaml", "b.csv", only_new=True)
    assert (again.ok, again.batch, book.added) == (True, None, ["Cy"])


def test_a_row_that_comes_a_second_time_runs_a_second_time_and_no_third(book):
    for names in (["Ana"], ["Ana", "Ana"], ["Ana", "Ana"]):
        book.run("add.yaml", rows(*names), only_new=True)
    assert book.added == ["Ana", "Ana"]


def test_with_a_key_a_corrected_row_is_not_new(book):
    book.run("add.yaml", rows("1,Ana", head="id,name"), key="id", only_new=True)
    book.run("add.yaml", rows("1,Anna", "2,Bob", head="id,name"), only_new=True)
    assert book.added == ["Ana", "Bob"]


def test_an_unfinished_batch_loses_its_pending_rows_and_keeps_its_uncertain_one(book):
    book.interrupt("add.yaml", rows("Ana", "Bob", "Cy"), after="Bob")
    assert book.run("add.yaml", "a.csv", only_new=True).ok
    assert "1 did not finish and may have had their effect: 3" in book.notices[-1]
    assert book.run("add.yaml", "a.csv", resume=True, batch=1, retry=["3"]).ok
    assert book.added == ["Ana", "Bob", "Cy", "Bob"]


def test_a_resume_of_new_rows_does_not_take_up_the_old_ones(book):
    book.run("add.yaml", rows("Ana"))
    book.interrupt("add.yaml", rows("Ana", "Bob", "Cy"), after="Bob", only_new=True)
    book.run("add.yaml", "a.csv", resume=True)
    assert book.added == ["Ana", "Bob", "Cy"]


def test_two_at_once_do_not_share_a_row(book):
    def second(name):
        book.on_add = lambda _: None
        with Agent(yes=True) as agent, pytest.raises(BadInput, match="Another process"):
            agent.run_skill("add.yaml", each=Each("a.csv", only_new=True))

    book.on_add = second
    assert book.run("add.yaml", rows("Ana", "Bob"), only_new=True).ok
    assert book.added == ["Ana", "Bob"]


@pytest.fixture
def copy_new(skill):
    steps = 'read file "${doc}" as words', 'write row "${words}" to file "seen.csv"'
    path = skill(*steps, head="inputs: {doc: {type: path}}")

    def run(**options):
        with Agent(yes=True) as agent:
            assert agent.run_skill(path, each=Each("in/*", only_new=True, **options)).ok
        return Path("seen.csv").read_text().split() if Path("seen.csv").exists() else []

    Path("in").mkdir()
    return run


def test_a_file_is_new_by_its_name_and_content_and_not_by_its_date(copy_new):
    Path("in/scan.txt").write_text("one")
    assert copy_new() == ["one"]
    os.utime("in/scan.txt", (1e9, 1e9))
    assert copy_new() == ["one"]
    Path("in/scan.txt").write_text("two")
    Path("in/other.txt").write_text("one")
    os.utime("in/other.txt", (1e9, 1e9))
    assert copy_new() == copy_new() == ["one", "one", "two"]


def test_files_that_are_still_being_written_wait(copy_new):
    for name, text in {"whole.txt": "whole", "empty.txt": "", "a.txt.part": "part"}.items():
        Path("in", name).write_text(text)
    os.utime("in/whole.txt", (1e9, 1e9))  # as a copy that keeps its original's date
    assert copy_new(settle=3600) == []
    with Path("in/open.txt").open("w") as file:
        print("first", end="", file=file, flush=True)
        Path("in/clock.txt").write_text("clock")
        until(lambda: file_marks.settled(["in/clock.txt"], 0.05))
        assert copy_new(settle=0.05) == ["clock", "whole"]
        file.write("-last")
    until(lambda: file_marks.settled(["in/open.txt"], 0.05))
    assert copy_new(settle=0.05) == ["clock", "whole", "first-last"]


def test_the_key_of_another_file_is_not_borrowed(book):
    book.run("add.yaml", rows("1,Ana", head="no,name"), key="no")
    book.run("add.yaml", rows("1,Cy", head="no,name", file="b.csv"), only_new=True)
    assert book.added == ["Ana", "Cy"]


def test_rows_that_a_deleted_skill_ran_are_neither_skipped_nor_run_unasked(book):
    Path("old.yaml").write_text(ADD.replace("${name}", "Dr ${name}"))
    book.run("old.yaml", rows("Ana"))
    Path("old.yaml").unlink()
    with pytest.raises(BadInput, match="may or may not be this skill"):
        book.run("add.yaml", "a.csv", only_new=True)
    book.run("add.yaml", "a.csv", restart=True)
    book.run("add.yaml", rows("Ana", "Bob"), only_new=True)
    assert book.added == ["Dr Ana", "Ana", "Bob"]


def test_a_file_of_rows_is_waited_for_while_it_is_written(book, monkeypatch):
    settled, looks = file_marks.settled, itertools.count(1)

    def finish_at_the_third_look(*args):  # no timer would do, as this desktop's clock skips waits
        if next(looks) == 3:
            file.write("a")
            file.close()
        return settled(*args)

    monkeypatch.setattr(file_marks, "settled", finish_at_the_third_look)
    with Path("a.csv").open("w") as file:
        print("name\nAn", end="", file=file, flush=True)
        book.run("add.yaml", "a.csv", only_new=True, settle=1e-6)  # only its being open counts
    assert book.added == ["Ana"]


def scans(skill, *more, on_step=lambda step: None, **options):
    """Runs a skill that notes each file's words. `on_step` is called after each step."""
    steps = 'read file "${doc}" as words', 'write row "${words}" to file "seen.csv"', *more
    Path("in").mkdir(exist_ok=True)
    with Agent(yes=True, on_event=lambda e: e.kind == "step" and on_step(e.step)) as agent:
        path = skill(*steps, head="inputs: {doc: {type: path}}")
        assert agent.run_skill(path, each=Each("in/*", only_new=True, **options)).ok
    return Path("seen.csv").read_text().split()


def test_the_next_scan_may_take_the_name_while_the_row_runs(skill):
    def next_scan(step):
        if step.startswith("move"):
            Path("in/scan.txt").write_text("two")

    away = 'move file "${doc}" to "done/" replacing'
    Path("in").mkdir()
    Path("in/scan.txt").write_text("one")
    assert scans(skill, away, on_step=next_scan) == ["one"]
    assert scans(skill, away, out="out.csv") == ["one", "two"]
    assert Path("out.csv").read_text().count("scan.txt,done") == 2


def test_a_file_that_changes_before_its_turn_is_left_for_later(skill):
    Path("in").mkdir()
    for name in "ab":
        Path(f"in/{name}.txt").write_text(name)
    until(lambda: file_marks.settled(["in/b.txt"], 0.01))
    assert scans(skill, on_step=lambda _: Path("in/b.txt").write_text("ha"), settle=0.01) == ["a"]


def test_after_a_kill_the_file_is_held_and_the_next_of_its_name_runs(skill):
    waits = 'if "${words}" is "one": expect file "never" within 2m'
    Path("in").mkdir()
    Path("in/scan.txt").write_text("one")
    path = skill('read file "${doc}" as words', 'write row "${words}" to file "seen.csv"', waits,
                 head="inputs: {doc: {type: path}}")  # fmt: skip
    with spawn("skill", "run", path, "--each", "in/*", "--only-new", "--yes") as first:
        until(Path("seen.csv").exists, 30)
        first.kill()
    assert scans(skill, waits) == ["one"]
    Path("in/scan.txt").write_text("two")
    assert scans(skill, waits) == ["one", "two"]
