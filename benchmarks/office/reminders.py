"""A table of three pages, in which a row that has been reminded moves to the top."""

import datetime
import random

from benchmarks.office import EXAMPLES
from tests.support.desk import events

_PAGES, _OVER = 3, 500
_SCRIPT = """<script>function remind(button, order) {
  hit(order); const row = button.closest("tr");
  row.cells[4].textContent = "reminded"; row.parentNode.prepend(row);
  [...row.parentNode.rows].forEach((each, n) => each.cells[0].textContent = n + 1);
}</script>"""


def remind(desk, site, rows_a_page):
    choose, today, wanted = random.Random(2), datetime.date.today(), []
    addresses = [site.page("") for _ in range(_PAGES)]
    for page in range(_PAGES):
        rows = ""
        for n in range(rows_a_page):
            order = f"A-{page * rows_a_page + n + 1001}"
            due = today + datetime.timedelta(choose.choice((-40, -9, -1, 0, 12)))
            amount = choose.choice((80, _OVER, _OVER + 0.01, 1204.5, 99_000))
            state = choose.choice(("open", "open", "open", "paid"))
            if due < today and amount > _OVER and state == "open":
                wanted.append(order)
            rows += f"""<tr><td>{n + 1}<td>{order}<td>{due:%d %b %Y}<td>€{amount:,.2f}<td>{state}
                <td><button onclick="remind(this, '{order}')">Remind</button>"""
        more = "".join(f"<a href={address}>Next</a>" for address in addresses[page + 1 :][:1])
        site.pages[f"/{addresses[page].rpartition('/')[2]}"] = f"""{_SCRIPT}
            <p>Page {page + 1} of {_PAGES}</p>
            <table aria-label=Orders cellpadding=8><thead><tr><th>#<th>Order<th>Due date<th>Amount
            <th>State<th>Action<tbody>{rows}</table>{more}"""
    inputs = f"site={addresses[0]}", f"over={_OVER}"
    done = desk.cli("skill", "run", EXAMPLES / "remind.yaml", *inputs, "--yes", "--json")
    result = events(done)[-1]
    return {
        "error": result["error"],
        "wanted": len(wanted),
        "right": site.hits == wanted,
        "seconds": result["seconds"],
    }
