"""Runs a skill for each row of a batch, after one approval."""

from dataclasses import dataclass
from functools import partial

from desktop_agent.agent.batches import one_by_one
from desktop_agent.agent.batches.batch import Batch
from desktop_agent.agent.replay.debugger import Debug
from desktop_agent.agent.replay.frame import Frame, expand
from desktop_agent.agent.replay.interpreter import Interpreter
from desktop_agent.agent.replay.skill_run import RunEnding, SkillRun
from desktop_agent.errors import BadInput
from desktop_agent.events import DryRun, Result
from desktop_agent.runner.runner import Runner
from desktop_agent.steps import printer
from desktop_agent.steps import syntax as s


@dataclass
class BatchRun(SkillRun):
    batch: Batch

    def __post_init__(self) -> None:
        if self.batch.each.workers:
            if self.repair or self.debug != Debug():
                raise BadInput("Repair or debug the skill first, without --workers.")
            if not self.session.sandboxed or self.session.for_model:
                raise BadInput("Each worker has a sandbox.", hint="Use: Agent(sandbox=True)")
        if self.debug.from_line is not None:
            raise BadInput("--from goes on with one run, and not with a batch.")

    @property
    def needs_screen(self) -> bool:
        return self.linked.needs_screen and bool(self.batch.due) and not self.batch.each.workers

    def _frame(self) -> Frame:
        return self.batch.frame(self.batch.due[0])

    def _show_steps(self) -> Result:
        skill, batch = self.linked.skill, self.batch
        for count, entry in enumerate(batch.due):
            steps = skill.steps if count else self._steps  # `setup` runs once
            lines = printer.lines(expand(steps, batch.frame(entry), self.session.home))
            self.session.tell(DryRun(lines, entry.row.line))
        return Result("done", skill=skill.name, rows=batch.counts)

    def plan(self) -> tuple[s.Step, ...]:
        return super().plan() if self.batch.due else ()

    def _approve_and_run(
        self,
        runner: Runner,
        interpreter: Interpreter,
        plan: tuple[s.Step, ...],
        result: dict[str, object],
    ) -> RunEnding:
        batch = self.batch
        title = f"{self.name}, for each of {len(batch.due)} rows; the first is shown"
        try:
            runner.review(title, plan, by_model=False, editable=False)
            if batch.each.workers:
                return self._share_among_workers(runner)
            batch.run(runner, partial(one_by_one.run, batch, runner, interpreter))
            return RunEnding()
        finally:
            result |= {"rows": batch.counts, "batch": batch.number}

    def _share_among_workers(self, runner: Runner) -> RunEnding:
        from desktop_agent.agent.batches.workers.pool import WorkerPool

        pool = WorkerPool(self.batch, self.session, runner)
        self.batch.run(runner, pool.run)
        return RunEnding(evidence=pool.evidence, controls=frozenset(pool.controls))
