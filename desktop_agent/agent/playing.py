"""Plays a skill or the steps of a `do`: checks, approval, the run, and its account."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial

from desktop_agent.agent.batch import Batch, one_by_one
from desktop_agent.agent.changes import Changes
from desktop_agent.agent.debugger import Debug, Debugger
from desktop_agent.agent.frame import Frame, expand
from desktop_agent.agent.loop import Background, pursue
from desktop_agent.agent.repair import Repairer
from desktop_agent.agent.script import Script
from desktop_agent.agent.session import Session
from desktop_agent.agent.world import Live
from desktop_agent.errors import BadInput, Refused, TaskFailed
from desktop_agent.events import DryRun, Notice, Result
from desktop_agent.learning.asking import Asker
from desktop_agent.learning.goal import Goal
from desktop_agent.runner.runner import Runner
from desktop_agent.skills import library, program, standing, variables
from desktop_agent.skills.program import Program
from desktop_agent.steps import printer
from desktop_agent.steps import syntax as s
from desktop_agent.steps.text import Text


@dataclass
class Play:
    session: Session
    linked: Program
    given: Mapping[str, Text]
    batch: Batch | None = None
    repair: bool = False
    trusting: bool = True  # False when a model chose the skill
    skip: int = 0  # how many of its first steps are needless
    debug: Debug = Debug()  # noqa: RUF009 (frozen)
    approved: bool = False  # beforehand, as by a schedule

    def __post_init__(self) -> None:
        if self.has_workers:
            self._check_for_workers()
        if (line := self.debug.from_line) is None:
            return
        if self.batch:
            raise BadInput("--from goes on with one run, and not with a batch.")
        steps = (*self.linked.skill.setup, *self.linked.skill.steps)
        lines = [step.place.line for step in steps if step.place]
        if line not in lines:
            hint = f"It can start from these lines: {', '.join(map(str, lines))}"
            raise BadInput(f"--from {line}: no step outside a block is on that line.", hint=hint)
        self.skip = lines.index(line)

    def _check_for_workers(self) -> None:
        if self.repair or self.debug != Debug():
            raise BadInput("Repair or debug the skill first, without --workers.")
        if not self.session.sandboxed or self.session.for_model:
            raise BadInput("Each worker has a sandbox.", hint="Use: Agent(sandbox=True)")

    @property
    def has_workers(self) -> bool:
        return bool(self.batch and self.batch.each.workers)

    @property
    def needs_screen(self) -> bool:
        """In this process."""
        has_nothing_to_do = self.batch and not self.batch.due
        return self.linked.needs_screen and not self.has_workers and not has_nothing_to_do

    @property
    def name(self) -> str | None:
        """The steps of a `do` come from no file."""
        return self.linked.skill.name if self.linked.skill.source else None

    def _frame(self) -> Frame:
        if self.batch:
            return self.batch.frame(self.batch.due[0])
        return Frame(
            self.linked, variables.for_skill(self.linked.skill, self.given, self.session.home)
        )

    def _warn(self) -> None:
        for warning in self.linked.warnings:
            self.session.tell(Notice(str(warning)))

    def rehearse(self) -> Result:
        self._warn()
        session, skill, batch = self.session, self.linked.skill, self.batch
        frames = (
            ((e.row.line, batch.frame(e)) for e in batch.due) if batch else [(None, self._frame())]
        )
        for count, (line, frame) in enumerate(frames):
            steps = skill.steps if count else (*skill.setup, *skill.steps)[self.skip :]
            session.tell(DryRun(printer.lines(expand(steps, frame, session.home)), line))
        result = Result("done", skill=skill.name, rows=batch.counts if batch else None)
        session.tell(result)
        return result

    def plan(self) -> tuple[s.Step, ...]:
        """Every step as it will be shown. Raises if a secret or a model is missing."""
        skill, session = self.linked.skill, self.session
        if self.batch and not self.batch.due:
            return ()
        sections = (*skill.setup, *skill.steps, *skill.on_failure)[self.skip :]
        plan = expand(sections, self._frame(), session.home)
        for step in s.walk(plan):
            for variable in s.variables(step):
                if variable.secret:
                    session.secrets.value(variable.secret)
            if isinstance(step, s.Delegate | s.Infer):
                session.model()
        return plan

    def run(self, runner: Runner, plan: tuple[s.Step, ...], result: dict[str, object]) -> None:
        session, store, batch = self.session, self.session.store, self.batch
        asker = Asker(session.model, runner.emit, session.secrets.redact)
        known = standing.controls(store, self.linked) if self.repair else set()
        repairer = Repairer(runner, asker, known) if self.repair else None
        world = Live(runner, asker)
        script = Script(
            world, lambda goal: pursue(session, runner, Goal(goal), Background(), None), repairer
        )
        fixes = self._attach_debugger(runner, script)
        result["skill"] = self.name
        self._warn()
        self._check_ready(runner)
        runner.gate.trusted = self.approved or (self.trusting and self.linked.trusted(store))
        evidence, controls = None, world.controls
        rows = f", for each of {len(batch.due)} rows; the first is shown" if batch else ""
        flat = all(isinstance(step, s.Action | s.Read | s.Expect) for step in plan)
        editable = flat and not batch and not self.linked.skill.on_failure
        try:
            title = f"{self.name}{rows}" if self.name else ""
            approved = runner.review(title, plan, by_model=False, editable=editable)
            if batch and self.has_workers:
                from desktop_agent.agent.batch.workers.crew import Crew

                batch.run(runner, (crew := Crew(batch, session, runner)).run)
                evidence, controls = crew.evidence, crew.controls
            elif batch:
                batch.run(runner, partial(one_by_one.run, batch, runner, script))
            else:
                frame, skill = self._frame(), self.linked.skill
                result["outputs"] = frame.outputs
                own = (*skill.setup, *skill.steps)[self.skip :]
                script.run_guarded(own if approved is plan else approved, frame)
                result["answer"] = frame.answer
        except TaskFailed:
            if self.name and not batch and self.debug == Debug():
                standing.count(store, self.linked, worked=False)
            raise
        finally:
            result["rows"] = batch.counts if batch else None
            result["batch"] = batch.number if batch else None
            runner.gate.trusted = False
            fixes.save(store, self.linked.skill)
        evidence = evidence or script.evidence
        result |= {"verified": bool(evidence), "evidence": evidence}
        if self.name and plan and approved is plan and self.debug == Debug():
            self._account(controls, repairer)

    def _check_ready(self, runner: Runner) -> None:
        """Refuses before the first step what would have to stop halfway."""
        question = next((step for step in self.linked.walk() if isinstance(step, s.Ask)), None)
        if question and not runner.gate.attended:
            raise Refused(
                "This asks a question, and there is nobody to answer it.",
                hint="Run it from a terminal, or make the answer an input.",
                place=question.place,
            )

    def _attach_debugger(self, runner: Runner, script: Script) -> Changes:
        """Returns the fixes that the user is going to make."""
        fixes = Changes(runner)
        if self.debug.step or self.debug.pause_on_failure:
            if not runner.gate.attended:
                raise Refused("The debugger needs somebody to ask.", hint="Run it from a terminal.")
            script.supervisor = Debugger(runner, script, fixes, stepping=self.debug.step)
        return fixes

    def _account(self, controls: set[int], repairer: Repairer | None) -> None:
        store = self.session.store
        if repairer and repairer.changes:
            learned = standing.is_learned(store, self.linked)
            repairer.changes.save(store, self.linked.skill)
            now = program.load(library.name_of(self.linked.skill.path))
            if now.digest != self.linked.digest:
                standing.start(store, now, controls, learned=learned)
        else:
            standing.count(store, self.linked, worked=True, controls=controls)
