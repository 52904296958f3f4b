"""The tasks by half, and the instances of a task that are played."""

import itertools

from benchmarks.teaching import first, second

HALVES = {"first": first.TASKS, "second": second.TASKS}
TAUGHT, SAME, OTHER = "taught", "same-words", "other-words"


def depends_on_data(task):
    """Whether the task is marked as having a choice, a loop or a sum that the data decides."""
    return getattr(task, "depends_on_data", False)


def instances(task):
    """By trial. The replays take the next two seeds that share no value of the goal with seed 1."""
    taught = task.instance(1, 0)
    seeds = (
        seed
        for seed in itertools.count(2)
        if not task.instance(seed, 0).inputs.items() & taught.inputs.items()
    )
    return {
        TAUGHT: taught,
        SAME: task.instance(next(seeds), 0),
        OTHER: task.instance(next(seeds), 1),
    }
