"""Sums, conditions, patterns, typed inputs and loops. None of it needs a desktop."""

import datetime

import openpyxl
import pytest

from desktop_agent import Agent, BadInput
from desktop_agent.screen.rows import KnownRows
from desktop_agent.steps import printer
from desktop_agent.steps.parser import parse
from tests.support.doubles import ScriptedModel


def do(*steps, **options):
    with Agent(yes=True, **options) as agent:
        return agent.do(*steps)


def run(path, **inputs):
    with Agent(yes=True) as agent:
        return agent.run_skill(path, inputs)


@pytest.mark.parametrize(
    "line",
    [
        'set total to ("${total}" + "${bill.amount}") * 1.2 - 3',
        'set day to "${text}" written "%d.%m.%Y"',
        'expect "${n}" > 100 and "${state}" is not "paid" or cell "B2" contains "x"',
        'for bill in files "~/in/*.pdf":\n  trash file "${bill}"',
        'for order in table "Orders":\n  click button "Remind" in this row',
        'for person in rows "people.xlsx" with sheet="B":\n  done',
        'for name in "${names}", "Zoë":\n  done',
        'find "Total: {total:number} EUR"|"{{Summe}} {total}" in "${words}"',
        'infer "Which?" from "${words}" as centre one of "Travel"|"Office"',
        'write row "${a}", 1.50 to file "ledger.xlsx"',
        'write "${day:%d.%m.%Y}" to file "a.txt" append',
        'move file "a" to "b/" replacing',
        'go to "https://example.org/x" within 1m',
        "read address as url",
        'choose file "~/a.pdf" replacing',
        "close window discarding",
        'highlight "second draft" 2 in textbox',
        "highlight line 1",
        'fill cells "D2:D7" with "=B2*C2"',
        'read cells "A1:C9" as rows',
        'click cells "A1:C9"',
        'click button "Edit" after text "Assignees" in dialog',
    ],
)
def test_a_step_prints_as_it_was_written(line):
    assert "\n".join(printer.lines(parse(line))) == line


@pytest.mark.parametrize(
    ("sum_", "value"),
    [
        ("0.1 + 0.2", "0.3"),
        ("1 + 2 * 3 - 4/8", "6.5"),
        ("(1 + 2) * 3", "9"),
        ('"€1,204.50" + "1.204,50 €"', "2409.00"),
        ('"(50)" * 2', "-100"),
        ('"1 000,5" - "CHF 1\'000.00"', "0.50"),
        ('"2027-02-27" + 2', "2027-03-01"),
        ('"3 March 2027" - "2027-02-27"', "4"),
        ('"1.204" written "1.234,56"', "1204"),
        ('"03/01/2027" written "DD/MM/YYYY"', "2027-01-03"),
    ],
)
def test_sums_are_exact(sum_, value):
    assert do(f"set x to {sum_}").outputs == {"x": value}


@pytest.mark.parametrize(
    ("value", "error"),
    [
        ("1,204", "may be 1.204 or 1204"),
        ("03/01/2027", "3 January 2027 (2027-01-03) or 1 March 2027"),
        ("12 apples", "is not a number"),
        ("", "is not a number"),
        ("1e9999", "is not a number"),
    ],
)
@pytest.mark.parametrize("use", ['set y to "${x}" + 1', 'if "${x}" > 1: done'])
def test_a_doubtful_value_fails_the_step(use, value, error):
    result = do(f'set x to "{value}"', use)
    assert result.status == "failed" and error in result.error


def test_a_sum_is_never_ambiguous_and_formats_round_halves_up():
    steps = "set x to 1.2 + 0.004", 'set y to "${x}" * 1000 + 0.005'
    result = do(*steps, 'done "${x} ${y:.2f} ${y:1.234,56} ${date:today:%Y}"')
    assert result.answer == f"1.204 1204.01 1.204,01 {datetime.date.today().year}"


