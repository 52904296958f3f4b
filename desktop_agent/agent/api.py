"""The `Agent` that programs and faces use."""

import contextlib
import dataclasses
import functools
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Concatenate, NamedTuple, ParamSpec, Self

from desktop_agent import config, errors, paths
from desktop_agent.agent import looking, picking
from desktop_agent.agent.batches import Batch, Each, file_marks
from desktop_agent.agent.batches import options as batch_options
from desktop_agent.agent.batches.batch_run import BatchRun
from desktop_agent.agent.replay.debugger import Debug
from desktop_agent.agent.replay.skill_run import SkillRun
from desktop_agent.agent.session import Session
from desktop_agent.config import Mode
from desktop_agent.errors import AgentError, BadInput, Refused, Stopped, require_utf8
from desktop_agent.events import Learned, Listener, Notice, Result
from desktop_agent.maps.places import Place
from desktop_agent.memory.batches import Batches
from desktop_agent.models.base import Model
from desktop_agent.runner.runner import Runner
from desktop_agent.safety import desktop_lock
from desktop_agent.safety.approver import Approver
from desktop_agent.skills import library, program, variables
from desktop_agent.skills.file import Skill
from desktop_agent.skills.goal_text import Goal
from desktop_agent.skills.search import SkillIndex
from desktop_agent.steps import parser, printer
from desktop_agent.steps import syntax as s
from desktop_agent.steps.text import Text

P = ParamSpec("P")
_EARLIER = 8  # goals that a follow-up knows of


class ModelInfo(NamedTuple):
    name: str
    destination: str | None  # the host that prompts go to; None if nothing leaves the machine


def _run(
    method: Callable[Concatenate["Agent", P], Result],
) -> Callable[Concatenate["Agent", P], Result]:
    """A run can be stopped from its first line on, and then gives a result that says so."""

    @functools.wraps(method)
    def run(agent: "Agent", /, *args: P.args, **kwargs: P.kwargs) -> Result:
        try:
            with agent._stoppable():
                return method(agent, *args, **kwargs)
        except Stopped as stop:  # before its first step
            result = Result("stopped", error=str(stop), exit_status=stop.exit_status)
            agent._session.tell(result)
            return result

    return run


def _delegated(session: Session, runner: Runner, goal: str) -> None:
    """Few skills have an `agent` step, so the others don't wait for the planner's imports."""
    from desktop_agent.agent.goal.plan import loop

    loop.delegated(session, runner, goal)


