"""Learning, recall, repair and practice, with a real model and judged from outside the agent.

Run: python -m benchmarks.learning
Each case keeps its results item by item, so a stopped one goes on where it was.
"""

import contextlib
import functools
import json
import os
import shutil
import statistics
import tempfile
from pathlib import Path

from benchmarks import harness, recall
from benchmarks.tasks import plan
from benchmarks.tasks.miniwob import MiniwobStage
from benchmarks.tasks.stage import DesktopStage
from benchmarks.tasks.suite import TASKS
from desktop_agent import Agent, config
from desktop_agent.agent.goal.recall.choice import Recall
from desktop_agent.cancel import Cancel
from desktop_agent.models.opening import open_model
from desktop_agent.planner.short_question import Asker
from desktop_agent.skills import program
from desktop_agent.skills.goal_text import Goal
from desktop_agent.skills.search import SkillIndex
from desktop_agent.steps import syntax
from desktop_agent.store import Store
from tests.support import changes
from tests.support.desk import cli, events

MODEL = os.environ.get("MODEL", "smollm3-3b")
THREADS = int(os.environ.get("THREADS", "0"))  # 1, for runs side by side
FOLDER = harness.RESULTS / "learning"
SEED = int(os.environ.get("SEED", plan.FINAL + 600))
# The short tasks: only a solved one says anything about replay, and each failure costs a minute.
WEB_TASKS = (
    "click-button", "click-link", "click-option", "enter-text", "login-user", "enter-password",
    "click-dialog", "click-dialog-2", "click-tab", "click-button-sequence", "choose-list",
    "click-collapsible", "focus-text", "enter-date", "multi-orderings",
)  # fmt: skip
DESKTOP_TASKS = (
    "write-note", "add-to-list", "save-copy", "write-in-featherpad", "rewrite-note", "make-folder",
    "send-message", "search-shop", "open-branch-page", "change-newsletters", "read-order-total",
    "set-cell", "export-pdf",
)  # fmt: skip


@functools.cache
def model():
    settings = config.load()
    own = settings.model.model_copy(update={"threads": THREADS})
    return open_model(MODEL, None, settings.model_copy(update={"model": own}), Cancel(), print)


def items(name, keys, work):
    file = FOLDER / f"{name}.json"
    FOLDER.mkdir(parents=True, exist_ok=True)
    done = json.loads(file.read_text()) if file.exists() else {}
    for key in keys:
        if key not in done:
            done[key] = work(key)
            file.write_text(json.dumps(done, indent=1))
            print(key, json.dumps(done[key]), flush=True)
    return done


def _episode(stage, task, seed, wording, **options):
    with stage.problem(task, seed, wording) as problem:
        seen = []
        with Agent(model=model(), sandbox=True, yes=True, on_event=seen.append) as agent:
            result = agent.run(problem.goal, max_steps=12, **options)
        steps = [event for event in seen if event.kind == "step"]
        return {
            "goal": problem.goal,
            "right": bool(problem.judge(result)) and result.ok,
            "status": result.status,
            "seconds": result.seconds,
            "launch_seconds": sum(e.seconds for e in steps if e.step.startswith("launch")),
            "model_calls": result.model_calls,
            "learned": [event.skill for event in seen if event.kind == "learned"],
            "said": [*(e.text for e in seen if e.kind == "notice"), result.error],
            "steps": [event.step for event in steps],
        }


def replay():
    """Tasks of benchmarks/tasks, on one growing library. A task that the model solves, and says it
    has, is given again on a fresh desktop or page, in the same words with new values."""
    model()
    data = FOLDER / "library"
    desktop, web = DesktopStage(data), MiniwobStage(data)

    def twice(task):
        stage = desktop if task in TASKS else web
        first = _episode(stage, task, SEED, 0, skills=False)
        return {"first": first, "again": first["right"] and _episode(stage, task, SEED + 1, 0)}

    def solved(done):
        return [pair for pair in done.values() if pair.get("again")]

    with contextlib.closing(web):
        items("replay", WEB_TASKS, twice)
    done = items("replay", DESKTOP_TASKS, twice)
    good = [p for p in solved(done) if p["again"]["right"] and not p["again"]["model_calls"]]

    def ratios(seconds):
        return sorted(round(seconds(p["first"]) / seconds(p["again"]), 1) for p in good)

    return {
        "tried": len(done),
        "solved": len(solved(done)),
        "replayed": len(good),
        "speed_ups": ratios(lambda run: run["seconds"]),
        "speed_ups_without_launch": ratios(lambda run: run["seconds"] - run["launch_seconds"]),
    }


@contextlib.contextmanager
def _library(part):
    model()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["DESKTOP_AGENT_HOME"] = folder
        recall.write_library(part)
        with contextlib.closing(Store()) as store, contextlib.closing(SkillIndex(store)) as index:
            yield index


