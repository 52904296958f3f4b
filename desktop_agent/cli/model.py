"""`desktop-agent model …`"""

from pathlib import Path
from typing import Annotated

import typer

from desktop_agent.cli import options, output
from desktop_agent.errors import BadInput, NotReady

app = options.group("Download and choose local models.")
Spec = Annotated[str, typer.Argument(metavar="MODEL")]


@app.command()
def pull(name: Annotated[str | None, typer.Argument(metavar="[MODEL]")] = None) -> None:
    """Download a model: with no name, the best one that this machine can have."""
    from rich.console import Console
    from rich.progress import Progress

    from desktop_agent.models import catalogue
    from desktop_agent.models import pull as pulling

    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task, stage = bar.add_task("Starting", total=None), ""

        def progress(what: str, done: float, total: float | None) -> None:
            nonlocal stage
            if what != stage:
                stage = what
                bar.reset(task, description=what, total=total)
                if bar.disable:
                    output.say(what)
            bar.update(task, completed=done, total=total)

        if name:
            pulling.pull(entry := catalogue.entry(name), progress)
        else:
            entry = pulling.pull_default(output.say, progress)
    output.out(f"{entry.name} is ready: {entry.path}")


@app.command("list")
def list_(as_json: options.Json = False) -> None:
    """Show the catalogue, and what has been downloaded."""
    from desktop_agent import config
    from desktop_agent.models import catalogue

    try:
        current = catalogue.locate(config.load().model.name)
    except NotReady:
        current = None
    entries = dict.fromkeys([*catalogue.entries().values(), *catalogue.downloaded()])
    if current and current not in [entry.path for entry in entries]:
        output.say(f"In use: {current}")
    rows = []
    for entry in entries:
        state = (
            "in use"
            if entry.path == current
            else "downloaded"
            if entry.path.exists()
            else "not downloaded"
        )
        if as_json:
            output.out_json(
                {
                    "name": entry.name,
                    "downloaded": entry.path.exists(),
                    "in_use": entry.path == current,
                    "path": str(entry.path),
                    "memory_gb": entry.memory_gb or None,
                    "licence": entry.licence or None,
                }
            )
        else:
            rows.append(
                (
                    entry.name,
                    state,
                    f"{entry.memory_gb} GB of memory" if entry.memory_gb else "",
                    entry.licence,
                    entry.about,
                )
            )
    output.table(rows)


@app.command()
def use(name: Spec) -> None:
    """Make a model the default."""
    from desktop_agent import config
    from desktop_agent.models import catalogue

    path = catalogue.locate(name)
    config.choose_model(str(path) if Path(name).expanduser().absolute() == path else name)
    output.say(f"Using {name}.")


@app.command()
def remove(name: Spec) -> None:
    """Delete a downloaded model."""
    from desktop_agent import config
    from desktop_agent.models import catalogue
    from desktop_agent.models import pull as pulling

    entry = catalogue.entry(name)
    if not entry.path.exists():
        raise BadInput(f"{name} is not downloaded.", hint="Run: desktop-agent model list")
    if config.load().model.name == name:
        config.choose_model(None)
    pulling.remove(entry)
    output.say(f"Removed {name}.")
