"""Tries a skill's next version on the screens of the runs that it was written from."""

import contextlib
import dataclasses
from collections.abc import Iterator

from desktop_agent.agent.learn import run_record, trial
from desktop_agent.agent.learn.recorded_world import Outside
from desktop_agent.agent.learn.run_record import RunRecord
from desktop_agent.errors import TaskFailed
from desktop_agent.memory.source_runs import SourceRuns
from desktop_agent.skills.program import Program
from desktop_agent.store import Store


def of(store: Store, old: Program, outside: Outside) -> Iterator[tuple[RunRecord, dict[str, str]]]:
    """Each with its inputs. One that the skill no longer passes, after an edit, binds nobody."""
    for kept in SourceRuns(store).of(old.skill.name):
        run = run_record.unpacked(kept.record)
        with contextlib.suppress(TaskFailed):
            trial.passed(old, kept.inputs, run, outside)
            yield run, kept.inputs


def check(store: Store, old: Program, new: Program, outside: Outside) -> None:
    """Raises TaskFailed unless all that relied on the old version can rely on the new one."""
    inputs = new.skill.inputs
    if lost := [n for n in old.skill.inputs if n not in inputs]:
        raise TaskFailed(f"The new version has to keep the inputs: {', '.join(lost)}")
    if lost := [name for name in old.outputs if name not in new.outputs]:
        raise TaskFailed(f"The new version has to keep setting: {', '.join(lost)}")
    needed = {n for n, spec in old.skill.inputs.items() if spec.default is None}
    if more := [n for n, spec in inputs.items() if spec.default is None and n not in needed]:
        raise TaskFailed(
            f"Older callers don't give these, so they need a default: {', '.join(more)}"
        )
    outside = dataclasses.replace(outside, on_disk=None)  # the disk is not as those runs left it
    for run, given in list(of(store, old, outside)):
        try:
            trial.passed(new, given, run, outside)
        except TaskFailed as failure:
            failure.message = f"On its earlier run for “{run.goal}”: {failure.message}"
            raise
