"""What is said of a schedule, and in its reports."""

import shlex
import time

from desktop_agent.events import Result, RowEnded
from desktop_agent.memory.batches import BatchRecord
from desktop_agent.schedules.job import Job
from desktop_agent.schedules.stored import Schedule

_LONGEST_ERROR = 1000  # characters


def when(moment: float, *, briefly: bool = False) -> str:
    return time.strftime("%m-%d %H:%M" if briefly else "%a %Y-%m-%d %H:%M", time.localtime(moment))


def of_run(
    job: Job, result: Result, first_failure: RowEnded | None, batch: BatchRecord | None
) -> list[str]:
    lines = [f"Rows: {batch.tally}."] if batch else []
    if result.ok and not batch:
        verified = "verified" if result.verified else "outcome not verified"
        lines.append(f"Done in {result.seconds:.0f} s, {verified}.")
    if result.answer:
        lines.append(result.answer)
    if first_failure:
        where = first_failure.file or f"line {first_failure.row}"
        lines.append(f"First error, at {where}: {first_failure.error}"[:_LONGEST_ERROR])
    elif result.error:
        lines.append(result.error[:_LONGEST_ERROR])
    return lines if result.ok else [*lines, *way_on(job, result.run, batch)]


def way_on(job: Job, run: str | None, batch: BatchRecord | None) -> list[str]:
    if not batch:
        return [f"To see its steps: desktop-agent runs show {run}"] if run else []
    words = ["desktop-agent", "runs", "resume", str(batch.number)]
    words += [f"{name}=VALUE" for name in batch.given]
    if job.sandbox:
        words += ["--sandbox-home", job.sandbox_home] if job.sandbox_home else ["--sandbox"]
    for flag, value in (("--model", job.model), ("--base-url", job.base_url)):
        words += [flag, value] if value else []
    return [
        f"To see the rows: desktop-agent runs batch {batch.number}",
        f"To resume them: cd {shlex.quote(job.folder)} && {shlex.join(words)}",
    ]


def of_schedule(schedule: Schedule) -> list[str]:
    last, due, advice = schedule.last, schedule.due_at, schedule.advice
    lines = [f"Last: {when(last.time)}, {last.status}" if last else "It has not run yet."]
    if last:
        lines += [f"  {line}" for line in "\n".join(last.lines).splitlines() if line not in advice]
    if due and not advice:
        lines.append(f"Next: {when(due)}" if due > time.time() else f"Due since {when(due)}")
    return [*lines, *advice]
