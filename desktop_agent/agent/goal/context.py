"""What the stages of one goal share."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from desktop_agent.agent.goal import applications
from desktop_agent.agent.session import Session
from desktop_agent.runner.runner import Runner
from desktop_agent.runner.trace import Trace
from desktop_agent.skills.goal_text import Goal
from desktop_agent.skills.search import SkillIndex


@dataclass(frozen=True)
class GoalRequest:
    """The arguments of `Agent.run`."""

    goal: Goal
    index: SkillIndex
    earlier: Sequence[str] = ()  # the conversation's earlier goals, each with how it ended
    max_steps: int | None = None
    learn: bool = True
    skills: bool = True


@dataclass
class GoalContext:
    session: Session
    request: GoalRequest
    runner: Runner
    result: dict[str, object]  # the fields of the `Result`, as far as they are known
    trace: Trace = field(default_factory=Trace)

    def __post_init__(self) -> None:
        self.runner.trace = self.trace
        self.first_window = self.runner.workspace.window()
        self.earlier = list(self.request.earlier)  # and the parts of this goal that are done
        self.left_of_part: list[str] = []  # as the planner saw it when the run failed

    def apps(self) -> set[str]:
        """Those that the goal names, or else the one in front."""
        runner = self.runner
        named = applications.named_apps(self.request.goal, runner.desktop.applications())
        return {app.name for app in named} or {
            applications.app_of(runner.workspace.window(), runner)
        }