@pytest.mark.parametrize(
    ("condition", "holds"),
    [
        ('"9" < "10"', True),
        ('"a" is "a" or "a" is "b" and "a" is "c"', True),
        ('"a" is "b" and "a" is "a" or "a" is "c"', False),
        ('"paid late" contains "late" and "x" is not "y"', True),
        ('"10.0" is "10"', False),
        ('"10.0" is 10', True),
        ('find "No. {n:number}" in "No. 17" and "${n}" >= 17', True),
        ('find "No. {n:number}" in "none" and "${n}" >= 17', False),
        ('"31 Dec 2026" < "2027-01-01"', True),
    ],
)
def test_conditions(condition, holds):
    assert do(f'if {condition}: done "yes"').answer == ("yes" if holds else None)


def test_find_takes_a_value_as_words_and_names_the_nearest_line():
    text = 'set words to "Ref: a*b {x}\\nTotal: 12.50 EUR\\n"'
    found = do(
        text, 'find "Ref: {ref}" in "${words}"', 'find "${ref}\\nTotal: {sum} EUR" in "${words}"'
    )
    assert (found.outputs["ref"], found.outputs["sum"]) == ("a*b {x}", "12.50")
    missed = do(text, 'find "Total: {sum} USD" in "${words}"')
    assert 'The nearest line is "Total: 12.50 EUR"' in missed.error


TYPED = """inputs:
  amount: {type: number, default: 1}
  due: {type: date, default: 2027-01-01}
  born: {type: date, written: "%d.%m.%Y", default: ""}
  urgent: {type: boolean, default: no}
  size: {type: choice, options: [Small, Large], default: Small}"""


def test_typed_inputs_are_made_plain(skill):
    path = skill('done "${amount} ${due:%d.%m.%y} ${born} ${urgent} ${size}"', head=TYPED)
    assert run(path).answer == "1 01.01.27  false Small"
    given = {"amount": "1.204,50 €", "born": "03.01.1990", "urgent": "Yes", "size": "large"}
    assert run(path, **given).answer == "1204.50 01.01.27 1990-01-03 true Large"


@pytest.mark.parametrize(
    ("name", "value", "error"),
    [
        ("amount", "many", "is not a number"),
        ("due", "03/01/2027", "3 January 2027 .* or 1 March 2027"),
        ("due", "25/01/2027", "is not an ISO date"),
        ("born", "30.02.1990", "is not a date written"),
        ("urgent", "perhaps", "neither true nor false"),
        ("size", "Huge", "is not one of: Small, Large"),
    ],
)
def test_a_value_of_the_wrong_type_stops_the_run_before_it_starts(
    skill, tmp_path, name, value, error
):
    with pytest.raises(BadInput, match=f"{name}: .*{error}"):
        run(skill(f'make folder "{tmp_path}/ran"', head=TYPED), **{name: value})
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    ("head", "step", "error"),
    [
        ("inputs: {a: {type: choice}}", "done", "needs a list of options"),
        ("inputs: {a: {type: date, written: soon}}", "done", "does not say how"),
        ("inputs: {a: {type: number, default: x}}", "done", "is not a number"),
        ("inputs: {a: }", 'done "${a:zz}"', "unknown format"),
        ("", "click this row", "the row of no loop"),
        ("", 'fill cells "D2-D7" with "1"', "not a range"),
        ("", 'set x to "${secret:pin}"', "only be entered"),
        ("", 'write "${secret:pin}" to file "a"', "only be entered"),
    ],
)
def test_mistakes_are_found_before_a_run(skill, head, step, error):
    with pytest.raises(BadInput, match=error):
        run(skill(step, head=head))


def test_released_names_that_are_now_keywords_keep_their_meaning(skill):
    skill('done "${for}${this}"', head="inputs: {for: , this: }", name="set")
    steps = 'use set with for="${and}" this="${in}" as after', 'done "${and}-${in}"'
    assert (
        run(skill(*steps, head="inputs: {and: , in: }"), **{"and": "a", "in": "b"}).answer == "a-b"
    )


