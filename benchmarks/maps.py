"""How long applications take to map, whether the mapped ways arrive, and how fast a search is.

Run: python -m benchmarks.maps
The maps lie in benchmarks/results/maps. A stopped case goes on where it was.
"""

import contextlib
import functools
import json
import os
import random
import statistics
import subprocess
import sys

from benchmarks import harness
from desktop_agent import Agent, TaskFailed
from desktop_agent.agent.confined import sample_desktop
from desktop_agent.agent.explore.visit import Visit
from desktop_agent.maps import screens, stored
from desktop_agent.steps import parser
from desktop_agent.store import Store

FOLDER = harness.RESULTS / "maps"
APPS = ("mousepad", "featherpad", "thunderbird", "libreoffice-writer", "libreoffice-calc")
PATHS = 20  # of each application
SEARCHES = ("autosave", "line numbers", "stop underlining typos", "Schriftgröße", "paper size")


def explore(app):
    with Agent() as agent:
        result = agent.explore(app)
    assert result.ok, result.error
    return {"seconds": round(result.seconds), **result.outputs}


def arrival(app):
    """Controls behind at least one step are drawn at random. Each is walked to on a fresh desktop
    with no network, and must then be found by its target."""
    with contextlib.closing(Store()) as store:
        (owner,) = (each.owner for each in stored.summaries(store) if each.owner.name == app)
        kept = [each.screen for each in stored.Map(store, owner).screens() if each.screen.way]
    paths = [(screen.way, control.target) for screen in kept for control in screen.controls]
    drawn = random.Random(0).sample(paths, PATHS)
    given = json.dumps([app, drawn])
    command = harness.offline(sys.executable, "-m", __spec__.name, "--walk")
    done = subprocess.run(command, input=given, stdout=subprocess.PIPE, text=True, check=True)
    failures = json.loads(done.stdout)
    return {"drawn": len(drawn), "arrived": len(drawn) - len(failures), "failures": failures}


def _walk(app, drawn):
    def to(way, target, _, runner):
        Visit(runner, float("inf")).close_greeting()
        for line in way:
            sample_desktop.do(runner, screens.hop(line))
        runner.finder.one(parser.parse(f"click {target}")[0].target, 5)

    for way, target in drawn:
        try:
            sample_desktop.use(app, functools.partial(to, way, target), confined=True)
        except TaskFailed as failure:
            yield [*way, target, failure.message]


def search():
    with Agent() as agent:
        find = functools.partial(agent.find, app="libreoffice-writer")
        loading = harness.seconds(lambda: find("first"))
        times = [harness.seconds(functools.partial(find, words)) for words in SEARCHES * 5]
    return {
        "loading_s": round(loading, 1),
        "median_ms": round(statistics.median(times) * 1000),
        "worst_ms": round(max(times) * 1000),
    }


if __name__ == "__main__":
    os.environ["DESKTOP_AGENT_HOME"] = str(FOLDER)
    if sys.argv[1:] == ["--walk"]:
        print(json.dumps(list(_walk(*json.load(sys.stdin)))))
    else:
        cases = {
            f"{work.__name__}-{app}": functools.partial(work, app)
            for work in (explore, arrival)
            for app in APPS
        }
        harness.main("maps", cases | {"search": search})
