"""`desktop-agent schedule …` and `desktop-agent serve`"""

import os
import signal
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from desktop_agent.cli import options, output, schedule_add
from desktop_agent.errors import Refused

if TYPE_CHECKING:
    from desktop_agent.schedules.stored import Schedule, Schedules

app = options.group("Run skills by themselves: at set times, or when files arrive.")
app.command()(schedule_add.add)
Name = Annotated[str, typer.Argument(metavar="NAME", help="Its name in `schedule list`.")]


def _schedules() -> "Schedules":
    from desktop_agent.schedules.stored import Schedules
    from desktop_agent.store import Store

    return Schedules(Store())


@app.command("list")
def list_(as_json: options.Json = False) -> None:
    """Show the schedules, with their last and next runs."""
    schedules = _schedules().all()
    if as_json:
        for schedule in schedules:
            output.out_json(schedule.as_json())
    elif schedules:
        output.out("\n\n".join(map(_described, schedules)))
        schedule_add.warn_unless_served()
    else:
        output.say("There is no schedule. See: desktop-agent schedule add --help")


def _described(schedule: "Schedule") -> str:
    from desktop_agent.schedules import wording

    lines = [f"{schedule.name}: {schedule.job.trigger}", *wording.of_schedule(schedule)]
    return "\n".join(lines).replace("\n", "\n  ")


@app.command()
def remove(name: Name) -> None:
    """Remove a schedule. Its skill and its past runs stay."""
    _schedules().remove(name)
    output.say(f"Removed {name}.")


@app.command()
def pause(name: Name) -> None:
    """Keep a schedule from running until it is resumed."""
    schedules = _schedules()
    schedules.pause(schedules.find(name).name, "You have paused it.")
    output.say(f"Paused. To go on: desktop-agent schedule resume {name}")


@app.command()
def resume(name: Name, yes: schedule_add.Yes = False) -> None:
    """Let a schedule go on. If its skill has changed, you are asked to approve that."""
    schedules = _schedules()
    schedule = schedules.find(name)
    if schedule.hindrance:
        schedules.resume(name, *schedule_add.approved(schedule.job, yes=yes))
    else:
        schedules.resume(name, schedule.job, schedule.digest)
    output.say(f"{name} goes on.")
    schedule_add.warn_unless_served()


@app.command()
def run(name: Name) -> None:
    """Run a schedule now, with its report, to try it."""
    from desktop_agent.cancel import Cancel
    from desktop_agent.schedules.scheduled_run import ScheduledRuns
    from desktop_agent.store import Store

    schedule, turns = _schedules().find(name), ScheduledRuns(Store(), Cancel(), output.say)
    if schedule.hindrance:
        raise Refused("\n".join(schedule.advice))
    _stop_on_signals(turns.stop)
    result = turns.take(schedule, by_hand=True)
    raise typer.Exit(result.exit_status if result else 0)


@app.command()
def install(
    undo: Annotated[bool, typer.Option("--remove", help="Stop the service and remove it.")] = False,
) -> None:
    """Have your system keep `desktop-agent serve` running."""
    from desktop_agent.schedules import service

    own = service.of_this_system()
    if undo:
        output.say("The service is removed." if service.remove(own) else "No service is set up.")
    else:
        service.install(own)
        output.say(f"The service is running. Its log: {own.log}\n{own.advice}".strip())


def serve(
    data: Annotated[
        Path | None, typer.Option(metavar="DIR", help="The data folder, for a service.")
    ] = None,
    log: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Add what it prints to this file.")
    ] = None,
) -> None:
    """Run the schedules until Ctrl+C."""
    from desktop_agent.schedules.server import Server
    from desktop_agent.store import Store

    if data:
        os.environ["DESKTOP_AGENT_HOME"] = str(data.absolute())
    if log:
        sys.stderr = log.open("a", encoding="utf-8", errors="backslashreplace")
    server = Server(Store(), lambda text: output.say(f"{time.strftime('%Y-%m-%d %X')} {text}"))
    _stop_on_signals(server.stop)
    server.run()


def _stop_on_signals(stop: Callable[[], None]) -> None:
    """A second one ends the process outright."""

    def handle(number: int, _: object) -> None:
        signal.signal(number, signal.SIG_DFL)
        stop()

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, handle)