def test_a_loop_over_rows_sums_what_the_cells_hold(tmp_path):
    book = openpyxl.Workbook()
    for row in [
        ["Bills"],
        [],
        ["Due date", "Amount", "Zip"],
        [datetime.date(2027, 1, 3), 1204, 1234],
    ]:
        book.active.append(row)
    for cell, code in (("A4", "dd/mm/yyyy"), ("B4", "#,##0"), ("C4", "00000")):
        book.active[cell].number_format = code
    book.save(path := tmp_path / "bills.xlsx")
    loop = f'for bill in rows "{path}":'
    shown = '  done "${bill.amount} ${sum} ${bill.due_date} ${bill.due_date:%B} ${bill.zip}"'
    result = do(loop, '  set sum to "${bill.amount}" + 1', shown)
    assert result.answer == "1,204 1205 03/01/2027 January 01234"
    assert "Did you mean amount?" in do(loop, '  done "${bill.amout} ${bill.zip}"').error


def test_values_that_double_end_with_an_error():
    with pytest.raises(BadInput, match="over 5,000,000 characters"):
        do('set x to "ab"', 'while "a" is "a" max 99: set x to "${x}${x}"')


@pytest.mark.parametrize(
    ("reply", "centre"),
    [("Travel", "Travel"), ("**office**", "Office"), ('trash file "~/a"', None)],
)
def test_infer_gives_one_of_its_answers_or_fails(reply, centre):
    step = 'infer "Which?" from "a taxi" as centre one of "Travel"|"Office"'
    result = do(step, model=ScriptedModel(reply))
    assert (result.ok, result.outputs.get("centre"), result.steps) == (bool(centre), centre, 1)


PEOPLE = [("1", "Ana", "open"), ("2", "Bob", "open"), ("3", "Cy", "open")]


@pytest.mark.parametrize(
    ("live", "place"),
    [
        ([("1", "Bob", "open"), ("2", "Cy", "open")], 0),  # renumbered
        ([("1", "Cy", "open"), ("2", "Ana", "open"), ("3", "Bob", "sent")], 2),  # moved and changed
        ([("1", "Ana", "open"), ("2", "Cy", "open")], None),  # gone, and another has its number
        ([("1", "Ana", "open"), ("2", "Dee", "open"), ("3", "Cy", "open")], None),  # a newcomer
    ],
)
def test_a_row_is_known_again_by_its_values(live, place):
    assert KnownRows(PEOPLE).pick(1, live) == place


def test_rows_that_read_the_same_are_taken_in_order():
    twin, other = ("Ana", "5"), ("Bob", "7")
    rows = KnownRows([twin, other, twin])
    assert rows.pick(0, [twin, other, twin]) == 0
    assert rows.pick(2, [twin, other, twin]) == 2
    assert rows.pick(2, [twin, other]) is None  # the first one is not taken for it


@pytest.mark.parametrize(
    ("pattern", "text", "found"),
    [
        ("Pens {a:number} {b:number}", "Pens 2 150.00", ["2", "150.00"]),
        ("Pens {a:number}", "Pens\\t2\\t150.00", ["2"]),
        ("Pens {a:number}", "Pens 2 150.00", None),
        ("{a:number} EUR", "1 204,50 EUR", None),
        ("Total: {a:number} EUR", "Total: 1 204,50 EUR", ["1204.50"]),
        ("Total: {a:number}", "Total: 1,2O4.50", None),
        ("Total: {a:number}", "Total: 12O", None),
        ("Total: {a:number}", "Total: 1, 204.50", None),
        ("{a:number} EUR", "1O4.50 EUR", None),
        ("Total: {a:number}", "Total: 12.50EUR, net", ["12.50"]),
        ("{a:number} EUR", "Gutschrift –45,00 EUR", ["-45.00"]),
        ("No. {a:word}", "No. INV-27/1, of today", ["INV-27/1"]),
        ("Name: {a}", "Name: Ana Lind\\tDate: today", ["Ana Lind"]),
    ],
)
def test_a_blank_takes_a_whole_value_or_nothing(pattern, text, found):
    result = do(f'find "{pattern}" in "{text}"')
    assert (list(result.outputs.values()) if result.ok else None) == found
