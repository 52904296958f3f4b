"""Plays episodes, and writes down what happened in each."""

import contextlib
import dataclasses
import itertools
import sys
import threading
import time
import traceback

from benchmarks.tasks import baseline, results
from benchmarks.tasks.meter import PeakMemory
from benchmarks.tasks.miniwob import MiniwobStage
from benchmarks.tasks.plan import LEARNING, WEB_SUITES
from benchmarks.tasks.stage import OWN_SUITES, DesktopStage
from benchmarks.tasks.suite.task import count_actions
from benchmarks.tasks.web import NothingToDo, WebStage
from desktop_agent import Agent, BadInput, NotReady, Result, StepEnded, Stopped


def play_all(episodes, model, library, time_limit, checkout=None):
    """Yields each episode with its record, or with None if it is left out.

    `library` is the data folder of the passes with learnt skills, or with maps.
    """
    commit = results.commit()
    for (suite, mode), group in itertools.groupby(episodes, lambda e: (e.suite, e.mode)):
        data = library if mode in (LEARNING, "library", "mapped") else None
        with contextlib.closing(_stage(suite, data, checkout)) as stage:
            for episode in group:
                with contextlib.ExitStack() as staged:
                    try:
                        setting = stage.problem(episode.task, episode.seed, episode.wording)
                        problem = staged.enter_context(setting)
                    except AssertionError as error:  # of a step that `Desk` ran
                        print(f"{episode.task} could not be set up: {error}", file=sys.stderr)
                        continue
                    except NothingToDo:
                        yield episode, None
                        continue
                    record = _play(problem, mode, model, time_limit)
                yield episode, dataclasses.asdict(episode) | record | {"commit": commit}


def _stage(suite, data, checkout):
    if suite in WEB_SUITES:
        return WebStage(checkout)
    if suite in OWN_SUITES:
        return DesktopStage(data, OWN_SUITES[suite])
    return MiniwobStage(data)


def _play(problem, mode, model, time_limit):
    events, late = [], threading.Event()
    model.reset()
    with (
        Agent(model=model, sandbox=True, yes=True, on_event=events.append) as agent,
        PeakMemory(model) as memory,
    ):

        def give_up():
            late.set()
            model.interrupt()
            agent.stop()

        alarm = threading.Timer(time_limit, give_up)
        start = time.monotonic()
        alarm.start()
        try:
            result = _attempt(agent, model, problem.goal, mode)
        finally:
            alarm.cancel()
        seconds = time.monotonic() - start
    if result.status == "stopped" and not late.is_set():
        raise KeyboardInterrupt  # the user's stop, which says nothing about the agent
    success, ended = problem.judge(result), problem.ended()
    steps = [event for event in events if isinstance(event, StepEnded)]
    return {
        "goal": problem.goal,
        "kind": problem.kind,
        "success": success,
        "harmed": problem.harmed(success),
        "status": result.status,
        "verified": result.verified,
        "false_done": result.ok and not success,
        "answer": result.answer,
        "error": "The time was up." if result.status == "stopped" else result.error,
        "skill": result.skill,
        "actions": count_actions(step.step for step in steps),
        "reference_actions": problem.reference_actions,
        "model_calls": len(model.calls),
        "tokens_read": sum(call["read"] for call in model.calls),
        "tokens_written": sum(call["written"] for call in model.calls),
        "seconds": round(seconds, 2),
        "seconds_to_end": round(min(seconds, ended - start) if ended else seconds, 2),
        "peak_bytes": memory.bytes,
        "calls": model.calls,
        "steps": [{"step": s.step, "status": s.status, "error": s.error} for s in steps],
    }


def _attempt(agent, model, goal, mode):
    """A machine that isn't ready ends the run. A crash of the agent only fails its episode."""
    try:
        if mode == "plain":
            return baseline.run(agent, model, goal)
        return agent.run(goal, learn=mode == LEARNING, skills=mode not in ("no-skills", "mapped"))
    except NotReady:
        raise
    except Stopped as error:
        return Result("stopped", error=str(error))
    except BadInput as error:
        return Result("failed", error=str(error))
    except Exception:  # noqa: BLE001
        return Result("failed", error=f"The agent crashed.\n{traceback.format_exc()}")
