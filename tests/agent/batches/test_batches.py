"""A batch is found again whatever became of its files, judged by the names that reach a form."""

import shutil
import sys

import openpyxl
import pytest

from desktop_agent import BadInput
from desktop_agent.skills.library import Versions
from desktop_agent.store import Store
from tests.support.desk import finish, spawn
from tests.support.guestbook import ADD, Guestbook

NAMES = ["Ana", "Bob", "Cy", "Dee"]
MENDED = ADD + '  expect textbox "Name"\n'


@pytest.fixture
def book(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(tmp_path / "add.yaml", ADD)
    write(tmp_path / "a.csv", "name,city\n" + "".join(f"{name},Rome\n" for name in NAMES))
    return Guestbook(tmp_path)


@pytest.fixture
def broken_off(book):
    """Ana is done, and Bob is uncertain."""
    book.interrupt("add.yaml", "a.csv", after="Bob")
    return book


def write(path, text):
    path.parent.mkdir(exist_ok=True)
    path.write_text(text)
    return path


def to_library(text, name="add"):
    store = Store()
    Versions(store).save(name, text.encode(), "added")
    store.close()
    return name


def moved(folder, to, text=ADD):
    (folder / "add.yaml").unlink()
    return write(folder / to, text)


TAKES_CITY = MENDED.replace("inputs:", "inputs:\n  city:")
SAME_SKILL = {
    "added": lambda folder: to_library(ADD),
    "added under another name": lambda folder: to_library(ADD, "greet"),
    "added, then mended": lambda folder: to_library(ADD) and to_library(MENDED),
    "mended, then added": lambda folder: write(folder / "add.yaml", MENDED) and to_library(MENDED),
    "renamed": lambda folder: moved(folder, "greet.yaml"),
    "moved and mended": lambda folder: moved(folder, "new/add.yaml", MENDED),
    "given another input": lambda folder: write(folder / "add.yaml", TAKES_CITY),
}
PERHAPS_THE_SAME = {
    "renamed and mended": lambda folder: moved(folder, "greet.yaml", MENDED),
    "copied and mended": lambda folder: write(folder / "greet.yaml", MENDED),
    "a namesake": lambda folder: write(folder / "new/add.yaml", MENDED),
}


@pytest.mark.parametrize("change", SAME_SKILL)
def test_a_batch_follows_its_skill_and_its_rows(broken_off, tmp_path, change):
    skill = SAME_SKILL[change](tmp_path)
    (tmp_path / "a.csv").rename("b.csv")
    with pytest.raises(BadInput, match="An unfinished batch has already run 2"):
        broken_off.run(skill, "b.csv")
    result = broken_off.run(skill, "b.csv", resume=True)
    assert (broken_off.added, result.rows["done"], result.rows["uncertain"]) == (NAMES, 3, 1)
    assert "Going on with batch 1" in broken_off.notices[-1]


@pytest.mark.parametrize("change", PERHAPS_THE_SAME)
def test_in_doubt_it_stops_until_the_batch_is_named(broken_off, tmp_path, change):
    skill = PERHAPS_THE_SAME[change](tmp_path)
    for options in ({}, {"resume": True}):
        with pytest.raises(BadInput, match="--batch 1"):
            broken_off.run(skill, "a.csv", **options)
    broken_off.run(skill, "a.csv", resume=True, batch=1)
    assert broken_off.added == NAMES
    assert broken_off.run(skill, "a.csv", resume=True, retry=["3"]).ok
    assert broken_off.added == [*NAMES, "Bob"]


def test_other_skills_run_on_the_same_rows(broken_off, tmp_path):
    other = write(tmp_path / "other.yaml", ADD.replace("${name}", "Dr ${name}"))
    assert broken_off.run(other, "a.csv", resume=True).ok
    alike = write(tmp_path / "alike.yaml", MENDED.replace("${name}", "Dr ${name}"))
    assert broken_off.run(alike, "a.csv", resume=True).ok
    assert broken_off.added[2:] == [f"Dr {name}" for name in NAMES] * 2


def test_rows_moved_over_the_file_of_an_older_batch_are_in_doubt(book, tmp_path):
    assert book.run("add.yaml", write(tmp_path / "b.csv", "name\nZoë"), key="name").ok
    book.interrupt("add.yaml", "a.csv", after="Bob")
    (tmp_path / "a.csv").replace("b.csv")
    with pytest.raises(BadInput, match=r"--batch 2 .* or --batch 1"):
        book.run("add.yaml", "b.csv", resume=True)
    assert book.added == ["Zoë", "Ana", "Bob"]


def test_finishing_a_part_of_the_rows_does_not_free_the_rest(broken_off, tmp_path):
    assert broken_off.run("add.yaml", write(tmp_path / "b.csv", "name\nCy"), resume=True).ok
    with pytest.raises(BadInput, match="unfinished"):
        broken_off.run("add.yaml", "a.csv")
    broken_off.run("add.yaml", "a.csv", resume=True)
    assert broken_off.added == NAMES


def test_a_finished_batch_can_be_run_again_and_a_resume_takes_only_new_rows(book, tmp_path):
    assert book.run("add.yaml", "a.csv").ok and book.run("add.yaml", "a.csv").ok
    write(tmp_path / "a.csv", "name\nEve\n" + "\n".join(NAMES))
    assert book.run("add.yaml", "a.csv", resume=True).ok
    assert book.added == [*NAMES, *NAMES, "Eve"]


def test_each_sheet_has_its_own_batch(book):
    workbook = openpyxl.Workbook()
    for title, names in (("May", NAMES[:2]), ("June", NAMES[2:])):
        sheet = workbook.create_sheet(title)
        for name in ("name", *names):
            sheet.append([name])
    workbook.save("a.xlsx")
    book.interrupt("add.yaml", "a.xlsx", after="Ana", sheet="May")
    assert book.run("add.yaml", "a.xlsx", resume=True, sheet="june").ok
    book.run("add.yaml", "a.xlsx", resume=True, sheet="May")
    assert book.added == ["Ana", "Cy", "Dee", "Bob"]


def test_the_store_has_every_row_with_its_run_and_the_options(book):
    book.interrupt("add.yaml", "a.csv", after="Bob", encoding="cp1252")
    store = Store()
    ((run,),) = store.query("SELECT id FROM runs")
    rows = store.query("SELECT line, status, run FROM batch_rows")
    ((options,),) = store.query("SELECT options FROM batches")
    store.close()
    assert list(map(tuple, rows)) == [
        (2, "done", run),
        (3, "uncertain", run),
        (4, "pending", None),
        (5, "pending", None),
    ]
    assert '"encoding": "cp1252"' in options


@pytest.mark.parametrize(
    ("out", "message"),
    [
        ("/proc/out.csv", "can't be written"),
        ("missing/out.csv", "no such folder"),
        ("x" * 300 + ".csv", "can't be written"),
        ("~no-such-user/out.csv", "no user"),
        ("./a.csv", "would replace the file of rows"),
    ],
    ids=lambda value: value[:20],
)
def test_results_that_cannot_be_written_stop_the_first_row(book, out, message):
    with pytest.raises(BadInput, match=message):
        book.run("add.yaml", "a.csv", out=out)
    assert not book.added


def test_a_path_rule_covers_the_results(book, tmp_path, data):
    (tmp_path / "Taxes").mkdir()
    write(data / "config.toml", '[[rules]]\naction = "deny"\npath = "~/Taxes"\n')
    assert book.run("add.yaml", "a.csv", out="Taxes/../Taxes/out.csv").status == "refused"
    assert not book.added and not list((tmp_path / "Taxes").iterdir())


def test_results_that_could_not_be_written_after_all_are_kept(book, tmp_path):
    (folder := tmp_path / "out").mkdir()
    book.on_add = lambda _: shutil.rmtree(folder, ignore_errors=True)
    assert "--resume and another --out" in book.run("add.yaml", "a.csv", out="out/a.csv").error
    assert book.run("add.yaml", "a.csv", resume=True, out="b.csv").ok
    assert (book.added, (tmp_path / "b.csv").read_text().count("done")) == (NAMES, 4)


@pytest.mark.parametrize("suffix", ["csv", "tsv", "xlsx", "jsonl"])
def test_results_go_back_in_unchanged(book, tmp_path, suffix):
    names = ["+49 30 1234", "=1+1", "'=1+1", "'tis", "-5", "@home", 'a "b", c;', "_x000D_", "007"]
    workbook = openpyxl.Workbook()
    for name in ("name", *names):
        workbook.active.append([name.replace("_x", "_x005F_x")])
        workbook.active.cell(workbook.active.max_row, 1).data_type = "s"
    workbook.save("0.xlsx")
    skill = write(tmp_path / "add.yaml", ADD.replace("inputs:", "inputs:\n  status: {default: x}"))
    assert book.run(skill, "0.xlsx", out=f"1.{suffix}").ok
    assert book.run(skill, f"1.{suffix}", out=f"2.{suffix}").ok
    assert book.added == names * 2
    assert book.notices == ["Columns that match no input: run_status, error"]


WORKER = """
import pathlib, sys, time
from tests.support.guestbook import Guestbook
folder, name = pathlib.Path(sys.argv[1]), sys.argv[2]
book = Guestbook(folder)
def wait_for_the_others(_):
    (folder / f"{name}.began").touch()
    while len(list(folder.glob("*.began"))) < 3:
        time.sleep(0.01)
book.on_add = wait_for_the_others
result = book.run(folder / "add.yaml", folder / "a.csv", resume=True, out=folder / f"{name}.csv")
print(*book.added)
sys.exit(result.exit_status)
"""


def test_processes_on_several_desktops_share_the_rows(tmp_path, request):
    names = [f"n{number:02}" for number in range(30)]
    write(tmp_path / "add.yaml", ADD)
    write(tmp_path / "a.csv", "\n".join(["name", *names]))
    command = [sys.executable, "-c", WORKER]
    workers = [spawn(tmp_path, n, command=command, cwd=request.config.rootpath) for n in "xyz"]
    for worker in workers:
        request.addfinalizer(worker.kill)
    ended = [finish(worker) for worker in workers]
    assert [worker.returncode for worker in ended] == [0, 0, 0]
    assert sorted(name for worker in ended for name in worker.stdout.split()) == names
    assert [(tmp_path / f"{n}.csv").read_text().count("done") for n in "xyz"] == [30, 30, 30]
