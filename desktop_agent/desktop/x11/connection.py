"""Opens a given display. The X libraries take the display and its cookie from the environment."""

import contextlib
import io
import os
import threading
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from desktop_agent.errors import NotReady

_environment_lock = threading.RLock()
_REMEDY = "Run this inside a graphical session, or add --sandbox for a private desktop."


@contextlib.contextmanager
def pointed_at(environ: Mapping[str, str]) -> Iterator[None]:
    """Within this, new X connections go to the display of `environ`, and print no warnings."""
    cookies = environ.get("XAUTHORITY") or Path(environ.get("HOME", "/")) / ".Xauthority"
    wanted = {
        "DISPLAY": environ["DISPLAY"],
        "XAUTHORITY": str(cookies) if Path(cookies).exists() else os.devnull,
    }
    with _environment_lock, contextlib.redirect_stdout(io.StringIO()):
        before = {name: os.environ.get(name) for name in wanted}
        os.environ.update(wanted)
        try:
            yield
        finally:
            for name, value in before.items():
                if value is None:
                    del os.environ[name]
                else:
                    os.environ[name] = value


def connect(environ: Mapping[str, str]) -> Any:
    if environ.get("XDG_SESSION_TYPE") == "wayland" or environ.get("WAYLAND_DISPLAY"):
        raise NotReady(
            "This is a Wayland session, and this needs X11.",
            hint="Choose an Xorg session at the login screen, or add --sandbox.",
        )
    if not environ.get("DISPLAY"):
        raise NotReady("There is no display: DISPLAY is not set.", hint=_REMEDY)
    from Xlib import display, error

    try:
        with pointed_at(environ):
            connection = display.Display()
    except (error.DisplayError, error.ConnectionClosedError, OSError, OverflowError) as problem:
        message = f"There is no display at {environ['DISPLAY']}: {problem}"
        raise NotReady(message, hint=_REMEDY) from None
    connection.set_error_handler(lambda *_: None)  # windows close while they are being asked about
    exchange = connection.display.send_and_recv

    def exchange_unless_lost(**what: object) -> None:
        """Xlib reports a lost connection once, and then spins for ever on the next request."""
        connection.display.check_for_error()
        try:
            exchange(**what)
        except TypeError:  # how it trips over a socket's error, which it reads as Python 2's
            connection.display.close_internal("server")
            connection.display.check_for_error()

    connection.display.send_and_recv = exchange_unless_lost
    return connection
