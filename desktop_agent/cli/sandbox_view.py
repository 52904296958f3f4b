"""`desktop-agent sandbox view`"""

import contextlib
import math
import os
import signal
import sys
from collections.abc import Iterator
from pathlib import Path

from desktop_agent import config, paths
from desktop_agent.cancel import Cancel
from desktop_agent.cli import output
from desktop_agent.desktop import open_desktop, sandbox
from desktop_agent.desktop.entries import Entries
from desktop_agent.desktop.sandbox import Sandbox, profiles, viewer
from desktop_agent.errors import BadInput, NotReady
from desktop_agent.safety import desktop_lock


def look_in(
    application: str | None,
    argument: str | None,
    number: int | None,
    home: Path | None,
    *,
    watch: bool,
    own_viewer: bool,
) -> None:
    sandbox.require()
    viewer.require(viewer=not own_viewer)
    if not own_viewer and not os.environ.get("DISPLAY"):
        raise NotReady("There is no screen to show it on.", hint="Over SSH, add: --no-viewer")
    program = Entries(os.environ).find(application) if application else None
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    with contextlib.ExitStack() as opened:
        home = home and paths.given(home).absolute()
        if not (chosen := _running(number, home, workers=not program or bool(number))):
            if not program:
                hint = "To log in somewhere, run: desktop-agent sandbox view chromium ADDRESS"
                raise NotReady("No sandbox is open.", hint=hint)
            chosen = opened.enter_context(_for_this_view(home))
        socket, server = opened.enter_context(viewer.serving(chosen, watch=watch))
        if program:
            Entries(chosen.environ).start(program, argument)
        if not watch and profiles.MARKER in chosen.environ:
            output.say("This is a worker's: a login made here ends with it.", output.YELLOW)
        if not watch:
            output.say("The sandbox is yours, and a run there waits until you are done.")
        with contextlib.suppress(KeyboardInterrupt):
            if own_viewer:
                _offer(socket)
                server.wait()
            else:
                output.say("Close the window when you are done.")
                viewer.show(socket, server)


def _offer(socket: Path) -> None:
    output.out(str(socket))
    sys.stdout.flush()
    output.say(
        "Press Ctrl+C when you are done. From another machine, run:\n"
        f"  ssh -N -L ~/sandbox.vnc:{socket} {os.uname().nodename} & vncviewer ~/sandbox.vnc"
    )


def _running(number: int | None, home: Path | None, *, workers: bool) -> Sandbox | None:
    running = [each for each in Sandbox.running() if home in (None, each.home)]
    running = [each for each in running if workers or profiles.MARKER not in each.environ]
    if number and number > len(running):
        raise BadInput(f"There is no sandbox {number}: {len(running)} are open.")
    if not number and len(running) > 1:
        output.say(f"This is the first of {len(running)}. For another, add: --number N")
    return running[(number or 1) - 1] if running else None


@contextlib.contextmanager
def _for_this_view(home: Path | None) -> Iterator[Sandbox]:
    """A run that starts meanwhile works in it, and may finish there."""
    started = Sandbox.start(home, config.load().sandbox.size, keep=True)
    with contextlib.closing(open_desktop(started.environ, Cancel())) as desktop:
        identity = desktop.identity
    try:
        yield started
    finally:
        with desktop_lock.holding(identity, "desktop-agent sandbox view", math.inf, Cancel()):
            started.stop()
