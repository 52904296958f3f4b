"""Runs written steps: variables, blocks, `use`, `ask` and `agent`. The rest goes to the runner."""

import contextlib
import dataclasses
import itertools
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from desktop_agent.agent.repair import Repairer, is_repair
from desktop_agent.errors import AgentError, Refused, TaskFailed
from desktop_agent.events import Output
from desktop_agent.runner.runner import Runner
from desktop_agent.skills import standing
from desktop_agent.skills import variables as skill_variables
from desktop_agent.skills.program import Program
from desktop_agent.skills.variables import Variables
from desktop_agent.steps import syntax as s
from desktop_agent.steps.text import Text

_MOST_CONTROLS = 3000


@dataclasses.dataclass
class Frame:
    """One skill while it runs."""

    program: Program
    variables: Variables
    outputs: dict[str, Output] = dataclasses.field(default_factory=dict)
    answer: str | None = None


class _Finished(Exception):
    """A `done` step ends its own skill, from however deep in blocks."""


def _callee(step: s.Use, frame: Frame, home: Path) -> Frame:
    program = frame.program.used[step.skill]
    return Frame(program, skill_variables.for_skill(program.skill, dict(step.inputs), home))


def expand(steps: Sequence[s.Step], frame: Frame, home: Path) -> tuple[s.Step, ...]:
    """The steps with every value that is known beforehand put in, and each `use` written out."""
    current = frame
    lookup = skill_variables.limited(lambda variable: current.variables.known(variable))

    def each(steps: Sequence[s.Step], frame: Frame) -> Iterator[s.Step]:
        nonlocal current
        for written in steps:
            current = frame
            step = s.bind(written, lookup)
            if isinstance(step, s.Use):
                callee = _callee(step, frame, home)
                yield from each((*callee.program.skill.setup, *callee.program.skill.steps), callee)
                continue
            if isinstance(step, s.If | s.While):
                step = dataclasses.replace(step, body=tuple(each(step.body, frame)))
            if isinstance(step, s.If):
                step = dataclasses.replace(step, otherwise=tuple(each(step.otherwise, frame)))
            if isinstance(step, s.Read | s.Ask):
                frame.variables.values.pop(step.name, None)
            yield step

    return tuple(each(steps, frame))


