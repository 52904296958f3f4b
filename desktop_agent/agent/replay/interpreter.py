"""The interpreter for all steps, whoever wrote them: a skill, `do`, another agent or a model.

It keeps the variables and follows the blocks. What touches a window or a file goes to a world.
"""

import contextlib
import dataclasses
import itertools
from collections.abc import Callable, Sequence

from desktop_agent.agent.replay import data
from desktop_agent.agent.replay.frame import Frame
from desktop_agent.agent.replay.repair import Repairer, is_repair
from desktop_agent.agent.replay.supervisor import Jump, Next, Position, Supervisor
from desktop_agent.agent.replay.world import World
from desktop_agent.errors import AgentError, BadInput, Refused, TaskFailed
from desktop_agent.steps import printer
from desktop_agent.steps import syntax as s
from desktop_agent.steps.text import Text
from desktop_agent.steps.typed import typed

_TAKES_NO_SECRET = s.FileAction | s.ReadFile | s.Set | s.Find | s.Infer | s.For | s.GoTo


class _Finished(Exception):
    """A `done` step ends its own skill, from however deep in blocks."""


class Interpreter:
    def __init__(
        self,
        world: World,
        delegate: Callable[[str], object] | None = None,
        repairer: Repairer | None = None,
        *,
        supervisor: Supervisor | None = None,
        by_model: bool = False,
    ) -> None:
        """`delegate` serves `agent` steps."""
        self._world, self._delegate, self._repairer = world, delegate, repairer
        self._by_model = by_model
        self.supervisor = supervisor or Supervisor()
        self._was_false: list[s.Condition] = []
        self._screen_evidence: list[s.Condition] = []
        self._file_evidence: list[s.Condition] = []
        self._reported: TaskFailed | None = None
        self._at: Position | None = None

    @property
    def evidence(self) -> list[str]:
        """The last `expect` that saw a file written, and one that the last action made true."""
        return list(map(printer.condition, (*self._file_evidence, *self._screen_evidence)))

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
            self.run_aside(frame.program.skill.on_failure, dataclasses.replace(frame, outputs={}))
        except TaskFailed as second:
            failure.hint = f"{failure.hint}\non_failure failed too: {second.message}".strip()
        finally:
            self._repairer, self._reported = repairer, failure

    def run_aside(self, steps: Sequence[s.Step], frame: Frame) -> None:
        """Steps that are none of the skill's, and that nothing supervises."""
        supervisor, self.supervisor = self.supervisor, Supervisor()
        try:
            self.run(steps, frame)
        finally:
            self.supervisor = supervisor

    def run_instead(self, step: s.Step, at: Position) -> None:
        """One step in the place of another. An `expect` after it still counts as evidence."""
        self._step(step, at)

    def _block(self, steps: Sequence[s.Step], frame: Frame) -> None:
        index, outer = 0, self._at
        while index < len(steps):
            self._world.check()
            self._at = Position(steps, index, frame, outer)
            try:
                self._supervised(self._at)
                index += 1
            except Jump as jump:
                if jump.to.block is not steps:
                    raise
                index = jump.to.index
            finally:
                self._at = outer

    def _supervised(self, at: Position) -> None:
        """Every step passes through here."""
        what_next: Next | None = self.supervisor.before(at)
        while what_next is Next.RUN:
            try:
                self._mended(at)
                return
            except AgentError as error:
                error.place = error.place or at.step.place
                if not isinstance(error, TaskFailed) or error is self._reported:
                    raise
                what_next, self._reported = self.supervisor.failed(at, error), error
                if what_next is None:
                    raise

    def _mended(self, at: Position) -> None:
        def run(steps: Sequence[s.Step]) -> None:
            for step in steps:
                self.supervisor.after(at, self._step(step, at))

        repairer, written = self._repairer, self.supervisor.instead_of(at.step)
        try:
            run((repairer and repairer.changes.instead_of(written)) or [written])
        except TaskFailed:
            on_screen = isinstance(written, s.ScreenAction | s.Read | s.Expect)
            if (
                not repairer
                or not on_screen
                or is_repair(written)
                or repairer.changes.instead_of(written)
            ):
                raise
            if not repairer.mend(at.frame.program.skill, written, at.frame.variables, run):
                raise

    def _step(self, written: s.Step, at: Position) -> s.Step:
        """Returns the step as it ran."""
        frame = at.frame
        step, by_model = frame.variables.bound(written), self._by_model or is_repair(written)
        if isinstance(step, _TAKES_NO_SECRET) and s.variables(step):
            raise TaskFailed("A secret can only be entered, with `fill` or `type`.")
        if isinstance(step, s.Action):
            self._foresee(step, at)
            self._world.act(step, written, by_model=by_model)
        elif isinstance(step, s.ScreenReading | s.ReadFile | s.Set | s.Find | s.Infer | s.Ask):
            self._assign(step, frame)
        else:
            self._control(step, written, frame)
        return step

    def _foresee(self, action: s.Step, at: Position) -> None:
        """Something that was true already is no evidence, so `expect` is also tested beforehand.
        The planning loop gathers its own evidence."""
        self._screen_evidence, self._was_false = [], []
        if self._by_model or isinstance(action, s.Focus | s.Scroll):
            return
        for written in itertools.takewhile(lambda step: isinstance(step, s.Expect), at.following):
            assert isinstance(written, s.Expect)
            if _newly_written(written.condition):
                continue
            with contextlib.suppress(TaskFailed, Refused):  # it is about the screen to come
                condition = at.frame.variables.bound(written).condition
                if not self._world.holds(condition):
                    self._was_false.append(condition)
                    return

    def _assign(self, step: s.Step, frame: Frame) -> None:
        world = self._world
        match step:
            case s.Read() | s.ReadAddress() | s.ReadCells() | s.Infer():
                frame.keep(step.name, world.read(step))
            case s.Ask(name=name):
                frame.variables.values[name] = world.read(step)
            case s.ReadFile(name=name):
                words, is_a_scan = world.read_file(step, by_model=self._by_model)
                frame.variables.values[name] = words
                frame.keep(f"{name}.ocr", typed(is_a_scan))
            case s.Set(name):
                with world.working_on(step):
                    frame.keep(name, data.evaluate(step))
            case s.Find():
                with world.working_on(step):
                    self._keep_found(step, data.find(step), frame)

    def _control(self, step: s.Step, written: s.Step, frame: Frame) -> None:
        match step:
            case s.Expect(condition):
                self._keep_found(step, self._world.expect(step), frame)
                if _newly_written(condition):
                    self._file_evidence = [condition]
                elif condition in self._was_false:
                    self._screen_evidence = [condition]
            case s.If(body=body, otherwise=otherwise):
                self._block(body if self._test(step, frame) else otherwise, frame)
            case s.While():
                assert isinstance(written, s.While)
                self._while(written, frame)
            case s.For():
                self._for(step, frame)
            case s.Use():
                self._use(step, frame)
            case s.Delegate(goal):
                if not self._delegate:
                    raise TaskFailed("`agent` can't be used here.")
                self._screen_evidence = []
                self._delegate(str(goal))
            case s.Done(answer):
                frame.answer = None if answer is None else str(answer)
                raise _Finished
            case s.Fail(reason):
                raise TaskFailed(str(reason))

    def _test(self, step: s.If | s.While, frame: Frame) -> bool:
        found = self._world.test(step)
        self._keep_found(step, found or {}, frame)
        return found is not None

    def _keep_found(self, step: s.Step, found: dict[str, Text], frame: Frame) -> None:
        if found:
            source = "\n".join(map(str, s.texts(step)))
            self._world.taken_from(source, map(str, found.values()))
        for name, value in found.items():
            frame.keep(name, value)

    def _while(self, loop: s.While, frame: Frame) -> None:
        turns = 0
        while self._test(frame.variables.bound(loop), frame):
            if turns == loop.limit:
                raise TaskFailed(
                    f"The condition still holds after {loop.limit} turns.",
                    hint="Raise `max` if that is expected.",
                )
            self._block(loop.body, frame)
            turns += 1

    def _for(self, loop: s.For, frame: Frame) -> None:
        with self._world.looping(loop, by_model=self._by_model) as (items, turn_to):
            for index in range(len(items)):
                turn_to(index)
                self._turn(loop, items, index, frame)

    def _turn(self, loop: s.For, items: Sequence[Text], index: int, frame: Frame) -> None:
        frame.variables.values[loop.name] = item = items[index]
        try:
            self._block(loop.body, frame)
        except TaskFailed as failure:
            shown = printer.brief(str(item).replace("\t", " | "))
            where = f"In turn {index + 1} of {len(items)}, {loop.name} is {shown}."
            failure.hint = f"{failure.hint}\n{where}".strip()
            raise

    def _use(self, step: s.Use, frame: Frame) -> None:
        try:
            callee = frame.callee(step, self._world.home)
        except BadInput as error:  # a value that was not known before the run
            raise TaskFailed(error.message, hint=error.hint) from None
        with self._world.calling(step):
            self.run(callee.program.skill.setup, callee)
            self.run_guarded(callee.program.skill.steps, callee)
        for name, value in callee.variables.values.items() if step.name else ():
            if name in callee.outputs or f"{name}.ocr" in callee.outputs:
                frame.variables.values[f"{step.name}.{name}"] = value


def _newly_written(condition: s.Condition) -> bool:
    if isinstance(condition, s.Both):
        return any(map(_newly_written, condition.conditions))
    return isinstance(condition, s.File) and not condition.exists
