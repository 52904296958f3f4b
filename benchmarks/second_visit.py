"""Whether a task on a site takes fewer model calls once another run has passed through its part.

Run: python -m benchmarks.second_visit CHECKOUT-OF-WEBARENA-INFINITY

Ten tasks lie in the settings of one mail application. Each is run with no map, and then again with
nothing but the map that the first run of the task before it has left.
"""

import contextlib
import functools
import json
import sys
import threading
from pathlib import Path
from urllib.parse import urlsplit

from benchmarks import harness
from benchmarks.tasks import meter, web
from desktop_agent import Agent, Reached
from desktop_agent.maps import stored
from desktop_agent.maps.owners import Owner
from desktop_agent.maps.screens import Control, Screen
from desktop_agent.store import Store

TASKS = [f"gmail-{name}" for name in "e5 e9 e12 e14 e17 e18 e20 m11 m19 m20".split()]  # noqa: SIM905
SECONDS = 240
NAME = "second_visit"


def visit(stage, model, task, screens=()):
    """The calls that write a skill after the goal is reached don't count."""
    with stage.problem(task, 0) as problem, contextlib.closing(Store()) as store:
        site = stored.Map(store, Owner(urlsplit(problem.address).netloc))
        for way, trail, structure, controls in screens:
            site.put(Screen(tuple(way), trail, structure, [Control(*each) for each in controls]))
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


def main(checkout, threads=None):
    web.require(checkout)
    stage = web.WebStage(checkout)
    with meter.loaded("smollm3-3b", threads=threads and int(threads)) as model:
        alone = {f"first {task}": functools.partial(visit, stage, model, task) for task in TASKS}
        first = harness.main(NAME, alone, [])
        maps = [first[f"first {task}"]["map"] for task in (TASKS[-1], *TASKS[:-1])]
        mapped = {
            f"second {task}": functools.partial(visit, stage, model, task, screens)
            for task, screens in zip(TASKS, maps, strict=True)
        }
        results = harness.main(NAME, mapped, [])
    for kind in ("first", "second"):
        runs = [results[f"{kind} {task}"] for task in TASKS]
        solved, calls = sum(run["solved"] for run in runs), [run["calls"] for run in runs]
        print(f"{kind}: {solved} of {len(runs)} solved, in {sum(calls)} calls: {calls}")


if __name__ == "__main__":
    main(Path(sys.argv[1]), *sys.argv[2:])
