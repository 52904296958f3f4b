"""`desktop-agent explore` and `desktop-agent map …`"""

from typing import Annotated

import typer

from desktop_agent.cli import options, output
from desktop_agent.errors import BadInput, suggest

app = options.group("See and forget the maps of applications and sites.")


def explore(
    application: Annotated[
        str, typer.Argument(metavar="APP", help="An installed application, such as mousepad.")
    ],
    minutes: Annotated[float, typer.Option(min=0.1, max=1440, help="The time budget.")] = 20,
    unconfined: options.Unconfined = False,
    as_json: options.Json = False,
) -> None:
    """Map an application's menus and dialogs, on a private desktop and with no model."""
    from desktop_agent.cli.running import execute, finish

    finish(
        execute(
            lambda agent: agent.explore(application, minutes=minutes, unconfined=unconfined),
            as_json,
        )
    )


def find(words: str, application: str | None, as_json: bool) -> None:
    """`look --find`. Its lines are steps, and what they reach is in comments."""
    import dataclasses

    from desktop_agent.agent.api import Agent

    with Agent() as agent:
        places = agent.find(words, application)
    for place in places:
        if as_json:
            output.out_json(dataclasses.asdict(place))
        else:
            output.out("\n".join([f"# {place.heading}", *place.steps, ""]))
    if not places and not as_json:
        output.say("No place in the map fits.")


@app.command("list")
def list_(as_json: options.Json = False) -> None:
    """List the maps, with their sizes."""
    from desktop_agent.maps import stored
    from desktop_agent.store import Store

    found = stored.summaries(Store())
    origins = {"no": "from runs", "partly": "partly explored", "wholly": "explored"}
    if as_json:
        for owner, explored, screens, controls in found:
            output.out_json(
                owner._asdict() | {"explored": explored, "screens": screens, "controls": controls}
            )
    elif found:
        output.table(
            [(*each.owner, f"{each.controls} controls", origins[each.explored]) for each in found]
        )
    else:
        output.say("Nothing yet. Run: desktop-agent explore APP")


@app.command()
def forget(
    names: Annotated[list[str] | None, typer.Argument(metavar="[NAME]...")] = None,
    everything: Annotated[bool, typer.Option("--all", help="Every map.")] = False,
) -> None:
    """Delete the maps of applications or sites for good."""
    from desktop_agent.maps import stored
    from desktop_agent.store import Store

    if bool(names) == everything:
        raise BadInput("Give the names of maps, or --all.", hint="Run: desktop-agent map list")
    store = Store()
    known = sorted({each.owner.name for each in stored.summaries(store)})
    if unknown := [name for name in names or () if name not in known]:
        hint = suggest(unknown[0], known) or "Run: desktop-agent map list"
        raise BadInput(f"There is no map of {unknown[0]}.", hint=hint)
    for name in names or known:
        stored.forget(store, name)
        output.say(f"Forgot the map of {name}.")
