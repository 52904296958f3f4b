"""Each bundled skill against its real application, in auto mode, judged from outside."""

import csv
import zipfile

import openpyxl
import pytest

from desktop_agent import paths
from tests.support.desk import until
from tests.support.doubles import ScriptedUser

PAGE = """<a href=/hit/followed>Prices</a><form method=post><input name=q aria-label="Search the shop"></form>
<table><tr><th>Item<th>Price<tr><td>Tea<td>=3<tr><td>Café<td>4</table>"""
# The steps that do carry a risk. Any other question in auto mode is a needless one.
RISKY = ('click button "Replace All"',)


def rows(desk, name):
    return list(csv.reader(desk.read(name).splitlines()))


def editor(desk, site, run):
    run("write-note", text="Grüße\nall", filename="note.txt")
    assert desk.read("note.txt") == "Grüße\nall"
    run("save-as", filename="copy.txt")
    assert desk.read("copy.txt") == "Grüße\nall"
    desk.write("list.txt", "tea, tea")
    run("open-text-file", file="~/list.txt")
    assert "list.txt" in desk.title()
    run("append-line", line="milk", file="~/list.txt")
    run("replace-text", old="tea", new="jam", file="~/list.txt")
    assert desk.read("list.txt") == "jam, jam\nmilk\n"
    assert run("read-text-file", file="~/note.txt").outputs == {"text": "Grüße\nall"}
    run("write-note", text="second", filename="two.txt")
    assert (desk.read("two.txt"), desk.read("note.txt")) == ("second", "Grüße\nall")


def files(desk, site, run):
    desk.write("in/a.txt", "A")
    run("open-folder", folder="~/in")
    assert desk.title().startswith("in ")
    run("new-folder", name="out")
    run("new-empty-file", name="empty.md", folder="~/out")
    run("select-file", file="~/in/a.txt")
    assert [e.name for e in desk.look().elements if e.role == "row" and "selected" in e.states] == [
        "a.txt"
    ]
    run("rename-file", file="~/in/a.txt", name="b.txt")
    run("copy-file", file="~/in/b.txt", folder="~/out")
    run("move-file", file="~/out/empty.md", folder="~/in")
    assert sorted(str(p.relative_to(desk.home)) for p in desk.home.glob("[io]*/*")) == [
        "in/b.txt",
        "in/empty.md",
        "out/b.txt",
    ]
    run("list-folder", folder="~/in", out="~/list.csv")
    assert [row[0] for row in rows(desk, "list.csv")] == ["Name", "b.txt", "empty.md"]


def browser(desk, site, run):
    url = site.page(PAGE)
    assert run("open-page", url=url).outputs == {"title": "Page"}
    run("follow-link", url=url, link="Prices")
    run("search-site", url=url, words="green tea")
    run("save-web-table", url=url, out="~/prices.csv")
    assert (site.hits, until(lambda: site.posts)) == (["followed"], [{"q": "green tea"}])
    assert rows(desk, "prices.csv") == [["Item", "Price"], ["Tea", "'=3"], ["Café", "4"]]


def office(desk, site, run):
    book = openpyxl.Workbook()
    book.active["B2"] = 41
    book.save(desk.home / "s.xlsx")
    run("write-document", text="Dear Ana", file="~/letter.odt")
    assert b"Dear Ana" in zipfile.ZipFile(desk.home / "letter.odt").read("content.xml")
    run("export-pdf", out="~/letter.pdf")
    run("open-spreadsheet", file="~/s.xlsx")
    assert run("read-cell", file="~/s.xlsx", cell="B2").outputs == {"value": "41"}
    run("set-cell", file="~/s.xlsx", cell="C3", value="Paid")
    assert openpyxl.load_workbook(desk.home / "s.xlsx").active["C3"].value == "Paid"
    run("spreadsheet-to-pdf", file="~/s.xlsx")
    assert {(desk.home / name).read_bytes()[:4] for name in ("letter.pdf", "s.pdf")} == {b"%PDF"}


def calculator(desk, site, run):
    assert run("calculate", expression="12*(3+4)").answer == "84"


WORK = (editor, files, browser, office, calculator)


@pytest.mark.parametrize(
    "work", [pytest.param(w, marks=[pytest.mark.slow] * (w in (editor, office))) for w in WORK]
)
def test_they_work_and_auto_mode_seldom_asks(desk, site, work):
    user, approved = ScriptedUser("yes"), []
    agent = desk.agent(
        yes=False, mode="auto", approver=user,
        on_event=lambda event: event.kind == "step" and event.approved_by and approved.append(event.step),
    )  # fmt: skip

    def run(skill, /, **inputs):
        result = agent.run_skill(skill, inputs)
        assert result.ok, result.error
        return result

    work(desk, site, run)
    flagged = [step.line for approval in user.approvals for step in approval.steps if step.risks]
    needless = [line for line in flagged if not line.startswith(RISKY)]
    print(f"{len(needless)} needless questions in {len(approved)} steps: {needless}")
    assert len(needless) * 20 < len(approved), needless


def test_every_bundled_skill_is_run_above():
    named = {
        constant
        for work in WORK
        for constant in work.__code__.co_consts
        if isinstance(constant, str)
    }
    bundled = {path.stem for path in paths.bundled("skills").glob("*.yaml")}
    assert len(bundled) >= 20 and bundled <= named
