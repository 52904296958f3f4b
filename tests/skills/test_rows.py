"""Files of rows, as people save them."""

import datetime
import subprocess
import zipfile

import openpyxl
import pytest
from openpyxl.chart import BarChart

from desktop_agent import Agent, BadInput, Each

HEAD = "inputs:\n  first_name:\n  zip:\n    default: none"
EXPECTED = [['type "Zoë|01234"'], ['type "Li, Wei|none"']]


@pytest.fixture
def rehearse(skill, tmp_path):
    path = skill('type "${first_name}|${zip}"', head=HEAD)

    def run(name, content=None, **options):
        if content is not None:
            (tmp_path / name).write_bytes(
                content if isinstance(content, bytes) else content.encode()
            )
        with Agent(on_event=(seen := []).append) as agent:
            agent.run_skill(path, each=Each(tmp_path / name, **options), dry_run=True)
        return [event.steps if event.kind == "dry_run" else event.text for event in seen[:-1]]

    return run


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("clean.csv", 'first_name,zip\nZoë,01234\n"Li, Wei",\n'),
        ("windows.csv", '\ufefffirst_name,zip\r\nZoë,01234\r\n"Li, Wei",\r\n'),
        ("semicolons.csv", "first_name;zip\nZoë;01234\nLi, Wei;\n"),
        ("headers.CSV", ' First Name , ZIP:\nZoë , 01234\n"Li, Wei"'),
        ("title.csv", 'People, by zip\n\n,\nfirst_name,zip\n\nZoë,01234\n,\n"Li, Wei",\n\n'),
        ("wide.csv", "first_name,zip" + "," * 2000 + '\nZoë,01234\n"Li, Wei"'),
        ("tabs.tsv", "zip\tfirst_name\n01234\tZoë\n\tLi, Wei\n"),
        (
            "lines.jsonl",
            '{"first_name": "Zoë", "zip": "01234"}\n\n{"first_name": "Li, Wei", "zip": null}',
        ),
    ],
)
def test_the_same_rows(rehearse, name, content):
    assert rehearse(name, content) == EXPECTED


def test_other_columns_are_mapped_or_reported(rehearse):
    found = rehearse("a.csv", "Vorname,Notes\nZoë,x", map={"first_name": "vorname"})
    assert found == ["Columns that match no input: Notes", ['type "Zoë|none"']]


