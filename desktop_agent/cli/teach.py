"""`desktop-agent record` and `desktop-agent practice`"""

from typing import Annotated

import typer

from desktop_agent.cli import options


def record(
    name: Annotated[str, typer.Argument(help="A name for the new skill.")],
    goal: Annotated[
        str | None,
        typer.Option(
            help="What you are about to do. A capable model then makes the skill general."
        ),
    ] = None,
    model: options.Model = None,
    base_url: options.BaseUrl = None,
    sandbox: options.Sandbox = False,
    as_json: options.Json = False,
) -> None:
    """Watch you do a task, and save it as a skill. Needs X11."""
    from desktop_agent.cli.running import execute, finish

    settings = {"model": model, "base_url": base_url, "sandbox": sandbox}
    finish(execute(lambda agent: agent.record(name, goal), as_json, batch=False, **settings))


def practice(
    app: Annotated[str, typer.Argument(help="An installed application, such as mousepad.")],
    minutes: Annotated[float, typer.Option(min=0.1, max=1440, help="The time budget.")] = 10,
    unconfined: options.Unconfined = False,
    teacher: Annotated[
        bool,
        typer.Option("--teacher", help="Your model for escalation sets the tasks and does them."),
    ] = False,
    model: options.Model = None,
    base_url: options.BaseUrl = None,
    as_json: options.Json = False,
) -> None:
    """Let the agent teach itself skills in an application, on a private desktop."""
    from desktop_agent.cli.running import execute, finish

    finish(
        execute(
            lambda agent: agent.practice(
                app, minutes=minutes, unconfined=unconfined, teacher=teacher
            ),
            as_json,
            model=model,
            base_url=base_url,
        )
    )
