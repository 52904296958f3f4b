"""A desktop for one try: the application is open, with something in its document."""

import contextlib
import tempfile
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from desktop_agent.agent.playing import Play
from desktop_agent.agent.session import Session
from desktop_agent.errors import TaskFailed
from desktop_agent.events import Listener
from desktop_agent.learning import curriculum
from desktop_agent.models.base import Model
from desktop_agent.runner.runner import Runner
from desktop_agent.skills.program import Program
from desktop_agent.steps import syntax as s
from desktop_agent.steps.text import Text

T = TypeVar("T")


@dataclass(frozen=True)
class FreshDesktop:
    app: str
    model: Model
    confined: bool  # outside a jail, a risky step is refused

    def __call__(self, work: Callable[[Session, Runner], T], listener: Listener | None = None) -> T:
        given: list[T] = []
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
            session = Session(
                self.model, None, "auto", self.confined, True, Path(home), None, listener, 0
            )

            def prepared(runner: Runner, _: object) -> None:
                do(runner, s.Launch(Text.of(self.app)))
                page = runner.workspace.look()
                fields = [e for e in page.reachable if e.role == "textbox"] if page else []
                if len(fields) == 1 and "multiline" in fields[0].states and not fields[0].value:
                    do(runner, s.Fill(s.Target("textbox"), Text.of(curriculum.SAMPLE)))
                    do(runner, s.Press(Text.of("mod+a")))
                given.append(work(session, runner))

            with contextlib.closing(session.opened):
                result = session.run("practice", self.app, prepared)
        if not given:
            raise TaskFailed((result.error or "").partition("\n")[0].split(": ", 1)[-1])
        return given[0]


def do(runner: Runner, step: s.Step) -> None:
    runner.perform(step, step, by_model=False)


def play(
    session: Session, runner: Runner, linked: Program, inputs: Mapping[str, str]
) -> tuple[s.Step, ...]:
    """Returns its steps, with their values."""
    playing = Play(session, linked, {name: Text.of(value) for name, value in inputs.items()})
    playing.run(runner, plan := playing.plan(), {})
    return plan
