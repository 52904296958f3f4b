"""Runs a batch's rows on one desktop."""

from collections.abc import Callable
from functools import partial

from desktop_agent.agent.batches.batch import Batch
from desktop_agent.agent.batches.due_rows import DueRows
from desktop_agent.agent.replay.frame import Frame
from desktop_agent.agent.replay.interpreter import Interpreter
from desktop_agent.errors import AgentError, Stopped, TaskFailed
from desktop_agent.runner.runner import Runner

_WAIT = 0.2  # seconds between looks at a row that another process is running


def run(batch: Batch, runner: Runner, interpreter: Interpreter, rows: DueRows) -> None:
    if len(rows):
        shared = batch.frame(batch.due[0])
        interpreter.run_guarded(shared.program.skill.setup, shared)
    while not rows.are_over():
        if not (entry := rows.take()):
            runner.cancel.sleep(_WAIT)
            continue
        frame = batch.frame(entry)
        error: AgentError | None = Stopped("Stopped.")
        try:
            error = attempt(runner, interpreter, shared, frame, partial(rows.before_input, entry))
            if isinstance(error, TaskFailed):
                interpreter.recover(frame, error)
        finally:
            rows.end(entry, frame.outputs, error)
        if error and not batch.goes_on_after(error):
            raise error


def attempt(
    runner: Runner,
    interpreter: Interpreter,
    shared: Frame,
    frame: Frame,
    on_input: Callable[[], None],
) -> AgentError | None:
    """One row, with the variables that `setup` has left in `shared`."""
    frame.variables.values = shared.variables.values | frame.variables.values
    runner.on_input = on_input
    runner.start_afresh()
    try:
        interpreter.run(frame.program.skill.steps, frame)
    except AgentError as error:
        return error
    finally:
        runner.on_input = lambda: None  # tidying up after a row is no effect of the row
    return None
