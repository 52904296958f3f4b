"""`desktop-agent sandbox …`"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from desktop_agent.cli import options, output
from desktop_agent.errors import BadInput, NotReady

if TYPE_CHECKING:
    from desktop_agent.desktop.sandbox import Sandbox

app = options.group("Keep a private desktop open between commands, and look into it.")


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
    """Open a private desktop. Commands with --sandbox then work there."""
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
    """Close the sandbox, with all its applications. Its home folder stays."""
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
    """Print the variables by which other programs reach the sandbox."""
    from desktop_agent.desktop.sandbox import Sandbox

    if not (kept := Sandbox.kept()):
        raise NotReady("No sandbox is open.", hint="Run: desktop-agent sandbox start")
    if screenshot:
        from desktop_agent.agent.api import Agent

        with Agent(sandbox=True) as agent:
            agent.look(screenshot=screenshot)
    _describe(kept, as_json)


@app.command()
def view(
    application: Annotated[
        str | None, typer.Argument(metavar="[APP]", help="Start this there, such as chromium.")
    ] = None,
    argument: Annotated[str | None, typer.Argument(metavar="[FILE|ADDRESS]")] = None,
    watch: Annotated[bool, typer.Option("--watch", help="Only look, and let a run go on.")] = False,
    number: Annotated[
        int | None, typer.Option(min=1, help="Which one, if several are open. The oldest is 1.")
    ] = None,
    no_viewer: Annotated[
        bool, typer.Option("--no-viewer", help="Print a socket for a VNC viewer of your own.")
    ] = False,
    sandbox_home: options.SandboxHome = None,
) -> None:
    """Show the sandbox and take it over, to log in or to help. A run waits meanwhile."""
    from desktop_agent.cli.sandbox_view import look_in

    if watch and application:
        raise BadInput("--watch starts no application.")
    look_in(application, argument, number, sandbox_home, watch=watch, own_viewer=no_viewer)