@pytest.mark.parametrize(
    ("code", "value", "shown"),
    [
        ("00000", 1234, "01234"),
        ("General", 0.1 + 0.2, "0.3"),
        ("General", 12345678901234, "12345678901234"),
        ("#,##0.00", 1234.5, "1,234.50"),
        ("0%", 0.25, "25%"),
        ("dd.mm.yyyy", datetime.date(2026, 3, 4), "04.03.2026"),
        ("[$-409]mmmm d, yyyy;@", datetime.date(2026, 3, 4), "March 4, 2026"),
        ("mm-dd-yy", datetime.date(2026, 3, 4), "2026-03-04"),
        ("General", 1234567.891234, "1234567.891234"),
        ("@", 12345678901234, "12345678901234"),
        ("0.00", 1.005, "1.01"),
        ("0.00;[Red]0.00", -50, "-50.00"),
        ("0.00;[Red]-0.00", -50, "-50.00"),
        ("0.00;(0.00)", -50, "(50.00)"),
        ("0.00", -0.001, "0.00"),
        ('0.00;-0.00;"-"', 0, "0"),
        (";;;", 7, "7"),
        ("h:mm AM/PM", datetime.time(13, 5), "1:05 PM"),
    ],
)
def test_a_workbook_cell_arrives_as_the_sheet_shows_it(rehearse, tmp_path, code, value, shown):
    book = openpyxl.Workbook()
    for row in (["Staff list"], [], ["First name", "Zip"], ["A", value]):
        book.active.append(row)
    book.active["B4"].number_format = code
    book.save(tmp_path / "a.xlsx")
    assert rehearse("a.xlsx") == [[f'type "A|{shown}"']]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", b"first_name\nZo\xeb", "not UTF-8"),
        ("a.csv", "first_name,zip\nA,1\n,2\nB,3\n,4", r"a.csv:3: .* first_name.\na.csv:5: "),
        ("a.csv", "first_name,zip\nLi, Wei,1", "a.csv:2: 3 cells under 2 headers"),
        ("a.csv", 'first_name,zip\n"Li,1\nBo,2', "a.csv:2: unexpected end"),
        ("a.csv", "first_name,First Name\nA,B", "2 columns named"),
        ("a.csv", "zip\n1", "no column for the input first_name"),
        ("a.csv", "name,code\nA,1", "--map INPUT=COLUMN"),
        ("a.csv", "first_name,zip\nA,1\nTotal,1", "a.csv:3: .* totals"),
        ("a.csv", "first_name\nA\x1b[0m", "a.csv:2: .* control character"),
        ("a.csv", "", "is empty"),
        ("a.csv", "first_name\n" + "A\n" * 100_001, "more than 100000 rows"),
        ("a.jsonl", '{"first_name": "A"}\n{oops', "a.jsonl:2: not valid JSON"),
        ("a.xlsx", "first_name\nA", "not an xlsx file"),
        ("a.ods", "x", "not an ods file"),
        ("a.xls", "<html>", "not an xls file"),
        ("a.numbers", "x", "rows come from"),
        ("a.csv", "first_name,zip\nA,1\nB,#N/A", 'a.csv:3: the cell under "zip" holds #N/A'),
        ("a.csv", "first_name;zip\nA;#BEZUG!", "a.csv:2: .* holds #BEZUG!"),
        ("a.csv", "first_name,zip\nA,########", "a.csv:2: .* holds ####"),
        ("a.csv", "first_name,,\nA,x,y\nFirst name,z,q\nB,1,2", "line 1 and line 3 could both"),
        ("a.tsv", 'first_name\tzip\n"Big Al\t1\nBo\t2\nCy 5"\t3', "a.tsv:2: .* down to line 4"),
        ("a.csv", 'first_name,zip\n"Big Al,1\nCy 5",3', "a.csv:2: .* down to line 3"),
        ("a.jsonl", '{"first_name": "A", "zip": NaN}', "a.jsonl:1: .* holds NaN"),
        ("a.jsonl", '{"first_name": ["A"]}', "a.jsonl:1: .* holds a list"),
        ("a.jsonl", '{"first_name": "A", "first_name": "B"}', "a.jsonl:1: a key is given twice"),
        ("a.jsonl", '{"first_name": "A\\ud83d"}', "a.jsonl:1: .* half of a character"),
        ("a.jsonl", "".join(f'{{"k{n}": 1}}\n' for n in range(50_000)), "1000 columns"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_file_names_the_cause(rehearse, name, content, message):
    with pytest.raises(BadInput, match=message):
        rehearse(name, content)


@pytest.mark.parametrize(("encoding", "separator"), [("cp1252", ";"), ("utf-16", "\t")])
def test_text_as_excel_saves_it_is_read_with_the_encoding_named(rehearse, encoding, separator):
    text = "first_name|zip\r\nZoë|01234\r\nLi, Wei|\r\n".replace("|", separator)
    with pytest.raises(BadInput, match=f"--encoding {encoding}"):
        rehearse("a.txt", text.encode(encoding))
    assert rehearse("a.txt", encoding=encoding) == EXPECTED
    with pytest.raises(BadInput, match="no text encoding"):
        rehearse("a.txt", encoding="klingon")


def test_what_is_wrong_in_a_column_that_is_not_used_does_no_harm(rehearse):
    assert rehearse("a.csv", "first_name,x\nA,#REF!")[1:] == [['type "A|none"']]
    assert rehearse("a.jsonl", '{"first_name": "A", "x": [NaN]}')[1:] == [['type "A|none"']]


ROWS = "first_name,city,zip\nAna,Rome,5\nBob,Oslo,6\n"


@pytest.mark.parametrize(
    ("rest", "line", "kind"),
    [
        ("Total (EUR),,11", 4, "totals"),
        ("Total,,11\nPrices include VAT,,", 4, "totals"),
        ("Europe Total,,11\nCy,Lima,1", 4, "totals"),
        ('Zwischensumme,,"11,00 €"\nCy,Lima,1', 4, "totals"),
        ("Cy,Lima,1\nYhteensä,,12", 5, "totals"),
        ("\nExported on 2026-03-04 by SAP,,", 5, "a note"),
        ("\nConfidential", 5, "a note"),
        ("Page 1 of 1", 4, "a note"),
        ("\nSheet 1: Table 2\nitem,price\nPen,3", 5, "a title"),
        ("\nitem,price\nPen,3", 5, "a second table"),
    ],
)
def test_a_line_that_is_no_row_is_named_and_can_be_insisted_on(rehearse, rest, line, kind):
    with pytest.raises(BadInput, match=f"a.csv:{line}: .* {kind}"):
        rehearse("a.csv", ROWS + rest)
    assert len(rehearse("a.csv", every_line=True)[1:]) == 2 + len(
        list(filter(None, rest.split("\n")))
    )


@pytest.mark.parametrize(
    "row",
    [
        "Total Wine,Lima,11",
        "Total Wine,,7",
        "Sum Ting,,",
        "Cy,,11",
        "Maria de la Cruz",
        "\nCy,Lima,7",
        '"Cy\nc/o Al, Flat 2",Lima,7',
    ],
)
def test_a_row_that_resembles_such_a_line_runs(rehearse, row):
    assert len(rehearse("a.csv", ROWS + row)[1:]) == 3


def workbook(path, *rows, change=("", "")):
    """`change` is made in the sheet's XML, to get what other programs write."""
    book = openpyxl.Workbook()
    for row in (["first_name", "zip"], *rows):
        book.active.append(row)
    book.save(path)
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
    sheet = "xl/worksheets/sheet1.xml"
    assert change[0] in parts[sheet]
    with zipfile.ZipFile(path, "w") as archive:
        for name, part in (parts | {sheet: parts[sheet].replace(*change)}).items():
            archive.writestr(name, part)


@pytest.mark.parametrize(
    "change",
    [
        ('ref="A1:B3"', 'ref="A1"'),
        ('ref="A1:B3"', 'ref="A1:XFD1048576"'),
        ("</sheetData>", '<row r="1048576"><c r="XFD1048576" s="0"/></row></sheetData>'),
        ("</sheetData>", '</sheetData><mergeCells><mergeCell ref="B3:XFD1048576"/></mergeCells>'),
    ],
)
def test_only_the_cells_tell_the_size_of_a_sheet(rehearse, tmp_path, change):
    workbook(tmp_path / "a.xlsx", ["Zoë", "01234"], ["Li, Wei"], change=change)
    assert rehearse("a.xlsx") == EXPECTED


def test_an_escaped_line_break_is_one(rehearse, tmp_path):
    workbook(tmp_path / "a.xlsx", ["A_x000D_\nB"])
    assert rehearse("a.xlsx") == [['type "A\\nB|none"']]


@pytest.mark.parametrize(
    ("row", "change", "message"),
    [
        (["A", "=1+1"], ("", ""), "a.xlsx:2: .* never computed"),
        (["A", "1"], ("</sheetData>", ""), "a.xlsx is damaged"),
    ],
)
def test_a_bad_sheet_names_the_cause(rehearse, tmp_path, row, change, message):
    workbook(tmp_path / "a.xlsx", row, change=change)
    with pytest.raises(BadInput, match=message):
        rehearse("a.xlsx")


def test_a_chart_in_front_is_passed_over(rehearse, tmp_path):
    book = openpyxl.Workbook()
    for row in (["first_name", "zip"], ["Zoë", "01234"], ["Li, Wei"]):
        book.active.append(row)
    book.create_chartsheet("Chart", 0).add_chart(BarChart())
    book.save(tmp_path / "a.xlsx")
    assert rehearse("a.xlsx") == EXPECTED


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    """A folder with one workbook in each format. LibreOffice writes the .xls and the .ods."""
    folder = tmp_path_factory.mktemp("workbooks")
    book = openpyxl.Workbook()
    sheets = {
        "People": [
            ["first_name", "zip", "check"],
            ["Ana  B\nC", 1234, "#N/A"],
            ["Bob"],
            ["Hidden", 2],
            ["Cy", -50],
            ["Dee", datetime.date(2026, 3, 4)],
        ],
        "Errors": [["first_name", "zip"], ["Eve", "#DIV/0!"]],
        "Notes": [["Read me"]],
    }
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    del book["Sheet"]
    people, book.active = book["People"], book["Notes"]
    for cell, code in (("B2", "00000"), ("B5", "0.00;[Red]0.00"), ("B6", "dd.mm.yyyy")):
        people[cell].number_format = code
    people.merge_cells("B2:B3")
    people.row_dimensions[4].hidden = True
    book.save(folder / "a.xlsx")
    office = ["soffice", f"-env:UserInstallation={(folder / 'profile').as_uri()}", "--headless"]
    for suffix in ("xls", "ods"):
        subprocess.run([*office, "--convert-to", suffix, "a.xlsx"], cwd=folder, check=True)
    return folder


@pytest.mark.parametrize("suffix", ["xlsx", "xls", "ods"])
def test_each_kind_of_workbook(rehearse, saved, suffix):
    path = saved / f"a.{suffix}"
    if suffix != "ods":  # converted with no window, that one has no sheet in front
        advice = 'The sheet "Notes" was read. Choose another with --sheet: "People", "Errors"'
        with pytest.raises(BadInput, match=advice):
            rehearse(path)
    for options, message in [
        ({"sheet": "Peeple"}, "Did you mean People?"),
        ({"sheet": "Errors"}, ':2: the cell under "zip" holds #DIV/0!'),
        ({"sheet": "people"}, "hidden or filtered out: 1 of 5, on line 4"),
    ]:
        with pytest.raises(BadInput, match=message):
            rehearse(path, **options)
    shown = ["Ana  B\\nC|01234", "Bob|01234", "Cy|-50.00", "Dee|04.03.2026"]
    assert rehearse(path, sheet="People", hidden="skip")[1:] == [[f'type "{s}"'] for s in shown]
    assert rehearse(path, sheet="People", hidden="run")[3] == ['type "Hidden|2"']
