"""Finds the rows that other batches have run, which `--only-new` leaves out."""

import json
from collections import defaultdict
from collections.abc import Sequence
from sqlite3 import Row as Stored

from desktop_agent.agent.batches import file_marks, live_runs
from desktop_agent.agent.batches.history import BatchHistory, Past
from desktop_agent.agent.batches.row_matching import has_run
from desktop_agent.errors import BadInput
from desktop_agent.store import Store


def run_elsewhere(
    history: BatchHistory, *, only_new: bool, resumed: Past | None
) -> dict[int, Stored]:
    """The record of each such row, by its index. A batch that is resumed keeps the rows that it has
    run itself, and loses those that a later one took up as new."""
    if not only_new and not resumed:
        return {}
    others = [past for past in history.batches(every=True) if not resumed or past.id != resumed.id]
    if resumed and not (only_new or _took_only_new(resumed)):
        others = [past for past in others if past.id > resumed.id and _took_only_new(past)]
    own = [past for past in others if past.same_skill]
    found = _paired(history, [resumed, *own] if resumed else own) if own else {}
    for past in others if only_new and not resumed else ():
        if (
            past.same_file
            and not past.same_skill
            and _paired(history, [past]).keys() - found.keys()
        ):
            raise BadInput(
                f"Some of these rows were run by {past}, which may or may not be this skill.",
                hint=f"If it is, run once with: --resume --batch {past.id}\n"
                "If it is not, run once with --restart in place of --only-new.",
            )
    return {i: r for i, r in found.items() if not resumed or r["batch"] != resumed.id}


def _took_only_new(past: Past) -> bool:
    return bool(json.loads(past.stored["options"] or "{}").get("only_new"))


def _paired(history: BatchHistory, batches: Sequence[Past]) -> dict[int, Stored]:
    """In one go, so that a row which stands twice needs two records."""
    records = [record for past in batches for record in past.records if _counts(record)]
    if history.table.of_files:
        return _files(history, records)
    keys = (past.stored["key_column"] for past in batches if past.same_file)
    return history.pairing.pair(records, history.key or next(keys, None)).records


def _counts(record: Stored) -> bool:
    return has_run(record) or bool(record["claimed"] and live_runs.is_at_work(record["run"]))


def _files(history: BatchHistory, records: list[Stored]) -> dict[int, Stored]:
    by_path = defaultdict(list)
    for record in records:
        by_path[record["file"]].append(record)
    found = {}
    for index, row in enumerate(history.table.rows):
        path = row.cells[0]
        if same := next((record for record in by_path[path] if _is_of(record, path)), None):
            found[index] = same
    return found


def _is_of(record: Stored, path: str) -> bool:
    """Another file under the same name is new, unless a row is at work on that name."""
    stamp = file_marks.stamp(path)
    if record["claimed"] or stamp in (None, record["stamp"]):
        return True
    return record["content"] is not None and record["content"] == file_marks.content(path)


def close_cut_off_files(store: Store) -> None:
    """A row that was killed may have changed its own file. So the file as it is now counts as that
    row's, and only a later one as new."""
    for record in store.query(
        "SELECT id, run, file FROM batch_rows WHERE claimed AND file NOT NULL"
    ):
        if not live_runs.is_at_work(record["run"]):
            store.query(
                "UPDATE batch_rows SET claimed = 0, stamp = coalesce(?, stamp), "
                "content = coalesce(?, content) WHERE id = ? AND run = ?",
                file_marks.stamp(record["file"]),
                file_marks.content(record["file"]),
                record["id"],
                record["run"],
            )


def of_files_that_have_gone(history: BatchHistory, present: set[int]) -> list[Stored]:
    """The rows that this pattern once had, apart from those with these ids. The oldest first."""
    batches = [past for past in history.batches() if past.same_skill and past.same_file]
    records = (record for past in reversed(batches) for record in past.records)
    return [record for record in records if has_run(record) and record["id"] not in present]
