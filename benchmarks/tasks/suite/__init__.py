"""The desktop suite: tasks in real applications, judged from outside the agent.

    instance = TASKS["rename-file"].instance(seed=7, wording=1)
    with harness.desktop() as (desk, site):
        instance.set_up(desk, site)
        passed = instance.judge(desk, site, desk.agent().run(instance.goal))

Each instance needs a desktop of its own. The seed alone decides the values.
"""

from benchmarks.tasks.suite import across, browser, calculators, editors, files, sheets, writer
from benchmarks.tasks.suite.task import Instance, Task

__all__ = ["TASKS", "Instance", "Task"]

TASKS = {
    task.name: task
    for module in (editors, files, sheets, writer, calculators, browser, across)
    for task in Task.defined_in(module)
}
