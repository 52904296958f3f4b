"""Start-up, the cost and reliability of replayed steps, and long batches.

Run: python -m benchmarks.replay
"""

import collections
import contextlib
import csv
import functools
import os
import random
import statistics
import subprocess
import sys
import time
from pathlib import Path

import psutil

from benchmarks import harness
from desktop_agent.desktop.still import QUIET
from tests.support.desk import finish, until

TEN_STEPS = """inputs: {n: }
steps: |
  menu "File > New"
  fill textbox with "Note ${n}"
  press "mod+end"
  type " ends here"
  read textbox as text
  menu "File > Save As"
  fill textbox "Name" with "note-${n}.txt"
  click button "Save"
  expect file "~/note-${n}.txt" contains "${text}"
  menu "File > Close Tab"
"""
FORM = """<form onsubmit="hit(who.value); said.textContent = 'Saved ' + who.value; return false"
autocomplete=off><label>Name <input id=who></label> <button>Save</button></form><p id=said></p>"""
ONE_ROW = """inputs: {name: }
steps: |
  fill textbox "Name" with "${name}"
  click button "Save"
  expect text "Saved ${name}"
"""
ROWS = 1000


def start_up():
    script = Path(sys.executable).with_name("desktop-agent")
    commands = {
        "typer": [sys.executable, "-c", "import typer"],
        "help": [script, "--help"],
        "list": [script, "skill", "list"],
    }
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed package has its bytecode
    times = collections.defaultdict(list)
    for _ in range(21):
        for name, command in commands.items():
            times[name].append(harness.seconds(functools.partial(subprocess.check_output, command)))
    return {f"{name}_ms": round(statistics.median(each) * 1000) for name, each in times.items()}


@contextlib.contextmanager
def busy_core():
    with subprocess.Popen([sys.executable, "-c", "while True: pass"]) as spinner:
        yield
        spinner.kill()


def ten_steps(load, runs=100):
    with harness.desktop() as (desk, _), load():
        skill, steps = desk.write("ten.yaml", TEN_STEPS), []
        desk.do('launch "mousepad"')
        agent = desk.agent(
            on_event=lambda event: event.kind == "step" and steps.append(event.seconds)
        )
        look = harness.median_seconds(agent.look, 11)
        errors = [
            error for n in range(runs) if (error := agent.run_skill(skill, {"n": str(n)}).error)
        ]
        notes = [(desk.home / f"note-{n}.txt", f"Note {n} ends here") for n in range(runs)]
        right = sum(path.exists() and path.read_text() == text for path, text in notes)
    return {
        "right": right,
        "errors": errors[:3],
        "median_step_ms": round(statistics.median(steps) * 1000),
        "look_ms": round(look * 1000),
        "quiet_ms": round(QUIET * 1000),
    }


def batch(kills):
    names = [f"P{n}" for n in range(ROWS)]
    with harness.desktop() as (desk, site):
        desk.browse(site.page(FORM))
        skill, rows = (
            desk.write("row.yaml", ONE_ROW),
            desk.write("rows.csv", "\n".join(["name", *names])),
        )
        command = (
            "skill",
            "run",
            skill,
            "--each",
            rows,
            "--yes",
            "--resume",
            "--out",
            desk.home / "out.csv",
        )
        chance, cut_at, start = random.Random(1), [], time.monotonic()
        for row in sorted(chance.sample(range(5, ROWS - 5), kills)):
            agent, goal = desk.spawn(*command), max(row, len(site.hits) + 1)
            until(lambda: len(site.hits) >= goal, 900)  # noqa: B023
            time.sleep(chance.uniform(0, 0.6))
            agent.kill()
            finish(agent)
            cut_at.append(names.index(site.hits[-1]))
        agent, memory = desk.spawn(*command), {}
        while agent.poll() is None:
            with contextlib.suppress(psutil.Error):
                memory[len(site.hits) // 100 * 100] = round(
                    psutil.Process(agent.pid).memory_info().rss / 2**20, 1
                )
            time.sleep(0.5)
        status = {
            row["name"]: row["status"] for row in csv.DictReader(desk.read("out.csv").splitlines())
        }
    received = collections.Counter(site.hits)
    uncertain = [names.index(name) for name, each in status.items() if each == "uncertain"]
    return {
        "statuses": collections.Counter(status.values()),
        "received": len(received),
        "twice": sum(count > 1 for count in received.values()),
        "wrong": len(received.keys() - set(names)),
        "done_but_not_received": sum(
            each == "done" and name not in received for name, each in status.items()
        ),
        "uncertain_away_from_a_kill": sum(not {row, row - 1} & set(cut_at) for row in uncertain),
        "seconds": round(time.monotonic() - start),
        "mb_by_row": memory,
    }


def restless():
    """The same click on a quiet page, and on one with a caret, a fast clock and a spinner."""
    moving = """<input autofocus><p id=t></p><progress></progress>
    <script>setInterval(() => t.textContent = new Date().toISOString(), 50)</script>"""
    results = {}
    with harness.desktop() as (desk, site):
        for name, extra in (("quiet_ms", ""), ("restless_ms", moving)):
            desk.browse(site.page("<button onmousedown='return false'>Go</button>" + extra))
            results[name] = round(desk.do(*['click button "Go"'] * 20).seconds * 1000 / 20)
    return results


CASES = {
    "restless": restless,
    "start-up": start_up,
    "step-time": functools.partial(ten_steps, contextlib.nullcontext, 15),
    "ten-steps": functools.partial(ten_steps, contextlib.nullcontext),
    "ten-steps-busy": functools.partial(ten_steps, busy_core),
    "batch": functools.partial(batch, 0),
    "batch-killed": functools.partial(batch, 20),
}

if __name__ == "__main__":
    harness.main("replay", CASES)
