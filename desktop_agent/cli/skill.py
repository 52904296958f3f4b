"""`desktop-agent skill …`: the commands that run, list and check skills."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from desktop_agent.cli import options, output, skill_export, skill_upkeep
from desktop_agent.cli.skill_upkeep import Name
from desktop_agent.errors import BadInput

app = options.group("Run and manage skill files.")


def _pairs(words: list[str] | None, form: str) -> dict[str, str]:
    pairs: dict[str, str] = {}
    for word in words or ():
        name, equals, value = word.partition("=")
        if not equals or name in pairs:
            raise BadInput(
                f'"{word}" is given twice.' if equals else f'"{word}" is not of the form {form}.'
            )
        pairs[name] = value
    return pairs


@app.command()
def run(
    skill: Name,
    inputs: Annotated[list[str] | None, typer.Argument(metavar="[INPUT=VALUE]...")] = None,
    each: Annotated[
        Path | None,
        typer.Option(
            metavar="ROWS",
            help="Run once for each row of a CSV, TSV, xlsx, xls, ods or JSON Lines file.",
        ),
    ] = None,
    sheet: Annotated[
        str | None, typer.Option(metavar="NAME", help="The sheet to read, if not the one in front.")
    ] = None,
    encoding: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="That of a text file that is not UTF-8, such as cp1252."),
    ] = None,
    hidden: Annotated[
        Literal["skip", "run"] | None,
        typer.Option(help="What to do with rows that are hidden or filtered out."),
    ] = None,
    every_line: Annotated[
        bool, typer.Option("--every-line", help="Also run lines that look like totals or notes.")
    ] = False,
    columns: Annotated[
        list[str] | None,
        typer.Option(
            "--map", metavar="INPUT=COLUMN", help="Take an input from a column of another name."
        ),
    ] = None,
    out: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Write the rows with their status and outputs."),
    ] = None,
    key: Annotated[
        str | None, typer.Option(metavar="COLUMN", help="The column that identifies a row.")
    ] = None,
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
    keep_going: Annotated[
        bool, typer.Option("--keep-going", help="Go on after a row fails.")
    ] = False,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Print the steps with their values, and do nothing.")
    ] = False,
    repair: Annotated[
        bool, typer.Option("--repair", help="Let the model replace a step that no longer fits.")
    ] = False,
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
    from desktop_agent import Agent, Each, Result
    from desktop_agent.cli.running import execute, finish

    def work(agent: Agent) -> Result:
        mapping = _pairs(columns, "INPUT=COLUMN")
        running = (mapping, out, key, resume, restart, retry or (), keep_going)
        reading = (sheet, encoding, hidden, every_line)
        if not each and any((*running, *reading, batch)):
            raise BadInput("The options for a batch, such as --out and --resume, need --each ROWS.")
        rows = each and Each(each, *running, *reading, batch)
        return agent.run_skill(
            skill, _pairs(inputs, "INPUT=VALUE"), each=rows, dry_run=dry_run, repair=repair
        )

    finish(
        execute(
            work,
            as_json,
            batch=bool(each),
            model=model,
            base_url=base_url,
            mode=mode,
            yes=yes,
            sandbox=sandbox,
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
            output.out(f"{program.load(name).skill.name}: ok")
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
