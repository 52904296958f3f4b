"""Finds the stored batch that a run goes on with, and stops one that might repeat rows."""

import contextlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from sqlite3 import Row as Stored
from typing import Literal

from desktop_agent.agent.batches import live_runs
from desktop_agent.agent.batches.row_matching import Pairs, RowMatcher, has_run, share_a_column
from desktop_agent.errors import BadInput
from desktop_agent.skills import file, library, program
from desktop_agent.skills.file import Skill
from desktop_agent.skills.program import Program
from desktop_agent.skills.rows import Table
from desktop_agent.steps import printer
from desktop_agent.store import Store

_FINISHED_LOOKED_AT = 20  # on other files
# Of a batch's skill to the one in hand. Two that are alike are often run on the same rows, one
# after the other, so that is a reason for doubt only while the batch is unfinished.
Kinship = Literal["same", "perhaps", "alike", "other"]


@dataclass
class Past:
    """A stored batch, as it relates to the rows in hand."""

    stored: Stored
    history: "BatchHistory"
    same_skill: bool  # else it only may be

    @property
    def id(self) -> int:
        return int(self.stored["id"])

    @property
    def same_file(self) -> bool:
        table = self.history.table
        same_sheet = self.stored["sheet"] in (None, table.sheet) or not table.other_sheets
        return same_sheet and self.stored["file"] == self.history.file

    @cached_property
    def records(self) -> Sequence[Stored]:
        query = "SELECT * FROM batch_rows WHERE batch = ? ORDER BY id"
        return self.history.store.query(query, self.id)

    @cached_property
    def pairs(self) -> Pairs:
        key = self.history.key or self.stored["key_column"]
        return self.history.pairing.pair(self.records, key)

    @cached_property
    def running(self) -> bool:
        runs = self.history.store.query("SELECT run FROM batch_runs WHERE batch = ?", self.id)
        return any(live_runs.is_at_work(run) for (run,) in runs)

    @property
    def unfinished(self) -> bool:
        """Also if it was finished with a part of these rows only."""
        records = self.pairs.records.values()
        return not self.stored["finished"] or any(r["status"] != "done" for r in records)

    @property
    def ran(self) -> set[int]:
        """The rows that it has run, or may run at any moment."""
        return {i for i, record in self.pairs.records.items() if self.running or has_run(record)}

    @property
    def is_rewritten(self) -> bool:
        """It broke off, and these rows look like its own, though each has been changed."""
        rows = self.history.pairing.hashes
        return not self.stored["finished"] and share_a_column(self.pairs.left_over, rows)

    def __str__(self) -> str:
        return f"batch {self.id} ({self.stored['skill']} on {self.stored['file']})"


