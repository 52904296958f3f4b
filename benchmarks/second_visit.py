"""Whether a task on a site takes fewer model calls once another run has passed through its part.

Run: python -m benchmarks.second_visit CHECKOUT-OF-WEBARENA-INFINITY

Each task is run with no map, and then again with nothing but the map that the first run of another
task in the same part has left. In Gmail that part is one click away, and in Superhuman mostly two.
"""

import argparse
import contextlib
import functools
import json
import threading
from pathlib import Path
from urllib.parse import urlsplit

from benchmarks import harness
from benchmarks.tasks import meter, web
from desktop_agent import Agent, Reached
from desktop_agent.maps import stored
from desktop_agent.maps.owners import Owner
from desktop_agent.maps.screens import MappedControl, MappedScreen
from desktop_agent.store import Store

PARTS = {
    "gmail": ["e5 e9 e12 e14 e17 e18 e20 m11 m19 m20"],
    "superhuman-general": ["e18 e19 e20 m8 m19 m20", "e17 m7", "e5 e14"],
}
SECONDS = 240
NAME = "second_visit"


def visit(stage, model, task, screens=()):
    """The calls that write a skill after the goal is reached don't count."""
    with stage.problem(task, 0) as problem, contextlib.closing(Store()) as store:
        site = stored.Map(store, Owner(urlsplit(problem.address).netloc))
        for way, trail, structure, controls in screens:
            site.put(
                MappedScreen(
                    tuple(way), trail, structure, [MappedControl(*each) for each in controls]
                )
            )
        model.reset()
        reached = []

        def hear(event):
            if isinstance(event, Reached):
                reached.append(len(model.calls))

        with Agent(model=model, sandbox=True, yes=True, on_event=hear) as agent:
            alarm = threading.Timer(SECONDS, lambda: (model.interrupt(), agent.stop()))
            alarm.start()
            result = agent.run(problem.goal, skills=False)
            alarm.cancel()
        kept = store.query("SELECT way, trail, structure, controls FROM map_screens")
        return {
            "solved": problem.judge(result),
            "calls": reached[0] if reached else len(model.calls),
            "replies": [call["reply"] for call in model.calls],
            "map": [(w.split("\n"), json.loads(t), s, json.loads(c)) for w, t, s, c in kept],
        }


def pairs(app):
    """Each task, and the one before it in its part."""
    for part in PARTS[app]:
        tasks = [f"{app}-{name}" for name in part.split()]
        yield from zip(tasks, [tasks[-1], *tasks[:-1]], strict=True)


def measure(app, stage, model):
    earlier, work = dict(pairs(app)), functools.partial(functools.partial, visit, stage, model)
    first = harness.main(NAME, {f"first {task}": work(task) for task in earlier}, [])
    maps = {task: first[f"first {other}"]["map"] for task, other in earlier.items()}
    results = harness.main(NAME, {f"second {task}": work(task, maps[task]) for task in maps}, [])
    for kind in ("first", "second"):
        runs = [results[f"{kind} {task}"] for task in earlier]
        solved, calls = sum(run["solved"] for run in runs), [run["calls"] for run in runs]
        print(f"{app}, {kind}: {solved} of {len(runs)} solved, in {sum(calls)} calls: {calls}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout", type=Path)
    parser.add_argument("--apps", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--threads", type=int)
    args = parser.parse_args()
    web.require(args.checkout)
    with meter.loaded("smollm3-3b", threads=args.threads) as loaded:
        for name in args.apps:
            measure(name, web.WebStage(args.checkout), loaded)
