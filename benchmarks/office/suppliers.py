"""Suppliers from a sheet go into a Django admin, each with a file. A third are there already."""

import contextlib
import secrets
import sqlite3

import openpyxl

from benchmarks.django_admin import serving
from benchmarks.office import EXAMPLES
from tests.support.desk import events

_TABLE = "address_book_supplier"


def enter(desk, _, count):
    book, wanted = openpyxl.Workbook(), {}
    book.active.append(["Code", "Name", "E-mail", "Contract"])
    for n in range(count):
        code, name, email = f"S&{n}", f"Müller + Söhne {n}", f"orders{n}@example.org"
        desk.write(f"Contracts/contract {n}.txt", text := f"Terms for {code}")
        book.active.append([code, name, email, f"~/Contracts/contract {n}.txt"])
        wanted[code] = name, email, text
    book.save(sheet := desk.home / "suppliers.xlsx")
    database, password = desk.home / "site.sqlite3", secrets.token_urlsafe()
    desk.start_keyring()
    assert desk.cli("secret", "set", "admin", feed=f"{password}\n").returncode == 0
    with serving(database, password) as site, contextlib.closing(sqlite3.connect(database)) as db:
        with db:
            insert = f"INSERT INTO {_TABLE} VALUES (NULL, ?, 'Old', 'old@example.org', '')"
            db.executemany(insert, [(code,) for code in list(wanted)[1::3]])
        run = ("skill", "run", EXAMPLES / "supplier.yaml", f"site={site}", "--each", sheet)
        result = events(desk.cli(*run, "--yes", "--json"))[-1]
        rows = db.execute(f"SELECT code, name, email, contract FROM {_TABLE}").fetchall()
    found = {
        code: (name, email, contract and desk.read(f"uploads/{contract}"))
        for code, name, email, contract in rows
    }
    return {
        "error": result["error"],
        "records": len(rows),
        "wrong": [code for code in wanted if found.get(code) != wanted[code]],
        "seconds": result["seconds"],
    }
