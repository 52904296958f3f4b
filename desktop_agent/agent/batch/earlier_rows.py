"""Finds the rows that other batches have run, which `--only-new` leaves out."""

import json
from collections import defaultdict
from sqlite3 import Row as Stored

from desktop_agent.agent.batch import file_marks, presence
from desktop_agent.agent.batch.history import History, Past
from desktop_agent.agent.batch.pairing import has_run


def run_elsewhere(history: History, *, only_new: bool, resumed: Past | None) -> dict[int, Stored]:
    """The record of each such row, by its index. A batch that is resumed keeps the rows that it has
    run itself, and loses those that a later one took up as new."""
    if not only_new and not resumed:
        return {}
    others = [past for past in history.batches(every=True) if not resumed or past.id != resumed.id]
    if resumed and not (only_new or _took_only_new(resumed)):
        others = [past for past in others if past.id > resumed.id and _took_only_new(past)]
    records = [record for past in others for record in past.records if _counts(record)]
    if not records:
        return {}
    own = [record for record in resumed.records if _counts(record)] if resumed else []
    if history.table.of_files:
        found = _files(history, [*own, *records])
    else:
        keys = (past.stored["key_column"] for past in (resumed, *others) if past)
        # In one go, so that a row which stands twice needs two records.
        key = history.key or next(keys)
        found = history.pairing.pair([*own, *records], key).records
    return {i: r for i, r in found.items() if not resumed or r["batch"] != resumed.id}


def _took_only_new(past: Past) -> bool:
    return bool(json.loads(past.stored["options"] or "{}").get("only_new"))


def _counts(record: Stored) -> bool:
    return has_run(record) or bool(record["claimed"] and presence.is_at_work(record["run"]))


def _files(history: History, records: list[Stored]) -> dict[int, Stored]:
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
    """Another file under the same name is new. But a row that was cut off may itself have changed
    its file."""
    stamp = file_marks.stamp(path)
    if record["claimed"] or stamp in (None, record["stamp"]):
        return True
    return record["content"] is not None and record["content"] == file_marks.content(path)