class BatchHistory:
    def __init__(self, store: Store, linked: Program, table: Table, key: str | None) -> None:
        self.store, self.table, self.key = store, table, key
        self.file = str(table.path.resolve())
        self.pairing = RowMatcher(table)
        self._program = linked
        self._kinship: dict[tuple[str, str | None], Kinship] = {}
        # What happens from now on happens behind the back of whoever gave the command.
        known = store.query("SELECT id, finished FROM batches")
        self._known = {batch["id"]: batch["finished"] for batch in known}

    def batches(self, *, every: bool = False) -> Iterator[Past]:
        """Those that this skill ran or may have run, the newest first. Of the finished ones on
        other files only the last few, unless `every` one is wanted."""
        finished = 0
        for stored in self.store.query("SELECT * FROM batches ORDER BY id DESC"):
            identity = stored["skill"], stored["digest"]
            if identity not in self._kinship:
                self._kinship[identity] = self._related(Path(stored["skill"]), stored["digest"])
            kinship = self._kinship[identity]
            if kinship == "other" or (kinship == "alike" and stored["finished"]):
                continue
            past = Past(stored, self, kinship == "same")
            finished += stored["finished"]
            is_recent = not stored["finished"] or finished <= _FINISHED_LOOKED_AT
            if every or past.same_file or is_recent:
                yield past

    def _related(self, path: Path, digest: str | None) -> Kinship:
        """Whether the skill that lay at `path` is this one: moved, renamed, copied or mended."""
        ours = self._program.skill
        if path == ours.path or digest == self._program.digest:
            return "same"
        theirs = file.read(path)
        if not theirs.source:  # it is gone
            return "same" if path.stem == ours.name else "perhaps"
        with contextlib.suppress(BadInput):
            if program.link(theirs).digest == self._program.digest:
                return "same"
        if theirs.source != ours.source and (self._was(ours, theirs) or self._was(theirs, ours)):
            return "same" if path.stem == ours.name else "perhaps"
        if path.stem == ours.name:
            return "perhaps"
        return "alike" if _alike(ours, theirs) else "other"

    def _was(self, skill: Skill, earlier: Skill) -> bool:
        query = "SELECT 1 FROM skill_versions WHERE name = ? AND content = ?"
        return bool(self.store.query(query, library.name_of(skill.path), earlier.source))

    def to_resume(self, number: int | None) -> Past | None:
        """The batch with this number. With none: the last on this file or, since the file may have
        been moved, the one that shares the most rows with it."""
        batches = list(self.batches())
        if number is not None:
            if not (found := self.store.query("SELECT * FROM batches WHERE id = ?", number)):
                raise BadInput(f"There is no batch {number}.")
            chosen: Past | None = Past(found[0], self, same_skill=True)
            batches = [past for past in batches if past.running]
        else:
            own = [past for past in batches if past.same_skill]
            chosen = next((past for past in own if past.same_file), None)
            sharing = (past for past in own if past.pairs.records)
            chosen = chosen or max(sharing, key=lambda p: len(p.pairs.records), default=None)
            chosen = chosen or next((past for past in own if past.is_rewritten), None)
        if rival := self._rival(chosen, batches):
            choices = [
                f"--batch {past.id} to go on with {past}" for past in (rival, chosen) if past
            ]
            raise BadInput(
                f"Some of these rows were already run by {rival}, "
                "and it is not clear whether that is the batch to resume.",
                hint=f"Add {', or '.join(choices)}.\n"
                "To run every row again, use --restart in place of --resume.",
            )
        return chosen

    def _rival(self, chosen: Past | None, batches: list[Past]) -> Past | None:
        """Another batch that ran a row which going on with the chosen one would run."""
        records = chosen.pairs.records if chosen else {}
        due = {
            i for i in range(len(self.table.rows)) if i not in records or not has_run(records[i])
        }
        for past in batches:
            if chosen and past.id == chosen.id:
                continue
            if not chosen or past.id > chosen.id or past.running:
                repeated = due
            elif past.stored["finished"] or (past.same_file and chosen.same_file):
                continue
            else:  # the chosen one was started later, but without these rows
                repeated = due - set(records)
            if repeated and repeated & past.ran:
                return past
        return None

    def refuse_to_repeat(self) -> None:
        """Starting afresh over a batch that broke off would run its finished rows again."""
        unexplained = set(range(len(self.table.rows)))
        for past in self.batches():
            if not unexplained:
                return
            ran = past.ran & unexplained
            if ran and past.running:
                raise _running(past)
            if ran and (past.unfinished or not self._known.get(past.id)):
                state = "An unfinished batch" if past.unfinished else "Meanwhile, another batch"
                number = "" if past.same_skill else f" --batch {past.id}"
                raise BadInput(
                    f"{state} has already run {len(ran)} of these rows: {past}.",
                    hint=f"Add --resume{number} to go on from there, "
                    "or --restart to run every row again.",
                )
            if past.same_skill:
                unexplained -= set(past.pairs.records)

    def refuse_running_rows(self) -> None:
        for past in self.batches():
            if past.running and past.ran:
                raise _running(past)

    def refuse_to_race(self) -> None:
        """A restart repeats what its user knew of, and not what has been started since."""
        self.refuse_running_rows()
        for past in self.batches():
            if past.id not in self._known and past.ran:
                raise BadInput(
                    f"While this run waited, {past} was started and ran some of these rows.",
                    hint="Use --resume to go on from there, or --restart once more to repeat them.",
                )


def _running(past: Past) -> BadInput:
    return BadInput(
        f"Another process is running these rows, as {past}.",
        hint="Join it with --resume, wait for it, or end it with: desktop-agent stop",
    )


def _alike(one: Skill, other: Skill) -> bool:
    """More than half of the steps are the same, as in a copy that was mended."""
    ours, theirs = (set(printer.lines(skill.steps)) for skill in (one, other))
    return 2 * len(ours & theirs) > min(len(ours), len(theirs))
