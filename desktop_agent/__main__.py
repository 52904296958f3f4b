"""The command's entry point."""

import contextlib
import io
import os
import sys

from desktop_agent.cli import output
from desktop_agent.errors import AgentError, Stopped, explained

_RUNS = (["run"], ["do"], ["skill", "run"], ["record"], ["practice"], ["demo"], ["runs", "resume"])


def _dispatch(words: list[str]) -> None:
    """The parser takes 0.2 s to load, so what should feel instant goes without it."""
    if words == ["stop"]:
        from desktop_agent.cli.stop import stop

        stop()
    elif words in (["skill", "list"], ["skill", "list", "--json"]):
        from desktop_agent.cli.skill_listing import show_all

        show_all(as_json="--json" in words)
    elif words in ([], ["--sandbox"]) and sys.stdin and sys.stdin.isatty() and sys.stdout.isatty():
        from desktop_agent.cli.app import open_app

        sys.exit(open_app(sandbox=bool(words)))
    else:
        from desktop_agent.cli.stop import early, keep_ctrl_c
        from desktop_agent.safety.desktop_lock import stoppable

        runs = any(words[: len(command)] == command for command in _RUNS)
        if runs:
            sys.unraisablehook = keep_ctrl_c
        with stoppable(early) if runs else contextlib.nullcontext():
            from desktop_agent.cli.main import app

            app(prog_name="desktop-agent")


def main() -> None:
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:  # closed by the caller, as with >&-
            setattr(sys, name, open(os.devnull, "w"))  # noqa: PTH123, SIM115
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # under cron it may hold only ASCII
    try:
        _dispatch(sys.argv[1:])
    except BrokenPipeError:  # the reader, such as `head`, has had enough
        sys.exit(1)
    except KeyboardInterrupt:
        sys.exit(Stopped.exit_status)
    except (AgentError, OSError, UnicodeEncodeError) as caught:
        error = explained(caught)
        output.say(str(error), output.RED)
        sys.exit(error.exit_status)
    finally:
        # If Ctrl+C arrives while an import runs code from a string, as a dataclass does, Python
        # notes it as unhandled and dies of it at the end. Running another string clears that note.
        exec("")


if __name__ == "__main__":
    main()
