"""The confined process that explores."""

import time
from collections.abc import Callable
from typing import Any

from desktop_agent.agent.confined import inside, sample_desktop
from desktop_agent.agent.explore.explorer import Explorer
from desktop_agent.agent.explore.progress import Progress
from desktop_agent.runner.runner import Runner


def main(orders: dict[str, Any], tell: inside.Tell) -> None:
    def on_a_fresh_desktop(work: Callable[[Runner], None]) -> None:
        sample_desktop.use(
            orders["app"], lambda _, runner: work(runner), confined=orders["confined"]
        )

    deadline, done = time.monotonic() + orders["seconds"], set(map(tuple, orders["done"]))
    tell(is_whole=Explorer(on_a_fresh_desktop, Progress(deadline, tell, done)).explore())


if __name__ == "__main__":
    inside.serve(main)
