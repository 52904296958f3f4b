"""Rows from an xlsx go into a stock Django admin form, in a Chromium with autofill on.

The database must then equal the file. The exit status is 0 only if it does.

Run: python -m benchmarks.django_admin --rows 300
"""

import argparse
import collections
import contextlib
import datetime
import json
import os
import random
import secrets
import socket
import sqlite3
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import openpyxl

from benchmarks import harness
from benchmarks.address_book import COUNTRIES
from tests.support.desk import finish, until

SKILL = """inputs: {site: , name: , postcode: , email: , country: , joined: , active: }
setup: |
  launch "chromium" with "${site}/admin/address_book/contact/add/"
  fill textbox "Username" with "clerk"
  fill textbox "Password" with "${secret:CLERK}"
  click button "Log in"
  expect text "Add contact" within 30s
  if button "No thanks" within 5s: click button "No thanks"  # to saving the password
steps: |
  fill textbox "Name" with "${name}"
  fill textbox "Postcode" with "${postcode}"
  fill textbox "Email" with "${email}"
  select "${country}" in combobox "Country"
  fill textbox "Joined" with "${joined}"
  if "${active}" is "yes": check checkbox "Active"
  click button "Save and add another"
  expect link "${name}" within 30s
"""
_FIRST_NAMES = ("Zoë", "Zoë-Anne", "José", 'Ann "Nan"', "Ann", "Łukasz", "美咲")
_LAST_NAMES = ("O'Brien", "Müller & Söhne", "d’Été", "van der Berg", "<Núñez>")


class Contact(NamedTuple):
    name: str
    postcode: str
    email: str
    country: str
    joined: datetime.date
    active: str


def contacts(count):
    """Values count down, so that many are the beginning of one that autofill already knows."""
    choose = random.Random(0)
    return [
        Contact(
            f"{choose.choice(_FIRST_NAMES)} {choose.choice(_LAST_NAMES)} {number}",
            f"{number:05}",
            f"member{number // 4}@example.{('co', 'com', 'co.uk', 'com.au')[number % 4]}",
            choose.choice(COUNTRIES),
            datetime.date(2020, 1, 1) + datetime.timedelta(choose.randrange(2000)),
            choose.choice(("yes", "no")),
        )
        for number in range(count, 0, -1)
    ]


def write_workbook(path, rows):
    book = openpyxl.Workbook()
    for row in ([field.title() for field in Contact._fields], *rows):
        book.active.append(list(row))
    book.save(path)


def stored(database):
    query = f"SELECT {', '.join(Contact._fields)} FROM address_book_contact ORDER BY id"
    with contextlib.closing(sqlite3.connect(database)) as connection:
        return [
            Contact(*texts, datetime.date.fromisoformat(joined), "yes" if active else "no")
            for *texts, joined, active in connection.execute(query)
        ]


def differences(wanted, found):
    """A record that was saved twice is one too many."""
    wanted, found = collections.Counter(wanted), collections.Counter(found)
    missing = [f"only in the file:     {row}" for row in (wanted - found).elements()]
    return missing + [f"only in the database: {row}" for row in (found - wanted).elements()]


@contextlib.contextmanager
def serving(database, password):
    """Gives the site's address."""
    django, root = [sys.executable, "-m", "django"], Path(__file__).parent.parent
    environ = os.environ | {
        "DJANGO_SETTINGS_MODULE": "benchmarks.address_book.settings",
        "DJANGO_SUPERUSER_PASSWORD": password,
        "ADDRESS_BOOK": str(database),
    }
    options = {"env": environ, "cwd": root, "stdout": subprocess.DEVNULL}
    user = ["--username", "clerk", "--email", "clerk@example.org"]
    subprocess.run([*django, "migrate", "--run-syncdb"], check=True, **options)
    subprocess.run([*django, "createsuperuser", "--noinput", *user], check=True, **options)
    with socket.create_server(("127.0.0.1", 0)) as probe:
        host, port = probe.getsockname()

    def listening():
        assert server.poll() is None, "Django's server has ended."
        with socket.socket() as client:
            return client.connect_ex((host, port)) == 0

    command = [*django, "runserver", "--noreload", f"{host}:{port}"]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL, **options) as server:
        try:
            until(listening, 60)
            yield f"http://{host}:{port}"
        finally:
            server.kill()


class Outcome(NamedTuple):
    result: dict  # the run's last event
    saved: int
    differences: list[str]


def enter(desk, count):
    wanted, password = contacts(count), secrets.token_urlsafe()
    database, workbook = desk.home / "site.sqlite3", desk.home / "contacts.xlsx"
    write_workbook(workbook, wanted)
    skill = desk.write("add-contact.yaml", SKILL)
    with serving(database, password) as site:
        command = ("skill", "run", skill, f"site={site}", "--each", workbook, "--yes", "--json")
        environ = desk.env | {"DESKTOP_AGENT_SECRET_CLERK": password}
        done = finish(desk.spawn(*command, env=environ))
    assert done.stdout, done.stderr
    found = stored(database)
    return Outcome(json.loads(done.stdout.splitlines()[-1]), len(found), differences(wanted, found))


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rows", type=int, default=300)
    count = parser.parse_args().rows
    with harness.desktop() as (desk, _):
        result, saved, wrong = enter(desk, count)
    for line in filter(None, [*wrong, result.get("error")]):
        print(line)
    print(f"{saved} of {count} rows saved, {len(wrong)} differences; the run: {result['status']}")
    if saved:
        print(f"{result['seconds'] / saved:.2f} s a row, with starting Chromium and logging in")
    return 0 if result["status"] == "done" and not wrong else 1


if __name__ == "__main__":
    sys.exit(main())
