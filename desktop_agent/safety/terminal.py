"""Finds the window of the agent's own terminal, which it must never see or act on."""

import contextlib
import os
import secrets
import subprocess
from collections.abc import Callable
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
    family = set()
    for pid in clients.values():
        with contextlib.suppress(psutil.Error):
            family |= {parent.pid for parent in psutil.Process(pid).parents()}
    terminals = {w.id for w in windows() if TERMINALS.match(w.app)}
    hosts = {w.id for w in windows() if w.pid in family}  # an editor with a terminal in it, say
    if not terminals:
        return hosts
    mark = f"desktop-agent {secrets.token_hex(4)}"
    marked: set[int] = set()
    try:
        _write(clients, f"\x1b[22;2t\x1b]2;{mark}\x07")
        for _ in cancel.attempts(0.4, every=0.02):
            if marked := {w.id for w in windows() if mark in w.title}:
                break
    finally:
        _write(clients, "\x1b[23;2t")
    return marked | (hosts - terminals) if marked else terminals | hosts


def _clients() -> dict[str, int]:
    """The terminal devices through which a person can answer, each with a process on it."""
    try:
        Path("/dev/tty").open("wb").close()
    except OSError:
        return {}
    found = {"/dev/tty": os.getpid()}
    if pane := os.environ.get("TMUX_PANE"):
        command = ["tmux", "list-clients", "-t", pane, "-F", "#{client_tty} #{client_pid}"]
        with contextlib.suppress(OSError, subprocess.SubprocessError):
            listing = subprocess.run(command, capture_output=True, text=True, timeout=2, check=True)
            found |= {tty: int(pid) for tty, pid in map(str.split, listing.stdout.splitlines())}
    return found


def _write(devices: dict[str, int], sequence: str) -> None:
    for device in devices:
        with contextlib.suppress(OSError):
            Path(device).write_text(sequence)
