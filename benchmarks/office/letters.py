"""Letters from a template in Writer and a sheet, exported as PDF."""

import datetime

import odfdo
import openpyxl
import pypdfium2

from benchmarks.office import EXAMPLES
from tests.support.desk import events

_TEMPLATE = ("Dear NAME,", "our invoice of AMOUNT was due on DUE.", "Yours faithfully")
_NAMES = ("ms. teh O'Neil", "Zoë (c) Müller", "JOhn 1-2 Smith", "Łukasz Núñez")  # bait autocorrect


def write(desk, _, count):
    template = odfdo.Document("text")
    template.body.clear()
    for line in _TEMPLATE:
        template.body.append(odfdo.Paragraph(line))
    template.save(path := desk.home / "reminder.odt")
    before, book, wanted = path.read_bytes(), openpyxl.Workbook(), {}
    book.active.append(["Name", "Due", "Amount"])
    for n in range(count):
        name, amount = f"{_NAMES[n % len(_NAMES)]} {n + 1}", 987.5 + 111 * n
        due = datetime.date(2026, 11, 3) + datetime.timedelta(4 * n)
        book.active.append([name, due, amount])
        book.active.cell(n + 2, 2).number_format = "dd/mm/yyyy"
        owed = f"our invoice of €{amount:,.2f} was due on {due.day} {due:%B %Y}."
        wanted[name] = [f"Dear {name},", owed, _TEMPLATE[-1]]
    book.save(sheet := desk.home / "debtors.xlsx")
    done = desk.cli("skill", "run", EXAMPLES / "letter.yaml", "--each", sheet, "--yes", "--json")
    found = {
        file.stem: pypdfium2.PdfDocument(file)[0].get_textpage().get_text_range().splitlines()
        for file in desk.home.glob("Letters/*.pdf")
    }
    result = events(done)[-1]
    return {
        "error": result["error"],
        "wrong": {name: found.get(name) for name in wanted if found.get(name) != wanted[name]},
        "template_is_unchanged": path.read_bytes() == before,
        "seconds": result["seconds"],
    }
