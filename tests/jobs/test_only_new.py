"""`--only-new`, judged by the names that reach a form and the rows that reach a file."""

import os
from pathlib import Path

import pytest

from desktop_agent import Agent, BadInput, Each
from desktop_agent.agent.batch import file_marks
from tests.support.desk import until
from tests.support.guestbook import ADD, Guestbook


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
