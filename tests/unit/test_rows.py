"""Files of rows, as people save them."""

import datetime

import openpyxl
import pytest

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
        ("a.ods", "x", "rows come from"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_file_names_the_cause(rehearse, name, content, message):
    with pytest.raises(BadInput, match=message):
        rehearse(name, content)
