"""The `runs` commands for batches."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from desktop_agent.cli import options, output

if TYPE_CHECKING:
    from desktop_agent.memory.batches import Batches

app = options.group("")
Number = Annotated[int, typer.Argument(metavar="BATCH", help="Its number in `runs batches`.")]


def _batches() -> "Batches":
    from desktop_agent.memory.batches import Batches
    from desktop_agent.store import Store

    return Batches(Store())


@app.command()
def batches(limit: Annotated[int, typer.Option(min=1)] = 20, as_json: options.Json = False) -> None:
    """Show the newest batches, with their counts."""

    found = _batches().newest(limit)
    if as_json:
        for record in found:
            output.out_json(record.as_json())
    else:
        output.table(
            [
                (str(r.number), output.when(r.started) if r.started else "", r.title, r.tally)
                for r in found
            ]
        )


@app.command()
def batch(
    number: Number,
    pictures: Annotated[
        Path | None,
        typer.Option(metavar="FOLDER", help="Save the picture of each failed row there."),
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Show a batch, and its rows that failed or are uncertain."""
    from desktop_agent import paths

    stored = _batches()
    record, rows = stored.find(number), []
    for trouble in stored.troubles(number):
        saved = None
        if pictures and trouble.picture:
            pictures.mkdir(parents=True, exist_ok=True)
            saved = str(pictures.absolute() / f"batch-{number}-line-{trouble.line}.jpg")
            paths.write_atomically(Path(saved), trouble.picture)
        rows.append((trouble, saved))
    if as_json:
        listed = [vars(t) | {"acted": bool(t.acted), "picture": saved} for t, saved in rows]
        output.out_json(record.as_json() | {"troubles": listed})
        return
    output.out(f"Batch {number}: {record.title}: {record.tally}")
    for trouble, saved in rows:
        output.out(f"\n{trouble.name}: {trouble.status}")
        for detail in filter(None, (trouble.step, trouble.error, saved)):
            output.out(f"  {detail}")
    if not pictures and any(trouble.picture for trouble, _ in rows):
        output.say("\nTo save the pictures, add: --pictures FOLDER", output.DIM)
    if not record.finished:
        given = "".join(f" {name}=VALUE" for name in record.given)
        output.say(f"\nTo go on: desktop-agent runs resume {number}{given}", output.DIM)
        if any(trouble.acted for trouble, _ in rows):
            retry = "To run a row above again, add --retry with its key, or else its line."
            output.say(retry, output.DIM)


@app.command()
def resume(
    number: Number,
    inputs: options.Inputs = None,
    retry: Annotated[
        list[str] | None,
        typer.Option(metavar="ROW", help="Run this row again (its key or file, else its line)."),
    ] = None,
    workers: options.Workers = None,
    ray: options.Ray = None,
    model: options.Model = None,
    base_url: options.BaseUrl = None,
    mode: options.Mode = None,
    yes: options.Yes = False,
    sandbox: options.Sandbox = False,
    sandbox_home: options.SandboxHome = None,
    wait: options.Wait = 0,
    as_json: options.Json = False,
) -> None:
    """Go on with a batch, with the options for its rows that it had."""
    from desktop_agent.cli.running import execute, finish

    finish(
        execute(
            lambda agent: agent.resume(
                number, options.pairs(inputs, "INPUT=VALUE"), retry or (), workers=workers, ray=ray
            ),
            as_json,
            batch=True,
            model=model,
            base_url=base_url,
            mode=mode,
            yes=yes,
            sandbox=sandbox or bool(workers),
            sandbox_home=sandbox_home,
            wait=wait,
        )
    )
