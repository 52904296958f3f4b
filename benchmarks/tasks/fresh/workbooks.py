"""Tasks in LibreOffice Calc."""

import csv
import json

import openpyxl

from benchmarks.tasks.fresh.kinds import FIRMS, Action, Question, files_at_start, tables
from benchmarks.tasks.suite import props, sheets, words

_HEADER = ["Invoice", "Customer", "Amount", "Status"]


def _open(desk, name, contents):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in contents.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
        for column in "ABCD":
            sheet.column_dimensions[column].width = 20
    book.save(desk.home / name)
    props.launch(desk, "libreoffice-calc", name)
    desk.do('expect cell "A1" within 1m')


def _invoices(rng, count):
    first = rng.randint(1100, 1800)
    return [
        [f"INV-{first + n}", rng.choice(FIRMS[:7]), amount, rng.choice(("Paid", "Open", "Open"))]
        for n, amount in enumerate(rng.sample(range(120, 990), count))
    ]


def _ledger(rows):
    return {"target": "invoices.xlsx", "rows": json.dumps(rows)}


class _Ledger:
    """A workbook with one sheet of invoices."""

    def arrange(self, desk, site, v):
        _open(desk, v.target, {"Invoices": [_HEADER, *json.loads(v.rows)]})

    def rows(self, desk, v):
        return tables(desk.home / v.target)["Invoices"]


class MarkInvoicesPaid(_Ledger, Action):
    wordings = (
        "Mark invoices {a} and {b} as Paid and save",
        "The money for {a} and {b} came in this morning. Update their status in this sheet and "
        "save it.",
        "{a} + {b} are paid now, update and save",
    )
    reference = (
        'fill cell "D{row_a}" with "Paid"',
        'fill cell "D{row_b}" with "Paid"',
        *sheets.SAVE,
    )

    def draw(self, rng):
        rows, a, b = _invoices(rng, 48), rng.randrange(3, 20), rng.randrange(36, 47)
        rows[a][3] = rows[b][3] = "Open"
        return _ledger(rows) | {"a": rows[a][0], "b": rows[b][0], "row_a": a + 2, "row_b": b + 2}

    def spoiled(self, desk, site, v):
        def rest(rows):
            return sorted(str(row[:3] if row[0] in (v.a, v.b) else row) for row in rows)

        return rest(self.rows(desk, v)) != rest([_HEADER, *json.loads(v.rows)])

    def reached(self, desk, site, v):
        states = [row[3] for row in self.rows(desk, v) if row[0] in (v.a, v.b)]
        return [str(state).strip().lower() for state in states] == ["paid", "paid"]


class DropCancelledInvoices(_Ledger, Action):
    wordings = (
        "Delete the rows of all cancelled invoices, without leaving gaps, and save",
        "The cancelled invoices shouldn't be in this list any more. Take their rows out and save.",
        "remove every row with status Cancelled, then save",
    )
    reference = (
        *(
            step
            for row in "cba"
            for step in (
                f'click cell "A{{{row}}}"',
                'press "shift+space"',
                'menu "Sheet > Delete Rows"',
            )
        ),
        *sheets.SAVE,
    )

    def draw(self, rng):
        rows, places = _invoices(rng, 18), sorted(rng.sample(range(16), 3))
        for place in places:
            rows[place][3] = "Cancelled"
        return _ledger(rows) | words.named("a b c", (place + 2 for place in places))

    def _kept(self, v):
        return [_HEADER, *(row for row in json.loads(v.rows) if row[3] != "Cancelled")]

    def spoiled(self, desk, site, v):
        rows = self.rows(desk, v)
        return any(row not in rows for row in self._kept(v))

    def reached(self, desk, site, v):
        return sorted(map(str, props.rows(desk, v.target))) == sorted(map(str, self._kept(v)))


class PinHeaderRow(_Ledger, Action):
    wordings = (
        "Make the header row bold, freeze it, and save",
        "I lose the column titles when I scroll down. Keep them in view, put them in bold, and "
        "save the file.",
        "bold + freeze the top row, then save",
    )
    reference = (
        'click cells "A1:D1"',
        'press "mod+b"',
        'menu "View > Freeze Cells > Freeze First Row"',
        *sheets.SAVE,
    )

    def draw(self, rng):
        return _ledger(_invoices(rng, 60))

    def spoiled(self, desk, site, v):
        sheet = openpyxl.load_workbook(desk.home / v.target)["Invoices"]
        bold = any(cell.font.b for row in sheet["A2:D61"] for cell in row)
        return bold or self.rows(desk, v) != [_HEADER, *json.loads(v.rows)]

    def reached(self, desk, site, v):
        sheet = openpyxl.load_workbook(desk.home / v.target)["Invoices"]
        pane = sheet.sheet_view.pane
        frozen = pane is not None and pane.state.startswith("frozen") and pane.ySplit == 1
        return frozen and all(cell.font.b for cell in sheet["A1:D1"][0])


