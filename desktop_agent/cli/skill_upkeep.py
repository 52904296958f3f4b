"""The `skill` commands that show and change the user's library."""

import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from desktop_agent.cli import options, output
from desktop_agent.errors import BadInput

if TYPE_CHECKING:
    from desktop_agent.skills.library import Versions

app = options.group("")
Name = Annotated[str, typer.Argument(metavar="SKILL", help="A skill's name, or its file.")]
_NEW = b'format: 1\ndescription: What this skill does.\nsteps: |\n  launch "mousepad"\n'


def _versions() -> "Versions":
    from desktop_agent.skills.library import Versions
    from desktop_agent.store import Store

    return Versions(Store())


def _checked(content: bytes, path: Path) -> bytes:
    from desktop_agent.skills import file, program

    program.link(file.parse(content, path))
    return content


@app.command()
def show(
    skill: Name, version: Annotated[int | None, typer.Option(help="An earlier version.")] = None
) -> None:
    """Print a skill's file."""
    from desktop_agent.skills import library

    content = (
        library.locate(skill).read_bytes()
        if version is None
        else _versions().version(skill, version)
    )
    output.out(
        content.decode("utf-8-sig", errors="replace").replace("\r\n", "\n").removesuffix("\n")
    )


@app.command()
def add(
    sources: Annotated[list[str], typer.Argument(metavar="FILE...|FOLDER|ZIP|GIT-URL")],
    name: Annotated[str | None, typer.Option(help="For one file: another name than its.")] = None,
    replace: Annotated[
        bool, typer.Option("--replace", help="Also where a skill of that name differs.")
    ] = False,
) -> None:
    """Check skills and copy them into your library, with those that they use. None is trusted.
    What they replace stays in the history."""
    from desktop_agent.skills import packs, powers

    versions, arrivals = _versions(), packs.gather(sources)
    if name and (len(sources) > 1 or not any(each.named for each in arrivals.values())):
        raise BadInput("--name goes with one skill's file.")
    arrivals = {name if name and each.named else own: each for own, each in arrivals.items()}
    for own in arrivals:
        versions.path(own)  # raises unless it can be a name
    if not replace and (clashes := packs.clashes(arrivals)):
        if not any(each.named for each in arrivals.values()):
            hint = "Nothing was added. To put the new ones in their place, add: --replace"
            raise BadInput(f"Your library has other skills named: {', '.join(clashes)}", hint=hint)
        for own in clashes:
            output.say(f"Your library's {own} will be used, not the one beside the file.")
            del arrivals[own]
    for own, each in arrivals.items():
        output.out(str(versions.save(own, each.content, "added")))
        output.say(f"  {own}: {each.linked.skill.description}".rstrip(": "))
        for kind, things in powers.of(each.linked).items():
            output.say(f"    {kind}: {', '.join(things)}", output.DIM)


@app.command()
def edit(
    skill: Name,
    ask: Annotated[
        str | None, typer.Option(help="Say the change in words, and a capable model makes it.")
    ] = None,
    model: options.Model = None,
    base_url: options.BaseUrl = None,
    yes: options.Yes = False,
    as_json: options.Json = False,
) -> None:
    """Edit a skill in $EDITOR. A bundled one is copied, and an unknown name starts a new one."""
    if ask is None:
        _in_an_editor(skill)
        return
    from desktop_agent.cli.running import execute, finish

    settings = {"model": model, "base_url": base_url, "yes": yes}
    finish(execute(lambda agent: agent.change_skill(skill, ask), as_json, batch=False, **settings))


def _in_an_editor(skill: str) -> None:
    import shlex
    import subprocess

    from desktop_agent import paths
    from desktop_agent.skills import library

    versions = _versions()
    path = versions.path(skill)
    try:
        original = library.locate(skill).read_bytes()
    except BadInput:
        original = _NEW
    draft = paths.private(paths.data() / "drafts") / path.name
    if not draft.exists():
        paths.write_atomically(draft, original)
    editor = (
        os.environ.get("VISUAL")
        or os.environ.get("EDITOR")
        or ("notepad" if sys.platform == "win32" else "vi")
    )
    kept = f"Nothing was saved. Your draft is kept; go on with: desktop-agent skill edit {skill}"
    if status := subprocess.call([*shlex.split(editor), draft]):
        raise BadInput(f"The editor ended with status {status}.", hint=kept)
    if (content := draft.read_bytes()) != original:
        try:
            versions.save(skill, _checked(content, path), "edited")
        except BadInput as error:
            raise BadInput(str(error), hint=kept) from None
    draft.unlink()
    output.say("Nothing changed." if content == original else f"Saved {path}")


@app.command()
def remove(skill: Name) -> None:
    """Remove a skill from your library. `revert` brings it back."""
    _versions().remove(skill)
    output.say(f"Removed. To bring it back: desktop-agent skill revert {skill}")


@app.command()
def history(skill: Name, as_json: options.Json = False) -> None:
    """List a skill's versions."""

    kept = _versions().history(skill)
    if as_json:
        for row in kept:
            output.out_json({key: row[key] for key in ("version", "saved", "note")})
    else:
        output.table(
            [(str(row["version"]), output.when(row["saved"]), row["note"]) for row in kept]
        )


@app.command()
def revert(skill: Name, version: Annotated[int | None, typer.Argument()] = None) -> None:
    """Go back to a version: with no number, the one before, or the last of a removed skill."""
    output.say(f"{skill} is back at version {_versions().revert(skill, version)}.")


@app.command()
def trust(
    skill: Name,
    withdraw: Annotated[bool, typer.Option("--remove", help="Withdraw the trust.")] = False,
) -> None:
    """Let a skill run unattended, until it or a skill that it uses is changed."""
    from desktop_agent.skills import program
    from desktop_agent.store import Store

    linked = program.load(skill)
    linked.set_trust(Store(), not withdraw)
    output.say(
        f"{linked.skill.name} "
        + (
            "is no longer trusted."
            if withdraw
            else "now runs without asking, as long as it stays as it is."
        )
    )
