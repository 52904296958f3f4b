"""The result of a command whose work is done in a confined process, and so is in no run log."""

import time
from collections.abc import Callable

from desktop_agent.errors import AgentError, BadInput, NotReady
from desktop_agent.events import Result
from desktop_agent.runner.runner import status_of


def of(work: Callable[[], None]) -> Result:
    """As in any run, bad input and a machine that is not ready are raised."""
    start, failure = time.monotonic(), None
    try:
        work()
    except (BadInput, NotReady):
        raise
    except AgentError as error:
        failure = error
    return Result(
        status_of(failure) if failure else "done",
        seconds=round(time.monotonic() - start, 3),
        error=str(failure) if failure else None,
        exit_status=failure.exit_status if failure else 0,
    )
