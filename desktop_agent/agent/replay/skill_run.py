"""Runs a skill or the steps of a `do`: checks, approval, the steps, and its track record."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import partial

from desktop_agent.agent.replay.changes import Changes
from desktop_agent.agent.replay.debugger import Debug, Debugger
from desktop_agent.agent.replay.frame import Frame, expand
from desktop_agent.agent.replay.interpreter import Interpreter
from desktop_agent.agent.replay.repair import Repairer
from desktop_agent.agent.replay.world import Live
from desktop_agent.agent.session import Session
from desktop_agent.errors import BadInput, Refused, TaskFailed
from desktop_agent.events import DryRun, Notice, Result
from desktop_agent.planner.short_question import Asker
from desktop_agent.runner.runner import Runner
from desktop_agent.skills import library, program, track_record, variables
from desktop_agent.skills.program import Program
from desktop_agent.steps import printer
from desktop_agent.steps import syntax as s
from desktop_agent.steps.text import Text


@dataclass(frozen=True)
class RunEnding:
    was_edited: bool = False  # by the user, at the approval
    evidence: Sequence[str] = ()  # that other processes have seen
    controls: frozenset[int] = frozenset()  # that other processes have used


@dataclass
class SkillRun:
    session: Session
    linked: Program
    given: Mapping[str, Text]
    delegate: Callable[[Session, Runner, str], object]  # pursues the goal of an `agent` step
    _: KW_ONLY
    repair: bool = False
    trusting: bool = True  # False when a model chose the skill
    skip: int = 0  # how many of its first steps are needless
    debug: Debug = Debug()  # noqa: RUF009 (frozen)
    approved: bool = False  # beforehand, as by a schedule

    def __post_init__(self) -> None:
        if (line := self.debug.from_line) is None:
            return
        steps = (*self.linked.skill.setup, *self.linked.skill.steps)
        lines = [step.place.line for step in steps if step.place]
        if line not in lines:
            hint = f"It can start from these lines: {', '.join(map(str, lines))}"
            raise BadInput(f"--from {line}: no step outside a block is on that line.", hint=hint)
        self.skip = lines.index(line)

    @property
    def needs_screen(self) -> bool:
        """In this process."""
        return self.linked.needs_screen

    @property
    def name(self) -> str | None:
        """The steps of a `do` come from no file."""
        return self.linked.skill.name if self.linked.skill.source else None

    @property
    def _steps(self) -> tuple[s.Step, ...]:
        return (*self.linked.skill.setup, *self.linked.skill.steps)[self.skip :]

    @property
    def _counts(self) -> bool:
        """In the skill's track record."""
        return bool(self.name) and self.debug == Debug()

    def _frame(self) -> Frame:
        return Frame(
            self.linked, variables.for_skill(self.linked.skill, self.given, self.session.home)
        )

    def _warn(self) -> None:
        for warning in self.linked.warnings:
            self.session.tell(Notice(str(warning)))

    def dry_run(self) -> Result:
        self._warn()
        self.session.tell(result := self._show_steps())
        return result

    def _show_steps(self) -> Result:
        steps = expand(self._steps, self._frame(), self.session.home)
        self.session.tell(DryRun(printer.lines(steps), None))
        return Result("done", skill=self.linked.skill.name)

    def plan(self) -> tuple[s.Step, ...]:
        """Every step as it will be shown. Raises if a secret or a model is missing."""
        session = self.session
        plan = expand((*self._steps, *self.linked.skill.on_failure), self._frame(), session.home)
        for step in s.walk(plan):
            for variable in s.variables(step):
                if variable.secret:
                    session.secrets.value(variable.secret)
            if isinstance(step, s.Delegate | s.Infer):
                session.model()
        return plan

    def run(self, runner: Runner, plan: tuple[s.Step, ...], result: dict[str, object]) -> None:
        session, store = self.session, self.session.store
        asker = Asker(session.model, runner.emit, session.secrets.redact)
        known = track_record.controls(store, self.linked) if self.repair else set()
        may_ask = runner.gate.attended and not session.yes
        repairer = Repairer(runner, asker, known, may_ask=may_ask) if self.repair else None
        world = Live(runner, asker)
        interpreter = Interpreter(world, partial(self.delegate, session, runner), repairer)
        fixes = self._attach_debugger(runner, interpreter)
        result["skill"] = self.name
        self._warn()
        self._check_ready(runner)
        runner.gate.trusted = self.approved or (self.trusting and self.linked.trusted(store))
        try:
            ending = self._approve_and_run(runner, interpreter, plan, result)
        finally:
            runner.gate.trusted = False
            fixes.save(store, self.linked.skill)
        evidence = list(ending.evidence) or interpreter.evidence
        result |= {"verified": bool(evidence), "evidence": evidence}
        if self._counts and plan and not ending.was_edited:
            self._count_success(world.controls | ending.controls, repairer)

    def _approve_and_run(
        self,
        runner: Runner,
        interpreter: Interpreter,
        plan: tuple[s.Step, ...],
        result: dict[str, object],
    ) -> RunEnding:
        is_flat = all(isinstance(step, s.Action | s.Read | s.Expect) for step in plan)
        editable = is_flat and not self.linked.skill.on_failure
        try:
            approved = runner.review(self.name or "", plan, by_model=False, editable=editable)
            frame = self._frame()
            result["outputs"] = frame.outputs
            interpreter.run_guarded(self._steps if approved is plan else approved, frame)
        except TaskFailed:
            if self._counts:
                track_record.count(self.session.store, self.linked, worked=False)
            raise
        result["answer"] = frame.answer
        return RunEnding(was_edited=approved is not plan)

    def _check_ready(self, runner: Runner) -> None:
        """Refuses before the first step what would have to stop halfway."""
        question = next((step for step in self.linked.walk() if isinstance(step, s.Ask)), None)
        if question and not runner.gate.attended:
            raise Refused(
                "This asks a question, and there is nobody to answer it.",
                hint="Run it from a terminal, or make the answer an input.",
                place=question.place,
            )

    def _attach_debugger(self, runner: Runner, interpreter: Interpreter) -> Changes:
        """Returns the fixes that the user is going to make."""
        fixes = Changes(runner)
        if self.debug.step or self.debug.pause_on_failure:
            if not runner.gate.attended:
                raise Refused("The debugger needs somebody to ask.", hint="Run it from a terminal.")
            interpreter.supervisor = Debugger(runner, interpreter, fixes, stepping=self.debug.step)
        return fixes

    def _count_success(self, controls: set[int], repairer: Repairer | None) -> None:
        store = self.session.store
        if repairer and repairer.changes:
            learned = track_record.is_learned(store, self.linked)
            repairer.changes.save(store, self.linked.skill)
            now = program.load(library.name_of(self.linked.skill.path))
            if now.digest != self.linked.digest:
                track_record.start(store, now, controls, learned=learned)
        else:
            track_record.count(store, self.linked, worked=True, controls=controls)
