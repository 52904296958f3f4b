import contextlib
import sqlite3


def tables(path):
    with contextlib.closing(sqlite3.connect(path)) as db:
        db.row_factory = sqlite3.Row
        names = [row[0] for row in db.execute("SELECT name FROM sqlite_master WHERE type='table'")]
        return {name: list(map(dict, db.execute(f'SELECT * FROM "{name}"'))) for name in names}