def choosing(part):
    cases = recall.read(part)
    labelled = {case["goal"]: case for case in cases["reworded"] + cases["near_misses"]}
    with _library(part) as index:
        chooser = Recall(index, Asker(model, lambda _: None, str), lambda *_: True, set())

        def pick(goal):
            leg = chooser.next_part(Goal(goal))
            both = {"taken": leg.pick, "doubted": leg.doubted}
            return {key: each and [each.card.name, each.inputs] for key, each in both.items()}

        found = items(f"recall-{part}", labelled, pick)
    done = {goal: each["taken"] for goal, each in found.items()}
    doubted = {goal: each["doubted"] for goal, each in found.items() if each["doubted"]}
    wanted = {
        goal: [c["skill"], c.get("inputs") or {}] for goal, c in labelled.items() if "skill" in c
    }
    picked = [goal for goal, pick in done.items() if pick]
    return {
        "reworded": len(wanted),
        "right": sum(done[goal] == pick for goal, pick in wanted.items()),
        "wrong_skill": sum(done[g][0] != wanted[g][0] for g in picked if g in wanted),
        "wrong_inputs": sum(
            done[g][0] == wanted[g][0] and done[g] != wanted[g] for g in picked if g in wanted
        ),
        "near_misses": len(labelled) - len(wanted),
        "near_misses_taken": sum(goal not in wanted for goal in picked),
        "doubted": len(doubted),
        "doubted_but_right": sum(wanted.get(goal) == pick for goal, pick in doubted.items()),
    }


def searching():
    goals = [case["goal"] for case in recall.read("tuning")["reworded"]]
    with _library("tuning") as index:
        first = harness.seconds(lambda: index.ranked("first", 5))
        times = [harness.seconds(functools.partial(index.ranked, goal, 5)) for goal in goals]
    return {
        "indexing_s": round(first, 1),
        "median_ms": round(statistics.median(times) * 1000),
        "worst_ms": round(max(times) * 1000),
    }


def repair():
    def one(change):
        with harness.desktop() as (desk, site):
            path = desk.home / "skill.yaml"
            if change in changes.MENUS:
                outcome = changes.in_menu(desk, path, changes.MENUS[change], model())
            else:
                edit = (changes.MENDABLE | changes.UNMENDABLE)[change]
                outcome = changes.on_page(desk, site, path, edit, model())
        return "repaired" if outcome.right else "stopped" if outcome.untouched else "acted wrongly"

    model()
    return items("repair", [*changes.MENDABLE, *changes.MENUS, *changes.UNMENDABLE], one)


def practice(minutes=30):
    """Each kept skill is replayed once more here, on another text and with other values. It counts
    if it ends as done and the window then looks different."""
    data = FOLDER / "practice"
    log = data / "events.json"
    if not log.exists():
        shutil.rmtree(data, ignore_errors=True)
        os.environ["DESKTOP_AGENT_HOME"] = str(data)
        data.mkdir(parents=True)
        (data / "config.toml").write_text(f"[model]\nthreads = {THREADS}")
        told = events(cli("practice", "mousepad", "--minutes", minutes, "--model", MODEL, "--json"))
        log.write_text(json.dumps(told, indent=1))
    told, curve = json.loads(log.read_text()), []
    for event in told:
        if event["event"] == "practised":
            curve.append(curve[-1] if curve else 0)
        elif event["event"] == "learned" and not event["improved"]:
            curve[-1] += 1
    names = told[-1]["outputs"]["skills"]
    replayed = items("practice", names, lambda name: _replays(data / "skills" / f"{name}.yaml"))
    _plot(curve)
    os.environ["DESKTOP_AGENT_HOME"] = str(data)
    good = [program.load(name) for name in names if replayed[name]]
    actions = {each: sum(isinstance(step, syntax.Action) for step in each.walk()) for each in good}
    longer = [each for each in good if actions[each] >= 3 and len(each.skill.steps) >= 3]
    return {
        "attempts": len(curve),
        "skills": len(names),
        "replay": len(good),
        "of_three_steps_or_more": len(longer),
        "of_those_calling_another": sum(bool(each.used) for each in longer),
    }


def _replays(path):
    from PIL import Image

    from desktop_agent.desktop import still
    from desktop_agent.skills import file

    values = {
        name: "2" if spec.example.isdigit() else "owl.txt" if "." in spec.example else "owl"
        for name, spec in file.read(path).inputs.items()
    }
    with harness.desktop() as (desk, _):
        text = "an Owl sits \\t\\n\\ton one    branch\\nthe owl sleeps\\nall day\\n"
        desk.do('launch "mousepad"', f'fill textbox with "{text}"', 'press "mod+a"')
        agent, shots = desk.agent(), [desk.home / "a.png", desk.home / "b.png"]
        agent.look(screenshot=shots[0])
        result = agent.run_skill(path, values)
        agent.look(screenshot=shots[1])
        return result.ok and bool(still.changed(*map(Image.open, shots)))


def _plot(curve):
    from matplotlib.figure import Figure

    figure = Figure(figsize=(6, 2.8), layout="constrained")
    axes = figure.subplots()
    axes.step(range(len(curve) + 1), [0, *curve], where="post")
    axes.set(
        xlabel="Attempts", ylabel="Skills kept", title="Thirty minutes of practice in Mousepad"
    )
    axes.yaxis.get_major_locator().set_params(integer=True)
    figure.savefig(Path(__file__).parents[1] / "docs" / "practice.png", dpi=100)


if __name__ == "__main__":
    cases = {
        "replay": replay,
        "recall": functools.partial(choosing, "held_out"),
        "recall-tuning": functools.partial(choosing, "tuning"),
        "recall-languages": functools.partial(choosing, "tuning_languages"),
        "recall-jobs": functools.partial(choosing, "tuning_jobs"),
        "search": searching,
        "repair": repair,
        "practice": practice,
    }
    harness.main("learning", cases)
