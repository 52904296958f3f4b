"""What the benchmarks share: a fresh desktop, a local site, and results that survive a stop."""

import contextlib
import json
import os
import signal
import statistics
import sys
import tempfile
import time
from pathlib import Path

from desktop_agent import AgentError
from tests.support.desk import Desk
from tests.support.site import Site

RESULTS = Path(__file__).with_name("results")


@contextlib.contextmanager
def desktop():
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        os.environ["DESKTOP_AGENT_HOME"] = f"{folder}/data"
        with (
            contextlib.closing(Desk(Path(folder, "home"))) as desk,
            contextlib.closing(Site()) as site,
        ):
            yield desk, site


def offline(*command):
    """With no network but a loopback of its own. Its displays are numbered afresh, so it has its
    own folder for their sockets, and its own name for their locks."""
    jail = ["bwrap", "--dev-bind", "/", "/", "--unshare-net", "--tmpfs", "/tmp/.X11-unix"]
    jail += ["--chdir", str(Path(__file__).parents[1])]
    return [*jail, "--setenv", "LOGNAME", f"offline-{os.getpid()}", *command]


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def median_seconds(work, times=5):
    return statistics.median(seconds(work) for _ in range(times))


def run_command(args):
    """Runs the `work` of parsed arguments, and gives the exit status."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the desktop is closed
    try:
        return args.work(args)
    except AgentError as error:
        print(error, file=sys.stderr)
        return error.exit_status
    except KeyboardInterrupt:
        print("Stopped. The same command goes on from here.", file=sys.stderr)
        return 130


def main(name, cases, chosen=None):
    """Runs the cases that are chosen, or named on the command line. With none, it runs those that
    have no result yet."""
    chosen = sys.argv[1:] if chosen is None else chosen
    if not set(chosen) <= set(cases):
        sys.exit(f"Name some of these cases, or none for those with no result: {', '.join(cases)}")
    file = RESULTS / f"{name}.json"

    def stored():
        return json.loads(file.read_text()) if file.exists() else {}

    results = stored()
    for case in chosen or [case for case in cases if case not in results]:
        outcome = cases[case]()
        results = stored() | {case: outcome}
        RESULTS.mkdir(exist_ok=True)
        file.write_text(json.dumps(results, indent=1))
        print(case, json.dumps(results[case]), flush=True)
    return results
