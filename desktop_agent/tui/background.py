"""Slow work, away from the thread that answers keys."""

import contextvars
import threading
from collections.abc import Callable
from typing import TypeVar

from textual.message_pump import MessagePump

from desktop_agent.errors import AgentError, explained

T = TypeVar("T")


def as_error(caught: Exception) -> AgentError:
    """Any failure as one that can be shown. The app outlives them all."""
    if isinstance(caught, AgentError | OSError):
        return explained(caught)
    return AgentError(f"Unexpected {type(caught).__name__}: {caught}")


def start(work: Callable[[], None]) -> threading.Thread:
    """A daemon, as Textual's workers are not: a download must not hold up quitting."""
    thread = threading.Thread(target=contextvars.copy_context().run, args=(work,), daemon=True)
    thread.start()
    return thread


def deliver(
    node: MessagePump,
    work: Callable[[], T],
    then: Callable[[T], object],
    failed: Callable[[AgentError], object],
) -> None:
    """Works on this thread. `then` or `failed` runs on the app's, if `node` is still open."""
    try:
        outcome = work()
    except Exception as caught:  # noqa: BLE001 (shown to the user)
        node.call_later(_dropping_result, failed, as_error(caught))
    else:
        node.call_later(_dropping_result, then, outcome)


def run(
    node: MessagePump,
    work: Callable[[], T],
    then: Callable[[T], object],
    failed: Callable[[AgentError], object],
) -> None:
    start(lambda: deliver(node, work, then, failed))


def _dropping_result(callback: Callable[[T], object], value: T) -> None:
    """Textual awaits what a callback returns, and a screen can't await its own dismissal."""
    callback(value)
