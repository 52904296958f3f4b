"""How much faster workers are, and what kills do to a batch that they share.

Run: python -m benchmarks.workers
The case `ray` needs Ray and bubblewrap. Its two nodes have no network but a loopback of their own.
"""

import contextlib
import csv
import json
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil

from benchmarks import harness
from tests.support.desk import below, events, finish, spawn, until
from tests.support.office import ENTER, PASSWORD, Office, rows

WORKERS = 4
_SKILL = ENTER.replace("receipt within 1m", "receipt within 15s")
_WITH_A_SECRET = _SKILL.replace(
    '  expect textbox "Name"',
    '  fill textbox "Password" with "${{secret:office}}"\n  click button "Log in"\n'
    '  expect textbox "Name"',
)
_WORKER, _BROWSER = "workers.worker", "chromium/chromium"


@contextlib.contextmanager
def _batch(count, skill=_SKILL, **options):
    """Gives the site, and the words of the command."""
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
        contextlib.chdir(folder),
        contextlib.closing(Office(**options)) as site,
    ):
        os.environ["DESKTOP_AGENT_HOME"] = f"{folder}/data"
        file, _ = rows(Path(folder), count)
        words = ["skill", "run", site.skill(Path(folder), skill), "--each", file]
        yield site, [*words, "--out", "out.csv", "--sandbox", "--yes"]


def _timed(count, seconds, *options):
    """Seconds for the whole command, seconds a row once all is started, and bytes."""
    with _batch(count, seconds=seconds) as (site, words):
        arrivals = []
        site.on_row = lambda _: arrivals.append(time.monotonic())
        start, command = time.monotonic(), spawn(*words, *options)
        until(lambda: len(site.received) > count / 2 or command.poll() is not None, 3600)
        assert command.poll() is None, finish(command).stderr
        processes = psutil.Process(command.pid).children(recursive=True)
        memory = sum(_memory_of(process) for process in processes)
        assert (done := finish(command)).returncode == 0, done.stderr
        steady = arrivals[2 * WORKERS - 1 :]
        return time.monotonic() - start, (steady[-1] - steady[0]) / (len(steady) - 1), memory


def _memory_of(process):
    with contextlib.suppress(psutil.Error):
        return process.memory_full_info().pss
    return 0


def speed(seconds, count):
    alone, slower, _ = _timed(count, seconds)
    shared, faster, memory = _timed(count, seconds, "--workers", WORKERS)
    return {
        "rows": count,
        "alone_s": round(alone),
        "shared_s": round(shared),
        "ratio": round(alone / shared, 2),
        "ratio_once_started": round(slower / faster, 2),
        "mb_a_worker": round(memory / WORKERS / 1e6),
    }


def _kill(processes):
    for process in processes:
        with contextlib.suppress(psutil.Error):
            process.kill()


def _verdict(site, killed):
    with Path("out.csv").open(encoding="utf-8-sig") as file:
        statuses = {row["name"]: row["status"] for row in csv.DictReader(file)}
    (batch,) = events(finish(spawn("runs", "batch", 1, "--json")))
    return {
        **batch["rows"],
        "reported": len(batch["troubles"]),
        "workers_killed": killed,
        "received_twice": sum(count > 1 for count in site.received.values()),
        "done_but_not_received": sum(
            status == "done" and name not in site.received for name, status in statuses.items()
        ),
    }


def kills(count=1000, times=30):
    """Each comes at a random moment after a random number of rows. A killed command counts for all
    of its workers, and is given again with --resume."""
    chance, killed = random.Random(0), 0
    kinds = chance.sample([_WORKER, _BROWSER, "command"], times, counts=[times // 3] * 3)
    points = sorted(chance.sample(range(1, count * 9 // 10), times))
    with _batch(count) as (site, words):
        words += ["--workers", WORKERS]
        command = spawn(*words)
        for kind, point in zip(kinds, points, strict=True):
            until(lambda: len(site.received) >= point or command.poll() is not None, 900)  # noqa: B023
            time.sleep(chance.random())
            assert command.poll() is None, finish(command).stderr
            if kind == "command":
                killed += len(below(command.pid, _WORKER))
                command.kill()
                finish(command)
                command, seen = spawn(*words, "--resume"), len(site.received)
                until(lambda: len(site.received) > seen + WORKERS, 300)  # noqa: B023
            else:
                _kill([chance.choice(until(lambda: below(command.pid, kind), 60))])  # noqa: B023
                killed += 1
        finish(command)
        return _verdict(site, killed)


def ray(count=200):
    command = harness.offline(sys.executable, "-m", __spec__.name, "--on-ray", str(count))
    return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)


@contextlib.contextmanager
def _node(*options):
    start = [Path(sys.executable).with_name("ray"), "start", "--block", "--num-cpus=2", *options]
    start += [
        "--disable-usage-stats",
        "--node-ip-address=127.0.0.1",
        "--object-store-memory=200000000",
    ]
    with subprocess.Popen(start, stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as node:
        try:
            said = b""
            while b"Ray runtime started" not in said:
                line = node.stdout.readline()
                assert line, said.decode()
                said += line
            yield psutil.Process(node.pid)
        finally:
            with contextlib.suppress(psutil.NoSuchProcess):
                _kill([*psutil.Process(node.pid).children(recursive=True), node])


def _on_ray(count):
    """The nodes know neither the secret nor the user's data folder. One is killed with all that
    runs on it, a third of the way through."""
    os.environ["RAY_USAGE_STATS_ENABLED"] = "0"
    os.environ |= {"RAY_AUTH_MODE": "token", "RAY_AUTH_TOKEN": os.urandom(32).hex()}
    address = "127.0.0.1:6379"
    with contextlib.ExitStack() as opened:
        opened.callback(shutil.rmtree, own := tempfile.mkdtemp(), ignore_errors=True)
        os.environ |= {"DESKTOP_AGENT_HOME": f"{own}/data", "RAY_TMPDIR": own, "TMPDIR": own}
        opened.enter_context(_node("--head", "--include-dashboard=false"))
        second = opened.enter_context(_node(f"--address={address}"))
        os.environ["DESKTOP_AGENT_SECRET_OFFICE"] = PASSWORD
        site, words = opened.enter_context(_batch(count, _WITH_A_SECRET, login=True))
        command = spawn(*words, "--workers", WORKERS, "--ray", address)
        until(lambda: len(site.received) > count / 3 or command.poll() is not None, 900)
        assert command.poll() is None, finish(command).stderr
        killed = len(below(second.pid, _WORKER))
        _kill([second, *second.children(recursive=True)])
        finish(command)
        logs = [file for file in Path(own, "ray").glob("session_2*/logs/**/*") if file.is_file()]
        return _verdict(site, killed) | {
            "logs": len(logs),
            "logs_with_the_secret": sum(PASSWORD.encode() in log.read_bytes() for log in logs),
        }


if __name__ == "__main__":
    if sys.argv[1:2] == ["--on-ray"]:
        print(json.dumps(_on_ray(int(sys.argv[2]))))
    else:
        slow, quick = (lambda: speed(2, 200)), (lambda: speed(0, 100))
        harness.main("workers", {"slow": slow, "quick": quick, "kills": kills, "ray": ray})
