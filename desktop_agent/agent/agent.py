"""The `Agent` that programs and faces use."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple, Self

from desktop_agent import config
from desktop_agent.agent import looking
from desktop_agent.agent.batch import Batch, Each
from desktop_agent.agent.loop import Achieved, pursue
from desktop_agent.agent.script import Frame, Script, expand
from desktop_agent.agent.session import Session
from desktop_agent.config import Mode
from desktop_agent.errors import BadInput, Place
from desktop_agent.events import DryRun, Listener, Notice, Result
from desktop_agent.models.base import Model
from desktop_agent.planner.brief import Background
from desktop_agent.planner.goal import Goal
from desktop_agent.runner.runner import Runner
from desktop_agent.safety.approver import Approver
from desktop_agent.skills import library, program, variables
from desktop_agent.skills.file import Skill
from desktop_agent.skills.program import Program
from desktop_agent.steps import parser, printer
from desktop_agent.steps import syntax as s
from desktop_agent.steps.text import Text


class ModelInfo(NamedTuple):
    name: str
    destination: str | None  # the host that prompts go to; None if nothing leaves the machine


class Agent:
    """Operates one desktop. Use it in a `with` block, from one thread; `stop` works from any.

    A task that fails, is refused or is stopped gives a `Result` that says so. `BadInput` and
    `NotReady` are raised. With no `approver` and no `yes`, a step that needs approval is refused.
    The other arguments are the command line's options of the same names.
    """

    def __init__(
        self,
        *,
        model: str | Model | None = None,
        base_url: str | None = None,
        mode: Mode | None = None,
        yes: bool = False,
        sandbox: bool = False,
        sandbox_home: str | Path | None = None,
        wait: float = 0,
        approver: Approver | None = None,
        on_event: Listener | None = None,
    ) -> None:
        home = Path(sandbox_home).expanduser().absolute() if sandbox_home else None
        self._session = Session(
            model, base_url, mode, yes, sandbox or bool(home), home, approver, on_event, wait
        )
        self._earlier: list[str] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Unloads the model, and ends a sandbox that this agent started."""
        self._session.opened.close()

    def stop(self) -> None:
        """Ends the run in progress."""
        self._session.cancel.stop()

    def raise_if_stopped(self) -> None:
        """For an approver to call while it waits, so that a stop also ends its question."""
        self._session.cancel.check()

    @property
    def mode(self) -> Mode:
        """A change holds from the next run on."""
        return self._session.mode or self._session.config.mode

    @mode.setter
    def mode(self, mode: Mode) -> None:
        self._session.mode = config.checked_mode(mode)

    def warm_up(self) -> ModelInfo:
        """Starts to load the model, which then stays loaded."""
        model = self._session.model()
        return ModelInfo(model.name, model.destination)

    def show_terminal(self) -> None:
        """For an approver to call: brings the terminal that this program runs in to the front."""
        if self._session.workspace:
            self._session.workspace.show_terminal()

    def look(
        self, window: str | None = None, screenshot: str | Path | None = None
    ) -> looking.Screen:
        """The working window, or the one with this title."""
        self._session.cancel.reset()
        runner = self._session.runner(self._session.tell)
        return looking.look(runner, window, Path(screenshot) if screenshot else None)

    def run(
        self,
        goal: str,
        *,
        max_steps: int | None = None,
        learn: bool = True,
        skills: bool = True,
        follow_up: bool = False,
    ) -> Result:
        """Has the model work a goal out."""
        self._session.cancel.reset()
        wish = Goal(goal)
        self._session.model()  # starts to load while the desktop opens

        def work(runner: Runner, result: dict[str, object]) -> None:
            achieved = self._pursue(runner, wish, max_steps)
            result |= {"answer": achieved.answer, "verified": achieved.verified}

        return self._session.run("run", goal, work)

    def do(self, *steps: str) -> Result:
        """Runs steps. Each argument is a line, or several."""
        self._session.cancel.reset()
        texts = [line for step in steps for line in step.replace("\r\n", "\n").split("\n")]
        parsed = parser.parse_lines(
            (text, Place("step", n, 1, text)) for n, text in enumerate(texts, 1)
        )
        if not parsed:
            raise BadInput(
                "There is no step to do.",
                hint="""For example: desktop-agent do 'launch "mousepad"'""",
            )
        linked = program.link(Skill(Path.cwd() / "do", b"", steps=parsed))
        return self._play("do", linked, {}, None)

    def run_skill(
        self,
        skill: str | Path,
        inputs: Mapping[str, str] | None = None,
        *,
        each: Each | str | Path | None = None,
        dry_run: bool = False,
    ) -> Result:
        """Runs a skill, by name or path: once, or for `each` row of a table."""
        session = self._session
        session.cancel.reset()
        linked = program.load(str(skill))
        if linked.skill.path.parent == library.own_folder().resolve():
            library.Versions(session.store).notice(linked.skill.name)
        given = {name: Text.of(str(value)) for name, value in (inputs or {}).items()}
        variables.check_names(linked.skill, given)
        batch = None
        if each:
            options = each if isinstance(each, Each) else Each(each)
            batch = Batch(linked, given, options, session.store, session.home)
            if unmatched := batch.table.unmatched:
                session.tell(Notice(f"Columns that match no input: {', '.join(unmatched)}"))
        return (
            self._rehearse(linked, given, batch)
            if dry_run
            else self._play("skill", linked, given, batch)
        )

    def _pursue(self, runner: Runner, goal: Goal, max_steps: int | None) -> Achieved:
        return pursue(self._session, runner, goal, Background(), max_steps)

    def _frame(self, linked: Program, given: Mapping[str, Text]) -> Frame:
        return Frame(linked, variables.for_skill(linked.skill, given, self._session.home))

    def _rehearse(self, linked: Program, given: Mapping[str, Text], batch: Batch | None) -> Result:
        session, skill = self._session, linked.skill
        frames = (
            ((e.row.line, batch.frame(e)) for e in batch.due)
            if batch
            else [(None, self._frame(linked, given))]
        )
        for count, (line, frame) in enumerate(frames):
            steps = skill.steps if count else (*skill.setup, *skill.steps)
            session.tell(DryRun(printer.lines(expand(steps, frame, session.home)), line))
        result = Result("done", skill=skill.name, rows=batch.counts if batch else None)
        session.tell(result)
        return result

    def _play(
        self, command: str, linked: Program, given: Mapping[str, Text], batch: Batch | None
    ) -> Result:
        session, skill = self._session, linked.skill
        name = skill.name if command == "skill" else None

        def first_frame() -> Frame:
            return batch.frame(batch.due[0]) if batch else self._frame(linked, given)

        sections = (*skill.setup, *skill.steps, *skill.on_failure)
        plan = (
            ()
            if batch and not batch.due
            else tuple(s.walk(expand(sections, first_frame(), session.home)))
        )
        for step in plan:
            for variable in s.variables(step):
                if variable.secret:
                    session.secrets.value(variable.secret)
            if isinstance(step, s.Delegate):
                session.model()

        def work(runner: Runner, result: dict[str, object]) -> None:
            script = Script(runner, lambda goal: self._pursue(runner, Goal(goal), None))
            result["skill"] = name
            script.check_ready(linked)
            runner.gate.trusted = linked.trusted(session.store)
            rows = f", for each of {len(batch.due)} rows; the first is shown" if batch else ""
            try:
                runner.review(f"{name}{rows}" if name else "", plan, by_model=False, editable=False)
                if batch:
                    batch.run(runner, script)
                else:
                    frame = first_frame()
                    result["outputs"] = frame.outputs
                    script.run_guarded((*skill.setup, *skill.steps), frame)
                    result["answer"] = frame.answer
            finally:
                result["rows"] = batch.counts if batch else None
            result["verified"] = script.verified

        return session.run(command, name or printer.line(skill.steps[0]), work)