class Agent:
    """Operates one desktop. Use it in a `with` block, from one thread; `stop` works from any.

    A task that fails, is refused or is stopped gives a `Result` that says so. `BadInput` and
    `NotReady` are raised. With no `approver` and no `yes`, a step that needs approval is refused.
    `for_model` says that the caller is itself a model, whose steps then have a model's limits.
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
        for_model: bool = False,
    ) -> None:
        home = paths.given(sandbox_home).absolute() if sandbox_home else None
        self._session = Session(
            model, base_url, mode, yes, sandbox or bool(home), home, approver, on_event, wait
        )
        self._session.for_model = for_model
        self._earlier: list[str] = []
        self._busy = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Unloads the model, and ends a sandbox that this agent started."""
        self._session.opened.close()

    def stop(self) -> None:
        """Ends the run in progress, also as it starts. Later ones are not affected."""
        self._session.cancel.stop()

    @contextlib.contextmanager
    def _stoppable(self) -> Iterator[None]:
        """Forgets a stop from before this call, unless a run makes it: an approver may look."""
        if self._busy:
            yield
            return
        self._session.cancel.reset()
        self._busy = True
        try:
            with desktop_lock.stoppable(self._session.cancel):
                yield
        finally:
            self._busy = False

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
        if workspace := self._session.workspace:
            with contextlib.suppress(AgentError):
                workspace.show_terminal()

    def look(
        self, window: str | None = None, screenshot: str | Path | None = None
    ) -> looking.Screen:
        """The working window, or the one with this title."""
        with self._stoppable():
            picture = paths.given(screenshot) if screenshot else None
            return looking.look(self._session.runner(self._session.tell), window, picture)

    def find(self, words: str, app: str | None = None, count: int = 5) -> list[Place]:
        """The settings and commands that the words may mean, in one map or in all."""
        require_utf8(words, "The search")
        return self._session.places.find(words, app, count)

    def pick(self) -> looking.Element:
        """Waits until the user has moved the mouse onto something, and has let it rest there."""
        with self._stoppable():
            return picking.pick(self._session.runner(self._session.tell))

    def view(self) -> looking.View:
        """As `look`, with a picture of the working window, for a face to draw."""
        with self._stoppable():
            return looking.view(self._session.runner(self._session.tell))

    @cached_property
    def _index(self) -> SkillIndex:
        return self._session.opened.enter_context(
            contextlib.closing(SkillIndex(self._session.store))
        )

    @_run
    def run(
        self,
        goal: str,
        *,
        max_steps: int | None = None,
        learn: bool = True,
        skills: bool = True,
        follow_up: bool = False,
    ) -> Result:
        """Replays the `skills` that fit a goal, and has the model work out the rest. With `learn`,
        what worked becomes a skill and what did not a lesson. A `follow_up` knows of the goals
        before it."""
        from desktop_agent.agent.goal import flow
        from desktop_agent.agent.goal.context import GoalRequest
        from desktop_agent.agent.goal.recall import choice

        require_utf8(goal, "The goal")
        session, wish = self._session, Goal(goal)
        if not (skills and choice.is_worded(wish, self._index)):
            with session.starting("run", goal):
                session.model()  # starts to load while the desktop opens
        earlier = self._earlier if follow_up else []
        request = GoalRequest(wish, self._index, earlier, max_steps, learn, skills)
        result = session.run("run", goal, functools.partial(flow.pursue, session, request))
        ending = f"answer: {result.answer}" if result.answer else result.status
        self._earlier = [*earlier[-_EARLIER:], f"{goal} ({ending})"]
        return result

    @_run
    def do(self, *steps: str) -> Result:
        """Runs steps. Each argument is a line, or several."""
        texts = [line for step in steps for line in step.replace("\r\n", "\n").split("\n")]
        for n, text in enumerate(texts, 1):
            require_utf8(text, f"Step {n}")
        parsed = parser.parse_lines(
            (text, errors.Location("step", n, 1, text)) for n, text in enumerate(texts, 1)
        )
        if not parsed:
            raise BadInput(
                "There is no step to do.",
                hint="""For example: desktop-agent do 'launch "mousepad"'""",
            )
        here = Path.cwd()
        if self._session.for_model:  # a file's errors quote its lines, whatever file it is
            here = library.own_folder()
            for step in s.walk(parsed):
                if isinstance(step, s.Use) and library.is_path(step.skill):
                    raise BadInput("`use` takes a skill's name here, not a path.", place=step.place)
        linked = program.link(Skill(here / "do", b"", steps=parsed))
        return self._run_steps(
            "do", printer.line(parsed[0]), SkillRun(self._session, linked, {}, _delegated)
        )

    @_run
    def run_skill(
        self,
        skill: str | Path,
        inputs: Mapping[str, str] | None = None,
        *,
        each: Each | str | Path | None = None,
        dry_run: bool = False,
        repair: bool = False,
        debug: Debug | None = None,
        approved: str | None = None,
    ) -> Result:
        """Runs a skill, by name or path: once, or for `each` row of a table. With `repair`, the
        model may replace a step that no longer fits the screen. To `debug`, the approver is asked
        for commands. With the digest that was `approved`, as by a schedule, it asks nothing, and is
        refused if the skill has changed since."""
        session, title = self._session, Path(skill).stem
        with contextlib.nullcontext() if dry_run else session.starting("skill", title):
            if repair and debug:
                raise BadInput(
                    "Either the model repairs a skill, or you debug it: leave out --repair."
                )
            skill_run = self._prepared(skill, inputs or {}, each, repair, debug)
            if approved not in (None, skill_run.linked.digest):
                raise Refused(f"{title} has changed since it was approved.")
            skill_run.approved = approved is not None
            if dry_run:
                return skill_run.dry_run()
            if repair:
                session.model()  # a missing one is better known before the first step
        return self._run_steps("skill", skill_run.linked.skill.name, skill_run)

    def _prepared(
        self,
        skill: str | Path,
        inputs: Mapping[str, str],
        each: Each | str | Path | None,
        repair: bool,
        debug: Debug | None,
    ) -> SkillRun:
        session = self._session
        for name, value in inputs.items():
            require_utf8(str(value), f"The input {name}")
        linked = program.load(str(skill))
        if linked.skill.path.parent == library.own_folder().resolve():
            library.Versions(session.store).notice(linked.skill.name)
        given = {name: Text.of(str(value)) for name, value in inputs.items()}
        variables.check_names(linked.skill, given)
        debug = debug or Debug()
        if not each:
            session.cancel.check()
            return SkillRun(session, linked, given, _delegated, repair=repair, debug=debug)
        options = each if isinstance(each, Each) else Each(each)
        if options.settle:
            rows = batch_options.absolute(options.rows)
            file_marks.wait_until_settled(rows, options.settle, session.cancel)
        batch = Batch(linked, given, options, session.store, session.home)
        for notice in batch.notices:
            session.tell(Notice(notice))
        session.cancel.check()
        return BatchRun(session, linked, given, _delegated, batch, repair=repair, debug=debug)

    def _run_steps(self, command: str, title: str, skill_run: SkillRun) -> Result:
        with self._session.starting(command, title):
            plan = skill_run.plan()
        return self._session.run(
            command,
            title,
            lambda runner, into: skill_run.run(runner, plan, into),
            screen=skill_run.needs_screen,
        )

    def resume(
        self,
        batch: int,
        inputs: Mapping[str, str] | None = None,
        retry: Sequence[str] = (),
        *,
        workers: int | None = None,
        ray: str | None = None,
    ) -> Result:
        """Goes on with a batch of the record, with the options that it had. Inputs that were given
        for all its rows are not kept, and must be given again."""
        record = Batches(self._session.store).find(batch)
        if missing := [name for name in record.given if name not in (inputs or {})]:
            hint = "Add: " + " ".join(f"{name}=VALUE" for name in missing)
            raise BadInput(f"Batch {batch} was given inputs, which are not kept.", hint=hint)
        each = dataclasses.replace(batch_options.resuming(record, retry), workers=workers, ray=ray)
        return self.run_skill(record.skill, inputs, each=each)

    def learn(self, run: str, name: str | None = None) -> Learned:
        """Makes a skill of a past run that ended as done."""
        from desktop_agent.agent.learn import past_run

        with self._stoppable():
            return past_run.learn(self._session, run, name)

    @_run
    def change_skill(self, skill: str | Path, words: str) -> Result:
        """Has a capable model change a skill as the words say. The approver is shown the change."""
        from desktop_agent.agent.teach.editing import Editing

        require_utf8(words, "The change")
        if not words.strip():
            raise BadInput("The change is empty.", hint='Say it: --ask "also skip the paid ones"')
        editing = Editing(self._session, program.load(str(skill)), words)
        return self._session.run("edit", editing.old.skill.name, editing, screen=False)

    @_run
    def record(self, name: str, goal: str | None = None) -> Result:
        """Watches the user until `stop` or the stop key, and saves what they did as a skill. Given
        the `goal` that they pursue, a capable model then makes the skill general."""
        from desktop_agent.agent.teach.recording import Recording

        said = None if goal is None else Goal(goal).text
        return self._session.run("record", name, Recording(self._session, name, said))

    @_run
    def practice(
        self, app: str, *, minutes: float = 10, unconfined: bool = False, teacher: bool = False
    ) -> Result:
        """Learns skills in an application by itself. `outputs["skills"]` names the new ones.
        With `teacher`, the model for escalation sets the tasks and does them."""
        from desktop_agent.agent.teach.practice.command import Practice

        return Practice(self._session, app, minutes, confined=not unconfined, teacher=teacher).run()

    @_run
    def explore(self, app: str, *, minutes: float = 20, unconfined: bool = False) -> Result:
        """Maps an application's menus and dialogs, going on from where the last call stopped."""
        from desktop_agent.agent.explore.command import Exploration

        return Exploration(self._session, app, minutes, confined=not unconfined).run()
