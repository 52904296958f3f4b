"""Settings and commands that lie in a submenu, on a dialog's other tab or on a preferences page.

A model wrote the tasks without sight of the maps, their ranking or the planner. Those in the files
named after an application are held out: do not read them while tuning, or adjust anything on them.
Those in tuning.py are about other settings, and are there to be tuned on.
The suite buried-german has Mousepad's held-out tasks in German. Run it with LANG=de_DE.UTF-8.
"""

import copy

from benchmarks.tasks.buried import calc, featherpad, german_goals, mousepad, tuning, writer
from benchmarks.tasks.suite.task import Task

__all__ = ["GERMAN", "TASKS", "TUNING"]

TASKS = {
    task.name: task
    for module in (mousepad, featherpad, writer, calc)
    for task in Task.defined_in(module)
}
TUNING = {task.name: task for task in Task.defined_in(tuning)}
GERMAN = {name: copy.copy(TASKS[name]) for name in german_goals.GOALS}
for _name, _task in GERMAN.items():
    _task.goal = german_goals.GOALS[_name]
