"""More tasks, to see how far the small planner's results on the desktop suite carry over.

They are used as the suite's are. The capable planner was adjusted on them.
"""

from benchmarks.tasks.suite.task import Task
from benchmarks.tasks.unseen import calculator, editors, files, office, services, shop

__all__ = ["TASKS"]

TASKS = {
    task.name: task
    for module in (editors, files, office, calculator, shop, services)
    for task in Task.defined_in(module)
}
