"""Steps on files, in a home folder with no desktop."""

import datetime
import json
import subprocess
import sys
import zipfile

import docx
import odfdo
import openpyxl
import pytest
from openpyxl.chart import BarChart
from reportlab.pdfgen.canvas import Canvas

from desktop_agent import Agent
from tests.support.desk import cli, finish, spawn
from tests.support.doubles import ScriptedUser


@pytest.fixture
def home(tmp_path, monkeypatch):
    (folder := tmp_path / "home").mkdir()
    monkeypatch.setenv("HOME", str(folder))
    monkeypatch.delenv("XDG_DATA_HOME", raising=False)
    (folder / "a.txt").write_text("A")
    (folder / "b.txt").write_text("B")
    return folder


def do(*steps, **options):
    with Agent(**{"yes": True} | options) as agent:
        return agent.do(*steps)


def contents(home):
    return {str(p.relative_to(home)): p.read_text() for p in home.rglob("*") if p.is_file()}


def test_files_are_made_copied_and_moved(home):
    result = do(
        'make folder "~/x/y"',
        'for each in files "~/*.TXT": copy file "${each}" to "~/${each.stem}2.txt"',
        'move file "~/a2.txt" to "~/x"',
        'move file "~/b2.txt" to "~/new/"',
        'write "!" to file "~/a.txt" append',
        'write "C" to file "~/b.txt" replacing',
    )
    assert result.ok, result.error
    assert contents(home) == {"a.txt": "A!", "b.txt": "C", "x/a2.txt": "A", "new/b2.txt": "B"}


@pytest.mark.parametrize(
    ("step", "error"),
    [
        ('move file "~/a.txt" to "~/b.txt"', "Add `replacing`"),
        ('copy file "~/a.txt" to "~/b.txt"', "Add `replacing`"),
        ('write "x" to file "~/b.txt"', "Add `replacing`"),
        ('move file "~/a.txt" to "~/a.txt" replacing', "the same file"),
        ('move file "~/c.txt" to "~/d.txt"', "There is no file"),
        ('move file "~/a.txt" to "~/no/a.txt"', "There is no folder"),
        ('trash file "~"', "is a folder"),
        ('move file "~/a.txt" to ""', "is not a path"),
        ('write "x" to file "~/a.docx" append', "not the name of a text file"),
        ('write row "x" to file "~/a.txt"', "must end in"),
        ('for each in files "~/no/*": done', "No such file"),
    ],
)
def test_a_step_that_cannot_work_changes_nothing(home, step, error):
    result = do(step)
    assert result.status == "failed" and error in result.error
    assert contents(home) == {"a.txt": "A", "b.txt": "B"}


def test_trashing_and_overwriting_ask_in_auto_mode(home):
    auto = {"yes": False, "mode": "auto"}
    assert do('copy file "~/a.txt" to "~/c.txt"', **auto).ok
    for step in ('trash file "~/a.txt"', 'copy file "~/a.txt" to "~/b.txt" replacing'):
        assert do(step, **auto).status == "refused"
    assert do('make folder "~/x"', mode="read-only").status == "refused"
    assert contents(home) == {"a.txt": "A", "b.txt": "B", "c.txt": "A"}
    assert do('trash file "~/a.txt"', **auto, approver=ScriptedUser("yes")).ok
    assert contents(home)[".local/share/Trash/files/a.txt"] == "A"


@pytest.mark.parametrize(
    "step",
    [
        'read file "~/link/t.txt" as t',
        'copy file "~/x/../Taxes/t.txt" to "~/t.txt"',
        'move file "~/a.txt" to "~/link"',
        'write row "x" to file "~/link/new.csv"',
        'for each in files "~/*/*.txt": done "${each}"',
        'set folder to "Taxes"\ntrash file "~/${folder}/t.txt"',
    ],
)
def test_a_path_rule_holds_on_the_resolved_path(home, data, step):
    (data / "config.toml").write_text('[[rules]]\naction = "deny"\npath = "~/Taxes"')
    for name in ("Taxes", "x"):
        (home / name).mkdir()
    (home / "Taxes/t.txt").write_text("T")
    (home / "link").symlink_to("Taxes")
    before = contents(home)
    assert do(step).status == "refused" and contents(home) == before


def test_another_agent_is_asked_about_files_and_plants_no_program(home):
    guest = {"for_model": True, "yes": False, "mode": "auto"}
    for step in ('read file "~/a.txt" as a', 'write "x" to file "~/c.txt"'):
        assert "did not name" in do(step, **guest).error
    assert do('write "x" to file "~/.bashrc"', for_model=True).status == "refused"
    assert contents(home) == {"a.txt": "A", "b.txt": "B"}


