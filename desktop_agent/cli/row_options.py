"""The options for a batch's rows, which `skill run` and `schedule add` share."""

from pathlib import Path
from typing import Annotated, Literal

import typer

Where = Annotated[
    str | None,
    typer.Option(
        metavar="CONDITION", help="""Only the rows for which it holds: '"${sum}" > 100'."""
    ),
]
Sheet = Annotated[
    str | None, typer.Option(metavar="NAME", help="The sheet to read, if not the one in front.")
]
Encoding = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="That of a text file that is not UTF-8, such as cp1252."),
]
Hidden = Annotated[
    Literal["skip", "run"] | None,
    typer.Option(help="What to do with rows that are hidden or filtered out."),
]
EveryLine = Annotated[
    bool, typer.Option("--every-line", help="Also run lines that look like totals or notes.")
]
Columns = Annotated[
    list[str] | None,
    typer.Option(
        "--map", metavar="INPUT=COLUMN", help="Take an input from a column of another name."
    ),
]
Out = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="Write the rows with their status and outputs."),
]
Key = Annotated[
    str | None, typer.Option(metavar="COLUMN", help="The column that identifies a row.")
]
KeepGoing = Annotated[bool, typer.Option("--keep-going", help="Go on after a row fails.")]
OnlyNew = Annotated[
    bool, typer.Option("--only-new", help="Leave out the rows and files that the skill has run.")
]
Settle = Annotated[
    float,
    typer.Option(
        "--settle", metavar="SECONDS", min=0, help="Leave out files that are still being written."
    ),
]
