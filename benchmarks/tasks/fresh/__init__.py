"""Tasks from an office worker's day.

A model wrote them without sight of the planner. They are held out from tuning: do not adjust a
planner or a prompt on them.
"""

from benchmarks.tasks.fresh import documents, folders, mail, notes, portal, workbooks
from benchmarks.tasks.suite.task import Task

__all__ = ["TASKS"]

TASKS = {
    task.name: task
    for module in (mail, portal, workbooks, documents, folders, notes)
    for task in Task.defined_in(module)
}
