"""More tasks like those of the desktop suite, many with several pages or objects."""

from benchmarks.tasks.suite.task import Task
from benchmarks.tasks.unseen import calculator, editors, files, office, services, shop

__all__ = ["TASKS"]

TASKS = {
    task.name: task
    for module in (editors, files, office, calculator, shop, services)
    for task in Task.defined_in(module)
}
