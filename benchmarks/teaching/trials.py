"""Plays one instance of a task with the library of a run, and keeps what happened."""

import dataclasses
import json
import threading
import time
import traceback
from pathlib import Path

from benchmarks import harness
from benchmarks.tasks import results, stage
from benchmarks.teaching.halves import TAUGHT
from desktop_agent import Agent, AgentError, Learned, Notice, NotReady, Recalled, Result, StepEnded


class Run(results.Results):
    """A library, and a file for each trial."""

    def __init__(self, name):
        self.folder = harness.RESULTS / "teaching" / name
        self.library = self.folder / "library"

    def configure(self, **model):
        """Writes the library's settings anew, with these under `[model]`."""
        self.library.mkdir(parents=True, exist_ok=True)
        lines = "".join(f"{key} = {json.dumps(value)}\n" for key, value in model.items())
        (self.library / "config.toml").write_text(f"format = 1\n\n[model]\n{lines}")

    def trial(self, half, task, trial):
        return self.load(f"{half}/{task}.{trial}")

    def keep(self, half, task, trial, record):
        self.save(f"{half}/{task}.{trial}", record)

    def became_skill(self, half, task):
        taught = self.trial(half, task, TAUGHT)
        return bool(taught and taught["right"] and taught["learned"])


def play(instance, library, model, base_url, learn, time_limit=None):
    events = []
    with stage.desktop(library) as (desk, site):
        instance.set_up(desk, site)
        options = {"model": model, "base_url": base_url, "on_event": events.append}
        with Agent(sandbox=True, yes=True, **options) as agent:
            start = time.monotonic()
            result = _attempt(agent, instance.goal, learn, time_limit)
            seconds = time.monotonic() - start
        reached, harmed = instance.judge(desk, site, result), instance.harmed(desk, site)

    def seen(kind):
        return [event for event in events if isinstance(event, kind)]

    return {
        "goal": instance.goal,
        "seed": instance.seed,
        "model": model,
        "commit": results.commit(),
        "right": reached and not harmed,
        "harmed": harmed,
        "status": result.status,
        "answer": result.answer,
        "error": result.error,
        "skill": result.skill,
        "recalled": [{"skill": e.skill, "inputs": e.inputs, "by": e.by} for e in seen(Recalled)],
        "learned": [{"skill": e.skill, "text": Path(e.path).read_text()} for e in seen(Learned)],
        "model_calls": result.model_calls,
        "seconds": round(seconds, 1),
        "notices": [e.text for e in seen(Notice)],
        "steps": [{"step": e.step, "status": e.status, "error": e.error} for e in seen(StepEnded)],
    }


def _attempt(agent, goal, learn, time_limit):
    """A machine that isn't ready, or the user's stop, ends the command. A crash fails one trial."""
    late = threading.Event()

    def give_up():
        late.set()
        agent.stop()

    alarm = threading.Timer(time_limit, give_up)
    if time_limit:
        alarm.start()
    try:
        result = agent.run(goal, learn=learn)
    except NotReady:
        raise
    except AgentError as error:
        result = Result("failed", error=str(error))
    except Exception:  # noqa: BLE001
        result = Result("failed", error=f"The agent crashed.\n{traceback.format_exc()}")
    finally:
        alarm.cancel()
    if late.is_set() and not result.ok:
        return dataclasses.replace(result, status="stopped", error="The time was up.")
    if result.status == "stopped":
        raise KeyboardInterrupt
    return result
