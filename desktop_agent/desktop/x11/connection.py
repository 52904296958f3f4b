"""Opens a given display. The X libraries take the display and its cookie from the environment."""

import contextlib
import io
import os
import select
import threading
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from desktop_agent.desktop.x11.deadline import Deadline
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


def connect(environ: Mapping[str, str], deadline: Deadline, *, stream: bool = False) -> Any:
    """A `stream` is for a recording, which is silent for as long as the user is."""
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
            connection = deadline.call(display.Display)
    except (error.DisplayError, error.ConnectionClosedError, OSError, OverflowError) as problem:
        message = f"There is no display at {environ['DISPLAY']}: {problem}"
        raise NotReady(message, hint=_REMEDY) from None
    connection.set_error_handler(lambda *_: None)  # windows close while they are being asked about
    _bound_waits(connection.display, None if stream else deadline)
    return connection


def _bound_waits(link: Any, deadline: Deadline | None) -> None:
    """Does Xlib's waiting for it. The connection stays usable when a wait is given up."""
    exchange = link.send_and_recv

    def ready(seconds: float) -> bool:
        unsent = [link.socket] if link.data_send else []
        return any(select.select([link.socket], unsent, [], seconds))

    def bounded(**what: object) -> None:
        link.check_for_error()  # Xlib reports a lost connection once, and then spins for ever
        if deadline and "request" in what:
            what = {"recv": True}  # never blocks, and Xlib calls again until it has its reply
            if not link.request_queue:
                link.send_recv_lock.release()
                deadline.wait(ready)
                link.send_recv_lock.acquire()
        try:
            exchange(**what)
        except TypeError:  # how it trips over a socket's error, which it reads as Python 2's
            link.close_internal("server")
            link.check_for_error()

    link.send_and_recv = bounded
