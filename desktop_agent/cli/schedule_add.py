"""`desktop-agent schedule add`"""

import dataclasses
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from desktop_agent.cli import options, output, row_options
from desktop_agent.cli.skill_upkeep import Name
from desktop_agent.errors import BadInput, Refused

if TYPE_CHECKING:
    from desktop_agent.schedules.job import Job

Yes = Annotated[bool, typer.Option("--yes", "-y", help="Approve the steps without being asked.")]
_SETTLE = 5  # seconds


def add(
    skill: Name,
    inputs: options.Inputs = None,
    at: Annotated[
        str | None,
        typer.Option(metavar="WHEN", help='"weekdays 07:30", "every 15 minutes", or as for cron.'),
    ] = None,
    watch: Annotated[
        str | None,
        typer.Option(
            metavar="FOLDER|PATTERN|ROWS",
            help="Run for each file that arrives there, or each row that is added to this file.",
        ),
    ] = None,
    name: Annotated[str | None, typer.Option(help="Another name than the skill's.")] = None,
    notify: Annotated[
        list[str] | None,
        typer.Option(metavar="SECRET", help="Report to the mail or chat address in this secret."),
    ] = None,
    quiet: Annotated[bool, typer.Option("--quiet", help="Report only what goes wrong.")] = False,
    late: Annotated[
        float | None,
        typer.Option(metavar="MINUTES", min=1, help="Skip a run that is later than this."),
    ] = None,
    each: Annotated[
        str | None, typer.Option(metavar="ROWS", help="With --at: as for `skill run`.")
    ] = None,
    only_new: row_options.OnlyNew = False,
    settle: row_options.Settle = _SETTLE,
    where: row_options.Where = None,
    sheet: row_options.Sheet = None,
    encoding: row_options.Encoding = None,
    hidden: row_options.Hidden = None,
    every_line: row_options.EveryLine = False,
    columns: row_options.Columns = None,
    out: row_options.Out = None,
    key: row_options.Key = None,
    keep_going: row_options.KeepGoing = False,
    workers: options.Workers = None,
    sandbox: Annotated[
        bool | None,
        typer.Option(
            "--sandbox/--no-sandbox",
            help="By default a skill that needs a screen gets a sandbox, where there is one.",
        ),
    ] = None,
    sandbox_home: options.SandboxHome = None,
    idle: Annotated[
        float,
        typer.Option(
            metavar="SECONDS", min=1, help="On your own desktop: wait until it is unused so long."
        ),
    ] = 120,
    model: options.Model = None,
    base_url: options.BaseUrl = None,
    yes: Yes = False,
) -> None:
    """Approve a skill's steps, and have it run at set times or when files arrive."""
    from desktop_agent import Each, paths
    from desktop_agent.schedules import wording
    from desktop_agent.schedules.job import Job
    from desktop_agent.schedules.stored import Schedules
    from desktop_agent.skills import program
    from desktop_agent.store import Store

    if (at is None) == (watch is None) or (watch is not None and (each or late or not watch)):
        raise BadInput(
            "Say when it runs: with --at, or else with --watch, which takes no --each or --late.",
            hint="For example: --at 'weekdays 07:30', or --watch '~/Inbox/*.pdf'",
        )
    if sandbox is False and (workers or sandbox_home):
        raise BadInput("--workers and --sandbox-home need the sandbox.")
    batch = Each(
        "",
        options.pairs(columns, "INPUT=COLUMN"),
        out=out and str(paths.given(out).absolute()),
        key=key,
        keep_going=keep_going or bool(watch),
        sheet=sheet,
        encoding=encoding,
        hidden=hidden,
        every_line=every_line,
        where=where,
        only_new=only_new or bool(watch),
        workers=workers,
    )
    if not (rows := watch or each) and batch != Each(""):
        raise BadInput("The options for a batch, such as --out, need --each ROWS or --watch.")
    linked, schedules = program.load(skill), Schedules(Store())
    schedules.check_name(name := name or linked.skill.name)
    job = Job(
        str(linked.skill.path),
        str(Path.cwd()),
        options.pairs(inputs, "INPUT=VALUE"),
        at,
        dataclasses.asdict(batch) | {"rows": _located(rows), "settle": settle} if rows else None,
        late=late,
        sandbox=bool(sandbox or workers or sandbox_home),
        own_desktop=sandbox is False,
        sandbox_home=str(paths.given(sandbox_home).absolute()) if sandbox_home else None,
        idle=idle,
        model=model,
        base_url=base_url,
        notify=list(dict.fromkeys(notify or ())),
        quiet=quiet,
    )
    schedules.check_rows(job)
    schedules.add(name, *approved(job, yes=yes))
    due = schedules.find(name).due_at
    output.say(f"Added {name}." + (f" Its first run is on {wording.when(due)}." if due else ""))
    output.say(f"To try it now: desktop-agent schedule run {name}", output.DIM)
    warn_unless_served()


def _located(rows: str) -> str:
    """Here `~` is the user's own home, even for a job in the sandbox."""
    from desktop_agent import paths

    if rows == "-":
        raise BadInput("A schedule has no standard input.", hint="Name a file.")
    path = paths.given(rows).absolute()
    if not path.exists() and not path.suffix and "*" not in rows:
        raise BadInput(f"There is no folder {path}.")
    return str(path / "*" if path.is_dir() else path)


def approved(job: "Job", *, yes: bool) -> "tuple[Job, str]":
    """Shows the steps. Gives the job that the user has agreed to, and its skill's digest."""
    from desktop_agent.cli.prompt import TerminalApprover, show_steps
    from desktop_agent.schedules import checking

    checked = checking.checked(job)
    show_steps(checked.approval)
    for notice in checked.notices:
        output.say(notice, output.YELLOW)
    if not yes:
        if not (sys.stdin and sys.stdin.isatty() and sys.stderr.isatty()):
            hint = "Run it from a terminal, or add --yes."
            raise Refused("This needs approval, and there is nobody to ask.", hint=hint)
        if not TerminalApprover().confirm("Let it run by itself?"):
            raise Refused("You said no.")
    return checked.job, checked.digest


def warn_unless_served() -> None:
    from desktop_agent.schedules import server

    if not server.is_running():
        output.say(
            "No schedule runs until you start `desktop-agent serve`, "
            "or set that up for good with: desktop-agent schedule install",
            output.YELLOW,
        )