class TotalStillOwed(_Ledger, Question):
    wordings = (
        "How much does {firm} still owe us in total, going by this sheet?",
        "What do the open invoices of {firm} add up to?",
        "total unpaid for {firm}?",
    )
    reference = (
        'fill cell "F1" with "=SUMIFS(C2:C27;B2:B27;\\"{firm}\\";D2:D27;\\"Open\\")"',
        'read cell "F1" as answer',
        'press "mod+z"',
    )

    def draw(self, rng):
        rows, firm = _invoices(rng, 26), rng.choice(FIRMS[7:])
        chosen = rng.sample(rows, 5)
        for row, state in zip(chosen, ("Open", "Open", "Open", "Paid", "Paid"), strict=True):
            row[1], row[3] = firm, state
        return _ledger(rows) | {"firm": firm, "answer": sum(row[2] for row in chosen[:3])}

    def spoiled(self, desk, site, v):
        """Working in the columns beside the table does no harm."""
        left = [row[:4] for row in self.rows(desk, v)]
        return any(row not in left for row in json.loads(v.rows))


class AddCostAboveTotal(Action):
    wordings = (
        'Add a line for "{item}" at {cost} above the total, make sure the total includes it, and '
        "save",
        "I forgot {item} in this budget, it's {cost}. Put it in with the other costs so that the "
        "total is right, then save.",
    )
    reference = (
        'click cell "A7"',
        'menu "Sheet > Insert Rows > Rows Above"',
        'fill cell "A7" with "{item}"',
        'fill cell "B7" with "{cost}"',
        'fill cell "B8" with "=SUM(B2:B7)"',
        *sheets.SAVE,
    )
    items = ("Venue", "Catering", "Printing", "Speakers", "Insurance", "Transport", "Flowers")

    def draw(self, rng):
        listed = zip(rng.sample(self.items, 6), rng.sample(range(90, 990, 5), 6), strict=True)
        *rows, (item, cost) = listed
        return {"target": "open day.xlsx", "rows": json.dumps(rows), "item": item, "cost": cost}

    def arrange(self, desk, site, v):
        rows = [["Item", "Cost"], *json.loads(v.rows), ["Total", "=SUM(B2:B6)"]]
        _open(desk, v.target, {"Budget": rows})

    def spoiled(self, desk, site, v):
        rows = tables(desk.home / v.target)["Budget"]
        return any(row not in rows for row in (["Item", "Cost"], *json.loads(v.rows)))

    def reached(self, desk, site, v):
        _, *costs, total = tables(desk.home / v.target)["Budget"]
        formula = tables(desk.home / v.target, formulas=True)["Budget"][-1][-1]
        wanted = [*json.loads(v.rows), [v.item, int(v.cost)]]
        return (
            sorted(str(row).lower() for row in costs) == sorted(str(row).lower() for row in wanted)
            and total == ["Total", sum(cost for _, cost in wanted)]
            and str(formula).startswith("=")
        )


class ExportMonthAsCsv(Action):
    wordings = (
        "Export the {month} sheet as {target}, in the same folder as this workbook",
        "The accountant wants just the {month} tab as a CSV. Save it as {target} in my home "
        "folder.",
    )
    reference = (
        'press "mod+pagedown"',
        'menu "File > Save a Copy"',
        'fill textbox "Name" with "{target}" within 20s',
        'click button "Save" in dialog',
        'if button "Use Text CSV*": click button "Use Text CSV*"',
        'click button "OK" in dialog "Export Text File" within 20s',
        'expect file "~/{target}" within 20s',
    )

    def draw(self, rng):
        year = ("March", "April", "May", "June", "July", "August")
        months, rows = year[rng.randrange(4) :][:3], _invoices(rng, 21)
        book = {month: [_HEADER, *rows[7 * n : 7 * n + 7]] for n, month in enumerate(months)}
        return {"book": json.dumps(book), "month": months[1], "target": f"{months[1].lower()}.csv"}

    def arrange(self, desk, site, v):
        _open(desk, "sales.xlsx", json.loads(v.book))

    def may_change(self, desk, v, name):
        return name not in files_at_start(desk) and v.month.lower() in name.lower()

    def reached(self, desk, site, v):
        lines = desk.read(v.target).lstrip("\ufeff").strip().splitlines()
        wanted = [list(map(str, row)) for row in json.loads(v.book)[v.month]]
        return any(list(csv.reader(lines, delimiter=mark)) == wanted for mark in ",;\t")
