"""`desktop-agent runs …`"""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from desktop_agent.cli import batches, options, output
from desktop_agent.errors import BadInput

if TYPE_CHECKING:
    from desktop_agent.memory.runlog import RunLog

app = options.group("Read the record of past runs.")
Run = Annotated[str, typer.Argument(help="An id, its start or end, or `last`.")]


def _log() -> "RunLog":
    from desktop_agent.memory.runlog import RunLog
    from desktop_agent.store import Store

    return RunLog(Store())


@app.command("list")
def list_(limit: Annotated[int, typer.Option(min=1)] = 20, as_json: options.Json = False) -> None:
    """Show the newest runs."""
    from desktop_agent.memory.batches import Batches
    from desktop_agent.store import Store

    lines, stored = [], Batches(Store())
    for run in _log().runs(limit):
        batch = stored.of_run(run["id"])
        if as_json:
            shown = {key: run[key] for key in ("id", "started", "command", "title", "status")}
            output.out_json(shown | {"batch": batch and batch.number})
            continue
        title = " ".join(run["title"].split())[:70]
        title += f" (batch {batch.number}: {batch.tally})" if batch else ""
        status = run["status"] or "unfinished"
        lines.append((run["id"], output.when(run["started"]), status, run["command"], title))
    output.table(lines)


@app.command()
def show(run: Run = "last", as_json: options.Json = False) -> None:
    """Show a run's steps."""
    log = _log()
    found = log.find(run)
    if as_json:
        output.out_json(log.as_json(found))
        return
    output.out(f"{found['command']}: {found['title']}")
    output.table(
        [
            (
                step["status"] or "cut off",
                f"{step['seconds'] or 0:.1f} s",
                step["approved_by"] or "",
                step["line"],
            )
            for step in log.steps(found["id"])
        ]
    )
    output.out(json.loads(found["result"] or "{}").get("error") or found["status"] or "unfinished")


@app.command()
def report(
    run: Run = "last", out: Annotated[Path | None, typer.Option(metavar="FILE")] = None
) -> None:
    """Write a run as one HTML page, with its pictures."""
    from desktop_agent import paths
    from desktop_agent.memory.report import page

    log = _log()
    found = log.find(run)
    path = (out or Path(f"run-{found['id']}.html")).absolute()
    paths.write_atomically(path, page(found, log.steps(found["id"])).encode())
    output.out(str(path))


@app.command()
def export(
    runs: Annotated[list[str] | None, typer.Argument(help="With none, all of them.")] = None,
) -> None:
    """Print runs as JSON lines, without pictures."""
    log = _log()
    for run in [log.find(name) for name in runs] if runs else reversed(log.runs(-1)):
        output.out_json(log.as_json(run))


@app.command()
def learn(
    run: Run = "last",
    name: Annotated[str | None, typer.Option(help="A name for the skill.")] = None,
) -> None:
    """Make a skill of a run that ended as done."""
    from desktop_agent.agent.api import Agent

    with Agent() as agent:
        output.out(agent.learn(run, name).path)


@app.command()
def remove(
    runs: Annotated[list[str] | None, typer.Argument()] = None,
    everything: Annotated[bool, typer.Option("--all", help="Every run.")] = False,
) -> None:
    """Erase runs, with their pictures."""
    if bool(runs) == everything:
        raise BadInput("Name the runs to remove, or give --all.")
    log = _log()
    found = [log.find(name) for name in runs] if runs else log.runs(-1)
    log.remove([run["id"] for run in found])
    output.say(f"Removed {len(found)}.")


app.add_typer(batches.app)
