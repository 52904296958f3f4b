"""`--each` with a pattern or standard input, `--where`, and the record of a batch."""

import datetime

import openpyxl
import pytest

from tests.support.desk import cli, events

ROWS = 'Name,Amount,State\nAna,"1,204.50",open\nBob,80,open\nCy,900,paid\n'


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def note(skill):
    head = "inputs: {name: , amount: {type: number}}"
    return skill('write row "${name}", "${amount}" to file "out.csv"', head=head)


def run(*args, **options):
    return cli("skill", "run", *args, "--yes", **options)


def test_rows_from_standard_input_are_filtered(note, tmp_path):
    done = run(
        note, "--each", "-", "--where", '"${amount}" > 100 and "${state}" is "open"', feed=ROWS
    )
    assert done.returncode == 0 and "leaves out 2 of 3" in done.stderr
    assert run(note, "--each", "-", feed='{"name": "Dee", "amount": 7}').returncode == 0
    assert (tmp_path / "out.csv").read_text() == "Ana,1204.50\nDee,7\n"


@pytest.mark.parametrize(
    ("where", "error"),
    [
        ('"${stat}" is "open"', "Did you mean state?"),
        ('"${name}" > 1', 'standard input:2: "Ana" is not a number'),
        ('button "Pay"', "only values can be tested"),
        ("amount > 100", "--where:1:1"),
    ],
)
def test_a_condition_that_does_not_fit_runs_no_row(note, tmp_path, where, error):
    done = run(note, "--each", "-", "--where", where, feed=ROWS)
    assert done.returncode == 2 and error in done.stderr and not (tmp_path / "out.csv").exists()


def test_all_rows_are_checked_against_their_types_first(skill, tmp_path):
    path = skill('write row "${due}" to file "out.csv"', head="inputs: {due: {type: date}}")
    book = openpyxl.Workbook()
    for value in ("Due", datetime.date(2027, 1, 3), "03/01/2027"):
        book.active.append([value])
    book.active["A2"].number_format = "dd/mm/yyyy"
    book.save("days.xlsx")
    done = run(path, "--each", "days.xlsx")
    assert done.returncode == 2 and "days.xlsx:3: due" in done.stderr and ":2:" not in done.stderr
    book.active.delete_rows(3)
    book.save("days.xlsx")
    assert run(path, "--each", "days.xlsx").returncode == 0
    assert (tmp_path / "out.csv").read_text() == "2027-01-03\n"


def test_a_batch_of_files_is_listed_and_resumed_after_they_have_moved(skill, tmp_path):
    (tmp_path / "in").mkdir()
    for name, text in {"a": "No. 1", "b": "nothing", "c": "No. 3"}.items():
        (tmp_path / f"in/{name}.txt").write_text(text)
    steps = (
        'read file "${file}" as t',
        'find "No. {n}" in "${t}"',
        'move file "${file}" to "${to}/"',
    )
    path = skill(*steps, head="inputs: {file: {type: path}, to: }")
    assert run(path, "to=out", "--each", "in/*.txt", "--keep-going").returncode == 1
    assert "sample on *.txt  2 done, 1 failed" in cli("runs", "batches").stdout
    assert "(batch 1: 2 done, 1 failed)" in cli("runs", "list").stdout
    shown = cli("runs", "batch", 1)
    assert "in/b.txt: failed\n  find" in shown.stdout and "runs resume 1 to=VALUE" in shown.stderr
    assert "Add: to=VALUE" in cli("runs", "resume", 1, "--yes").stderr
    (tmp_path / "in/b.txt").write_text("No. 2")
    *_, row, result = events(cli("runs", "resume", 1, "to=out", "--yes", "--json"))
    assert (row["file"], row["seconds_left"]) == (str(tmp_path / "in/b.txt"), 0)
    assert (result["rows"]["done"], result["steps"], result["batch"]) == (3, 3, 1)
    assert len(list(tmp_path.glob("out/*"))) == 3
    assert "No file fits" in run(path, "to=out", "--each", "in/*.txt").stderr


@pytest.mark.parametrize(
    ("before", "name", "after", "key", "error"),
    [
        ("001,a\n002,stop\n", "r.csv", "1,a\n2,b\n", ("--key", "id"), "under another id"),
        ("1.50,a\n2.50,stop\n", "n.csv", "1.5,a\n2.5,stop\n", (), "no longer in the file"),
        ("1,a\n2,stop\n1,a\n", "r.csv", "2,stop\n1,a\n", (), "exactly the same"),
    ],
)
def test_a_resume_stops_where_changed_rows_are_in_doubt(
    skill, tmp_path, before, name, after, key, error
):
    steps = 'if "${name}" is "stop": fail "no"', 'write row "${name}" to file "out.csv"'
    path = skill(*steps, head="inputs: {id: , name: }")
    (tmp_path / "r.csv").write_text(f"id,name\n{before}")
    assert run(path, "--each", "r.csv", *key).returncode == 1
    (tmp_path / "r.csv").unlink()
    (tmp_path / name).write_text(f"id,name\n{after}")
    done = run(path, "--each", name, "--resume", *key)
    assert done.returncode == 2 and error in done.stderr
    assert (tmp_path / "out.csv").read_text() == "a\n"


def test_a_row_that_failed_over_its_key_runs_once_that_is_corrected(skill, tmp_path):
    steps = 'write row "${id}" to file "out.csv"', 'if "${id}" contains "X": fail "no"'
    path = skill(*steps, head="inputs: {id: , name: }")
    (rows := tmp_path / "r.csv").write_text("id,name\nP1,a\nX2,b\n")
    assert run(path, "--each", "r.csv", "--key", "id").returncode == 1
    resume = path, "--each", "r.csv", "--resume"

    rows.write_text("id,name\nQ1,a\nX2,b\n")
    assert "its old key" in run(*resume, "--retry", "Q1").stderr  # that one was done
    rows.write_text("id,name\nP1,a\nP2,b\n")
    assert "add: --retry P2" in run(*resume).stderr
    assert "Done: 1 row (besides 1 in other runs)" in run(*resume, "--retry", "P2").stderr
    assert run(*resume).returncode == 0
    assert (tmp_path / "out.csv").read_text().split() == ["P1", "X2", "P2"]


def test_a_resume_stops_at_a_file_that_was_renamed_or_replaced(skill, tmp_path):
    path = skill('write row "${file.name}" to file "out.csv"', head="inputs: {file: {type: path}}")
    (first := tmp_path / "a.txt").write_text("one")
    assert run(path, "--each", "*.txt").returncode == 0
    renamed = first.rename(tmp_path / "b.txt")
    assert "seems to be" in run(path, "--each", "*.txt", "--resume").stderr
    renamed.unlink()
    first.write_text("another")
    assert "is now another file" in run(path, "--each", "*.txt", "--resume").stderr
    assert (tmp_path / "out.csv").read_text() == "a.txt\n"
