"""Full-text search over skills."""

import contextlib
import re
import sqlite3

from desktop_agent.skills import library
from desktop_agent.skills.file import Skill


def ranked(skills: list[Skill], query: str) -> list[Skill]:
    """By BM25 over name, wordings, description and application; installed applications first."""
    terms = " OR ".join(f'"{word}"' for word in re.findall(r"[^\W_]+", query))
    rows = (
        (
            n,
            skill.name,
            " ".join(str(goal) for goal, _ in skill.goals),
            skill.description,
            skill.app,
        )
        for n, skill in enumerate(skills)
    )
    with contextlib.closing(sqlite3.connect(":memory:")) as db:
        db.execute("CREATE VIRTUAL TABLE s USING fts5(name, goals, about, app, tokenize = porter)")
        db.executemany(
            "INSERT INTO s (rowid, name, goals, about, app) VALUES (?, ?, ?, ?, ?)", rows
        )
        found = db.execute("SELECT rowid FROM s(?) ORDER BY bm25(s, 3, 2, 1, 1)", [terms or '""'])
        return sorted((skills[n] for (n,) in found), key=lambda skill: not library.installed(skill))