def test_text_in_a_row_stays_text(home):
    steps = "set sum to 1.50 + 1", 'set day to "2027-01-03" + 0'
    row = 'write row "=1+1", "007", "${sum}", "${day}" to file "~/out.%s"'
    (home / "out.jsonl").write_text('{"a": 1, "b": 2, "c": 3, "d": 4}')
    assert do(*steps, *(row % kind for kind in ("xlsx", "csv", "jsonl"))).ok
    (cells,) = openpyxl.load_workbook(home / "out.xlsx").active.rows
    assert [cell.value for cell in cells] == ["=1+1", "007", 2.5, datetime.datetime(2027, 1, 3)]
    assert cells[0].data_type == "s"
    assert (home / "out.csv").read_text() == "'=1+1,007,2.50,2027-01-03\n"
    last = json.loads((home / "out.jsonl").read_text().splitlines()[-1])
    assert last == {"a": "=1+1", "b": "007", "c": "2.50", "d": "2027-01-03"}


def test_a_workbook_with_a_chart_is_left_alone(home):
    book = openpyxl.Workbook()
    book.active.add_chart(BarChart())
    book.save(path := home / "out.xlsx")
    before = path.read_bytes()
    assert "has charts" in do('write row "x" to file "~/out.xlsx"').error
    assert path.read_bytes() == before


def test_two_runs_that_add_rows_at_once_lose_none(home):
    steps = "set n to 0", 'while "${n}" < 60 max 60:', '  set n to "${n}" + 1'
    steps += ('  write row "${n}" to file "~/out.csv"',)
    for process in [spawn("do", "--yes", *steps) for _ in range(2)]:
        assert finish(process).returncode == 0
    assert len((home / "out.csv").read_text().split()) == 120


@pytest.mark.parametrize("moment", ["fsync", "replace"])
def test_a_kill_in_the_middle_of_a_write_leaves_the_file_whole(home, moment):
    step = 'write "new" to file "~/a.txt" replacing'
    program = f"""import os
from desktop_agent import Agent
agent = Agent(yes=True)
os.{moment} = lambda *_: os._exit(9)
agent.do({step!r})"""
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 9
    assert (home / "a.txt").read_text() == "A"
    assert do(step).ok and contents(home) == {"a.txt": "new", "b.txt": "B"}


def test_the_words_of_each_kind_of_document(home):
    page = Canvas(str(home / "d.pdf"))
    page.drawString(70, 700, "Total: 12 €")
    page.save()
    word = docx.Document()
    word.add_paragraph("Total: 12 €")
    word.save(home / "d.docx")
    text = odfdo.Document("text")
    text.body.clear()
    text.body.append(odfdo.Paragraph("Total: 12 €"))
    text.save(home / "d.odt")
    for kind in ("pdf", "docx", "odt"):
        result = do(f'read file "~/d.{kind}" as words', 'done "${words}"')
        assert (result.answer, result.outputs) == ("Total: 12 €", {"words.ocr": "false"})


def test_a_pdf_is_read_as_it_stands_and_not_as_it_was_drawn(home):
    page = Canvas(str(home / "d.pdf"))
    for x, column in ((450, ("150.00", "300.00")), (250, ("2", "")), (70, ("Blue pens", "Total"))):
        for row, text in enumerate(column):
            page.drawString(x, 700 - 14 * row, text)
    page.save()
    result = do('read file "~/d.pdf" as words', 'done "${words}"')
    assert result.answer == "Blue pens\t2\t150.00\nTotal\t300.00"


def test_a_file_that_cannot_be_read_says_why(home):
    page = Canvas(str(home / "locked.pdf"), encrypt="password")
    page.drawString(70, 700, "x")
    page.save()
    (home / "cut.pdf").write_bytes((home / "locked.pdf").read_bytes()[:200])
    (home / "cut.odt").write_text("no archive")
    (home / "old.txt").write_bytes(b"caf\xe9")
    with zipfile.ZipFile(home / "bomb.docx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", " " * 30_000_000)
    for name, error in {
        "locked.pdf": "is encrypted",
        "cut.pdf": "is damaged",
        "cut.odt": "is damaged",
        "old.txt": "is not UTF-8",
        "bomb.docx": "the limit for `read file`",
    }.items():
        done = cli("do", f'read file "~/{name}" as words')
        assert done.returncode == 1 and error in done.stderr
