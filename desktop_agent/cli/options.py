"""Options that several commands share."""

import enum
import os
from pathlib import Path
from typing import Annotated

import typer

from desktop_agent.errors import BadInput


class ModeChoice(enum.StrEnum):
    READ_ONLY = "read-only"
    ASK = "ask"
    AUTO = "auto"


def group(help: str) -> typer.Typer:
    """Plain help starts faster, and a crash must not print local variables: they hold secrets."""
    return typer.Typer(
        help=help, no_args_is_help=True, rich_markup_mode=None, pretty_exceptions_enable=False
    )


def pairs(words: list[str] | None, form: str) -> dict[str, str]:
    found: dict[str, str] = {}
    for word in words or ():
        name, equals, value = word.partition("=")
        if not equals:
            hint = "If the shell put it there for a pattern, put the pattern in quotes."
            is_file = os.path.isfile(word)  # noqa: PTH113 (never raises)
            raise BadInput(f'"{word}" is not of the form {form}.', hint=hint if is_file else "")
        if name in found:
            raise BadInput(f'"{word}" is given twice.')
        found[name] = value
    return found


Model = Annotated[
    str | None,
    typer.Option(
        "--model",
        metavar="SPEC",
        help="A catalogue name, a .gguf path, hf:OWNER/REPO/FILE, "
        "openai:NAME, anthropic:NAME or ollama:NAME.",
    ),
]
BaseUrl = Annotated[
    str | None, typer.Option("--base-url", metavar="URL", help="Another server for a remote model.")
]
Mode = Annotated[
    ModeChoice | None,
    typer.Option(
        "--mode", help="Refuse every change, ask before each plan, or ask only before risky steps."
    ),
]
Yes = Annotated[
    bool, typer.Option("--yes", "-y", help="Unattended: approve all that no rule denies.")
]
Sandbox = Annotated[
    bool, typer.Option("--sandbox", help="Work on a private desktop, leaving your mouse alone.")
]
SandboxHome = Annotated[
    Path | None, typer.Option("--sandbox-home", metavar="DIR", help="The sandbox's home folder.")
]
Wait = Annotated[
    float,
    typer.Option(
        "--wait",
        metavar="SECONDS",
        min=0,
        help="Wait this long for another agent to leave the desktop.",
    ),
]
Workers = Annotated[
    int | None,
    typer.Option(
        "--workers", metavar="N", help="Share the rows among N sandboxes. Implies --sandbox."
    ),
]
Ray = Annotated[
    str | None, typer.Option("--ray", metavar="ADDRESS", help="Run the workers on a Ray cluster.")
]
Inputs = Annotated[list[str] | None, typer.Argument(metavar="[INPUT=VALUE]...")]
Unconfined = Annotated[
    bool,
    typer.Option("--unconfined", help="Without bubblewrap: your files and network are in reach."),
]
Json = Annotated[bool, typer.Option("--json", help="One JSON object a line on standard output.")]
