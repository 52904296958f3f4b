"""`desktop-agent model …`"""

import contextlib
import sys
from pathlib import Path
from typing import Annotated

import typer

from desktop_agent.cli import options, output
from desktop_agent.errors import BadInput, NotReady

app = options.group("Download models, choose one, and store API keys.")
Spec = Annotated[str, typer.Argument(metavar="MODEL")]


@app.command()
def pull(name: Annotated[str | None, typer.Argument(metavar="[MODEL]")] = None) -> None:
    """Download a model: with no name, the best one that this machine can have.

    Two small ones come with it, and each can be pulled alone: `search` finds skills, and
    `multilingual` notices risky labels.
    """
    from desktop_agent import embedding
    from desktop_agent.checkup import small_models
    from desktop_agent.cli.fetching import Fetch, show
    from desktop_agent.models import catalogue
    from desktop_agent.models.catalogue import pull as pulling
    from desktop_agent.models.remote import endpoint

    if endpoint.split(name):
        hint = f"Run: desktop-agent model use {name}"
        raise BadInput(f"{name} is behind a server, so there is nothing to pull.", hint=hint)
    if small := embedding.MODELS.get(name or ""):
        show(Fetch(lambda _, progress: small_models.pull(small, progress)))
        output.out(f"The model for {small.purpose} is ready.")
        return
    if name:
        entry = catalogue.entry(name)
        show(Fetch(lambda _, progress: pulling.pull(entry, progress)), Fetch(small_models.pull_all))
    else:
        show(default := Fetch(pulling.pull_default), Fetch(small_models.pull_all))
        entry = default.future.result()
    output.out(f"{entry.name} is ready: {entry.path}")


@app.command()
def engine(
    build: Annotated[
        bool, typer.Option("--build", help="Compile it for this very machine.")
    ] = False,
) -> None:
    """Install llama.cpp, which runs local models: a ready build for your GPU or CPU."""
    from desktop_agent.models.local import builds

    output.out(f"Installed {builds.install(output.say, compiled=build)}.")


@app.command("list")
def list_(as_json: options.Json = False) -> None:
    """Show the catalogue, and what has been downloaded."""
    from desktop_agent import config, embedding
    from desktop_agent.models import catalogue
    from desktop_agent.models.remote import endpoint

    settings, current = config.load(), None
    if endpoint.split(settings.model.name):
        output.say(f"In use: {settings.model.name} {settings.model.base_url or ''}".strip())
    else:
        with contextlib.suppress(NotReady):
            current = catalogue.locate(settings.model.name)
    if settings.escalation.name:
        output.say(f"When it is stuck: {settings.escalation.name}")
    entries: list[catalogue.CatalogueEntry | embedding.EmbeddingModel] = [
        *dict.fromkeys([*catalogue.entries().values(), *catalogue.downloaded()]),
        *embedding.MODELS.values(),
    ]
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
                    "embedding": isinstance(entry, embedding.EmbeddingModel),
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
def use(
    name: Spec,
    base_url: options.BaseUrl = None,
    when_stuck: Annotated[
        bool, typer.Option("--when-stuck", help="Only offer it when the default model is stuck.")
    ] = False,
) -> None:
    """Make a model the default."""
    from desktop_agent import config
    from desktop_agent.models import catalogue, opening

    spec, destination = name, None
    if server := opening.served(name, base_url):
        destination = server[0].destination(server[1])
    elif (path := catalogue.locate(name)) == Path(name).expanduser().absolute():
        spec = str(path)
    config.choose_model(spec, base_url, role="escalation" if when_stuck else "model")
    output.say(f"{name} will be offered when a run is stuck." if when_stuck else f"Using {name}.")
    if destination:
        output.say(f"Goals, and what is in the working window, then go to {destination}.")


@app.command()
def check(
    name: Annotated[str | None, typer.Argument(metavar="[MODEL]")] = None,
    base_url: options.BaseUrl = None,
    seconds: Annotated[int, typer.Option(min=1, max=3600, help="For each task.")] = 120,
    as_json: options.Json = False,
) -> None:
    """Try a model on a few tasks in a sandbox, and store the way of asking that suits it."""
    from desktop_agent.cli import model_check

    model_check.run(name, base_url, seconds, as_json)


@app.command()
def key(
    provider: Annotated[str, typer.Argument(help="openai, anthropic or ollama.")],
    base_url: options.BaseUrl = None,
    forget: Annotated[bool, typer.Option("--remove", help="Delete the key.")] = False,
) -> None:
    """Store an API key in the keyring, read from the terminal or from standard input."""
    import getpass

    from desktop_agent.models.remote import keys
    from desktop_agent.models.remote.endpoint import Endpoint

    address = Endpoint.of(provider, base_url).origin
    if forget:
        keys.remove(provider, base_url)
        output.say(f"Removed the key for {address}.")
        return
    value = getpass.getpass(f"Key for {address}: ") if sys.stdin.isatty() else sys.stdin.read()
    keys.save(provider, value, base_url)
    output.say(f"Stored. It is sent only to {address}.")


@app.command()
def remove(name: Spec) -> None:
    """Delete a downloaded model, or stop using one that is behind a server."""
    from desktop_agent import config, embedding
    from desktop_agent.models import catalogue
    from desktop_agent.models.catalogue import pull as pulling
    from desktop_agent.models.remote import endpoint

    if small := embedding.MODELS.get(name):
        if not small.path.exists():
            raise BadInput(f"{name} is not downloaded.", hint="Run: desktop-agent model list")
        pulling.remove_embedding(small)
        output.say(f"Removed {name}. {small.without}")
        return
    settings = config.load()
    entry = None if endpoint.split(name) else catalogue.entry(name)
    if entry and not entry.path.exists() and not pulling.is_begun(entry):
        raise BadInput(f"{name} is not downloaded.", hint="Run: desktop-agent model list")
    if not entry and name not in (settings.model.name, settings.escalation.name):
        raise BadInput(f"{name} is not in use.", hint="Run: desktop-agent model list")
    if settings.model.name == name:
        config.choose_model(None)
    if settings.escalation.name == name:
        config.choose_model(None, role="escalation")
    if entry:
        pulling.remove(entry)
    output.say(f"Removed {name}.")
