"""The process that explores, inside the jail. It takes its orders as a line of JSON, and tells what
it finds in the same way."""

import json
import os
import sys
import time
from collections.abc import Callable
from typing import Any

from desktop_agent.agent import sample_desktop
from desktop_agent.agent.explore.explorer import Explorer
from desktop_agent.agent.explore.progress import Progress
from desktop_agent.errors import AgentError
from desktop_agent.runner.runner import Runner


def main(orders: dict[str, Any]) -> None:
    out = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)

    def tell(**fields: object) -> None:
        print(json.dumps(fields), file=out, flush=True)

    def on_a_fresh_desktop(work: Callable[[Runner], None]) -> None:
        sample_desktop.use(
            orders["app"], lambda _, runner: work(runner), confined=orders["confined"]
        )

    deadline, done = time.monotonic() + orders["seconds"], set(map(tuple, orders["done"]))
    try:
        tell(is_whole=Explorer(on_a_fresh_desktop, Progress(deadline, tell, done)).explore())
    except AgentError as error:
        tell(error=[error.exit_status, error.message, error.hint])


if __name__ == "__main__":
    main(json.loads(sys.stdin.readline()))
