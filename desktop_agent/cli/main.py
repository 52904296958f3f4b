"""The `desktop-agent` command."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from desktop_agent.cli import (
    examples,
    maps,
    mcp,
    memory,
    model,
    options,
    output,
    runs,
    sandbox,
    schedule,
    secret,
    settings,
    skill,
    stop,
    teach,
)
from desktop_agent.errors import BadInput

app = options.group("Operates your desktop with a local model, and asks first.")


def _version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        output.out(f"desktop-agent {version('desktop-agent-tui')}")
        raise typer.Exit


@app.callback(invoke_without_command=True, no_args_is_help=False)
def _root(
    context: typer.Context,
    model: options.Model = None,
    base_url: options.BaseUrl = None,
    mode: options.Mode = None,
    sandbox: options.Sandbox = False,
    sandbox_home: options.SandboxHome = None,
    _: Annotated[
        bool, typer.Option("--version", callback=_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Operates your desktop with a local model, and asks first. With no command, the terminal
    app opens; the options here are for it."""
    given = {
        "model": model,
        "base_url": base_url,
        "mode": mode,
        "sandbox": sandbox,
        "sandbox_home": sandbox_home,
    }
    if command := context.invoked_subcommand:
        if any(given.values()):
            raise BadInput(f"Options go after the command: desktop-agent {command} --…")
    elif not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()):
        output.say(context.get_help())
        raise typer.Exit(BadInput.exit_status)
    else:
        from desktop_agent.cli.app import open_app

        raise typer.Exit(open_app(**given))


@app.command()
def run(
    goal: Annotated[str, typer.Argument(help="What to do, in plain words.")],
    max_steps: Annotated[
        int | None, typer.Option(min=1, help="Give up after this many steps.")
    ] = None,
    no_learn: Annotated[
        bool, typer.Option("--no-learn", help="Save no skill and no lesson.")
    ] = False,
    no_skills: Annotated[
        bool, typer.Option("--no-skills", help="Plan afresh, whatever skills there are.")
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
    """Have the model carry out a goal."""
    from desktop_agent.cli.running import execute, finish

    finish(
        execute(
            lambda agent: agent.run(
                goal, max_steps=max_steps, learn=not no_learn, skills=not no_skills
            ),
            as_json,
            model=model,
            base_url=base_url,
            mode=mode,
            yes=yes,
            sandbox=sandbox,
            sandbox_home=sandbox_home,
            wait=wait,
        )
    )


@app.command()
def do(
    steps: Annotated[list[str], typer.Argument(help="""Steps such as 'click button "Save"'.""")],
    model: options.Model = None,
    base_url: options.BaseUrl = None,
    mode: options.Mode = None,
    yes: options.Yes = False,
    sandbox: options.Sandbox = False,
    sandbox_home: options.SandboxHome = None,
    wait: options.Wait = 0,
    as_json: options.Json = False,
) -> None:
    """Run steps that you write yourself."""
    from desktop_agent.cli.running import execute, finish

    finish(
        execute(
            lambda agent: agent.do(*steps),
            as_json,
            model=model,
            base_url=base_url,
            mode=mode,
            yes=yes,
            sandbox=sandbox,
            sandbox_home=sandbox_home,
            wait=wait,
        )
    )


@app.command()
def look(
    window: Annotated[
        str | None, typer.Option(metavar="TITLE", help="Another window than the one in front.")
    ] = None,
    screenshot: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Save a picture with the elements outlined.")
    ] = None,
    pick: Annotated[
        bool, typer.Option("--pick", help="Only the target that you rest the mouse on.")
    ] = False,
    find: Annotated[
        str | None,
        typer.Option(metavar="WORDS", help="Search the maps for a setting or a command instead."),
    ] = None,
    application: Annotated[
        str | None, typer.Option("--app", metavar="APP", help="With --find: only in this map.")
    ] = None,
    sandbox: options.Sandbox = False,
    sandbox_home: options.SandboxHome = None,
    as_json: options.Json = False,
) -> None:
    """List what is in a window, as targets for steps."""
    import dataclasses

    from desktop_agent.agent.api import Agent
    from desktop_agent.agent.looking import Element
    from desktop_agent.cli.reporter import Reporter
    from desktop_agent.steps.printer import quote

    if find is not None or application:
        if find is None or pick or window or screenshot:
            raise BadInput("--app goes with --find, and that with no other way of looking.")
        maps.find(find, application, as_json)
        return
    if pick and (window or screenshot):
        raise BadInput("--pick goes with neither --window nor --screenshot.")
    with Agent(sandbox=sandbox, sandbox_home=sandbox_home, on_event=Reporter(False)) as agent:
        screen = agent.pick() if pick else agent.look(window, screenshot)
    if as_json:
        output.out_json(dataclasses.asdict(screen))
        return
    if isinstance(screen, Element):
        output.out(screen.target)
        return
    for element in screen.elements:
        if element.role != "cell" or element.value:
            notes = [*([quote(element.value[:200])] if element.value else []), *element.states]
            output.out(f"{element.target}  # {', '.join(notes)}" if notes else element.target)
    if screen.note:
        output.say(screen.note, output.YELLOW)


app.command()(teach.record)
app.command()(teach.practice)
app.command()(maps.explore)
app.command()(schedule.serve)
app.command()(stop.stop)
app.command()(settings.config)
app.command()(mcp.mcp)


@app.command()
def doctor(
    try_it: Annotated[
        bool,
        typer.Option("--try", help="Prove the desktop: see, click and type in a page of ours."),
    ] = False,
    sandbox: options.Sandbox = False,
    as_json: options.Json = False,
) -> None:
    """Check this machine, and say how to fix what is missing."""
    from desktop_agent.cli.doctor import report, report_trial

    raise typer.Exit((report_trial if try_it else report)(sandbox, as_json))


@app.command()
def demo(model: options.Model = None, as_json: options.Json = False) -> None:
    """Watch the model do a task once, and its skill do it again."""
    from desktop_agent.cli.demo import has_sandbox, show

    raise typer.Exit(show(model, as_json, private=has_sandbox()))


@app.command()
def setup() -> None:
    """Get a model, or choose one that you have, and see a skill and the model at work."""
    from desktop_agent.cli.setup import set_up

    raise typer.Exit(set_up())


for _group in (skill, schedule, model, runs, memory, secret, sandbox):
    app.add_typer(_group.app, name=_group.__name__.rpartition(".")[2])
app.add_typer(maps.app, name="map")
examples.attach(app)
