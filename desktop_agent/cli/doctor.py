"""`desktop-agent doctor`: each check, with the command that fixes it."""

import getpass
import re
import textwrap
from pathlib import Path

from desktop_agent.agent.checkup import checks
from desktop_agent.cli import output
from desktop_agent.errors import NotReady

_REMOTE_ADDRESS = re.compile(r"(?<=://)(?!(localhost|127\.0\.0\.1)[:/\s])[^\s,]+")


def report(sandboxed: bool, as_json: bool) -> int:
    """The exit status says whether `run` would work: on this desktop, or with `--sandbox`."""
    ready = True
    for check in checks():
        ready &= check.ok or check.name == ("desktop" if sandboxed else "sandbox")
        if as_json:
            detail, fix = _anonymous(check.detail), _anonymous(check.fix) or None
            output.out_json({"check": check.name, "ok": check.ok, "detail": detail, "fix": fix})
        else:
            output.out(f"{'✓' if check.ok else '✗'} {check.name:9} {check.detail}")
            if check.fix:
                output.out(textwrap.indent(check.fix, " " * 12))
    return 0 if ready else NotReady.exit_status


def _anonymous(text: str) -> str:
    """Fit for a public bug report: with no home folder, user name or server of the user's."""
    if len(Path.home().parts) > 1:
        text = re.sub(rf"{re.escape(str(Path.home()))}(?![\w.-])", "~", text)
    text = re.sub(rf"(?<=[/\\]){re.escape(getpass.getuser())}(?![\w.-])", "USER", text)
    return _REMOTE_ADDRESS.sub("SERVER", text)
