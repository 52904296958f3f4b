"""Tables that are written to a file, or added to one."""

import json

import openpyxl
import pytest
from openpyxl.styles import Font

from desktop_agent import BadInput
from desktop_agent.runner.files import sheets

TABLE = [["Item", "Price"], ["Tea, green", "=3"]]


def test_json_lines_keep_every_column(tmp_path):
    path = tmp_path / "a.jsonl"
    path.write_text('{"old": 1}')
    sheets.write(path, [["Sum", "Sum", "", "Sum 2"], list("abcde")], append=True)
    assert list(map(json.loads, path.read_text().splitlines())) == [
        {"old": 1},
        {"Sum": "a", "Sum 3": "b", "column 3": "c", "Sum 2": "d", "column 5": "e"},
    ]


@pytest.mark.parametrize(
    ("before", "added"),
    [
        ("", 'Item,Price\r\n"Tea, green",\'=3\r\n'),
        ("\ufeff", 'Item,Price\r\n"Tea, green",\'=3\r\n'),
        ("\ufeffItem;Price\r\nMilk;1,50\r\n", "Tea, green;'=3\r\n"),
        ("price\tNote\tITEM\n1\t\tMilk", "\n'=3\t\tTea, green\n"),
        ("Prices, by item\n\nItem;Price\n", "Tea, green;'=3\n"),
    ],
)
def test_added_rows_follow_the_file(tmp_path, before, added):
    (path := tmp_path / "a.csv").write_bytes(before.encode())
    sheets.write(path, TABLE, append=True)
    assert path.read_bytes().decode() == before + added


def test_twin_and_blank_headers_keep_their_order(tmp_path):
    (path := tmp_path / "a.csv").write_text("Sum;Item;Sum\n")
    sheets.write(path, [["Item", "Sum", "Sum", ""], list("abcd")], append=True)
    assert path.read_text() == "Sum;Item;Sum\nb;a;c;d\n"


def test_rows_added_to_a_workbook_follow_its_last_value_and_its_columns(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Price", "Item"])
    book.active["XFD90000"].font = Font(bold=True)
    book.save(path := tmp_path / "a.xlsx")
    sheets.write(path, TABLE, append=True)
    sheet = openpyxl.load_workbook(path).active
    assert (sheet["A2"].value, sheet["A2"].data_type, sheet["B2"].value) == (
        "=3",
        "s",
        "Tea, green",
    )


@pytest.mark.parametrize(
    ("name", "before", "message"),
    [
        ("a.csv", b"Item,Colour\n", "The file has: Item, Colour\nThe table has: Item, Price"),
        ("a.csv", "Item,Price\nCafé,1".encode("cp1252"), "not UTF-8"),
        ("a.jsonl", "{}".encode("utf-16"), "not UTF-8"),
        ("a.xlsx", b"PK\x03\x04 cut off", "damaged"),
    ],
)
def test_a_file_that_the_rows_do_not_fit_is_left_as_it_is(tmp_path, name, before, message):
    (path := tmp_path / name).write_bytes(before)
    with pytest.raises(BadInput, match=message):
        sheets.write(path, TABLE, append=True)
    assert path.read_bytes() == before
