"""`desktop-agent secret …`"""

import sys
from typing import TYPE_CHECKING, Annotated

import typer

from desktop_agent.cli import options, output

if TYPE_CHECKING:
    from desktop_agent.safety.secrets import Secrets

app = options.group("Keep passwords in the system's keyring, for ${secret:NAME}.")


def _secrets() -> "Secrets":
    from desktop_agent.safety.secrets import Secrets
    from desktop_agent.store import Store

    return Secrets(Store())


@app.command("set")
def set_(
    name: str,
    app: Annotated[
        str | None, typer.Option("--app", help="Type it only into this application.")
    ] = None,
    site: Annotated[
        str | None, typer.Option("--site", help="Type it only on this host and its subdomains.")
    ] = None,
    totp: Annotated[
        bool, typer.Option("--totp", help="It is an authenticator's key: type its current code.")
    ] = False,
) -> None:
    """Store a secret, read from the terminal or from standard input."""
    import getpass

    from desktop_agent.safety import one_time_codes
    from desktop_agent.safety.secrets import Binding

    value = (
        getpass.getpass(f"Value of {name}: ")
        if sys.stdin.isatty()
        else sys.stdin.read().rstrip("\r\n")
    )
    _secrets().set(Binding(name, app, site), one_time_codes.address(value) if totp else value)
    output.say(f"Stored. Use it in a step as ${{secret:{name}}}")


@app.command("list")
def list_(as_json: options.Json = False) -> None:
    """Show the names of the secrets, and where each may be typed."""
    bindings = _secrets().all()
    if as_json:
        for binding in bindings:
            output.out_json(binding._asdict())
    else:
        output.table(
            [(b.name, " on ".join(filter(None, (b.app, b.site))) or "anywhere") for b in bindings]
        )


@app.command()
def remove(name: str) -> None:
    """Delete a secret from the keyring."""
    _secrets().remove(name)
    output.say(f"Removed {name}.")
