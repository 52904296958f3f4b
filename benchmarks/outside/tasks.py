"""Tasks of the outside applications, done by steps alone and judged by their own verifiers.

Each skill in skills/APP/ is named after its task, and starts on the application's first page.

Run: python -m benchmarks.outside.tasks CHECKOUT [APP/TASK...]
"""

import argparse
import functools
import json
import runpy
import time
from pathlib import Path

import requests

from benchmarks import harness
from benchmarks.outside.serving import serving
from desktop_agent.skills import file
from desktop_agent.steps import syntax as s
from tests.support.desk import events, until

SKILLS = Path(__file__).with_name("skills")


def attempt(checkout, skill):
    app = checkout / "apps" / skill.parent.name
    task = next(
        t for t in json.loads((app / "real-tasks.json").read_text()) if t["id"] == skill.stem
    )
    verify = runpy.run_path(str(app / task["verify"]))["verify"]
    steps = list(s.walk(file.parse(skill.read_bytes(), skill).steps))
    places = [getattr(step, field, None) for step in steps for field in ("target", "to")]
    assert not any(isinstance(place, s.Point) for place in places), f"{skill} uses a point."
    with serving(checkout, app.name) as site, harness.desktop() as (desk, _):
        desk.browse(site)
        desk.move_window(0, 0, 1280, 780)
        until(lambda: requests.get(f"{site}/api/state", timeout=5).ok, 30)
        assert not verify(site)[0], f"{task['id']} passes with nothing done."
        result = events(desk.cli("skill", "run", skill, "--yes", "--json"))[-1]
        time.sleep(0.5)  # the page sends its state to the server
        passed, reason = verify(site)
    is_done = result["status"] == "done"
    return {
        "passed": passed and is_done,
        "difficulty": task["difficulty"],
        "steps": len(steps),
        "seconds": result["seconds"],
        "why_not": None if passed and is_done else result.get("error") or reason,
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("checkout", type=Path)
    parser.add_argument("tasks", nargs="*", help="without any, those that have no result yet")
    options = parser.parse_args()
    cases = {
        f"{skill.parent.name}/{skill.stem}": functools.partial(attempt, options.checkout, skill)
        for skill in sorted(SKILLS.glob("*/*.yaml"))
    }
    results = harness.main("outside-tasks", cases, options.tasks)
    passed = sum(results[name]["passed"] for name in cases if name in results)
    print(f"{passed} of {len(cases)} tasks passed")


if __name__ == "__main__":
    main()
