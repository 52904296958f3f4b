"""`desktop-agent sandbox …`"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from desktop_agent.cli import options, output
from desktop_agent.errors import NotReady

if TYPE_CHECKING:
    from desktop_agent.desktop.sandbox import Sandbox

app = options.group("Keep a private desktop open between commands.")


def _describe(sandbox: "Sandbox", as_json: bool) -> None:
    if as_json:
        output.out_json(
            {
                "display": sandbox.environ["DISPLAY"],
                "home": str(sandbox.home),
                "environ": sandbox.environ,
            }
        )
    else:
        names = ("DISPLAY", "XAUTHORITY", "DBUS_SESSION_BUS_ADDRESS", "HOME")
        output.out("\n".join(f"{name}={sandbox.environ[name]}" for name in names))


@app.command()
def start(sandbox_home: options.SandboxHome = None, as_json: options.Json = False) -> None:
    """Open it. Commands with --sandbox then work there."""
    from desktop_agent import config, paths
    from desktop_agent.desktop.sandbox import Sandbox

    kept, home = Sandbox.kept(), sandbox_home and paths.given(sandbox_home).absolute()
    if kept and home and home != kept.home:
        raise NotReady(
            f"A sandbox is open with the home {kept.home}", hint="Run: desktop-agent sandbox stop"
        )
    _describe(kept or Sandbox.start(home, config.load().sandbox.size, keep=True), as_json)


@app.command()
def stop() -> None:
    """Close it, with all its applications. Its home folder stays."""
    from desktop_agent.desktop.sandbox import Sandbox

    if kept := Sandbox.kept():
        kept.stop()
    output.say("The sandbox is closed." if kept else "No sandbox is open.")


@app.command()
def show(
    screenshot: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also save a picture of it.")
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Print the variables by which other programs reach it."""
    from desktop_agent.desktop.sandbox import Sandbox

    if not (kept := Sandbox.kept()):
        raise NotReady("No sandbox is open.", hint="Run: desktop-agent sandbox start")
    if screenshot:
        from desktop_agent.agent.agent import Agent

        with Agent(sandbox=True) as agent:
            agent.look(screenshot=screenshot)
    _describe(kept, as_json)
