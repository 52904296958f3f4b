"""Asks the terminal what it can do, in one round trip that overlaps with loading the app."""

import contextlib
import functools
import os
import re
import select
import sys
import time
from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

_QUESTIONS = b"\x1b]11;?\x1b\\\x1b[16t\x1b[c"  # background, cell size, and features: all answer it
_FEATURES = re.compile(r"\x1b\[\?([\d;]*)c")
_CELL = re.compile(r"\x1b\[6;([1-9]\d*);([1-9]\d*)t")
_BACKGROUND = re.compile(r"\x1b\]11;rgba?:" + "/".join([r"([0-9a-fA-F]{2})[0-9a-fA-F]*"] * 3))
_SEQUENCE = re.compile(r"\x1b\].*?(?:\x07|\x1b\\)|\x1b[\[O][0-?]*[ -/]*[@-~]")
_PATIENCE, _PATIENCE_OVER_SSH = 1, 2  # seconds from the questions
_GRAPHICS = ("sixel", "kitty", "blocks")


class Terminal(NamedTuple):
    graphics: str = "blocks"
    cell: tuple[int, int] = (10, 20)  # pixels
    light: bool = False
    typed: str = ""  # what the user typed while the app was starting


def understand(reply: str, environ: Mapping[str, str]) -> Terminal:
    features, cell, background = (each.search(reply) for each in (_FEATURES, _CELL, _BACKGROUND))
    term = environ.get("TERM", "")
    if (graphics := environ.get("DESKTOP_AGENT_PICTURES", "")) not in _GRAPHICS:
        # tmux answers for itself, whatever the terminal around it can draw.
        if environ.get("NO_COLOR") or "TMUX" in environ or term.startswith(("tmux", "screen")):
            graphics = "blocks"
        elif term in ("xterm-kitty", "xterm-ghostty"):
            graphics = "kitty"
        else:
            graphics = "sixel" if cell and features and "4" in features[1].split(";") else "blocks"
    return Terminal(
        graphics,
        (int(cell[2]), int(cell[1])) if cell else Terminal().cell,
        bool(background and sum(int(part, 16) for part in background.groups()) > 3 * 128),
        "".join(filter(str.isprintable, _SEQUENCE.sub("", reply))),
    )


@contextlib.contextmanager
def asking() -> Iterator[Callable[[], Terminal]]:
    """Sends the questions, and gives the function that waits for their answers."""
    if sys.platform == "win32":
        yield lambda: understand("", os.environ)
    else:
        import termios
        import tty

        before = termios.tcgetattr(sys.stdin)
        try:
            tty.setcbreak(sys.stdin, termios.TCSANOW)
            os.write(sys.stdout.fileno(), _QUESTIONS)
            patience = _PATIENCE_OVER_SSH if "SSH_CONNECTION" in os.environ else _PATIENCE
            yield functools.partial(_answers, time.monotonic() + patience)
        finally:
            termios.tcsetattr(sys.stdin, termios.TCSANOW, before)


def _answers(deadline: float) -> Terminal:
    reply = b""
    while select.select([sys.stdin], [], [], max(0.02, deadline - time.monotonic()))[0]:
        reply += (more := os.read(sys.stdin.fileno(), 4096))
        if not more or _FEATURES.search(reply.decode(errors="replace")):
            break
    return understand(reply.decode(errors="replace") + _cell_by_ioctl(), os.environ)


def _cell_by_ioctl() -> str:
    """In the form of the terminal's own answer, which xterm gives only when it is allowed to."""
    if sys.platform != "win32":
        import fcntl
        import struct
        import termios

        size = fcntl.ioctl(sys.stdout, termios.TIOCGWINSZ, bytes(8))
        rows, columns, width, height = struct.unpack("4H", size)
        if rows and columns:
            return f"\x1b[6;{height // rows};{width // columns}t"
    return ""
