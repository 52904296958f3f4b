"""The schedules in the store."""

import dataclasses
import json
import re
import time
from dataclasses import dataclass
from sqlite3 import Row
from typing import Literal

from desktop_agent.errors import BadInput, suggest
from desktop_agent.events import Status
from desktop_agent.schedules import times
from desktop_agent.schedules.job import Job
from desktop_agent.skills import program
from desktop_agent.store import Store

_WRONG_CLOCK = 86_400  # seconds: a time handled further ahead than this was never really reached


@dataclass(frozen=True)
class RunOutcome:
    """Of a schedule's last turn."""

    time: float
    status: Status | Literal["running", "waiting", "missed", "cut off"]
    lines: list[str] = dataclasses.field(default_factory=list)  # as a report has them
    run: str | None = None


@dataclass(frozen=True)
class Schedule:
    name: str
    job: Job
    digest: str  # of the skill as it was approved
    handled: float  # no time up to this one is due any more
    paused: str | None = None  # the reason
    failures: int = 0  # runs in a row that got nothing done
    last: RunOutcome | None = None

    @property
    def due_at(self) -> float | None:
        """It lies in the past while a missed time has yet to be made up for."""
        if not self.job.at or self.paused:
            return None
        now = time.time()
        since = now if self.handled > now + _WRONG_CLOCK else self.handled
        return times.next_after(self.job.at, since)

    def is_due_within(self, seconds: float) -> bool:
        """Whether one of its times lies no further back than this."""
        assert self.job.at
        now = time.time()
        return times.next_after(self.job.at, max(self.handled, now - seconds)) <= now

    @property
    def hindrance(self) -> str | None:
        """Why its skill may not run as it is."""
        try:
            if program.load(self.job.skill).digest == self.digest:
                return None
        except BadInput as error:
            return f"Its skill can't be used: {error.message}"
        return "Its skill has changed since you approved it."

    @property
    def state(self) -> str:
        return "paused" if self.paused else "waiting" if self.hindrance else "on"

    @property
    def advice(self) -> list[str]:
        if not (reason := self.paused or self.hindrance):
            return []
        return [reason, f"To go on: desktop-agent schedule resume {self.name}"]

    def as_json(self) -> dict[str, object]:
        return {
            "name": self.name,
            "skill": self.job.skill,
            "when": self.job.trigger,
            "state": self.state,
            "reason": self.paused or self.hindrance,
            "next": self.due_at,
            "last": self.last and dataclasses.asdict(self.last),
        }


class Schedules:
    def __init__(self, store: Store) -> None:
        self._store = store

    def all(self) -> list[Schedule]:
        return list(map(_read, self._store.query("SELECT * FROM schedules ORDER BY name")))

    def get(self, name: str) -> Schedule | None:
        return next(
            map(_read, self._store.query("SELECT * FROM schedules WHERE name = ?", name)), None
        )

    def find(self, name: str) -> Schedule:
        known = {schedule.name: schedule for schedule in self.all()}
        if name not in known:
            hint = suggest(name, known) or "Run: desktop-agent schedule list"
            raise BadInput(f'There is no schedule "{name}".', hint=hint)
        return known[name]

    def check_name(self, name: str) -> None:
        if not re.fullmatch(r"\w[\w.-]{0,63}", name):
            hint = "Give it one with: --name NAME"
            raise BadInput("A schedule's name has only letters, digits, _, . and -.", hint=hint)
        if self._store.query("SELECT 1 FROM schedules WHERE name = ?", name):
            hint = f"Add --name for a second one, or run: desktop-agent schedule remove {name}"
            raise BadInput(f'There is a schedule "{name}" already.', hint=hint)

    def check_rows(self, job: Job) -> None:
        """What is new goes by the skill, whatever its other inputs."""

        def taken(job: Job) -> tuple[str, str, str | None] | None:
            each = job.each
            return (job.skill, str(each.rows), each.where) if each and each.only_new else None

        if rival := next(
            (s for s in self.all() if taken(job) and taken(s.job) == taken(job)), None
        ):
            hint = "For a second job on the same rows, make a copy of the skill that differs."
            raise BadInput(
                f"{rival.name} takes what is new there for this skill already.", hint=hint
            )

    def add(self, name: str, job: Job, digest: str) -> None:
        with self._store.transaction():
            self.check_name(name)
            self.check_rows(job)
            insert = "INSERT INTO schedules (name, job, digest, handled) VALUES (?, ?, ?, ?)"
            self._store.query(insert, name, job.as_json(), digest, time.time())

    def remove(self, name: str) -> None:
        self._store.query("DELETE FROM schedules WHERE name = ?", self.find(name).name)

    def pause(self, name: str, reason: str) -> None:
        self._store.query("UPDATE schedules SET paused = ? WHERE name = ?", reason, name)

    def resume(self, name: str, job: Job, digest: str) -> None:
        """The times that passed during a pause are not made up for."""
        self._store.query(
            "UPDATE schedules SET job = ?, digest = ?, handled = iif(paused IS NULL, handled, ?), "
            "last = iif(json_extract(last, '$.status') = 'waiting', NULL, last), "
            "paused = NULL, failures = 0 WHERE name = ?",
            job.as_json(),
            digest,
            time.time(),
            name,
        )

    def handle(self, name: str) -> None:
        """Up to now, or further if the clock has been set back a little."""
        self._store.durably(
            "UPDATE schedules SET handled = iif(handled BETWEEN ?1 AND ?1 + ?2, handled, ?1) "
            "WHERE name = ?3",
            time.time(),
            _WRONG_CLOCK,
            name,
        )

    def note(self, name: str, outcome: RunOutcome, failures: int | None = None) -> None:
        update = "UPDATE schedules SET last = ?, failures = coalesce(?, failures) WHERE name = ?"
        self._store.query(update, json.dumps(dataclasses.asdict(outcome)), failures, name)


def _read(row: Row) -> Schedule:
    last = RunOutcome(**json.loads(row["last"])) if row["last"] else None
    job = Job(**json.loads(row["job"]))
    return Schedule(
        row["name"], job, row["digest"], row["handled"], row["paused"], row["failures"], last
    )
