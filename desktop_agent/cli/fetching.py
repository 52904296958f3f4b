"""Downloads that go on in the background, and the bars that show them."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import Any, Generic, TypeVar

from desktop_agent.cli import output
from desktop_agent.errors import Stopped
from desktop_agent.models.download import Progress
from desktop_agent.models.pull import Say

T = TypeVar("T")


class Fetch(Generic[T]):
    """It begins at once, and keeps what it has to say until it is shown."""

    def __init__(self, work: Callable[[Say, Progress], T]) -> None:
        self.stage: tuple[str, float, float | None] = "Starting", 0, None
        self.said: list[str] = []
        self.future: Future[T] = Future()
        self.is_given_up = False
        threading.Thread(target=self._run, args=[work], name="fetch", daemon=True).start()

    def _run(self, work: Callable[[Say, Progress], T]) -> None:
        try:
            self.future.set_result(work(self.said.append, self._note))
        except Exception as error:  # noqa: BLE001 (raised again by `show`)
            self.future.set_exception(error)

    def _note(self, what: str, done: float, total: float | None) -> None:
        if self.is_given_up:
            raise Stopped("Stopped.")
        self.stage = what, done, total


def show(main: Fetch[T], *others: Fetch[None]) -> T:
    """Until all have ended, or the main one has failed."""
    from rich.console import Console
    from rich.progress import Progress as Bars

    console, fetches = Console(stderr=True), list[Fetch[Any]]([main, *others])
    try:
        with Bars(console=console, transient=True, disable=not console.is_terminal) as bars:
            tasks = [bars.add_task("Starting", total=None) for _ in fetches]
            while True:
                is_over = not wait([each.future for each in fetches], 0.1).not_done
                is_over |= main.future.done() and bool(main.future.exception())
                for fetch, task in zip(fetches, tasks, strict=True):
                    while fetch.said:
                        output.say(fetch.said.pop(0))
                    what, done, total = fetch.stage
                    if what != bars.tasks[task].description:
                        bars.reset(task, description=what, total=total)
                        if bars.disable:
                            output.say(what)
                    bars.update(task, completed=done, total=total, visible=not fetch.future.done())
                if is_over:
                    return main.future.result()
    finally:
        for fetch in fetches:
            fetch.is_given_up = True
        wait([each.future for each in fetches], 1)  # so that a converter is ended
