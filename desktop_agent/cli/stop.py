"""`desktop-agent stop`"""

import sys

from desktop_agent.cancel import Cancel
from desktop_agent.cli import output
from desktop_agent.safety.desktop_lock import stop_all

# Takes a stop that comes while a command's code is loading, when it has no agent yet.
early = Cancel()


def keep_ctrl_c(dropped: "sys.UnraisableHookArgs") -> None:
    """Python drops an exception that is raised in a finalizer, and imports run many of those."""
    if dropped.exc_type is KeyboardInterrupt:
        early.stop()
    else:
        sys.__unraisablehook__(dropped)


def stop() -> None:
    """Stop every run of yours on this machine."""
    stopped, silent = stop_all()
    if silent:
        output.say("A run does not answer: it may be suspended. It stops as soon as it goes on.")
    else:
        output.say("Stopped." if stopped else "Nothing is running.")
