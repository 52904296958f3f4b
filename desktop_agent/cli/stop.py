"""`desktop-agent stop`"""

from desktop_agent.cli import output
from desktop_agent.safety.holder import stop_all


def stop() -> None:
    """Stop every run of yours on this machine."""
    output.say("Stopped." if stop_all() else "Nothing is running.")
