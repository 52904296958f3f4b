"""Downloads that go on in the background, and the bars that show them."""

import contextlib
import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import Any, Generic, Self, TypeVar

from desktop_agent.cli import output
from desktop_agent.errors import Stopped
from desktop_agent.models.catalogue.download import Progress
from desktop_agent.models.catalogue.pull import Say

T = TypeVar("T")


class Fetch(Generic[T]):
    """It begins at once, and keeps what it has to say until it is shown."""

    def __init__(self, work: Callable[[Say, Progress], T]) -> None:
        self.stage: tuple[str, float, float | None] = "Starting", 0, None
        self.said: list[str] = []
        self.future: Future[T] = Future()
        self._is_given_up = False
        threading.Thread(target=self._run, args=[work], name="fetch", daemon=True).start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        """Gives it up, with a moment to end the programs that it has started."""
        self._is_given_up = True
        wait([self.future], 1)

    def _run(self, work: Callable[[Say, Progress], T]) -> None:
        try:
            self.future.set_result(work(self.said.append, self._note))
        except Exception as error:  # noqa: BLE001 (raised again by `show`)
            self.future.set_exception(error)

    def _note(self, what: str, done: float, total: float | None) -> None:
        if self._is_given_up:
            raise Stopped("Stopped.")
        self.stage = what, done, total


def show(*fetches: Fetch[Any]) -> None:
    """Until all have ended. The error of one that fails is raised, and the others are given up."""
    from rich.console import Console
    from rich.progress import Progress as Bars

    console = Console(stderr=True)
    with contextlib.ExitStack() as opened:
        bars = opened.enter_context(
            Bars(console=console, transient=True, disable=not console.is_terminal)
        )
        tasks = {
            opened.enter_context(each): bars.add_task("Starting", total=None) for each in fetches
        }
        while True:
            ended, going = wait([each.future for each in fetches], 0.1)
            for fetch, task in tasks.items():
                while fetch.said:
                    output.say(fetch.said.pop(0))
                what, done, total = fetch.stage
                if what != bars.tasks[task].description:
                    bars.reset(task, description=what, total=total)
                    if bars.disable:
                        output.say(what)
                bars.update(task, completed=done, total=total, visible=not fetch.future.done())
            for future in ended:
                future.result()
            if not going:
                return
