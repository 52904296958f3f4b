"""A desktop for one try: the application is open, with something in its document."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TypeVar

from desktop_agent.agent.confined import sample_desktop
from desktop_agent.agent.goal.plan import loop
from desktop_agent.agent.replay.skill_run import SkillRun
from desktop_agent.agent.session import Session
from desktop_agent.events import Listener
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
    confined: bool  # if not, a risky step is refused

    def __call__(self, work: Callable[[Session, Runner], T], listener: Listener | None = None) -> T:
        return sample_desktop.use(
            self.app, work, confined=self.confined, model=self.model, listener=listener
        )


def play(
    session: Session, runner: Runner, linked: Program, inputs: Mapping[str, str]
) -> tuple[s.Step, ...]:
    """Returns its steps, with their values."""
    given = {name: Text.of(value) for name, value in inputs.items()}
    skill_run = SkillRun(session, linked, given, loop.delegated)
    skill_run.run(runner, plan := skill_run.plan(), {})
    return plan