class Script:
    def __init__(
        self, runner: Runner, delegate: Callable[[str], object], repairer: Repairer | None = None
    ) -> None:
        self._runner, self._delegate, self._repairer = runner, delegate, repairer
        self.controls: set[int] = set()  # that the steps have seen
        self._was_false: list[s.Condition] = []
        self._screen_evidence = self._file_evidence = False

    @property
    def verified(self) -> bool:
        """An `expect` saw a file written, or saw the last action make its condition true."""
        return self._screen_evidence or self._file_evidence

    def check_ready(self, program: Program) -> None:
        """Refuses before the first step what would have to stop halfway."""
        question = next((step for step in program.walk() if isinstance(step, s.Ask)), None)
        if question and not self._runner.gate.attended:
            raise Refused(
                "This asks a question, and there is nobody to answer it.",
                hint="Run it from a terminal, or make the answer an input.",
                place=question.place,
            )

    def run(self, steps: Sequence[s.Step], frame: Frame) -> None:
        """Runs one section of a skill."""
        with contextlib.suppress(_Finished):
            self._block(steps, frame)

    def run_guarded(self, steps: Sequence[s.Step], frame: Frame) -> None:
        """The same, followed by the skill's `on_failure` steps if it fails."""
        try:
            self.run(steps, frame)
        except TaskFailed as failure:
            self.recover(frame, failure)
            raise

    def recover(self, frame: Frame, failure: TaskFailed) -> None:
        repairer, self._repairer = self._repairer, None
        try:
            self.run(frame.program.skill.on_failure, dataclasses.replace(frame, outputs={}))
        except TaskFailed as second:
            failure.hint = f"{failure.hint}\non_failure failed too: {second.message}".strip()
        finally:
            self._repairer = repairer

    def _block(self, steps: Sequence[s.Step], frame: Frame) -> None:
        for index, written in enumerate(steps):
            try:
                self._mended(written, steps[index + 1 :], frame)
            except AgentError as error:
                error.place = error.place or written.place
                raise

    def _mended(self, written: s.Step, following: Sequence[s.Step], frame: Frame) -> None:
        def run(steps: Sequence[s.Step]) -> None:
            for step in steps:
                self._step(step, following, frame)

        repairer = self._repairer
        try:
            run((repairer and repairer.instead_of(written)) or [written])
        except TaskFailed:
            mendable = isinstance(written, s.Action | s.Read | s.Expect) and not is_repair(written)
            if not repairer or not mendable or repairer.instead_of(written):
                raise
            if not repairer.mend(frame.program.skill, written, frame.variables, run):
                raise

    def _step(self, written: s.Step, following: Sequence[s.Step], frame: Frame) -> None:
        step, runner = s.bind(written, frame.variables.required), self._runner
        if not isinstance(step, s.Action):
            self._control(step, written, frame)
            return
        self._foresee(step, following, frame)
        runner.perform(step, written, by_model=is_repair(written))
        if len(self.controls) < _MOST_CONTROLS:
            self.controls |= standing.controls_in(runner.acted_on)

    def _foresee(self, action: s.Step, following: Sequence[s.Step], frame: Frame) -> None:
        """Something that was true already is no evidence, so `expect` is also tested beforehand."""
        self._screen_evidence, self._was_false = False, []
        if isinstance(action, s.Focus | s.Scroll):
            return
        for written in itertools.takewhile(lambda step: isinstance(step, s.Expect), following):
            step = s.bind(written, frame.variables.known)
            assert isinstance(step, s.Expect)
            if _newly_written(step.condition):
                continue
            with contextlib.suppress(TaskFailed, Refused):  # it is about the screen to come
                if not self._runner.conditions.holds(step.condition):
                    self._was_false.append(step.condition)
                    return

    def _control(self, step: s.Step, written: s.Step, frame: Frame) -> None:
        runner = self._runner
        match step:
            case s.Read(name=name):
                frame.outputs[name] = runner.read(step)
                frame.variables.set(name, frame.outputs[name])
            case s.Expect(condition):
                runner.expect(step)
                self._file_evidence |= _newly_written(condition)
                self._screen_evidence |= condition in self._was_false
            case s.If(body=body, otherwise=otherwise):
                self._block(body if runner.test(step) else otherwise, frame)
            case s.While():
                assert isinstance(written, s.While)
                self._loop(written, frame)
            case s.Use(name=name):
                callee = _callee(step, frame, runner.desktop.home)
                self.run(callee.program.skill.setup, callee)
                self.run_guarded(callee.program.skill.steps, callee)
                for output, value in callee.outputs.items() if name else ():
                    frame.variables.set(f"{name}.{output}", value)
            case s.Ask(question, name, secret):
                with runner.recorded(step):
                    reply = runner.gate.prompt(lambda user: user.ask(str(question), secret))
                frame.variables.values[name] = (
                    runner.secrets.hold(reply) if secret else Text.of(reply)
                )
            case s.Delegate(goal):
                self._screen_evidence = False
                self._delegate(str(goal))
            case s.Done(answer):
                frame.answer = None if answer is None else str(answer)
                raise _Finished
            case s.Fail(reason):
                raise TaskFailed(str(reason))

    def _loop(self, loop: s.While, frame: Frame) -> None:
        turns = 0
        while self._runner.test(s.bind(loop, frame.variables.required)):
            if turns == loop.limit:
                raise TaskFailed(
                    f"The condition still holds after {loop.limit} turns.",
                    hint="Raise `max` if that is expected.",
                )
            self._block(loop.body, frame)
            turns += 1


def _newly_written(condition: s.Condition) -> bool:
    return isinstance(condition, s.File) and not condition.exists
