"""`desktop-agent skill export`"""

from pathlib import Path
from typing import Annotated

import typer

from desktop_agent.cli import output
from desktop_agent.cli.skill_upkeep import Name


def export(
    skill: Name,
    out: Annotated[
        Path, typer.Option(metavar="DIR", help="Where its folder goes, such as ~/.claude/skills.")
    ] = Path(),
    force: Annotated[bool, typer.Option("--force", help="Write over an earlier export.")] = False,
) -> None:
    """Write a skill as an Agent Skills folder that other agents can load."""
    from desktop_agent.skills import export as exporting
    from desktop_agent.skills import program

    output.out(str(exporting.write(program.load(skill), out.expanduser().absolute(), force=force)))
