"""One call of a model, as the faces are told of it."""

import dataclasses
import time
from collections.abc import Callable

from desktop_agent.errors import TaskFailed
from desktop_agent.events import Planned, Thinking, Writing
from desktop_agent.models.base import Reply, Request
from desktop_agent.planner.base import Assignment


def step_lines(
    assignment: Assignment,
    request: Request,
    read: Callable[[Reply], list[str]],
    *,
    asks_for_a_plan: bool = True,
) -> list[str]:
    """`read` finds the lines in a reply. Those of one that was cut off are never returned.
    Only a plan is shown while it is written: any other reply would look like steps to come."""
    assignment.emit(Thinking(assignment.model.name))
    start, lines = time.monotonic(), []
    if asks_for_a_plan:
        request = dataclasses.replace(request, on_text=lambda text: assignment.emit(Writing(text)))
    reply = assignment.model.complete(request)
    try:
        lines = read(reply)
    finally:
        seconds = round(time.monotonic() - start, 2)
        assignment.emit(Planned(lines, reply.tokens_read, reply.tokens_written, seconds))
    if reply.cut_off:
        raise TaskFailed("The reply was cut off, so none of it was run. Write a shorter one.")
    return lines
