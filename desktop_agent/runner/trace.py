"""What a run did and saw, kept so that a skill can be written from it and tried against it."""

import contextlib
import dataclasses
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from desktop_agent.errors import TaskFailed
from desktop_agent.screen.element import Element, Snapshot
from desktop_agent.steps import printer
from desktop_agent.steps import syntax as s
from desktop_agent.steps.text import Text

MOST_SCREENS = 150  # a longer run keeps its steps, and no further screen


@dataclass(eq=False)
class Moment:
    """An action, with what was seen between the action before and this one."""

    step: s.Step | None = None  # with its values put in; None for the time after the last action
    screen: Snapshot | None = None
    elements: tuple[Element, ...] = ()  # of that screen: one for each target of the step
    titles: list[str] = field(default_factory=list)  # of all windows
    readings: dict[str, Text] = field(default_factory=dict)  # by `question`
    call: s.Use | None = None  # the skill that it was a step of
    begins_call: bool = False


def question(step: s.Step) -> str:
    """The same for two steps that ask the same, whatever they call the answer."""
    if isinstance(step, s.Expect | s.If | s.While):
        return printer.condition(step.condition)
    if isinstance(step, s.For):
        return printer.line(s.For("x", step.source))
    return printer.line(dataclasses.replace(step, name="x", within_ms=None))  # type: ignore[call-arg]


def aims(step: s.Step) -> list[s.Target]:
    """The targets that an action is aimed at."""
    spots = getattr(step, "target", None), getattr(step, "to", None)
    return [spot for spot in spots if isinstance(spot, s.Target)]


@dataclass
class Trace:
    moments: list[Moment] = field(default_factory=lambda: [Moment()])
    files: dict[Path, Text] = field(default_factory=dict)  # the words of each that was read
    folders: dict[Path, list[Path]] = field(default_factory=dict)  # as each was first seen
    failed_call: tuple[s.Use, str] | None = None  # the last skill that failed, and how

    @property
    def actions(self) -> list[Moment]:
        return self.moments[:-1]

    @property
    def steps(self) -> list[s.Step]:
        return [moment.step for moment in self.moments if moment.step]

    @property
    def is_whole(self) -> bool:
        return len(self.moments) <= MOST_SCREENS

    def saw(self, screen: Snapshot | None, titles: Sequence[str]) -> None:
        if self.is_whole:
            self.moments[-1].screen, self.moments[-1].titles = screen, list(titles)

    def read(self, step: s.Step, value: Text) -> None:
        self.moments[-1].readings[question(step)] = value

    def acted(
        self,
        step: s.Step,
        views: Sequence[Snapshot | None] = (),
        find: Callable[[s.Target, Snapshot], list[Element]] = lambda *_: [],
    ) -> None:
        """`views` are the step's own looks. One is kept if the planner's fuller look was too early
        to show the step's targets."""
        moment = self.moments[-1]
        screens = [each for each in (moment.screen, *views) if each and self.is_whole]
        moment.step, moment.screen = step, next(iter(screens), None)
        for screen in screens:
            with contextlib.suppress(TaskFailed):
                found = [find(target, screen) for target in aims(step)]
                if all(len(each) == 1 for each in found):
                    moment.screen, moment.elements = screen, tuple(each[0] for each in found)
                    break
        self.moments.append(Moment())

    @contextlib.contextmanager
    def calling(self, call: s.Use) -> Iterator[None]:
        """The actions within this are a skill's, if it gets to its end."""
        first = len(self.actions)
        try:
            yield
        except TaskFailed as failure:
            self.failed_call = call, str(failure)
            raise
        for moment in self.actions[first:]:
            moment.call, moment.begins_call = call, moment is self.moments[first]
