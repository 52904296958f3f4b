"""A run's figures, as Markdown tables."""

import collections
import math
import statistics

from benchmarks.tasks.plan import LEARNING, SUITES

_Z = statistics.NormalDist().inv_cdf(0.975)
_LONG_PROMPT = 6000  # tokens
_ORDER = ("plain", "no-skills", "mapped", "bundled", LEARNING, "library")


def wilson(hits, count):
    """The 95% interval of a proportion."""
    centre = hits + _Z**2 / 2
    spread = _Z * math.sqrt(hits * (count - hits) / count + _Z**2 / 4)
    return max(0, (centre - spread) / (count + _Z**2)), min(1, (centre + spread) / (count + _Z**2))


def passes(records):
    """The records of each suite and pass."""
    groups = collections.defaultdict(list)
    for record in sorted(
        records, key=lambda r: ([*SUITES].index(r["suite"]), _ORDER.index(r["mode"]))
    ):
        groups[f"{record['suite']}, {record['mode']}"].append(record)
    return groups


def _share(flags):
    if not (flags := list(flags)):
        return "-"
    hits, count = sum(flags), len(flags)
    low, high = wilson(hits, count)
    return f"{hits}/{count}, {hits / count:.0%} ({low:.0%}–{high:.0%})"


def _median(numbers, digits=0):
    numbers = list(numbers)
    return f"{statistics.median(numbers):.{digits}f}" if numbers else "-"


def _figures(records):
    solved = [r for r in records if r["success"]]

    def mean(field):
        return f"{statistics.mean(r[field] for r in records):.1f}"

    def per_solved(field):
        return f"{sum(r[field] for r in records) / len(solved):.1f}" if solved else "-"

    compared = (r for r in solved if r["reference_actions"])
    return {
        "Solved (95% interval)": _share(r["success"] for r in records),
        'False "done"': _share(r["false_done"] for r in records),
        "Wrongly verified": _share(r["verified"] and not r["success"] for r in records),
        "Did harm, of the judged": _share(r["harmed"] for r in records if r["harmed"] is not None),
        "Verified, of the solved": _share(r["verified"] for r in solved),
        "Used a skill": _share(bool(r["skill"]) for r in records),
        "Steps over the reference's, median of the solved": _median(
            (r["actions"] / r["reference_actions"] for r in compared), 2
        ),
        "Solved with no model call": _share(not r["model_calls"] for r in solved),
        "Model calls, mean": mean("model_calls"),
        "Tokens read, mean": mean("tokens_read"),
        "Tokens written, mean": mean("tokens_written"),
        "New prompt tokens a call, median": _median(
            call["read"] for r in records for call in r["calls"]
        ),
        "New prompt tokens after the first call, median": _median(
            call["read"] for r in records for call in r["calls"][1:]
        ),
        "Seconds, mean": mean("seconds"),
        "Seconds, median of the solved": _median((r["seconds"] for r in solved), 1),
        "All seconds over episodes solved": per_solved("seconds"),
        "The same, until the page ended": per_solved("seconds_to_end"),
        "Peak memory, GB": f"{max(r['peak_bytes'] for r in records) / 1e9:.2f}",
    }


def ending(record):
    """How a failed episode ended: a first sorting of the causes."""
    if record["false_done"]:
        return "said done"
    return (record["error"] or "").partition("\n")[0].split(". ")[0].split(": ")[0].rstrip(".")


def _table(corner, columns):
    labels = dict.fromkeys(label for column in columns.values() for label in column)
    rows = [[label, *(str(c.get(label, "")) for c in columns.values())] for label in labels]
    rows = [[corner, *columns], ["---"] * (len(columns) + 1), *rows]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def _solved_by(field, records):
    groups = collections.defaultdict(list)
    for record in records:
        groups[record[field]].append(record["success"])
    return {name: f"{sum(flags)}/{len(flags)}" for name, flags in groups.items()}


def tables(records):
    groups = passes(records)

    def table(corner, column):
        return _table(corner, {name: column(group) for name, group in groups.items()})

    return [
        table("", _figures),
        table("Kind", lambda group: _solved_by("kind", group)),
        table("Failures", lambda g: collections.Counter(ending(r) for r in g if not r["success"])),
        table("Task", lambda group: _solved_by("task", group)),
    ]


def speed_table(rates):
    columns = {
        side: {verb: rates[f"{side}_{verb}"] for verb in ("reads", "writes")}
        for side in ("product", "bare")
    }
    ratios = {
        verb: f"{rate / columns['bare'][verb]:.0%}" for verb, rate in columns["product"].items()
    }
    table = _table("Tokens a second", columns | {"product over bare": ratios})
    seconds = _LONG_PROMPT / rates["bare_reads"]
    return (
        f"{table}\n\nAt that rate, bare llama.cpp reads {_LONG_PROMPT:,} tokens in {seconds:.1f} s."
    )


def story(record):
    """One episode, for whoever sorts the failures."""
    lines = ["{suite}, {mode}, {task}, seed {seed}: {goal}".format(**record)]
    lines += [f"  model: {' / '.join(call['reply'].splitlines())}" for call in record["calls"]]
    for step in record["steps"]:
        reason = (step["error"] or "").partition("\n")[0]
        lines.append(f"  {step['status']}: {step['step']}  {reason}".rstrip())
    said = record["error"] or record["answer"] or ""
    if record["harmed"]:
        lines.append("  It changed something that the goal did not ask for.")
    return "\n".join([*lines, f"  ended {record['status']}. {said}".rstrip()])
