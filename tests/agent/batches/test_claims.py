"""Workers start, claim, act and die in a seeded random order, and no row is ever sent twice."""

import contextlib
import random
from collections import Counter

import pytest

from desktop_agent import BadInput, Each, NotReady, TaskFailed
from desktop_agent.agent.batches.ledger import Ledger
from desktop_agent.skills import program, rows
from desktop_agent.store import Store
from tests.support.guestbook import ADD

NAMES = ["a", "b", "c", "d"]


class World:
    """What was really sent, and what the user has allowed. A round starts with each new batch."""

    def __init__(self, folder, seed):
        self.folder, self.random = folder, random.Random(seed)
        (folder / "add.yaml").write_text(ADD)
        self.skill = program.load(str(folder / "add.yaml"))
        self.keyed = self.random.random() < 0.5
        self.round = self.runs = 0
        self.sent, self.done = Counter(), set()
        self.retries = set()  # a name, and how often it had been sent when the user asked
        self.seen = Counter()

    def worker(self, kind):
        """Yields wherever another process may come in between, or this one may be killed."""
        with contextlib.closing(Store()) as store:
            yield store
            order = self.random.sample(NAMES, len(NAMES))
            path = self.folder / "rows.csv"
            path.write_text("\n".join(["name", *order]))
            retried = self.random.choice(NAMES) if kind == "retry" else None
            each = Each(
                path,
                key="name" if self.keyed else None,
                resume=kind in ("resume", "retry", "last"),
                restart=kind == "restart",
                retry=[retried if self.keyed else str(order.index(retried) + 2)] if retried else [],
            )
            table = rows.read(path, self.skill.skill, rows.Reading())
            ledger = Ledger(store, self.skill, table, each)
            due = [entry for entry in ledger.entries if entry.due]
            if retried and self.sent[retried]:
                self.retries.add((retried, self.sent[retried]))
            complete = self.round if self.done == set(NAMES) else None
            yield
            self.runs += 1
            with ledger.joined(run := f"run{self.runs}", {}):
                if not each.resume:
                    assert each.restart or not self.sent or complete == self.round
                    self.seen[kind] += 1
                    self.round += 1
                    self.sent, self.done, self.retries = Counter(), set(), set()
                yield from self._rows(ledger, due, flawless=kind == "last")
            assert not (store.path.parent / "running" / f"{run}.lock").exists()
            return ledger

    def _rows(self, ledger, due, flawless):
        joined_in = self.round
        for entry in due:
            yield
            if not ledger.claim(entry):
                self.seen["busy"] += entry.busy
                continue
            yield
            name = entry.row.cells[0]
            if flawless or self.random.random() < 0.9:
                ledger.before_input(entry)
                yield
                assert joined_in == self.round, "it runs beside a restart"
                assert not self.sent[name] or (name, self.sent[name]) in self.retries, name
                self.seen["retried"] += bool(self.sent[name])
                self.sent[name] += 1
                yield
            worked = entry.acted and (flawless or self.random.random() < 0.8)
            entry.status = "done" if worked else "failed"
            ledger.end(entry)
            if worked:
                self.done.add(name)

    def play(self, turns):
        workers = []
        for _ in range(turns):
            if not workers or (len(workers) < 4 and self.random.random() < 0.15):
                kind = self.random.choice(["fresh", "restart", *["resume", "retry"] * 2])
                workers.append((worker := self.worker(kind), next(worker)))
            worker, store = chosen = self.random.choice(workers)
            if self.random.random() < 0.04:
                self.seen["killed"] += 1
                kill(*chosen)
            try:
                next(worker)
            except (StopIteration, BadInput):
                workers.remove(chosen)
        for worker, store in workers:
            kill(worker, store)


def kill(worker, store):
    """It writes nothing more, and its lock is freed."""
    store.close()
    with contextlib.suppress(NotReady):
        worker.close()


def run_to_the_end(worker):
    try:
        while True:
            next(worker)
    except StopIteration as end:
        return end.value


@pytest.mark.parametrize(
    "seeds", [range(25), pytest.param(range(25, 500), marks=pytest.mark.slow)], ids=str
)
def test_no_row_is_sent_twice_and_none_is_forgotten(tmp_path, monkeypatch, seeds):
    seen = Counter()
    for seed in seeds:
        print("seed", seed)
        (folder := tmp_path / str(seed)).mkdir()
        monkeypatch.setenv("DESKTOP_AGENT_HOME", str(folder))
        world = World(folder, seed)
        world.play(turns=200)
        for entry in run_to_the_end(world.worker("last")).entries:
            name = entry.row.cells[0]
            assert entry.held or (entry.status == "done" and world.sent[name])
        seen += world.seen
    assert set(seen) == {"fresh", "restart", "busy", "retried", "killed"}


def test_a_row_that_was_corrected_meanwhile_does_not_also_run_as_it_was(tmp_path):
    skill = World(tmp_path, 0).skill

    def ledger(store, names):
        (path := tmp_path / "rows.csv").write_text(f"name\n{names}")
        table = rows.read(path, skill.skill, rows.Reading())
        return Ledger(store, skill, table, Each(path, resume=True))

    with contextlib.closing(Store()) as store, (early := ledger(store, "Bbo\nCyy")).joined("1", {}):
        assert early.claim(early.entries[0])
        with ledger(store, "Bob\nCy").joined("2", {}):
            assert not early.claim(early.entries[1])
            with pytest.raises(TaskFailed, match="changed"):
                early.before_input(early.entries[0])
