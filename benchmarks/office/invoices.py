"""PDF invoices in three layouts, some of them scans, become a ledger and folders by month."""

import collections
import csv
import datetime
import json
import random
import time
from decimal import Decimal
from typing import NamedTuple

import openpyxl
import pypdfium2
from reportlab.pdfgen.canvas import Canvas

from benchmarks.office import EXAMPLES
from desktop_agent import paths
from tests.support.desk import cli, events, headless, spawn

# Model-written and model-labelled. No item names its cost centre.
ITEMS = {
    "Travel": "Two nights in a single room|Return flight Vienna to Oslo|Taxi to the airport|"
    "Rail ticket, second class|Car hire, three days|Ferry crossing with cabin|Motorway tolls|"
    "Airport parking, one week|Visa fee|Checked baggage|Sleeper train to Milan|Coach transfer",
    "Office supplies": "Printer paper A4, ten reams|Ballpoint pens, box of 50|Toner cartridge|"
    "Ring binders|Stapler and staples|Envelopes C5|Whiteboard markers|Sticky notes|"
    "Desk calendars|Hole punch|Laminating pouches|Address labels",
    "Software": "Antivirus licence, one year|Cloud storage subscription|Accounting app, 5 seats|"
    "Video call plan, monthly|Database server licence|Photo editor upgrade|Password manager plan|"
    "Code hosting, team tier|CRM subscription|Operating system upgrade|VPN client|E-mail hosting",
    "Catering": "Sandwich platters for 20|Coffee and pastries|Buffet lunch|Mineral water, 6 crates|"
    "Birthday cake|Pizza delivery|Fruit basket|Canapés for the reception|Soup and bread rolls|"
    "Barbecue with staff|Tea and biscuits|Wine for the summer party",
}
_SCAN_EVERY = 33


class Invoice(NamedTuple):
    number: str
    day: datetime.date
    total: Decimal
    centre: str

    @property
    def file(self):
        return f"{self.number}.pdf"


def _lines(invoice, item, layout):
    number, day, total, _ = invoice
    english = f"{total:,.2f}"
    german = english.translate(str.maketrans(",.", ".,"))
    return [
        [("Harbour Trading Ltd",), (f"Invoice no. {number}",), (f"Date: {day}",), (),
         (item, english), (), (f"Total: {english} EUR",)],
        [("Berger und Partner GmbH",), (f"Rechnung Nr. {number}", f"Datum: {day:%d.%m.%Y}"), (),
         ("Leistung", "Betrag"), (item, german), ("Gesamtbetrag", f"{german} €")],
        [("INVOICE", "Northfield Services Inc."), (f"Issued {day:%B} {day.day}, {day.year}",),
         (f"Our reference: {number}",), (), (f"1 x {item}",), ("Amount due", f"€{english}")],
    ][layout]  # fmt: skip


def make(folder, count):
    folder.mkdir(parents=True)
    choose, made = random.Random(0), []
    for n in range(count):
        centre = list(ITEMS)[n % len(ITEMS)]
        item = ITEMS[centre].split("|")[n // len(ITEMS) % 12]
        day = datetime.date(2026, 9, 1) + datetime.timedelta(choose.randrange(100))
        invoice = Invoice(f"R-{1000 + n}", day, Decimal(choose.randrange(900_000)) / 100, centre)
        page = Canvas(str(folder / invoice.file))
        for row, cells in enumerate(_lines(invoice, item, n % 3)):
            for column, text in enumerate(cells):
                page.drawString(70 + 300 * column, 760 - 26 * row, text)
        page.save()
        if n % _SCAN_EVERY == n // _SCAN_EVERY % 3:  # so that each layout has some
            picture = pypdfium2.PdfDocument((folder / invoice.file).read_bytes())[0].render(2)
            scan = picture.to_pil().convert("L").rotate(0.4, fillcolor=255)
            scan.save(folder / invoice.file, resolution=144, quality=60)
        made.append(invoice)
    return made


def _environ(home):
    places = {"HOME": home, "DESKTOP_AGENT_HOME": home / "data"}
    places["DESKTOP_AGENT_MODELS"] = paths.models()
    return headless() | {name: str(path) for name, path in places.items()}


def _ledger(home):
    _, *rows = openpyxl.load_workbook(home / "Books/ledger.xlsx").active.values
    return [(number, day.date(), Decimal(str(total)), scan) for number, day, total, scan in rows]


def _kill_after(process, rows, choose):
    for line in process.stdout:
        event = json.loads(line)
        rows -= event["event"] == "row"
        if rows <= 0 and event.get("step", "").startswith("write row"):
            time.sleep(choose.uniform(0, 0.03))
            break
    process.kill()
    process.communicate()


def month_end(home, count, kills):
    """Afterwards, each uncertain invoice is settled as its user would: by a look at the ledger."""
    wanted, env, choose = make(home / "Inbox", count), _environ(home), random.Random(1)
    run = ("skill", "run", EXAMPLES / "file-invoice.yaml", "--each", "~/Inbox/*.pdf", "--yes")
    run, start = (*run, "--json", "--resume"), time.monotonic()
    for _ in range(kills):
        _kill_after(spawn(*run, env=env), count // (kills + 2), choose)
    result = events(cli(*run, env=env))[-1]
    seconds = round(time.monotonic() - start, 1)
    entered = [number for number, *_ in _ledger(home)]
    troubles = events(cli("runs", "batch", result["batch"], "--json", env=env))[0]["troubles"]
    for invoice in (i for i in wanted for row in troubles if row["file"].endswith(i.file)):
        path, month = home / "Inbox" / invoice.file, home / f"Books/{invoice.day:%Y-%m}"
        if invoice.number not in entered:
            cli(*run, "--retry", path, env=env)
        elif path.exists():
            month.mkdir(exist_ok=True)
            path.rename(month / invoice.file)
    ledger = _ledger(home)
    total = cli("skill", "run", EXAMPLES / "ledger-total.yaml", env=env).stdout.strip()
    return {
        "rows": result["rows"],
        "twice": len(ledger) - len({number for number, *_ in ledger}),
        "wrong": sorted(map(str, {row[:3] for row in ledger} ^ {i[:3] for i in wanted})),
        "misfiled": [
            i.file for i in wanted if not (home / f"Books/{i.day:%Y-%m}" / i.file).exists()
        ],
        "scans": sum(scan == "true" for *_, scan in ledger),
        "total_is_exact": total == f"{sum(invoice.total for invoice in wanted):,.2f}",
        "seconds": seconds,
    }


def cost_centres(home, count, model):
    wanted = {invoice.file: invoice.centre for invoice in make(home / "Inbox", count)}
    run = ("skill", "run", EXAMPLES / "cost-centre.yaml", "--each", "~/Inbox/*.pdf", "--yes")
    result = events(cli(*run, "--model", model, "--json", env=_environ(home)))[-1]
    assert result["status"] == "done", result["error"]
    with (home / "centres.csv").open(newline="") as file:
        found = dict(csv.reader(file))
    return {
        "right": sum(found[name] == centre for name, centre in wanted.items()),
        "of": count,
        "answers": collections.Counter(found.values()),
        "seconds": result["seconds"],
    }
