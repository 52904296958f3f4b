"""The confined process's end of the line: orders come in, and messages go out, as lines of JSON."""

import json
import os
import sys
from collections.abc import Callable
from typing import Any

from desktop_agent.errors import AgentError

Tell = Callable[..., None]  # sends its keyword arguments as one message


def serve(work: Callable[[dict[str, Any], Tell], None]) -> None:
    """Whatever else prints goes to standard error, so that it can't be taken for a message."""
    out = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)

    def tell(**fields: object) -> None:
        print(json.dumps(fields), file=out, flush=True)

    try:
        work(receive(), tell)
    except AgentError as error:
        tell(error=[error.exit_status, error.message, error.hint])


def receive() -> Any:
    return json.loads(sys.stdin.readline())
