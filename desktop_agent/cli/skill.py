"""`desktop-agent skill …`: the commands that run, list and check skills."""

from pathlib import Path
from typing import Annotated

import typer

from desktop_agent.cli import options, output, row_options, skill_export, skill_upkeep
from desktop_agent.cli.skill_upkeep import Name
from desktop_agent.errors import BadInput

app = options.group("Run and manage skill files.")


@app.command()
def run(
    skill: Name,
    inputs: options.Inputs = None,
    each: Annotated[
        Path | None,
        typer.Option(
            metavar="ROWS",
            help="Run once for each row of a CSV, TSV, xlsx, xls, ods or JSON Lines file, or of "
            "standard input (-); or for each file that fits a quoted pattern: 'in/*.pdf'.",
        ),
    ] = None,
    where: row_options.Where = None,
    sheet: row_options.Sheet = None,
    encoding: row_options.Encoding = None,
    hidden: row_options.Hidden = None,
    every_line: row_options.EveryLine = False,
    columns: row_options.Columns = None,
    out: row_options.Out = None,
    key: row_options.Key = None,
    resume: Annotated[
        bool, typer.Option("--resume", help="Skip the rows that already ran.")
    ] = False,
    retry: Annotated[
        list[str] | None,
        typer.Option(
            metavar="ROW",
            help="With --resume: run this failed or uncertain row again (its key, else its line).",
        ),
    ] = None,
    batch: Annotated[
        int | None,
        typer.Option(metavar="NUMBER", help="With --resume: the batch to go on with, if in doubt."),
    ] = None,
    restart: Annotated[
        bool, typer.Option("--restart", help="Run every row, though an unfinished batch ran some.")
    ] = False,
    keep_going: row_options.KeepGoing = False,
    only_new: row_options.OnlyNew = False,
    settle: row_options.Settle = 0,
    workers: options.Workers = None,
    ray: options.Ray = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Print the steps with their values, and do nothing.")
    ] = False,
    repair: Annotated[
        bool, typer.Option("--repair", help="Let the model replace a step that no longer fits.")
    ] = False,
    step: Annotated[bool, typer.Option("--step", help="Pause before each step, to debug.")] = False,
    pause_on_failure: Annotated[
        bool, typer.Option("--pause-on-failure", help="Pause at a step that fails, to debug.")
    ] = False,
    from_line: Annotated[
        int | None, typer.Option("--from", metavar="LINE", help="Start at this line of the file.")
    ] = None,
    model: options.Model = None,
    base_url: options.BaseUrl = None,
    mode: options.Mode = None,
    yes: options.Yes = False,
    sandbox: options.Sandbox = False,
    sandbox_home: options.SandboxHome = None,
    wait: options.Wait = 0,
    as_json: options.Json = False,
) -> None:
    """Run a skill, once or for each row of a table."""
    from desktop_agent import Agent, Debug, Each, Result
    from desktop_agent.cli.running import execute, finish

    def work(agent: Agent) -> Result:
        mapping = options.pairs(columns, "INPUT=COLUMN")
        running = (mapping, out, key, resume, restart, retry or (), keep_going)
        reading = (sheet, encoding, hidden, every_line)
        choosing = (batch, where, only_new, settle)
        if not each and any((*running, *reading, *choosing, workers is not None, ray)):
            raise BadInput("The options for a batch, such as --out and --resume, need --each ROWS.")
        rows = each and Each(each, *running, *reading, *choosing, workers, ray)
        debugging = step or pause_on_failure or from_line is not None
        debug = Debug(step, pause_on_failure, from_line) if debugging else None
        given = options.pairs(inputs, "INPUT=VALUE")
        return agent.run_skill(skill, given, each=rows, dry_run=dry_run, repair=repair, debug=debug)

    finish(
        execute(
            work,
            as_json,
            batch=bool(each) and not step,
            model=model,
            base_url=base_url,
            mode=mode,
            yes=yes,
            sandbox=sandbox or bool(workers),
            sandbox_home=sandbox_home,
            wait=wait,
        )
    )


@app.command("list")
def list_(as_json: options.Json = False) -> None:
    """List your skills and the bundled ones."""
    from desktop_agent.cli.skill_listing import show_all

    show_all(as_json)


@app.command()
def search(words: list[str], as_json: options.Json = False) -> None:
    """List the skills that fit some words, the best first."""
    from desktop_agent.cli.skill_listing import show
    from desktop_agent.skills.search import scored

    show(scored(" ".join(words)), as_json)


@app.command()
def check(
    skills: Annotated[
        list[str] | None, typer.Argument(help="Names or files; with none, all skills.")
    ] = None,
) -> None:
    """Report every mistake in skill files. Needs no desktop."""
    from desktop_agent.skills import library, program

    broken = 0
    for name in skills or [str(skill.path) for skill in library.everything()]:
        try:
            linked = program.load(name)
            for warning in linked.warnings:
                output.say(str(warning), output.YELLOW)
            output.out(f"{linked.skill.name}: ok")
        except BadInput as error:
            output.say(str(error), output.RED)
            broken += 1
    raise typer.Exit(BadInput.exit_status if broken else 0)


@app.command()
def schema() -> None:
    """Print the JSON Schema of skill files, for editors."""
    output.out((Path(__file__).parents[1] / "skills" / "schema.json").read_text("utf-8").strip())


app.add_typer(skill_upkeep.app)
app.command()(skill_export.export)
