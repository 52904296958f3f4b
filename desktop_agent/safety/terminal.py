"""Finds the window of the agent's own terminal, which it must never see or act on."""

import contextlib
import ctypes
import os
import secrets
import subprocess
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

import psutil

from desktop_agent.cancel import Cancel
from desktop_agent.safety.words import TERMINALS
from desktop_agent.screen.element import Window


def own_windows(windows: Callable[[], list[Window]], cancel: Cancel) -> set[int]:
    """One process may serve many terminal windows, and under tmux none is an ancestor. So a one-off
    title marks ours; if that shows nowhere, every window that could be ours counts."""
    clients = _clients()
    if not clients:
        return set()
    family = {ancestor for pid in clients.values() for ancestor in ancestors(pid)}
    terminals = {w.id for w in windows() if TERMINALS.match(w.app)}
    hosts = {w.id for w in windows() if w.pid in family}  # an editor with a terminal in it, say
    if not terminals:
        return hosts
    mark = f"desktop-agent {secrets.token_hex(4)}"
    marked: set[int] = set()
    with _titled(clients, mark):
        for _ in cancel.attempts(0.4, every=0.02):
            if marked := {w.id for w in windows() if mark in w.title}:
                break
    return marked | (hosts - terminals) if marked else terminals | hosts


def ancestors(pid: int) -> set[int]:
    """But for Explorer, which starts everything on Windows."""
    with contextlib.suppress(psutil.Error):
        return {each.pid for each in psutil.Process(pid).parents() if each.name() != "explorer.exe"}
    return set()


def _clients() -> dict[str, int]:
    """The terminal devices through which a person can answer, each with a process on it."""
    device = "CONOUT$" if sys.platform == "win32" else "/dev/tty"
    try:
        Path(device).open("wb").close()
    except OSError:
        return {}
    found = {device: os.getpid()}
    if pane := os.environ.get("TMUX_PANE"):
        command = ["tmux", "list-clients", "-t", pane, "-F", "#{client_tty} #{client_pid}"]
        with contextlib.suppress(OSError, subprocess.SubprocessError):
            listing = subprocess.run(command, capture_output=True, text=True, timeout=2, check=True)
            found |= {tty: int(pid) for tty, pid in map(str.split, listing.stdout.splitlines())}
    return found


@contextlib.contextmanager
def _titled(devices: dict[str, int], title: str) -> Iterator[None]:
    with contextlib.ExitStack() as restore:
        if sys.platform == "win32":
            console, before = ctypes.WinDLL("kernel32"), ctypes.create_unicode_buffer(1024)
            console.GetConsoleTitleW(before, len(before))
            restore.callback(console.SetConsoleTitleW, before)
            console.SetConsoleTitleW(title)
        else:
            # The empty title is for terminals that can't bring the old one back, as macOS's.
            restore.callback(_write, devices, "\x1b]2;\x07\x1b[23;2t")
            _write(devices, f"\x1b[22;2t\x1b]2;{title}\x07")
        yield


def _write(devices: dict[str, int], sequence: str) -> None:
    for device in devices:
        with contextlib.suppress(OSError):
            Path(device).write_text(sequence)
