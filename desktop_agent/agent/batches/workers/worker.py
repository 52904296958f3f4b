"""A worker: it runs the skill's `setup`, and then each row that its command gives it.

Run as `python -m ...worker DESCRIPTOR`, with its end of the line to the command.
"""

import contextlib
import os
import signal
import sys
from collections.abc import Iterator
from functools import partial
from multiprocessing.connection import Connection

from desktop_agent.agent.batches import one_by_one
from desktop_agent.agent.batches.workers import messages as m
from desktop_agent.agent.batches.workers.proxies import CommandLink, WorkerSession
from desktop_agent.agent.goal.plan import loop
from desktop_agent.agent.replay.frame import Frame
from desktop_agent.agent.replay.interpreter import Interpreter
from desktop_agent.agent.replay.world import Live
from desktop_agent.cancel import Cancel
from desktop_agent.errors import AgentError, NotReady, Stopped, TaskFailed, explained
from desktop_agent.events import Event
from desktop_agent.planner.short_question import Asker
from desktop_agent.runner.files import disk

_MOST_FAILURES = 3  # rows in a row, after which the fault may be this desktop's
_BETWEEN_LOOKS = 0.2  # seconds. One that waits for a server leaves the CPU to the others.
_ENDED = "Its process was told to end."  # which is no stop of the whole batch


class Worker:
    def __init__(self, command: CommandLink, orders: m.Orders, session: WorkerSession) -> None:
        self._command, self._session = command, session
        self._shared = Frame(orders.program, orders.variables)
        self._runner = runner = session.runner(self._emit, screen=orders.program.needs_screen)
        runner.pictures, runner.alone_at_files = False, self._alone_at_files
        runner.finder.every = _BETWEEN_LOOKS
        self._world = Live(runner, Asker(session.model, runner.emit, session.secrets.redact))
        self._interpreter = Interpreter(self._world, partial(loop.delegated, session, runner))

    def _emit(self, event: Event) -> None:
        if not event.live:
            self._command.tell(m.Emitted(self._session.secrets.scrubbed(event)))

    @contextlib.contextmanager
    def _alone_at_files(self) -> Iterator[None]:
        """The lock on the disk keeps out other runs, but only those of this machine."""
        with self._command.turn("files"), disk.alone(self._runner.cancel):
            yield

    def run(self) -> None:
        """Until it is stopped, or gives up."""
        with self._session.watching(self._runner):
            try:
                self._interpreter.run_guarded(self._shared.program.skill.setup, self._shared)
            except TaskFailed as failure:
                self._blame_application(failure)
                raise
            failures = 0
            while failures < _MOST_FAILURES:
                frame = Frame(self._shared.program, self._command.ask(m.WantsRow()))
                failures = 0 if self._row(frame) else failures + 1
            self._command.tell(m.Retired())

    def _blame_application(self, failure: TaskFailed) -> None:
        if application := self._runner.workspace.ended_application():
            raise NotReady(f"Its application, {application}, has ended. {failure.message}")

    def _row(self, frame: Frame) -> bool:
        runner, interpreter, has_acted = self._runner, self._interpreter, False

        def on_input() -> None:
            nonlocal has_acted
            if not has_acted:
                self._command.ask(m.WantsToAct())
                has_acted = True

        error = one_by_one.attempt(runner, interpreter, self._shared, frame, on_input)
        if isinstance(error, Stopped | NotReady):
            raise error
        if isinstance(error, TaskFailed):
            self._blame_application(error)
            interpreter.recover(frame, error)
        failure = error and m.portable(error)
        self._command.tell(
            m.EndedRow(frame.outputs, failure, interpreter.evidence, self._world.controls)
        )
        return not error


def _enter_folder(orders: m.Orders) -> None:
    if orders.needs_files and not orders.witness.exists():
        raise NotReady(
            f"The skill works with files, and the node {os.uname().nodename} does not see yours.",
            hint="Put them on a disk that every node has under the same path, "
            "and name a folder there with --sandbox-home.",
        )
    with contextlib.suppress(OSError):  # a node may lack it
        os.chdir(orders.folder)


def main(pipe: Connection) -> None:
    cancel = Cancel()
    signal.signal(signal.SIGTERM, lambda *_: cancel.stop(_ENDED))
    command = CommandLink(pipe, cancel)
    with contextlib.suppress(Stopped), contextlib.ExitStack() as opened:
        try:
            orders: m.Orders = command.reply()
            _enter_folder(orders)
            session = WorkerSession(command, orders)
            opened.enter_context(session.opened)
            Worker(command, orders, session).run()
        except (AgentError, OSError) as error:
            reason = NotReady(_ENDED) if error.args == (_ENDED,) else explained(error)
            command.tell(m.GaveUp(m.portable(reason)))


if __name__ == "__main__":
    main(Connection(int(sys.argv[1])))
