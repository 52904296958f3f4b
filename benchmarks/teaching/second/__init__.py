"""The second half: twelve model-written tasks. Its sites have the ports 18411 to 18416.

It is held out: written without sight of the learning code, and not to be tuned on.
A reference uses only the values that the goal states, so each task can be a skill with no model.
"""

from benchmarks.tasks.suite.task import Task
from benchmarks.teaching.second import desktop, web

TASKS = {task.name: task for module in (desktop, web) for task in Task.defined_in(module)}
