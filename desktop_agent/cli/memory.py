"""`desktop-agent memory …`"""

from typing import TYPE_CHECKING, Annotated

import typer

from desktop_agent.cli import options, output
from desktop_agent.errors import BadInput

if TYPE_CHECKING:
    from desktop_agent.memory.notes import Notes

app = options.group("See and change what the agent remembers.")


def _notes() -> "Notes":
    from desktop_agent.memory.notes import Notes
    from desktop_agent.store import Store

    return Notes(Store())


@app.command("list")
def list_(as_json: options.Json = False) -> None:
    """List lessons, facts and standing instructions."""
    notes = _notes().all()
    if as_json:
        for note in notes:
            output.out_json(vars(note) | {"app": note.app or None})
    elif notes:
        output.table([(str(note.id), note.kind, note.app, note.text) for note in notes])
    else:
        output.say('Nothing yet. Run: desktop-agent memory add "My team\'s folder is ~/Shared"')


@app.command()
def add(
    text: Annotated[str, typer.Argument(help="One line. The model reads it: no passwords.")],
    application: Annotated[
        str, typer.Option("--app", metavar="APP", help="Only for goals in this application.")
    ] = "",
    always: Annotated[
        bool, typer.Option("--always", help="A standing instruction, given with every goal.")
    ] = False,
) -> None:
    """Add a fact, which the model is given with the goals that it bears on."""
    output.out(str(_notes().add("instruction" if always else "fact", text, application)))


@app.command()
def forget(
    ids: Annotated[list[int] | None, typer.Argument(metavar="[ID]...")] = None,
    everything: Annotated[bool, typer.Option("--all", help="Every note.")] = False,
) -> None:
    """Delete notes for good."""
    if bool(ids) == everything:
        raise BadInput("Give the ids of notes, or --all.", hint="Run: desktop-agent memory list")
    notes = _notes()
    ids = ids or [note.id for note in notes.all()]
    notes.forget(ids)
    output.say(f"Forgot {len(ids)} note{('s' if len(ids) != 1 else '')}.")
