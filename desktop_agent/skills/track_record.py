"""How far a skill has earned its place: counted for its exact content, like trust."""

import contextlib
import json
import zlib
from collections.abc import Collection, Iterator
from typing import Any, Literal

from desktop_agent.errors import BadInput
from desktop_agent.screen.element import Snapshot
from desktop_agent.screen.match import loose
from desktop_agent.skills import program as programs
from desktop_agent.skills.program import Program
from desktop_agent.store import Store

Standing = Literal["draft", "proven", "demoted"]
PROVEN_AFTER = 3  # clean replays
DEMOTED_AFTER = 3  # failures in a row


def of(store: Store, program: Program) -> Standing | None:
    """None for a skill that a person wrote, until its runs say something."""
    clean, failing = (_field(store, program, name) or 0 for name in ("clean", "failing"))
    if failing >= DEMOTED_AFTER:
        return "demoted"
    if clean >= PROVEN_AFTER:
        return "proven"
    return "draft" if is_learned(store, program) else None


def start(store: Store, program: Program, controls: Collection[int], *, learned: bool) -> None:
    values = program.digest, learned, json.dumps(sorted(controls))
    store.query("REPLACE INTO standing VALUES (?, 0, 0, ?, ?)", *values)


def count(store: Store, program: Program, *, worked: bool, controls: Collection[int] = ()) -> None:
    """A demoted skill that works again starts over."""
    store.query(
        "INSERT INTO standing VALUES (?1, ?2, NOT ?2, 0, ?4) ON CONFLICT (digest) DO UPDATE SET "
        "clean = iif(failing >= ?3, 0, clean) + ?2, failing = iif(?2, 0, failing + 1), "
        "controls = iif(?2, ?4, controls)",
        program.digest,
        worked,
        DEMOTED_AFTER,
        json.dumps(sorted(controls)),
    )


def _field(store: Store, program: Program, name: str) -> Any:
    rows = store.query("SELECT * FROM standing WHERE digest = ?", program.digest)
    return rows[0][name] if rows else None


def is_learned(store: Store, program: Program) -> bool:
    return bool(_field(store, program, "learned"))


def failed_last(store: Store, program: Program) -> bool:
    return bool(_field(store, program, "failing"))


def controls(store: Store, program: Program) -> set[int]:
    """What was on the screen when the skill last worked. A repair tells new controls by it."""
    return set(json.loads(_field(store, program, "controls") or "[]"))


def control(role: str, name: str) -> int:
    return zlib.crc32(f"{role} {loose(name)}".encode(errors="replace"))


def controls_in(snapshot: Snapshot | None) -> set[int]:
    elements = snapshot.elements if snapshot else ()
    return {control(e.role, e.name) for e in elements if e.role not in ("cell", "row", "text")}


@contextlib.contextmanager
def carried_over(store: Store, program: Program) -> Iterator[None]:
    """For a change to a skill that leaves its steps alone. It keeps its counts, and it and the
    skills that use it keep their trust."""
    trusted = []
    for (path,) in store.query("SELECT path FROM trust"):
        with contextlib.suppress(BadInput):
            if (loaded := programs.load(path)).trusted(store):
                trusted.append(loaded)
    yield
    now = programs.load(program.skill.name)
    query = "UPDATE OR REPLACE standing SET digest = ? WHERE digest = ?"
    store.query(query, now.digest, program.digest)
    for before in trusted:
        after = programs.load(str(before.skill.path))
        if list(after.walk()) == list(before.walk()):
            after.set_trust(store, True)
