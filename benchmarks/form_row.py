"""What one row of a five-field web form costs, beside Playwright and another checkout of ours.

Needs `pip install playwright`, but none of its browsers: all drive the installed Chromium, in a
window on one desktop. Run: python -m benchmarks.form_row [--against CHECKOUT]

They take turns. A row's time is that between two forms arriving at the server, so starting up is
left out. A turn counts only if the server got exactly the rows that were given.
"""

import argparse
import csv
import functools
import itertools
import json
import os
import shutil
import statistics
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks import harness
from tests.support.desk import finish

FORM = """<h1>New contact</h1><p id=said></p>
<form method=post autocomplete=off onsubmit="sessionStorage.saved = this.person.value">
<p><label>Name <input name=person></label>
<p><label>Email <input name=mail type=email></label>
<p><label>City <input name=city></label>
<p><label>Country <select name=country>
<option><option>France<option>Japan<option>Peru</select></label>
<p><label><input name=news type=checkbox> Newsletter</label>
<p><button>Save</button></form>
<script>if (sessionStorage.saved) said.textContent = "Saved " + sessionStorage.saved</script>"""
SKILL = """inputs: {person: , mail: , city: , country: }
steps: |
  fill textbox "Name" with "${person}"
  fill textbox "Email" with "${mail}"
  fill textbox "City" with "${city}"
  select "${country}" in combobox "Country"
  check checkbox "Newsletter"
  click button "Save"
  expect text "Saved ${person}"
"""
PLACES = [("Lyon", "France"), ("Osaka", "Japan"), ("San Isidro", "Peru")]


class Arrivals(list):
    """The forms that a site has got, and when."""

    def __init__(self):
        super().__init__()
        self.times = []

    def append(self, form):
        self.times.append(time.perf_counter())
        super().append(form)


def contacts(turn, count):
    return [
        {"person": f"Ana Silva{turn}-{n}", "mail": f"ana{n}@example.org", "city": city}
        | {"country": country}
        for n, (city, country) in zip(range(count), itertools.cycle(PLACES))
    ]


def with_checkout(checkout, desk, _, rows):
    table = desk.home / "rows.csv"
    with table.open("w", newline="") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(rows)
    env = desk.env | {"PYTHONPATH": str(checkout)}
    env["DESKTOP_AGENT_HOME"] = str(desk.home / f"data-{rows[0]['person']}")
    command = ("skill", "run", desk.write("row.yaml", SKILL), "--each", table, "--yes")
    done = finish(desk.spawn(*command, env=env, cwd=checkout))
    assert done.returncode == 0, done.stderr


def with_playwright(desk, address, rows):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), headless=False, env=desk.env
        )
        page = browser.new_page(no_viewport=True)
        page.goto(address)
        for row in rows:
            page.get_by_role("textbox", name="Name").fill(row["person"])
            page.get_by_role("textbox", name="Email").fill(row["mail"])
            page.get_by_role("textbox", name="City").fill(row["city"])
            page.get_by_role("combobox", name="Country").select_option(row["country"])
            page.get_by_role("checkbox", name="Newsletter").check()
            page.get_by_role("button", name="Save").click()
            page.get_by_text(f"Saved {row['person']}", exact=True).wait_for()
        browser.close()


def measure(contenders, rounds, count):
    """The median milliseconds of a row, for each."""
    gaps, turns = {name: [] for name in contenders}, itertools.count()
    with harness.desktop() as (desk, site):
        site.after_post = FORM
        desk.browse(address := site.page(FORM))
        for _, (name, enter) in itertools.product(range(rounds), contenders.items()):
            rows, site.posts = contacts(next(turns), count), Arrivals()
            enter(desk, address, rows)
            assert site.posts == [row | {"news": "on"} for row in rows], (name, site.posts)
            gaps[name] += [b - a for a, b in itertools.pairwise(site.posts.times)]
    return {name: round(statistics.median(each) * 1000) for name, each in gaps.items()}


def main():
    options = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    options.add_argument("--against", type=Path, metavar="CHECKOUT")
    options.add_argument("--rounds", type=int, default=3)
    options.add_argument("--rows", type=int, default=10, help="in each turn")
    given = options.parse_args()
    contenders = {"ours": functools.partial(with_checkout, Path(__file__).resolve().parents[1])}
    if given.against:
        contenders["other"] = functools.partial(with_checkout, given.against.resolve())
    contenders["playwright"] = with_playwright
    times = measure(contenders, given.rounds, given.rows)
    print(json.dumps({"row_ms": times, "cores": os.cpu_count()}))
    for name in list(times)[1:]:
        print(f"A row takes {times['ours'] / times[name]:.2f} of the time that {name} takes")


if __name__ == "__main__":
    main()
