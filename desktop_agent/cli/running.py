"""What `run`, `do` and `skill run` share: an agent on this terminal, and its exit status."""

import signal
import sys
from collections.abc import Callable
from typing import Any, NoReturn

import typer

from desktop_agent.agent.agent import Agent
from desktop_agent.cli.prompt import TerminalApprover
from desktop_agent.cli.reporter import Reporter
from desktop_agent.errors import AgentError, explained
from desktop_agent.events import Result
from desktop_agent.runner.runner import status_of


def execute(
    work: Callable[[Agent], Result], as_json: bool, *, batch: bool = False, **options: Any
) -> Result:
    reporter = Reporter(as_json, batch=batch)
    approver = (
        TerminalApprover() if sys.stdin and sys.stdin.isatty() and sys.stderr.isatty() else None
    )
    try:
        with Agent(approver=approver, on_event=reporter, **options) as agent:
            if approver:
                approver.check, approver.pause_output = agent.raise_if_stopped, reporter.paused
            _stop_on_signals(agent)
            return work(agent)
    except (AgentError, OSError) as caught:
        error = explained(caught)
        if not reporter.result:
            reporter(Result(status_of(error), error=str(error), exit_status=error.exit_status))
        assert reporter.result
        return reporter.result


def finish(result: Result) -> NoReturn:
    raise typer.Exit(result.exit_status)


def _stop_on_signals(agent: Agent) -> None:
    """The run ends at its next check, with no key left down. A second signal ends it outright."""

    def stop(number: int, _: object) -> None:
        signal.signal(number, signal.SIG_DFL)
        agent.stop()

    for name in ("SIGINT", "SIGTERM", "SIGHUP"):  # Windows lacks the last
        if (number := getattr(signal, name, None)) and signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, stop)
