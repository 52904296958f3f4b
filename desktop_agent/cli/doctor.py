"""`desktop-agent doctor`: each check, with the command that fixes it."""

import contextlib
import getpass
import itertools
import os
import re
import textwrap
from pathlib import Path

from desktop_agent import config
from desktop_agent.checkup.machine import Finding, checks
from desktop_agent.cli import output
from desktop_agent.errors import BadInput, NotReady
from desktop_agent.models.remote.endpoint import PROVIDERS
from desktop_agent.safety.sites import host

_REMOTE_ADDRESS = re.compile(r"(?<=://)(?!(localhost|127\.0\.0\.1)[:/\s])[^\s,]+")


def report(sandboxed: bool, as_json: bool) -> int:
    """The exit status says whether `run` would work: on this desktop, or with `--sandbox`."""
    ready = True
    for check in checks():
        ready &= check.ok or check.name == ("desktop" if sandboxed else "sandbox")
        _show(check, as_json)
    return 0 if ready else NotReady.exit_status


def report_trial(sandboxed: bool, as_json: bool) -> int:
    """All that it prints is fit for a public bug report."""
    from desktop_agent.checkup import desktop_trial
    from desktop_agent.cli import scratch

    if not sandboxed:
        output.say("A page opens in your browser. Leave the mouse and the keyboard alone.")
    ready = True
    with scratch.data_folder() as home:
        for check in itertools.chain(
            checks(["system"]), desktop_trial.run(home if sandboxed else None)
        ):
            ready &= check.ok
            _show(
                Finding(check.name, check.ok, *map(_anonymous, (check.detail, check.fix))), as_json
            )
    return 0 if ready else NotReady.exit_status


def _show(check: Finding, as_json: bool) -> None:
    if as_json:
        detail, fix = _anonymous(check.detail), _anonymous(check.fix) or None
        output.out_json({"check": check.name, "ok": check.ok, "detail": detail, "fix": fix})
    else:
        output.out(f"{'✓' if check.ok else '✗'} {check.name:9} {check.detail}")
        if check.fix:
            output.out(textwrap.indent(check.fix, " " * 12))


def _anonymous(text: str) -> str:
    """Fit for a public bug report: with no home folder, user name or server of the user's."""
    if len(Path.home().parts) > 1:
        text = re.sub(rf"{re.escape(str(Path.home()))}(?![\w.-])", "~", text)
    text = re.sub(rf"(?<=[/\\]){re.escape(getpass.getuser())}(?![\w.-])", "USER", text)
    for server in _servers():
        text = re.sub(rf"(?<![\w.-]){re.escape(server)}(?![\w-])", "SERVER", text)
    return _REMOTE_ADDRESS.sub("SERVER", text)


def _servers() -> set[str]:
    """The hosts that the settings and the environment name."""
    addresses = [os.environ.get(each.url_variable) for each in PROVIDERS.values()]
    with contextlib.suppress(BadInput):
        settings = config.load()
        addresses += [settings.model.base_url, settings.escalation.base_url]
    hosts = {host(url if "://" in url else f"//{url}") for url in addresses if url}
    return hosts - {"", "localhost", "127.0.0.1"}
