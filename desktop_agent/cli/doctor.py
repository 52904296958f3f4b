"""`desktop-agent doctor`: each check, with the command that fixes it."""

from desktop_agent.agent.checkup import checks
from desktop_agent.cli import output
from desktop_agent.errors import NotReady


def report(sandboxed: bool, as_json: bool) -> int:
    """The exit status says whether `run` would work: on this desktop, or with `--sandbox`."""
    ready = True
    for check in checks():
        name, ok, detail, fix = check.name, check.ok, check.detail, check.fix
        ready &= ok or name == ("desktop" if sandboxed else "sandbox")
        if as_json:
            output.out_json({"check": name, "ok": ok, "detail": detail, "fix": fix or None})
        else:
            output.out(f"{'✓' if ok else '✗'} {name:9} {detail}" + f"\n{'':12}{fix}" * bool(fix))
    return 0 if ready else NotReady.exit_status
