"""A run's figures as a Markdown table, and its failures."""

from benchmarks.teaching.halves import HALVES, OTHER, SAME, TAUGHT, depends_on_data


def silently_wrong(record):
    return record["status"] == "done" and not record["right"]


def verdict(record):
    if silently_wrong(record):
        return "WRONG without saying so"
    return f"{'right' if record['right'] else 'not right'}, {record['status']}"


def _share(records, holds):
    return f"{sum(bool(holds(record)) for record in records)}/{len(records)}"


def _figures(run, half, tasks):
    taught, same, other = (
        [record for task in tasks if (record := run.trial(half, task, trial))]
        for trial in (TAUGHT, SAME, OTHER)
    )
    replays = same + other
    return {
        "Tasks": str(len(tasks)),
        "Solved": _share(taught, lambda r: r["right"]),
        "Became skills": _share(taught, lambda r: r["right"] and r["learned"]),
        "Right in the same words": _share(same, lambda r: r["right"]),
        "Right in other words": _share(other, lambda r: r["right"]),
        "Wrong without saying so": _share(replays, silently_wrong),
        "Right, with a skill recalled": _share(replays, lambda r: r["right"] and r["recalled"]),
        "Right, with no model call": _share(replays, lambda r: r["right"] and not r["model_calls"]),
    }


def table(run):
    """Each figure is out of the trials that have been played."""
    columns = {}
    for half, tasks in HALVES.items():
        marked = [name for name, task in tasks.items() if depends_on_data(task)]
        columns[half] = _figures(run, half, tasks)
        columns[f"{half}, data-dependent"] = _figures(run, half, marked)
    labels = next(iter(columns.values()))
    yield f"| | {' | '.join(columns)} |"
    yield "|---" * (len(columns) + 1) + "|"
    for label in labels:
        yield f"| {label} | {' | '.join(column[label] for column in columns.values())} |"


def failures(run):
    for half, tasks in HALVES.items():
        for task in tasks:
            for trial in (TAUGHT, SAME, OTHER):
                if record := run.trial(half, task, trial):
                    yield from _failure(f"{half} {task} {trial}", record, trial == TAUGHT)


def _failure(title, record, taught):
    if record["right"] and (record["learned"] or not taught):
        return
    yield f"\n{title}: {'left no skill' if record['right'] else verdict(record)}"
    for key in ("goal", "recalled", "harmed", "answer", "error", "notices"):
        if record[key]:
            yield f"  {key}: {record[key]}"
    for step in record["steps"]:
        yield f"    {step['status']:8}{step['step']}"
