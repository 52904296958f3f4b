"""Keys and lines from the terminal, in waits that a stop can end. Type-ahead is dropped."""

import contextlib
import os
import sys
import time
from collections.abc import Callable, Iterator
from typing import Any

from desktop_agent.errors import Stopped

if sys.platform == "win32":
    import msvcrt

    @contextlib.contextmanager
    def single_keys() -> Iterator[None]:
        while msvcrt.kbhit():
            msvcrt.getwch()
        yield

    def read(check: Callable[[], None]) -> str:
        """All that has been typed, which is several characters for a paste or an arrow key."""
        while not msvcrt.kbhit():
            check()
            time.sleep(0.02)
        typed = ""
        while msvcrt.kbhit():
            typed += msvcrt.getwch()
        if "\x03" in typed:
            raise Stopped("Stopped.")
        return typed.replace("\r", "\n")

    def line(prompt: str, check: Callable[[], None], *, secret: bool) -> str:
        text = ""
        with single_keys():
            print(prompt, end="", file=sys.stderr, flush=True)
            while True:
                typed = read(check)
                special = len(typed) == 2 and typed[0] in "\x00\xe0"  # an arrow or function key
                for key in "" if special else typed:
                    if key == "\n":
                        print(file=sys.stderr)
                        return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
                    echo = ("\b \b" if text else "") if key == "\b" else key * key.isprintable()
                    text = text[:-1] if key == "\b" else text + key
                    print("" if secret else echo, end="", file=sys.stderr, flush=True)

else:
    import select
    import termios
    import tty

    @contextlib.contextmanager
    def _restored() -> Iterator[list[Any]]:
        before = termios.tcgetattr(sys.stdin)
        try:
            yield before
        finally:
            termios.tcsetattr(sys.stdin, termios.TCSAFLUSH, before)

    @contextlib.contextmanager
    def single_keys() -> Iterator[None]:
        with _restored():
            tty.setcbreak(sys.stdin, termios.TCSAFLUSH)
            yield

    def read(check: Callable[[], None]) -> str:
        while not select.select([sys.stdin], [], [], 0.05)[0]:
            check()
        if not (typed := os.read(sys.stdin.fileno(), 65536)):
            raise Stopped("Stopped: the terminal has closed.")
        return typed.decode(errors="replace")

    def line(prompt: str, check: Callable[[], None], *, secret: bool) -> str:
        with _restored() as before:
            quiet = [*before[:3], before[3] & ~termios.ECHO | termios.ECHONL, *before[4:]]
            termios.tcsetattr(sys.stdin, termios.TCSAFLUSH, quiet if secret else before)
            print(prompt, end="", file=sys.stderr, flush=True)
            return read(check).rstrip("\n")
