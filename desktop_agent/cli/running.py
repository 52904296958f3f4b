"""What `run`, `do` and `skill run` share: an agent on this terminal, and its exit status."""

import contextlib
import signal
import sys
from collections.abc import Callable, Iterator
from typing import Any, NoReturn

import typer

from desktop_agent.agent.api import Agent
from desktop_agent.cli.prompt import TerminalApprover
from desktop_agent.cli.reporter import Reporter
from desktop_agent.cli.stop import early
from desktop_agent.errors import AgentError, Stopped, explained
from desktop_agent.events import Event, Explored, Practised, Result, Started
from desktop_agent.runner.runner import status_of


def execute(
    work: Callable[[Agent], Result], as_json: bool, *, batch: bool = False, **options: Any
) -> Result:
    reporter = Reporter(as_json, batch=batch)
    approver = (
        TerminalApprover() if sys.stdin and sys.stdin.isatty() and sys.stderr.isatty() else None
    )
    interruptions = _Interruptions(reporter)
    try:
        with Agent(approver=approver, on_event=interruptions.report, **options) as agent:
            if approver:
                approver.check, approver.pause_output = agent.raise_if_stopped, reporter.paused
            with interruptions.stopping(agent):
                result = work(agent)
    except BrokenPipeError:  # the reader, such as `head`, has had enough
        raise
    except (AgentError, OSError, UnicodeEncodeError, KeyboardInterrupt) as caught:
        error = Stopped("Stopped.") if isinstance(caught, KeyboardInterrupt) else explained(caught)
        if not reporter.result:
            reporter(Result(status_of(error), error=str(error), exit_status=error.exit_status))
        assert reporter.result
        result = reporter.result
    if interruptions.lost_output:
        raise interruptions.lost_output
    return result


def finish(result: Result) -> NoReturn:
    raise typer.Exit(result.exit_status)


class _Interruptions:
    """Signals, and output that can't be written.

    Once a run is under way they stop it at its next check, with no key left down and its record
    complete. Before that there is nothing to tidy up, so they end the command wherever it is.
    """

    def __init__(self, reporter: Reporter) -> None:
        self._reporter = reporter
        self._agent: Agent | None = None
        self._starting = True
        self.lost_output: OSError | None = None

    def report(self, event: Event) -> None:
        if isinstance(event, Started | Practised | Explored):
            self._starting = False
        try:
            self._reporter(event)
        except OSError as error:
            if self._starting:
                raise
            self.lost_output = error
        if self._agent and (self.lost_output or (early.stopped and isinstance(event, Started))):
            self._agent.stop()

    @contextlib.contextmanager
    def stopping(self, agent: Agent) -> Iterator[None]:
        """A second signal ends the process outright."""

        def stop(number: int, _: object) -> None:
            signal.signal(number, signal.SIG_DFL)
            early.stop()  # in case the exception below is dropped
            agent.stop()
            if self._starting:
                raise KeyboardInterrupt

        self._agent = agent
        for name in ("SIGINT", "SIGTERM", "SIGHUP"):  # Windows lacks the last
            number = getattr(signal, name, None)
            if number and signal.getsignal(number) != signal.SIG_IGN:
                signal.signal(number, stop)
        try:
            early.check()
            yield
        finally:
            self._starting = False
