"""The first half: twelve model-written tasks. Its sites have the ports 18401 to 18406.

A reference uses only the values that the goal states, so each task can be a skill with no model.
"""

from benchmarks.tasks.suite.task import Task
from benchmarks.teaching.first import desktop, web

TASKS = {task.name: task for module in (desktop, web) for task in Task.defined_in(module)}
