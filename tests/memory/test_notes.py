import contextlib

import pytest

from desktop_agent.memory import notes
from desktop_agent.screen import view
from desktop_agent.store import Store
from tests.support.desk import cli, events


@pytest.fixture
def memory():
    with contextlib.closing(Store()) as store:
        yield notes.Notes(store)


def test_lessons_merge_and_are_capped_but_the_users_notes_stay(memory):
    fact = memory.add("fact", "The team's drive is mounted at /mnt/one")
    assert memory.add("fact", "The team's drive is mounted at /mnt/two") != fact
    twice = [
        memory.add("lesson", f"Saving a file needs the Name field{end}", "x", 0.4)
        for end in ("", " too")
    ]
    assert twice[0] == twice[1]
    for n in range(notes.MOST_LESSONS + 5):
        memory.add("lesson", f"a{n} b{n}", "x", 0.3)
    kept = [note.id for note in memory.all()]
    assert len(kept) == notes.MOST_LESSONS + 2 and {fact, twice[0]} <= set(kept)


def test_recall_weighs_relevance_recency_and_importance_within_its_budget(memory, monkeypatch):
    now = notes.time.time()
    monkeypatch.setattr(notes.time, "time", lambda: now - 365 * 86400)
    memory.add("lesson", "invoice: stale advice", importance=0.4)
    monkeypatch.setattr(notes.time, "time", lambda: now)
    memory.add("lesson", "invoice: minor hint", importance=0.3)
    memory.add("lesson", "invoice: vital point", importance=0.9)
    memory.add("lesson", "print an invoice duplex", importance=0.3)
    memory.add("fact", "lunch is at noon")
    found = [note.text for note in memory.bearing_on("print the invoice", set(), 1000)]
    assert [text.split()[-1] for text in found] == ["duplex", "point", "hint", "advice"]
    assert len(memory.bearing_on("print the invoice", set(), view.tokens(found[0]))) == 1


def test_forgetting_leaves_no_trace_and_a_wrong_id_forgets_nothing(data):
    note = cli("memory", "add", "The door code is zebra-4471").stdout.strip()
    assert cli("memory", "forget", note, "99").returncode == 2
    assert cli("memory", "add", " ").returncode == 2
    assert len(events(cli("memory", "list", "--json"))) == 1
    assert cli("memory", "forget", note).returncode == 0
    assert not any(b"zebra" in file.read_bytes() for file in data.iterdir() if file.is_file())
